"""Options and output of `crosscheck bench`."""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from multiprocessing import get_context

from crosscheck.shared import gather, listing, non_negative, select, table
from fast.support import progress_bar

from .timing import Result, Run, run_race

_HEADER = ("race", "operation", "ours", "fastest alternative", "ratio", "target", "answers")


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("races", nargs="*", metavar="RACE", help="names or prefixes (default all)")
    parser.add_argument("--size", choices=("small", "medium", "large"), action="append")
    parser.add_argument("--seed", type=non_negative, default=0)
    parser.add_argument("--list", action="store_true", help="name the races without running them")


def run(args: Namespace) -> int:
    races = select(gather("crosscheck.bench", "RACES"), args.races)
    races = [race for race in races if not args.size or race.size in args.size]
    if args.list:
        keys, rows = ("name", "size", "operation"), [(r.name, r.size, r.operation) for r in races]
        print(listing(keys, rows, as_json=args.json))
        return 0
    results = []
    with progress_bar("races", len(races)) as advance:
        for race in races:
            # A process of its own, so that no race inherits another's memory or threads.
            with get_context("spawn").Pool(1) as pool:
                results.append(pool.apply(run_race, (race.name, args.seed)))
            advance(1)
    if args.json:
        print(json.dumps([asdict(result) for result in results], indent=2))
    else:
        print(table(_HEADER, map(_row, results)))
        if missing := sorted({rival for result in results for rival in result.missing}):
            print(f"\nNot installed, so not raced: {', '.join(missing)}. See the `bench` extra.")
    return int(not all(rival.agrees for result in results for rival in result.rivals))


def _row(result: Result) -> tuple[str, ...]:
    start = (result.name, result.operation, _cost(result.ours))
    if result.ratio is None:
        return (*start, "none installed", "", f"{result.target:,g}x", "")
    ratio = f"{result.ratio:,.0f}x" if result.ratio >= 10 else f"{result.ratio:.2g}x"
    target = f"{result.target:,g}x" + ("" if result.ratio >= result.target else " MISSED")
    differing = [rival.name for rival in result.rivals if not rival.agrees]
    answers = f"DIFFER from {', '.join(differing)}" if differing else "agree"
    return (*start, f"{result.rivals[0].name}: {_cost(result.rivals[0])}", ratio, target, answers)


def _cost(run: Run) -> str:
    time = f"{run.seconds:.3g} s" if run.seconds >= 1 else f"{run.seconds * 1e3:.3g} ms"
    return time + (f", {run.peak_mb:,.0f} MB" if run.peak_mb and run.peak_mb >= 1 else "")
