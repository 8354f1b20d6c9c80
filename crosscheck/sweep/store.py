"""The results file: a header line, and then a line of JSON for each trial as it arrives.

docs/sweeps.md specifies the format. Every later release must still read version 1.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any, BinaryIO

import msgspec

from fast.support import InputError

from .experiment import Cell, Record, experiments, spelled
from .grid import Sweep, is_cell

FORMAT, VERSION = "plantedclique-sweep", 1
_OPENING = f'{{"format":"{FORMAT}",'.encode()
Natural = Annotated[int, msgspec.Meta(ge=0)]


class _Stamp(msgspec.Struct):
    format: str
    version: int


class _Header(_Stamp):
    release: str
    experiment: str
    seed: Natural
    grid: list[str]
    cells: list[Cell]


class _Line(msgspec.Struct):
    cell: Cell
    trial: Natural
    outcome: dict[str, Any]


@cache
def release() -> str:
    return version("plantedclique")


@dataclass
class Results:
    """The outcomes so far, by spelled cell and then by trial number."""

    sweep: Sweep
    release: str
    outcomes: dict[str, dict[int, Record]] = field(init=False)

    def __post_init__(self) -> None:
        self.outcomes = {spelled(cell): {} for cell in self.sweep.cells}

    def of(self, cell: Cell) -> dict[int, Record]:
        return self.outcomes[spelled(cell)]

    def take(self, line: _Line) -> None:
        if spelled(line.cell) not in self.outcomes:
            raise ValueError("its cell is not in the grid")
        if line.trial in self.of(line.cell):
            raise ValueError("it repeats a trial")
        self.of(line.cell)[line.trial] = msgspec.convert(
            line.outcome, self.sweep.experiment.outcome
        )


@dataclass(frozen=True)
class Journal:
    """A results file that this process alone may add to."""

    results: Results
    file: BinaryIO

    def add(self, cell: Cell, trial: int, outcome: Record) -> None:
        line = _Line(cell, trial, outcome)
        self.results.take(line)
        _append(self.file, line)


def read(path: Path) -> Results:
    """The trials in a file, which may be unfinished and still growing. It is left as it is."""
    with open(path, "rb") as file:
        return _parse(path, file)


@contextmanager
def journal(path: Path, sweep: Sweep) -> Iterator[Journal]:
    """Start this sweep's file, or resume it. Any other file is refused before it is changed."""
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is not a regular file, so it cannot hold results")
    name, cells = sweep.experiment.name, list(sweep.cells)
    header = _Header(FORMAT, VERSION, release(), name, sweep.seed, list(sweep.words), cells)
    with open(path, "a+b") as file:
        _lock(path, file)
        if _is_unstarted(file, header):
            file.truncate(0)
            _append(file, header)
        file.seek(0)
        results = _parse(path, file)
        if results.sweep.fingerprint != sweep.fingerprint:
            raise InputError(
                f"{path} holds another grid's results ({results.sweep.command}); "
                "repeat that command, or name another file with --out"
            )
        file.truncate()  # a torn last line
        yield Journal(results, file)
        os.fsync(file.fileno())


def _lock(path: Path, file: BinaryIO) -> None:
    """The system lets go of the lock when the process ends, however it ends."""
    import fcntl

    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise InputError(f"another sweep is writing to {path}") from None


def _is_unstarted(file: BinaryIO, header: _Header) -> bool:
    """Whether the file is empty, or a kill cut this very header short."""
    whole = msgspec.json.encode(header)
    file.seek(0)
    return whole.startswith(file.read(len(whole) + 1))


def _append(file: BinaryIO, line: msgspec.Struct) -> None:
    file.write(msgspec.json.encode(line) + b"\n")
    file.flush()


def _parse(path: Path, file: BinaryIO) -> Results:
    """Read every whole line, and leave the file's position at the end of the last."""
    if file.read(len(_OPENING)) != _OPENING:
        raise InputError(f"{path} is not a results file of crosscheck sweep")
    number = 1
    try:
        results = _started(_OPENING + file.readline())
        while (line := file.readline()).endswith(b"\n"):
            number += 1
            results.take(msgspec.json.decode(line, type=_Line))
    except ValueError as error:
        raise InputError(f"{path}: line {number}: {error}") from None
    file.seek(-len(line), os.SEEK_CUR)
    return results


def _started(line: bytes) -> Results:
    if (found := msgspec.json.decode(line, type=_Stamp).version) != VERSION:
        raise ValueError(f"the format is version {found}, and this release reads {VERSION}")
    header = msgspec.json.decode(line, type=_Header)
    if not line.endswith(b"\n"):
        raise ValueError("the header is cut short")
    if header.experiment not in experiments():
        raise ValueError(f"this release has no experiment {header.experiment!r}")
    experiment = experiments()[header.experiment]
    for cell in header.cells:
        if not is_cell(experiment, cell):
            raise ValueError(f"{spelled(cell)} is not a cell of {experiment.name}")
    return Results(Sweep(experiment, header.grid, header.cells, header.seed), header.release)
