"""The matrix S of the multipliers, on a dense graph that is ordered clique by clique.

Equation (10) fixes S on the edges and the diagonal, and S X* = 0 asks that each row of S sum to
zero over each clique. The paper's S is the nearest such matrix to one with gamma on the non-edges
between free nodes and zero on the others. System (13) is that projection's normal equations, and
`Layout.balance` solves it by Gauss-Seidel sweeps.
"""

from itertools import accumulate, pairwise

import numpy as np

from fast.counts import Array
from fast.support.kernels import in_spans, vector_kernel

_BALANCED = 1e-11  # the largest row sum that counts as zero
_MOST_SWEEPS = 20_000


def centring_weight(support: Array) -> float:
    """The paper's gamma = p / (1 - p), with p measured."""
    present = int(np.count_nonzero(support))
    return (present - len(support)) / max(support.size - present, 1)


class Layout:
    """A dense graph whose first rows are its cliques. `support` marks edges and the diagonal."""

    def __init__(self, support: Array, sizes: Array) -> None:
        self.support, self.sizes = support, sizes
        listed = sizes.tolist()
        self.bounds = np.array([0, *accumulate(listed)])
        self.covered, self.mu = sum(listed), min(listed)
        lams = [(1 - self.mu / size) / 2 for size in listed]
        self.lam = np.array([*lams, 0.0]).repeat([*listed, len(support) - self.covered])

    def paper_start(self, gamma: float) -> Array:
        """The matrix that `balance` turns into the paper's S."""
        S = np.zeros(self.support.shape)
        S[self.covered :, self.covered :] = gamma
        self.restore_support(S)
        return S

    def restore_support(self, S: Array) -> None:
        """Set the entries that (10) fixes."""
        in_spans(_fill_support, (S, self.support, self.lam, float(self.mu)), len(S), steps=S.size)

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


@vector_kernel
def _fill_support(S: Array, support: Array, lam: Array, mu: float, first: int, last: int) -> None:
    for i in range(first, last):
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
