"""`assess` and the two-vector method beside NumPy and SciPy scripts."""

from functools import partial
from math import comb, isclose, lgamma, log
from typing import Any

import numpy as np
from numpy.random import Generator
from scipy.cluster.vq import kmeans2
from scipy.optimize import minimize_scalar
from scipy.sparse.linalg import eigsh

import fast

from .race import Field, Race, checked


def _two_vector_by_scipy(counts: Any) -> set[int]:
    points = eigsh(counts.astype(float), k=2, which="LA")[1]
    ends = points[[points[:, 0].argmin(), points[:, 0].argmax()]]
    side = kmeans2(points, ends, minit="matrix")[1]
    return set(np.flatnonzero(side == np.bincount(side).argmin()).tolist())


def _two_vector_field(n: int, d: int, k: int, p: float, rng: Generator) -> Field:
    counts = fast.sample_hpc(n, d, k, p, rng=rng).adjacency
    return Field(
        lambda: fast.recover(counts, k, d=d, p=p, method="two-vector", rng=rng),
        {"eigsh, then kmeans2": partial(_two_vector_by_scipy, counts)},
        lambda ours, theirs: set(ours.members) == theirs,
    )


def _assess_by_scipy(counts: Any, rows: list[int], d: int, p: float) -> tuple[float, bool]:
    """Chernoff's bound on the set's total, less its regression on the members' degrees."""
    n, k, j = counts.shape[0], len(rows), np.arange(d + 1)
    sets = np.array([float(comb(k, inside) * comb(n - k, d - inside)) for inside in range(d + 1)])
    members, pairs = (x - np.average(x, weights=sets) for x in (j, j * (j - 1) / 2))
    weights = pairs - (sets * members) @ pairs / ((sets * members) @ members) * members
    own = counts[rows]
    total, degrees = own[:, rows].sum() / 2, own.sum() / (d - 1)
    edges = counts.sum() / (d * (d - 1))
    slope = weights[0] - weights[1]
    statistic = total - slope * degrees + weights[0] * edges

    def log_bound(log_tilt: float) -> float:
        tilt = np.exp(log_tilt)
        return sets @ np.log1p(p * np.expm1(tilt * weights)) - tilt * statistic

    log_sets = lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)
    log_pvalue = minimize_scalar(log_bound, bounds=(-40, 3)).fun + log_sets + log(k * (k - 1))
    return total, log_pvalue <= log(0.01)


def _assess_field(n: int, d: int, k: int, p: float, rng: Generator) -> Field:
    counts, clique = fast.sample_hpc(n, d, k, p, rng=rng)
    script = partial(_assess_by_scipy, rows=list(clique), d=d, p=p)
    return Field(
        lambda: fast.hypergraph.assess(counts, clique, d=d, p=p),
        {
            "SciPy, unchecked": lambda: script(counts),
            "SciPy, checked": lambda: script(checked(counts)),
        },
        lambda ours, theirs: isclose(ours.observed, theirs[0]) and ours.significant == theirs[1],
    )


_KINDS = {"assess": _assess_field, "two-vector": _two_vector_field}


def _race(kind: str, size: str, n: int, d: int, k: int, p: float) -> Race:
    operation = f"{kind}, n = {n:,}, d = {d}, k = {k}, p = {p:.3g}"
    return Race(f"{kind}.{size}", operation, partial(_KINDS[kind], n, d, k, p), size=size)


RACES = [
    _race(kind, *model)
    for kind in _KINDS
    for model in (
        ("small", 60, 3, 20, 0.5),
        ("medium", 1000, 3, 60, 0.5),
        ("large", 200_000, 3, 20, 3e-10),
    )
]
