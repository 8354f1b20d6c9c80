"""The paper's multipliers (Section 2).

Equation (10) fixes S on the edges and the diagonal, and S X* = 0 asks that each row of S sum to
zero over each clique. The paper's S is the nearest such matrix to one with gamma on the non-edges
between free nodes and zero on the others. System (13) is that projection's normal equations, and
`Layout.balance` solves it by Gauss-Seidel sweeps.
"""

from dataclasses import dataclass
from itertools import pairwise
from math import isfinite
from typing import Any

import numpy as np
from scipy.sparse import coo_array

from fast import limits
from fast.counts import Array
from fast.inputs import as_counts
from fast.support.arguments import real_number
from fast.support.errors import InputError
from fast.support.kernels import vector_kernel

from .linear import eigenvalues
from .partition import FREE, Cliques, checked_owners, projector, sizes_of

_BALANCED = 1e-11  # the largest row sum that counts as zero
_MOST_SWEEPS = 20_000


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
        ``||S_tilde|| / mu``. Condition (20) is ``ratio <= 1``.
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
    owner = checked_owners(counts, cliques)
    order = clique_by_clique(owner)
    edges = counts.matrix != 0
    support = (edges if isinstance(edges, np.ndarray) else edges.toarray())[np.ix_(order, order)]
    np.fill_diagonal(support, True)
    layout = Layout(support, sizes_of(owner))
    S = layout.paper_start(gamma)
    if not (layout.is_regular() and layout.balance(S)):
        raise UndefinedMultipliers(
            "the paper's multipliers do not exist: a node is adjacent to the whole of another "
            "clique, or the non-edges between two cliques do not connect them"
        )
    back = np.argsort(order)
    S_tilde = S[np.ix_(back, back)] - layout.mu * (np.eye(counts.n) - projector(owner))
    ratio = float(np.abs(eigenvalues(S_tilde)).max()) / layout.mu
    return PaperMultipliers(float(layout.mu), layout.lam[back], S_tilde, ratio)


def centring_weight(support: Array) -> float:
    """The paper's gamma = p / (1 - p), with p measured."""
    present = int(np.count_nonzero(support))
    return (present - len(support)) / max(support.size - present, 1)


def clique_by_clique(owner: Array) -> Array:
    """An order with clique 0 first, then clique 1, and the free nodes last."""
    return np.argsort(np.where(owner == FREE, len(owner), owner), kind="stable")


class Layout:
    """A dense graph whose first rows are its cliques. `support` marks edges and the diagonal."""

    def __init__(self, support: Array, sizes: Array) -> None:
        self.support, self.sizes = support, sizes
        self.bounds = np.concatenate([[0], np.cumsum(sizes)])
        self.covered, self.mu = int(self.bounds[-1]), int(sizes.min())
        self.lam = self.by_node((1 - self.mu / sizes) / 2)

    def by_node(self, by_clique: Array) -> Array:
        """Each node's clique's value, and zero for a free node."""
        values = np.zeros(len(self.support), by_clique.dtype)
        values[: self.covered] = np.repeat(by_clique, self.sizes)
        return values

    def paper_start(self, gamma: float) -> Array:
        """The matrix that `balance` turns into the paper's S."""
        S = np.zeros(self.support.shape)
        S[self.covered :, self.covered :] = gamma
        self.restore_support(S)
        return S

    def restore_support(self, S: Array) -> None:
        """Set the entries that (10) fixes."""
        _fill_support(S, self.support, self.lam, float(self.mu))

    def balance(self, S: Array) -> bool:
        """Change the non-edges of S as little as makes S X* = 0. False if that cannot be done."""
        return _balance(S, self.support, self.bounds)

    def lifted(self, S: Array, lift: float, shift: float = 0.0) -> Array:
        """S + lift X* + shift I."""
        result = S.copy()
        for start, stop in pairwise(self.bounds.tolist()):
            result[start:stop, start:stop] += lift / (stop - start)
        result.flat[:: len(S) + 1] += shift
        return result

    def is_regular(self) -> bool:
        """Whether (13) has one solution: the non-edges between each two cliques connect them."""
        from scipy.sparse.csgraph import connected_components

        count = len(self.sizes)
        clique = np.repeat(np.arange(count), self.sizes)
        i, j = np.nonzero(~self.support[: self.covered, : self.covered])
        unknowns = (i * count + clique[j], j * count + clique[i])  # y_i and z_j of one block
        links = coo_array((np.ones(len(i)), unknowns), shape=(self.covered * count,) * 2)
        unused = self.covered  # a node has no unknown towards its own clique
        return connected_components(links)[0] == unused + count * (count - 1) // 2


@vector_kernel
def _fill_support(S: Array, support: Array, lam: Array, mu: float) -> None:
    for i in range(len(S)):
        for j in range(len(S)):
            S[i, j] = lam[i] + lam[j] - 1 if support[i, j] else S[i, j]
        S[i, i] += mu


@vector_kernel
def _balance(S: Array, support: Array, bounds: Array) -> bool:
    count, n = len(bounds) - 1, len(S)
    room = np.empty((2, n))
    for q in range(count):
        top, bottom = bounds[q], bounds[q + 1]
        if _level_columns(S, support, top, bottom, bounds[count], n, room) == np.inf:
            return False
        for s in range(q + 1, count):
            left, right = bounds[s], bounds[s + 1]
            sweeps, worst = 0, 1.0
            while worst > _BALANCED:
                worst = _level_rows(S, support, top, bottom, left, right)
                worst = max(worst, _level_columns(S, support, top, bottom, left, right, room))
                sweeps += 1
                if worst == np.inf or sweeps > _MOST_SWEEPS:
                    return False
        for j in range(bottom, n):
            for i in range(top, bottom):
                S[j, i] = S[i, j]
    return True


@vector_kernel
def _level_rows(S: Array, support: Array, top: int, bottom: int, left: int, right: int) -> float:
    """Spread each row's sum over its non-edges in one block. Returns the largest sum found."""
    worst = 0.0
    for i in range(top, bottom):
        total, gaps = 0.0, 0.0
        for j in range(np.uint64(left), np.uint64(right)):
            total += S[i, j]
            gaps += 0.0 if support[i, j] else 1.0
        worst, share = max(worst, abs(total) if gaps else np.inf), total / gaps
        for j in range(np.uint64(left), np.uint64(right)):
            S[i, j] -= 0.0 if support[i, j] else share
    return worst


@vector_kernel
def _level_columns(
    S: Array, support: Array, top: int, bottom: int, left: int, right: int, room: Array
) -> float:
    """The same for each column, still walking along the rows."""
    first, last, worst = np.uint64(left), np.uint64(right), 0.0
    for j in range(first, last):
        room[0, j] = room[1, j] = 0.0
    for i in range(top, bottom):
        for j in range(first, last):
            room[0, j] += S[i, j]
            room[1, j] += 0.0 if support[i, j] else 1.0
    for j in range(first, last):
        worst = max(worst, abs(room[0, j]) if room[1, j] else np.inf)
        room[0, j] /= room[1, j]
    for i in range(top, bottom):
        for j in range(first, last):
            S[i, j] -= 0.0 if support[i, j] else room[0, j]
    return worst
