"""Run one race: the best time and the peak memory of each contestant, and whether they agree."""

import gc
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from time import perf_counter, sleep
from typing import Any

from crosscheck.shared import gather, select, stream

_SECONDS_TO_SPEND = 0.6
_TOO_SLOW_TO_REPEAT = 12.0
_BLAS_SPIN_SECONDS = 0.15


@dataclass(frozen=True)
class Run:
    name: str
    seconds: float
    peak_mb: float | None  # beyond the input; None where the system does not say
    agrees: bool = True


@dataclass(frozen=True)
class Result:
    name: str
    operation: str
    size: str
    target: float
    ours: Run
    rivals: list[Run]  # fastest first
    missing: list[str]
    ratio: float | None


def run_race(name: str, seed: int) -> Result:
    (race,) = select(gather("crosscheck.bench", "RACES"), [name])
    field = race.prepare(stream(seed, name))
    field.ours()  # compiles, or loads the compiled kernels
    ours, answer = _measure("plantedclique", field.ours)
    rivals, missing = [], []
    for rival, contestant in field.rivals.items():
        try:
            run, theirs = _measure(rival, contestant)
        except ModuleNotFoundError:
            missing.append(rival)
        else:
            rivals.append(replace(run, agrees=bool(field.agree(answer, theirs))))
    rivals.sort(key=lambda run: run.seconds)
    ratio = rivals[0].seconds / ours.seconds if rivals else None
    return Result(name, race.operation, race.size, race.target, ours, rivals, missing, ratio)


def _measure(name: str, contestant: Callable[[], Any]) -> tuple[Run, Any]:
    """At least two runs, so that the best leaves out imports, unless one takes very long."""
    times: list[float] = []
    peak = answer = None
    sleep(_BLAS_SPIN_SECONDS)  # the last contestant's idle threads would take a core
    while not times or (times[0] < _TOO_SLOW_TO_REPEAT and sum(times[1:]) < _SECONDS_TO_SPEND):
        answer = None
        before = _restart_peak() if len(times) < 2 else None
        start = perf_counter()
        answer = contestant()
        times.append(perf_counter() - start)
        if before is not None:
            peak = max(0.0, _status_mb("VmHWM") - before)
    return Run(name, min(times), peak), answer


def _restart_peak() -> float | None:
    """Have Linux forget this process's peak memory. Returns what it holds now."""
    gc.collect()
    with suppress(OSError):
        Path("/proc/self/clear_refs").write_text("5")
        return _status_mb("VmRSS")
    return None


def _status_mb(key: str) -> float:
    return int(re.findall(rf"{key}:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1000
