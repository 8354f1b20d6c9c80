"""Options and output of `crosscheck faults`."""

import json
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import shorten

from crosscheck.shared import gather, non_negative, select, table, usable_cores
from fast.support import progress_bar

from .fault import Fault, copy_packages
from .trial import Trial, control, try_fault

_MOST_JOBS = 8


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "faults", nargs="*", metavar="FAULT", help="names or prefixes (default all)"
    )
    parser.add_argument("--seed", type=non_negative, default=0, help="of the checks")
    parser.add_argument("--list", action="store_true", help="describe the faults, and run none")


def run(args: Namespace) -> int:
    faults = select(gather("crosscheck.faults.catalogue", "FAULTS"), args.faults)
    if args.list:
        rows = [(fault.name, fault.file, fault.description) for fault in faults]
        objects = json.dumps([asdict(fault) for fault in faults], indent=2)
        print(objects if args.json else table(("fault", "file", "description"), rows))
        return 0
    trials = try_faults(faults, args.seed)
    if args.json:
        print(json.dumps([asdict(trial) for trial in trials], indent=2))
    else:
        _print_trials(trials, in_detail=bool(args.faults))
    return int(any(trial.status != "caught" for trial in trials))


def try_faults(faults: Sequence[Fault], seed: int) -> list[Trial]:
    """Run the checks on a clean copy of the packages, and then on one copy for each fault."""
    trials = []
    with (
        TemporaryDirectory(prefix="crosscheck-faults-") as scratch,
        progress_bar("faults", len(faults)) as advance,
        ThreadPoolExecutor(min(usable_cores(), _MOST_JOBS)) as pool,
    ):
        copy_packages(clean := Path(scratch, "clean"))
        failed = control(faults, clean, seed)
        for trial in pool.map(lambda fault: try_fault(fault, clean, seed, failed), faults):
            trials.append(trial)
            advance(1)
    return trials


def _print_trials(trials: list[Trial], in_detail: bool) -> None:
    rows = [(trial.name, trial.status, ", ".join(trial.caught_by)) for trial in trials]
    print(table(("fault", "status", "caught by"), rows))
    for trial in trials:
        if in_detail or trial.status != "caught":
            print(f"\n{trial.name}: {trial.description}, in {trial.file}")
            print(*(f"  {shorten(line, 300)}" for line in _details(trial)), sep="\n")
    statuses = Counter(trial.status for trial in trials)
    print("\n" + ", ".join(f"{count} {status}" for status, count in statuses.most_common()))


def _details(trial: Trial) -> list[str]:
    if trial.error:
        return [trial.error]
    catches = [
        f"{check} passes, and with the fault: {why}" for check, why in trial.caught_by.items()
    ]
    return catches + [f"{check} passes with the fault too" for check in trial.missed_by]
