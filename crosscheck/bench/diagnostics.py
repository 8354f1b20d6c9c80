"""`diagnose` beside SciPy scripts that ask for no more eigenvalues than they need."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations
from math import comb
from typing import Any

import numpy as np
from numpy.random import Generator
from scipy.linalg import eigh
from scipy.sparse import csr_array
from scipy.sparse.linalg import LinearOperator, eigsh

import fast

from .race import Field, Race

Solver = Callable[[Any, Any], tuple[Any, Any, float]]


def _by_lapack(rest: Any, W: Any) -> tuple[Any, Any, float]:
    top_two = (len(rest) - 2, len(rest) - 1)
    values, vectors = eigh(rest, subset_by_index=top_two, check_finite=False)
    return values, vectors, abs(np.linalg.eigvalsh(W)).max()


def _by_arpack(rest: Any, W: Any) -> tuple[Any, Any, float]:
    values, vectors = eigsh(rest, k=2, which="LA", tol=1e-10)
    return values, vectors, abs(eigsh(W, k=1, ncv=10, tol=1e-10, return_eigenvectors=False)[0])


class _Dense:
    """Sums over d-sets, as arrays."""

    @staticmethod
    def counts(edges: Any, n: int) -> Any:
        pairs = np.concatenate([a * n + b for a, b in combinations(edges.T, 2)])
        upper = np.bincount(pairs, minlength=n * n).reshape(n, n)
        return (upper + upper.T).astype(float)

    @staticmethod
    def plus_blocks(counts: Any, sets: Any, weights: Any) -> Any:
        """Add each weight to the pairs of distinct vertices within its set."""
        total = counts + sets.T * weights @ sets
        np.fill_diagonal(total, 0)
        return total


class _Sparse:
    """The same, as operators."""

    @staticmethod
    def counts(edges: Any, n: int) -> Any:
        first, second = np.hstack(list(combinations(edges.T, 2)))
        return csr_array(
            (np.ones(2 * len(first)), (np.r_[first, second], np.r_[second, first])), (n, n)
        )

    @staticmethod
    def plus_blocks(counts: Any, sets: Any, weights: Any) -> Any:
        weighted, diagonal = sets.T * weights, weights @ sets
        return LinearOperator(
            counts.shape, lambda x: counts @ x + weighted @ (sets @ x) - diagonal * x, dtype=float
        )


def _script(sums: Any, solve: Solver, edges: Any, clique: Any, n: int, p: float) -> Any:
    """delta_m, ||W^(m)|| and ||W^(m) u^(-m)||. It assumes that the second eigenvalue is nearest."""
    d, k, inside = edges.shape[1], len(clique), np.isin(np.arange(n), clique)
    A, members = sums.counts(edges, n), edges.ravel()
    at = np.split(
        members.astype(np.int16).argsort(kind="stable") // d,
        np.bincount(members, minlength=n).cumsum(),
    )
    M = sums.plus_blocks(A, np.ones((1, n)), np.array([-p * comb(n - 2, d - 2)]))
    top, rows = eigsh(M, k=1, which="LA")[0][0], []
    # The d-sets through m are all of them, less those that avoid m.
    weights = np.array([[-p, p, p - 1, 1 - p]]) * [
        comb(x, d - 2) for x in (n - 2, n - 3, k - 2, k - 3)
    ]
    for m in range(n):
        through, others = sums.counts(edges[at[m]], n), np.arange(n) != m
        sets = np.array([np.ones(n), others, inside & inside[m], inside & inside[m] & others])
        W = sums.plus_blocks(through, sets, weights[0])
        values, vectors, norm = solve(sums.plus_blocks(A - through, sets[1:2], -weights[0, 1:2]), W)
        rows.append((abs(top - values[0]), norm, np.linalg.norm(W @ vectors[:, 1])))
    return np.array(rows).T


_SCRIPTS = {
    "eigh on a subset": partial(_script, _Dense, _by_lapack),
    "eigsh": partial(_script, _Dense, _by_arpack),
    "sparse eigsh": partial(_script, _Sparse, _by_arpack),
}


def _field(n: int, d: int, k: int, p: float, rivals: Sequence[str], rng: Generator) -> Field:
    edges, clique = fast.hypergraph.sample_edges(n, d, k, p, rng=rng)
    return Field(
        lambda: fast.hypergraph.diagnose(edges, clique, n=n, p=p),
        {name: partial(_SCRIPTS[name], edges, clique, n, p) for name in rivals},
        lambda ours, theirs: np.allclose(
            [ours.delta, ours.W_norm, ours.W_on_left_out], theirs, 1e-8
        ),
    )


def _race(name: str, size: str, n: int, d: int, k: int, p: float, *rivals: str) -> Race:
    operation = f"diagnose, n = {n:,}, d = {d}, k = {k}, p = {p:.3g}"
    return Race(f"diagnose.{name}", operation, partial(_field, n, d, k, p, rivals), size=size)


RACES = [
    _race("tiny", "small", 12, 3, 7, 0.5, "eigh on a subset"),
    _race("d5", "small", 30, 5, 16, 0.3, "eigh on a subset"),
    _race("medium", "medium", 100, 3, 30, 0.5, "eigh on a subset", "eigsh"),
    _race("large", "large", 300, 3, 50, 0.5, "eigsh"),
    _race("sparse", "large", 500, 3, 8, 2.5e-5, "sparse eigsh"),
]
