"""The default method on what `crosscheck sweep` does not vary: the degrees, and what is given."""

from collections.abc import Callable
from itertools import count
from typing import Any

from numpy.random import Generator

import fast

from .backgrounds import BACKGROUNDS
from .rows import Rows, rate

_LARGE = 1000
# n, d, p, and a k at which nothing is exact in 90% of draws.
_RECOVERY_CELLS = [
    (200, 2, 0.5, 9),
    (1000, 2, 0.5, 12),
    (1000, 2, 0.05, 2),
    (2000, 2, 0.004, 2),
    (200, 3, 0.5, 17),
    (1000, 3, 0.5, 33),
    (1000, 3, 0.05, 13),
    (2000, 3, 2e-6, 3),
    (200, 4, 0.5, 20),
    (300, 4, 3e-4, 5),
    (100, 5, 0.5, 16),
    (100, 5, 1e-3, 6),
]
_HEADLINES = [(1000, 36), (1000, 40), (4000, 62)]


def degree_level(draws: int, rng: Generator) -> Rows:
    """False alarms of the default on hypergraphs with unequal degrees."""
    yield "background", "edges known", "matrix, with d if there is one"
    for name, background in BACKGROUNDS.items():
        alarms = []
        for _ in range(draws):
            counts = fast.cooccurrence(background(rng))
            known = fast.detect(counts, rng=rng)
            alarms.append((known.detected, fast.detect(counts.matrix, d=known.d, rng=rng).detected))
        yield name, *map(rate, zip(*alarms, strict=True))


def power(draws: int, rng: Generator) -> Rows:
    """Detections at n = 1000, d = 3, p = 1/2."""
    yield "k", "default", "p given", "spectral"
    calls: list[dict[str, Any]] = [{}, {"p": 0.5}, {"p": 0.5, "method": "spectral"}]
    for k in (29, 31, 33, 36):
        matrices = (fast.sample_hpc(1000, 3, k, 0.5, rng=rng).adjacency for _ in range(draws))
        found = [
            [fast.detect(a, d=3, rng=rng, **call).detected for call in calls] for a in matrices
        ]
        yield k, *map(rate, zip(*found, strict=True))


def _methods(d: int, p: float, rng: Generator) -> dict[str, Callable[[Any], bool]]:
    """Each says whether it names exactly the clique of a draw."""

    def exact(given_k: bool, **options: Any) -> Callable[[Any], bool]:
        def attempt(draw: Any) -> bool:
            k = len(draw.clique) if given_k else None
            members = fast.recover(draw.adjacency, k, rng=rng, **options).members
            return set(members) == set(draw.clique)

        return attempt

    return {
        "oracle": lambda draw: fast.hypergraph.oracle_keeps(draw.adjacency, draw.clique),
        "k, d, p given": exact(True, d=d, p=p),
        "k, d given": exact(True, d=d),
        "matrix alone": exact(False),
        "Algorithm 1": exact(True, d=d, p=p, method="spectral"),
        "two-vector": exact(True, d=d, method="two-vector"),
    }


def exactness(draws: int, rng: Generator) -> Rows:
    """Exact recovery at d = 3, p = 1/2."""
    methods = _methods(3, 0.5, rng)
    yield "n", "k", "draws", *methods
    for n, k in _HEADLINES:
        used = draws if n <= _LARGE else (draws + 1) // 2
        planted = (fast.sample_hpc(n, 3, k, 0.5, rng=rng) for _ in range(used))
        exact = [[method(draw) for method in methods.values()] for draw in planted]
        yield n, k, used, *map(rate, zip(*exact, strict=True))


def least_size(draws: int, rng: Generator) -> Rows:
    """The least k at which each method is exact in 90% of the draws, which all methods share."""
    yield "n", "d", "p", *_methods(2, 0, rng)
    for n, d, p, start in _RECOVERY_CELLS:
        methods = _methods(d, p, rng)
        least: dict[str, int] = {}
        for k in count(start):
            misses = {name: 0 for name in methods if name not in least}
            for _ in range(draws):
                if misses:
                    draw = fast.sample_hpc(n, d, k, p, rng=rng)
                    misses = {name: m + (not methods[name](draw)) for name, m in misses.items()}
                    misses = {name: m for name, m in misses.items() if m <= draws / 10}
            least |= dict.fromkeys(misses, k)
            if len(least) == len(methods) or k >= n // 3:
                break
        yield n, d, p, *(least.get(name, f"over {k}") for name in methods)
