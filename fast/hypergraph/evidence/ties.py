"""A set's counts, within it and with the other nodes."""

from functools import lru_cache
from math import comb, sqrt
from operator import ge

import numpy as np

from fast.counts import Array
from fast.hypergraph.evidence.nulls import Terms
from fast.hypergraph.model import binomial
from fast.hypergraph.table import Table
from fast.support.kernels import kernel

_STANDARD_ERRORS = 4
_FEW_EDGES = 3


@lru_cache(maxsize=1024)
def least_count(k: int, d: int) -> float:
    """What a clique of k nodes puts on each of its pairs."""
    return float(min(max(1, binomial(k - 2, d - 2)), 10**300))


@lru_cache(maxsize=256)
def _tight_counts(k: int) -> list[float]:
    return [least_count(k, d) for d in range(3, min(k, 7))] if k > 5 else []


class Ties:
    """For two nodes or more. `outward` sums their counts with the others, and `met` their pairs."""

    def __init__(self, table: Table, rows: Array, *, part_of_tight: bool = False) -> None:
        self.table, self.rows, self.block = table, rows, table.block(rows)
        self.observed, self.least, self.met, self.outward, self._outward_products = _tally(
            self.block, rows, table.row_sums
        )
        # The sum of the entries that involve no member.
        self.beyond = max(0.0, table.total - 2 * self.observed - 2 * self.outward)
        # Whether the least count is exactly that of a clique of edges of 3 to 6 members.
        self.tight = part_of_tight or self.least in _tight_counts(len(rows))

    def peaks(self, pairs: int) -> float:
        """How far the counts of the heaviest `pairs` pairs rise above the next."""
        largest = np.append(np.sort(self.block, axis=None)[::-2], 0)[: pairs + 1]
        return float((largest - largest[-1]).sum(dtype=float))

    def pairs_of_few_edges(self) -> int:
        """How many of the set's pairs might meet only because of a few large edges."""
        memberships = self.table.memberships
        if memberships is None:  # no edge holds more members than have that many partners
            partners = sorted((self.block != 0).sum(axis=1).tolist(), reverse=True)
            overlaps = [sum(map(ge, partners, range(len(partners))))] * _FEW_EDGES
        else:
            _, shared = np.unique(memberships[self.rows].indices, return_counts=True)
            overlaps = np.sort(shared)[-_FEW_EDGES:].tolist()
        return min(self.met, sum(comb(members, 2) for members in overlaps))

    def ordinary_outside(self) -> bool:
        """Whether members meet the other nodes no more than those meet each other."""
        k, others = len(self.rows), self.table.n - len(self.rows)
        if others < 2:
            return False
        usual = self.beyond * k / (others - 1)
        return self.outward <= usual + _STANDARD_ERRORS * sqrt(usual)

    def leave_room_for_clique(self, d: int, terms: Terms) -> bool:
        """Whether the total is that of a clique plus the edges that reach outside, within noise."""
        n, k = self.table.n, len(self.rows)
        if not self.beyond or (d == 2 and self.table.counts.largest == 1):
            return True
        background = self._outward_products / self.beyond * (n - k - 1) / (n - k)
        # A member's outward count is the noisier, the fewer other nodes and counts there are.
        variance = (
            background * (1 + (d - 1) * 2 * k / (n - k)) ** 2
            + background * background * 2 * d / self.beyond
        )
        if self.table.counts.largest <= binomial(n - 2, d - 2):  # then perhaps no edge repeats
            background *= 1 - binomial(k - 2, d - 2) / binomial(n - 2, d - 2)
        shortfall = comb(k, 2) * least_count(k, d) + background - self.observed
        return bool(shortfall <= _STANDARD_ERRORS * sqrt(terms.dispersion * variance))


@kernel
def _tally(block: Array, rows: Array, row_sums: Array) -> tuple[float, float, int, float, float]:
    """The last is the sum, over pairs, of the product of their outward counts."""
    observed, least, met, outward, products = 0.0, np.inf, 0, 0.0, 0.0
    for i in range(len(rows)):
        inward = 0.0
        for j in range(len(rows)):
            inward += block[i, j]
        for j in range(i):
            least, met = min(least, block[i, j]), met + (block[i, j] != 0)
        own = max(0.0, row_sums[rows[i]] - inward)
        observed, products, outward = observed + inward / 2, products + own * outward, outward + own
    return observed, least, met, outward, products
