"""Whole warm commands on small files, against a Python that only imports their libraries.

The rival does no work, so the target is to take under twice its time: a ratio of 0.5.
"""

import subprocess
import sys
from functools import partial
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from .race import Field, Race

if TYPE_CHECKING:
    from numpy.random import Generator

_IMPORTS = "import numpy, scipy.sparse, numba"
_SAMPLES = "sample hypergraph.txt -n 100 -k 10 -p 0.01", "sample graph.clq --sizes 20,15 --extra 25"
_COMMANDS = {
    "help": "--help",
    "detect": "detect hypergraph.txt",
    "recover": "recover hypergraph.txt",
    "cliques": "cliques graph.clq --count 2",
    "sample": "sample counts.mtx --seed 0",
}


def _python(folder: TemporaryDirectory[str], *words: str) -> int:
    command = [sys.executable, *words]
    return subprocess.run(command, cwd=folder.name, capture_output=True, check=False).returncode


def _prepare(command: str, rng: "Generator") -> Field:
    folder = TemporaryDirectory()  # removed when the contestants that hold it are
    for sample in _SAMPLES:
        _python(folder, "-m", "fast.cli", *sample.split(), "--seed", str(rng.integers(2**32)))
    return Field(
        partial(_python, folder, "-m", "fast.cli", *command.split()),
        {_IMPORTS: partial(_python, folder, "-c", _IMPORTS)},
        lambda ours, theirs: ours == theirs == 0,
    )


RACES = [
    Race(f"command.{name}", f"plantedclique {command}", partial(_prepare, command), 0.5, "small")
    for name, command in _COMMANDS.items()
]
