"""What the races that read a file share. Every contestant goes from the file to pair counts."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from numpy.random import Generator

import fast

from .race import Field, Race

Writer = Callable[[Path, Any], Any]

PANDAS = "pandas with SciPy"
TINY: dict[str, Any] = {"n": 30, "m": 100, "size": "small"}
SHORT: dict[str, Any] = {"n": 5_000, "m": 30_000}
USUAL: dict[str, Any] = {"n": 20_000, "m": 500_000}
LONG: dict[str, Any] = {"n": 100_000, "m": 5_000_000, "size": "large"}


def triples(n: int, m: int, rng: Generator) -> Any:
    edges = rng.integers(n, size=(m, 3))
    return edges[(edges != np.roll(edges, 1, axis=1)).all(axis=1)]


def write_rows(path: Path, rows: Any, line: str = "{},{},{}\n", header: str = "") -> None:
    with path.open("w") as file:
        file.write(header)
        for block in np.array_split(rows, 1 + len(rows) // 100_000):
            file.writelines(map(line.format, *block.T.tolist()))


def read_csv(path: Path, **options: Any) -> Any:
    import pandas

    return pandas.read_csv(path, **options)


def alike(ours: Any, theirs: Any) -> bool:
    """The same counts and the same row totals, as each reader orders the nodes in its own way."""
    first, second = (np.sort(np.append(m.data, -m.sum(axis=1))) for m in (ours, theirs))
    first, second = first[first != 0], second[second != 0]
    exact = ours.dtype.kind != "f"  # sums of fractions depend on their order
    return len(first) == len(second) and np.allclose(first, second, 0 if exact else 1e-12, 0)


def _field(
    name: str, write: Writer, rivals: dict[str, Any], n: int, m: int, rng: Generator
) -> Field:
    folder = TemporaryDirectory()  # it lasts as long as `ours` does
    path = Path(folder.name, name)
    write(path, triples(n, m, rng))
    return Field(
        lambda: fast.read(Path(folder.name, name)).matrix,
        {rival: partial(read, path) for rival, read in rivals.items()},
        alike,
    )


def file_race(
    name: str, what: str, file: str, write: Writer, rivals: Any, *, n: int, m: int, **options: Any
) -> Race:
    operation = f"read {what}, from about {m:,} triples of {n:,} nodes"
    return Race(f"read.{name}", operation, partial(_field, file, write, rivals, n, m), **options)
