"""The default `recover` beside an `eigsh` script, on signals strong enough for both."""

from functools import partial
from math import comb

from numpy.random import Generator

import fast

from .race import Field, Race
from .spectral import eigsh_recovery


def _field(n: int, d: int, k: int, p: float, told: bool, rng: Generator) -> Field:
    counts = fast.sample_hpc(n, d, k, p, rng=rng).adjacency
    return Field(
        lambda: fast.recover(counts, k if told else None, d=d, p=p if told else None, rng=rng),
        {"centre, then eigsh": partial(eigsh_recovery, counts, k, comb(n - 2, d - 2) * p)},
        lambda ours, theirs: set(ours.members) == theirs,
    )


def _race(name: str, size: str, n: int, d: int, k: int, p: float, *, told: bool = True) -> Race:
    operation = f"default recovery, n = {n:,}, d = {d}, k = {k}, p = {p:.3g}"
    operation += "" if told else ", k and p not given"
    return Race(f"auto.{name}", operation, partial(_field, n, d, k, p, told), size=size)


RACES = [
    _race("tiny", "small", 30, 3, 12, 0.5),
    _race("small", "small", 200, 3, 30, 0.5),
    _race("small-untold", "small", 200, 3, 30, 0.5, told=False),
    _race("medium", "medium", 1000, 3, 55, 0.5),
    _race("medium-untold", "medium", 1000, 3, 55, 0.5, told=False),
    _race("graph", "medium", 1000, 2, 80, 0.5),
    _race("p-near-1", "medium", 600, 3, 150, 0.98),
    _race("p-near-0", "medium", 5000, 5, 12, 1e-12),
    _race("dense", "large", 4000, 3, 90, 0.5),
    _race("sparse", "large", 10**6, 3, 16, 3e-11),
    _race("sparse-untold", "large", 10**6, 3, 16, 3e-11, told=False),
]
