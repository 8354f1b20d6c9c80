"""`plan` beside a simulation, and the two oracles beside NumPy scripts.

`detectable_size` and `recovery_scale` are closed formulas that take microseconds, and have no race.
"""

from bisect import bisect_left
from collections.abc import Callable
from functools import partial
from math import comb, log
from typing import Any

import numpy as np
from numpy.random import Generator
from scipy.optimize import minimize_scalar

import fast

from .race import Field, Race, checked
from .spectral import eigsh_recovery

_TRIALS = 10


def _keeps(counts: Any, clique: Any) -> bool:
    n, rows = counts.shape[0], list(clique)
    totals = counts[rows].sum(axis=0)
    weakest = totals[rows].min() + counts.sum() / (n * (n - 1))
    totals[rows] = 0
    return bool(weakest > totals.max())


def _detects(counts: Any, clique: Any, d: int, p: float) -> bool:
    n, k = counts.shape[0], len(clique)
    weights, sets = np.array(
        [(comb(j, 2), comb(k, j) * comb(n - k, d - j)) for j in range(2, d + 1)], float
    ).T
    total = counts[np.ix_(clique, clique)].sum() / 2

    def log_bound(tilt: float) -> Any:
        return sets @ np.log1p(p * np.expm1(tilt * weights)) - tilt * total

    least = minimize_scalar(log_bound, bounds=(0, 100 / weights[-1]), method="bounded").fun
    return bool(least + log(comb(n, k)) <= log(0.05))


def _oracle_field(
    ours: Any, script: Any, n: int, d: int, k: int, p: float, rng: Generator
) -> Field:
    """Each side is asked about the clique, and about a set that is not one."""
    counts, clique = fast.sample_hpc(n, d, k, p, rng=rng)
    sets = clique, tuple(rng.choice(n, k, replace=False).tolist())
    null = {"d": d, "p": p} if script is _detects else {}
    return Field(
        lambda: [ours(counts, nodes, **null) for nodes in sets],
        {
            "NumPy, unchecked": lambda: [script(counts, nodes, **null) for nodes in sets],
            "NumPy, checked": lambda: [script(checked(counts), nodes, **null) for nodes in sets],
        },
        lambda ours, theirs: ours == theirs,
    )


def _plan_field(n: int, d: int, k: int, p: float, rng: Generator) -> Field:
    """The rival borrows our sampler, knows that k is enough, and seeks only two of the sizes."""

    def least(recovers: Callable[[Any, Any], bool]) -> int:
        def mostly(size: int) -> bool:
            draws = (fast.sample_hpc(n, d, size, p, rng=rng) for _ in range(_TRIALS))
            return sum(recovers(*draw) for draw in draws) >= _TRIALS / 2

        return d + bisect_left(range(d, k), True, key=mostly)

    def by_eigsh(counts: Any, clique: Any) -> bool:
        return eigsh_recovery(counts, len(clique), comb(n - 2, d - 2) * p) == set(clique)

    return Field(
        lambda: fast.hypergraph.plan(n, d, p, chance=0.5).recovery,
        {f"bisection, {_TRIALS} trials a size": lambda: (least(by_eigsh), least(_keeps))},
        lambda ours, theirs: np.allclose((ours.spectral, ours.oracle), theirs, rtol=0.1, atol=1),
    )


def _race(name: str, size: str, n: int, d: int, k: int, p: float) -> Race:
    model = f"n = {n:,}, d = {d}, p = {p:.3g}"
    if name.startswith("plan"):
        return Race(name, f"plan, {model}", partial(_plan_field, n, d, k, p), size=size)
    function, script = ("oracle_keeps", _keeps) if "keeps" in name else ("oracle_detects", _detects)
    field = partial(_oracle_field, getattr(fast.hypergraph, function), script, n, d, k, p)
    return Race(name, f"{function} twice, {model}, k = {k}", field, size=size)


RACES = [
    _race("plan.small", "small", 50, 3, 25, 0.5),
    _race("plan.medium", "medium", 500, 3, 60, 0.5),
    _race("plan.large", "large", 20_000, 3, 10, 2.5e-8),
    *(
        _race(f"oracle.{task}.{size}", size, n, d, k, p)
        for task in ("keeps", "detects")
        for size, n, d, k, p in (
            ("small", 30, 3, 14, 0.5),
            ("medium", 1000, 3, 40, 0.5),
            ("large", 200_000, 3, 12, 3e-10),
        )
    ),
]
