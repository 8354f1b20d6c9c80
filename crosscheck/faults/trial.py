"""Run checks on a copy of the packages, through the command line, with a fault and without."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from .fault import Fault, Inconclusive, plant

_MOST_SECONDS = 900  # a fault can make a loop endless

Failures = dict[str, str]  # why each check that failed did so


@dataclass(frozen=True)
class Trial:
    """`status` is "caught", "survived", or "error" if the trial shows neither."""

    name: str
    file: str
    description: str
    status: str
    caught_by: Failures
    missed_by: list[str]
    error: str | None


def control(faults: Sequence[Fault], clean: Path, seed: int) -> Failures:
    """Run every fault's checks without any fault. This also compiles the kernels that they use."""
    return _failures({check for fault in faults for check in fault.checks}, clean, seed)


def try_fault(fault: Fault, clean: Path, seed: int, failed_control: Failures) -> Trial:
    about = fault.name, fault.file, fault.description
    try:
        for check in fault.checks:
            if check in failed_control:
                raise Inconclusive(f"{check} fails without the fault: {failed_control[check]}")
        caught_by = _catches(fault, clean, seed)
    except Inconclusive as error:
        return Trial(*about, "error", {}, [], str(error))
    missed_by = [check for check in fault.checks if check not in caught_by]
    return Trial(*about, "caught" if caught_by else "survived", caught_by, missed_by, None)


def _catches(fault: Fault, clean: Path, seed: int) -> Failures:
    """A check that crashes has compared nothing, so it has caught nothing."""
    with TemporaryDirectory(dir=clean.parent) as name:
        faulty = Path(shutil.copytree(clean, name, dirs_exist_ok=True))
        plant(fault, faulty)
        failures = _failures(fault.checks, faulty, seed)
    catches = {check: why for check, why in failures.items() if not why.startswith("crash")}
    if failures and not catches:
        raise Inconclusive("; ".join(f"{check}: {why}" for check, why in failures.items()))
    return catches


def _failures(checks: Iterable[str], folder: Path, seed: int) -> Failures:
    failures = {}
    for family, members in groupby(sorted(checks), key=lambda check: check.partition(":")[0]):
        names = [check.partition(":")[2] for check in members]
        try:
            outcomes = dict(_outcomes(family, names, folder, seed))
        except Inconclusive as error:
            outcomes = dict.fromkeys(names, f"crash: {error}")
        for name in names:
            if why := outcomes.get(name, "crash: there is no such check"):
                failures[f"{family}:{name}"] = why
    return failures


def _outcomes(family: str, names: list[str], folder: Path, seed: int) -> Iterator[tuple[str, str]]:
    """Each check's name, and why it failed or else nothing."""
    options = [*names, "--seed", str(seed), "--json"]
    if family == "agree":
        for outcome in _crosscheck(["agree", *options], folder):
            details = [mismatch["detail"] for mismatch in outcome["mismatches"]]
            passed = outcome["status"] == "pass"
            yield outcome["name"], "" if passed else (*details, f"crash: {outcome['status']}")[0]
    else:
        for verdict in _crosscheck(["claims", *options, "--paper", family], folder):
            yield verdict["id"], verdict["failure"] or ""


def _crosscheck(arguments: list[str], folder: Path) -> list[dict[str, Any]]:
    environment = {
        **os.environ,
        "PYTHONPATH": os.pathsep.join([str(folder), *sys.path]),
        # Compiled code then stays in the copy, where no other run can meet it.
        "NUMBA_CACHE_DIR": "",
        "PYTHONPYCACHEPREFIX": "",
        # Trials run side by side, so each gets the fewest threads that still try every route.
        "NUMBA_NUM_THREADS": "2",
        "OPENBLAS_NUM_THREADS": "1",
    }
    command = [sys.executable, "-P", "-m", "crosscheck", *arguments]
    try:
        done = subprocess.run(
            command, env=environment, capture_output=True, text=True, timeout=_MOST_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise Inconclusive(f"no answer in {_MOST_SECONDS} s") from None
    if not done.stdout:
        last_line = done.stderr.strip().rpartition("\n")[2]
        raise Inconclusive(last_line or f"exit status {done.returncode}")
    return list(json.loads(done.stdout))
