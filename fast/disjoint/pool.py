"""The linear programme over a growing pool of cliques.

It chooses amounts x >= 0 of the cliques, `count` in all, to cover the most nodes. Its dual chooses
node weights in [0, 1] and a ceiling on the weight of each clique. Both come from the primal-dual
hybrid gradient method, with the diagonal steps of Pock and Chambolle.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from fast.counts import Array
from fast.support.kernels import kernel

from .enumeration import Heavy
from .partition import members_of

_SLICE_WORK = 50_000_000


class Pool:
    """It starts as the cliques of `owner`, which stay the first `count` of the pool."""

    def __init__(self, owner: Array, weights: Array, ceiling: float) -> None:
        cliques = members_of(owner)
        self.count, self.weights, self.ceiling = len(cliques), weights.copy(), ceiling
        self._known: set[frozenset[int]] = set()
        self._offsets, self._members = np.zeros(1, np.int64), np.zeros(0, np.int64)
        self._amounts = np.zeros(0)
        self.add(cliques)
        self._amounts[:] = 1

    def add(self, cliques: list[list[int]]) -> None:
        fresh = [clique for clique in cliques if frozenset(clique) not in self._known]
        self._known.update(map(frozenset, fresh))
        ends = self._offsets[-1] + np.cumsum([len(clique) for clique in fresh], dtype=np.int64)
        members = np.array([v for clique in fresh for v in clique], np.int64)
        self._offsets = np.concatenate([self._offsets, ends])
        self._members = np.concatenate([self._members, members])
        self._amounts = np.concatenate([self._amounts, np.zeros(len(fresh))])

    def iterate(self, iterations: int, handicap: float = 0.0) -> int:
        """Improve both solutions, the first cliques being worth `handicap` less. Returns work."""
        in_use = self.weights[: self._members.max() + 1]  # the later nodes stay at weight 1
        each = len(self._members) + len(in_use)
        iterations = max(1, min(iterations, _SLICE_WORK // each))
        pool = self._offsets, self._members, self._amounts
        self.ceiling = _iterate(*pool, in_use, self.ceiling, self.count, handicap, iterations)
        return iterations * each

    def attainable(self) -> float:
        """A cover that amounts of these cliques reach. No weights prove a bound below it."""
        amounts = self._amounts * self.count / max(self._amounts.sum(), self.count)
        cover = np.bincount(self._members, np.repeat(amounts, np.diff(self._offsets)))
        return float(np.minimum(cover, 1).sum())

    def keeps_first_cliques(self) -> bool:
        return bool(self._amounts[: self.count].min() > 0.5)

    def favourites(self) -> Iterator[list[int]]:
        """The cliques, by falling amount."""
        for c in np.argsort(-self._amounts, kind="stable"):
            yield self._members[self._offsets[c] : self._offsets[c + 1]].tolist()


def listed(heavy: Heavy) -> list[list[int]]:
    members = heavy.members.tolist()
    return [members[start:stop] for start, stop in pairwise(heavy.offsets.tolist())]


@kernel
def _iterate(
    offsets: Array,
    members: Array,
    amounts: Array,
    weights: Array,
    ceiling: float,
    count: int,
    handicap: float,
    iterations: int,
) -> float:
    uses, cover = np.zeros(len(weights)), np.zeros(len(weights))
    for v in members:
        uses[v] += 1
    for _ in range(iterations):
        total = 0.0
        for c in range(len(amounts)):
            profit = -ceiling - (handicap if c < count else 0.0)
            for at in range(offsets[c], offsets[c + 1]):
                profit += weights[members[at]]
            amount = max(0.0, amounts[c] + profit / (offsets[c + 1] - offsets[c] + 1))
            ahead, amounts[c] = 2 * amount - amounts[c], amount
            if ahead:
                total += ahead
                for at in range(offsets[c], offsets[c + 1]):
                    cover[members[at]] += ahead
        for v in range(len(weights)):
            weights[v] = min(1.0, max(0.0, weights[v] + (1 - cover[v]) / max(uses[v], 1.0)))
            cover[v] = 0.0
        ceiling = max(0.0, ceiling + (total - count) / len(amounts))
    return ceiling
