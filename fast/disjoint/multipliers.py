"""`paper_multipliers`: the construction of Section 2, and condition (20)."""

from dataclasses import dataclass
from functools import partial
from math import isfinite
from typing import Any

import numpy as np

from fast import limits
from fast.counts import Array
from fast.eigen import spectral_norm
from fast.inputs import as_counts
from fast.support.arguments import real_number
from fast.support.branches import branch
from fast.support.errors import InputError
from fast.support.kernels import in_spans, kernel

from .given import Cliques, checked_cliques
from .layout import Layout
from .linear import eigenvalues, threads_for, times
from .partition import clique_by_clique

_LANCZOS_FROM = 80


class UndefinedMultipliers(InputError):
    """The construction does not apply to these cliques. Erratum A2 says what that implies."""


@dataclass(frozen=True, eq=False)
class PaperMultipliers:
    """The multipliers in the proof of Theorem 2.2, in floating point and the caller's row order.

    Attributes
    ----------
    mu : float
        The size of the smallest clique.
    lam : ndarray of shape (n,)
        The multipliers of the row sums.
    S_tilde : ndarray of shape (n, n)
        The auxiliary matrix of Section 2.1.
    ratio : float
        ``||S_tilde|| / mu``, right to 1e-6 or better. Condition (20) is ``ratio <= 1``.
    """

    mu: float
    lam: Array
    S_tilde: Array
    ratio: float


def paper_multipliers(data: Any, cliques: Cliques, *, gamma: float) -> PaperMultipliers:
    """Build the paper's multipliers for some cliques, and measure condition (20).

    Parameters
    ----------
    data : Cooccurrence, array, sparse array, DataFrame or networkx graph
        Any non-zero count is an edge.
    cliques : iterable of iterables
        Disjoint cliques, in the labels of `data`.
    gamma : float
        0 in the adversarial case, and p / (1 - p) in the random case. The paper's theta does not
        change the result.

    Raises
    ------
    UndefinedMultipliers
        If a node is adjacent to the whole of another clique, or system (13) is singular.
    """
    counts, gamma = as_counts(data), real_number("gamma", gamma)
    if not isfinite(gamma):
        raise InputError(f"gamma must be finite, got {gamma}")
    limits.RELAXED_NODES.enforce(counts.n, "the matrix of multipliers")
    given, n = checked_cliques(counts, cliques)[0], counts.n
    order, edges = clique_by_clique(given.owner), counts.matrix != 0
    support = _reordered(edges if isinstance(edges, np.ndarray) else edges.toarray(), order)
    layout = Layout(support, given.bounds[1:] - given.bounds[:-1])
    S = layout.paper_start(gamma)
    if not (_is_regular(support, layout.bounds) and layout.balance(S)):
        raise UndefinedMultipliers(
            "the paper's multipliers do not exist: a node is adjacent to the whole of another "
            "clique, or the non-edges between two cliques do not connect them"
        )
    mu, place, S_tilde = float(layout.mu), order.argsort(), np.empty((n, n))
    in_spans(_auxiliary, (S, layout.bounds, mu, given.owner, place, S_tilde), n, steps=n * n)
    return PaperMultipliers(mu, layout.lam[place], S_tilde, _norm(S_tilde) / mu)


def _norm(matrix: Array) -> float:
    if branch("lanczos", len(matrix) >= _LANCZOS_FROM):
        start = np.random.default_rng(0).standard_normal(len(matrix))
        with threads_for(len(matrix)):
            return spectral_norm(partial(times, matrix), start)
    values = eigenvalues(matrix).tolist()
    return float(max(abs(values[0]), values[-1]))


@kernel
def _reordered(edges: Array, order: Array) -> Array:
    """The edges and the diagonal, with the nodes in `order`."""
    support = np.empty((len(order), len(order)), np.bool_)
    for i in range(len(order)):
        row = edges[order[i]]
        for j in range(len(order)):
            support[i, j] = row[np.uint64(order[j])]
        support[i, i] = True
    return support


@kernel
def _auxiliary(
    S: Array,
    bounds: Array,
    mu: float,
    owner: Array,
    place: Array,
    out: Array,
    first: int,
    last: int,
) -> None:
    """Some rows of S - mu (I - X*) in the caller's order. Node v has row place[v] of S."""
    for v in range(first, last):
        q, row = owner[v], S[place[v]]
        share = 0.0 if q < 0 else mu / (bounds[q + 1] - bounds[q])
        for u in range(len(out)):
            out[v, u] = row[np.uint64(place[u])] + (share if owner[u] == q else 0.0)
        out[v, v] -= mu


@kernel
def _is_regular(support: Array, bounds: Array) -> bool:
    """Whether (13) has one solution: the non-edges between each two cliques connect them."""
    queue, seen_in = np.empty(len(support), np.int64), np.zeros(len(support), np.int64)
    pair = 0
    for q in range(len(bounds) - 1):
        for s in range(q):
            wanted = bounds[q + 1] - bounds[q] + bounds[s + 1] - bounds[s]
            pair, done, reached = pair + 1, 0, 1
            queue[0], seen_in[bounds[q]] = bounds[q], pair
            while reached < wanted:
                if done == reached:
                    return False
                v, done = queue[done], done + 1
                other = s if v >= bounds[q] else q
                for u in range(bounds[other], bounds[other + 1]):
                    if seen_in[u] != pair and not support[v, u]:
                        queue[reached], seen_in[u] = u, pair
                        reached += 1
    return True
