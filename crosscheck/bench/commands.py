"""Whole warm commands, from the start of Python to its exit.

On small files the rival only imports the libraries. It does no work, so the target is to take under
twice its time: a ratio of 0.5. On larger ones it is a script that does the same job.
"""

import json
import subprocess
import sys
from collections.abc import Callable
from contextlib import chdir
from functools import partial
from math import isclose
from operator import itemgetter
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from .race import Field, Race

if TYPE_CHECKING:
    from numpy.random import Generator

Folder = TemporaryDirectory[str]

_IMPORTS = "import numpy, scipy.sparse, numba"
_SAMPLES = "hypergraph.txt -n 100 -k 10 -p 0.01", "graph.clq --sizes 20,15 --extra 25"
_SMALL_COMMANDS = {
    "help": "--help",
    "detect": "detect hypergraph.txt",
    "recover": "recover hypergraph.txt",
    "cliques": "cliques graph.clq --count 2",
    "sample": "sample counts.mtx --seed 0",
}


def _python(folder: Folder, *words: str) -> bytes:
    command = [sys.executable, *words]
    return subprocess.run(command, cwd=folder.name, capture_output=True, check=True).stdout


def _command(folder: Folder, line: str) -> bytes:
    return _python(folder, "-m", "fast.cli", *line.split())


def _folder_with(samples: tuple[str, ...], rng: "Generator") -> Folder:
    folder = Folder()  # removed when the contestants that hold it are
    for sample in samples:
        _command(folder, f"sample {sample} --seed {rng.integers(2**32)}")
    return folder


def _small_field(line: str, rng: "Generator") -> Field:
    folder = _folder_with(_SAMPLES, rng)
    rivals: Any = {_IMPORTS: partial(_python, folder, "-c", _IMPORTS)}
    return Field(partial(_command, folder, line), rivals, lambda ours, theirs: bool(ours))


def _field(
    sample: str, line: str, rival: str, job: str, answer: Callable[[Any], Any], rng: "Generator"
) -> Field:
    """The two agree if each `answer` is the same, or nearly so where it is a random number."""
    folder = _folder_with((sample,) if sample else (), rng)

    def agree(*printed: bytes) -> bool:
        with chdir(folder.name):
            ours, theirs = (answer(json.loads(text)) for text in printed)
        return isclose(ours, theirs, rel_tol=0.1) if isinstance(ours, float) else ours == theirs

    script = partial(_python, folder, "-m", f"{__package__}.scripts", *job.split())
    return Field(partial(_command, folder, f"{line} --json"), {rival: script}, agree)


def _mean_count(printed: Any) -> float:
    from scipy.io import mmread

    return float(mmread(printed["file"]).mean())


def _races(size: str, n: int, p: float, graph: str, drawn: tuple[int, float]) -> list[Race]:
    edges, triples = f"a.csv -n {n} -k 20 -p {p}", f"{n**3 * p / 6:,.0f} triples of {n:,} nodes"
    eigsh, model = "pandas with eigsh", "-n {} -p {} -k 0".format(*drawn)
    fields: dict[str, Any] = {
        "recover": (
            triples,
            edges,
            "recover a.csv -k 20",
            eigsh,
            "recover a.csv 20",
            lambda printed: sorted(printed["members"]),
        ),
        "detect": (triples, edges, "detect a.csv", eigsh, "detect a.csv", itemgetter("detected")),
        "cliques": (
            f"the graph of {graph}",
            f"a.clq {graph}",
            "cliques a.clq",
            "networkx",
            "cliques a.clq",
            itemgetter("covered"),
        ),
        "sample": (
            model,
            "",
            f"sample a.mtx {model} --seed 0",
            "NumPy with mmwrite",
            "sample b.mtx {} {}".format(*drawn),
            _mean_count,
        ),
    }
    return [
        Race(
            f"command.{name}.{size}",
            f"plantedclique {name}, {what}",
            partial(_field, *parts),
            size=size,
        )
        for name, (what, *parts) in fields.items()
    ]


_PLAN = "plan -n 500 --chance 0.5"

RACES = [
    *(
        Race(f"command.{name}", f"plantedclique {line}", partial(_small_field, line), 0.5, "small")
        for name, line in _SMALL_COMMANDS.items()
    ),
    *_races("medium", 20_000, 3.75e-7, "-n 300 -d 2 -k 12", (1000, 0.5)),
    *_races("large", 100_000, 1.8e-8, "-n 50000 -d 2 -k 12 -p 0.0002", (100_000, 1.8e-8)),
    Race(
        "command.plan",
        f"plantedclique {_PLAN}",
        partial(
            _field,
            "",
            _PLAN,
            "NumPy, by bisection",
            "plan 500",
            lambda printed: float(printed["recovery"]["spectral"]),
        ),
    ),
    Race(
        "command.demo",
        "plantedclique demo",
        partial(
            _field,
            "",
            "demo",
            "eigsh and cvxpy with SCS",
            "demo",
            lambda printed: [part["exact"] for part in printed.values()],
        ),
        size="small",
    ),
]
