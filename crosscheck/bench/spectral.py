"""The paper's test and Algorithm 1 beside `eigsh` scripts."""

from collections.abc import Callable
from functools import partial
from math import comb
from typing import Any

import numpy as np
from numpy.random import Generator
from scipy.sparse import issparse
from scipy.sparse.linalg import LinearOperator, eigsh

import fast

from .race import Field, Race


def _centre(counts: Any, mean: float) -> Any:
    if issparse(counts):
        floats = counts.astype(float)
        return LinearOperator(
            counts.shape, lambda x: floats @ x - mean * (x.sum() - x), dtype=float
        )
    centred = counts - mean
    np.fill_diagonal(centred, 0)
    return centred


def eigsh_recovery(counts: Any, k: int, mean: float) -> set[int]:
    vector = eigsh(_centre(counts, mean), k=1, which="LA")[1][:, 0]
    return set(np.argpartition(np.abs(vector), -k)[-k:].tolist())


def _eigsh_norm(counts: Any, mean: float, tol: float = 0) -> float:
    return abs(eigsh(_centre(counts, mean), k=1, tol=tol, return_eigenvectors=False)[0])


def _recovery_field(n: int, d: int, k: int, p: float, rng: Generator) -> Field:
    counts = fast.sample_hpc(n, d, k, p, rng=rng).adjacency
    return Field(
        lambda: fast.recover(counts, k, d=d, p=p, method="spectral", rng=rng),
        {"centre, then eigsh": partial(eigsh_recovery, counts, k, comb(n - 2, d - 2) * p)},
        lambda ours, theirs: set(ours.members) == theirs,
    )


def _norm_field(n: int, d: int, k: int, p: float, rng: Generator) -> Field:
    counts = fast.sample_hpc(n, d, k, p, rng=rng).adjacency
    return Field(
        lambda: fast.detect(counts, d=d, p=p, constant=3, rng=rng),
        {"centre, then eigsh": partial(_eigsh_norm, counts, comb(n - 2, d - 2) * p)},
        lambda ours, theirs: abs(ours.statistic - theirs) <= 1e-6 * theirs,
    )


def _pvalue_field(method: str, n: int, d: int, k: int, p: float, rng: Generator) -> Field:
    counts, mean = fast.sample_hpc(n, d, k, p, rng=rng).adjacency, comb(n - 2, d - 2) * p

    def monte_carlo() -> bool:
        """The rival borrows our sampler."""
        observed = _eigsh_norm(counts, mean)
        draws = (fast.sample_hpc(n, d, 0, p, rng=rng).adjacency for _ in range(199))
        return sum(_eigsh_norm(draw, mean, tol=1e-4) >= observed for draw in draws) < 10

    return Field(
        lambda: fast.detect(counts, d=d, p=p, method=method, rng=rng),
        {"eigsh on 199 null draws": monte_carlo},
        lambda ours, theirs: ours.detected == theirs,
    )


_KINDS: dict[str, tuple[str, Callable[..., Field]]] = {
    "recover": ("Algorithm 1", _recovery_field),
    "norm": ("test (3.1)", _norm_field),
    "pvalue": ("spectral p-value", partial(_pvalue_field, "spectral")),
    "versus-default": ("default p-value", partial(_pvalue_field, "auto")),
}


def _race(name: str, size: str, n: int, d: int, k: int, p: float, target: float = 2) -> Race:
    title, field = _KINDS[name.partition(".")[0]]
    operation = f"{title}, n = {n:,}, d = {d}, k = {k}, p = {p:.3g}"
    return Race(f"spectral.{name}", operation, partial(field, n, d, k, p), target, size)


RACES = [
    _race("recover.tiny", "small", 30, 3, 12, 0.5),
    _race("recover.small", "small", 200, 3, 25, 0.5),
    _race("recover.d5", "small", 100, 5, 22, 0.5),
    _race("recover.d6", "small", 60, 6, 24, 0.5),
    _race("recover.p-near-1", "medium", 600, 3, 150, 0.98),
    _race("recover.noise", "large", 200_000, 3, 1, 3e-10),
    _race("recover.dense", "large", 4000, 3, 90, 0.5, target=3),
    _race("recover.sparse", "large", 10**6, 3, 16, 3e-11),
    _race("norm.tiny", "small", 30, 3, 0, 0.5),
    _race("norm.small", "small", 150, 6, 0, 0.5),
    _race("norm.noise", "medium", 1000, 3, 0, 0.5),
    _race("norm.sparse", "medium", 50_000, 4, 0, 1e-12),
    _race("norm.dense", "large", 4000, 3, 0, 0.5),
    _race("pvalue.tiny", "small", 30, 3, 12, 0.5),
    _race("pvalue.dense", "medium", 500, 3, 32, 0.5),
    _race("pvalue.sparse", "medium", 2000, 3, 6, 4e-6),
    _race("versus-default.tiny", "small", 30, 3, 12, 0.5),
    _race("versus-default.noise", "medium", 500, 3, 0, 0.5),
    _race("versus-default.dense", "medium", 500, 3, 32, 0.5),
    _race("versus-default.sparse", "medium", 2000, 3, 6, 4e-6),
]
