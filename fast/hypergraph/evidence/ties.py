"""A set's counts, within it and with the other nodes."""

from dataclasses import dataclass
from functools import cached_property
from math import comb, sqrt

import numpy as np

from fast.counts import Array
from fast.hypergraph.evidence.nulls import Terms
from fast.hypergraph.model import binomial
from fast.hypergraph.table import Table

_STANDARD_ERRORS = 4
_FEW_EDGES = 3


def least_count(k: int, d: int) -> float:
    """What a clique of k nodes puts on each of its pairs."""
    return float(min(max(1, binomial(k - 2, d - 2)), 10**300))


@dataclass(frozen=True, eq=False)
class Ties:
    table: Table
    rows: Array
    part_of_tight: bool = False

    @cached_property
    def block(self) -> Array:
        return self.table.block(self.rows)

    @cached_property
    def observed(self) -> float:
        return float(self.block.sum(dtype=float)) / 2

    @cached_property
    def least(self) -> float:
        k = len(self.rows)
        return float(self.block.ravel()[1:].reshape(k - 1, k + 1)[:, :-1].min())

    @cached_property
    def outward(self) -> Array:
        return np.maximum(0, self.table.row_sums[self.rows] - self.block.sum(axis=1, dtype=float))

    @cached_property
    def beyond(self) -> float:
        """The sum of the entries that involve no member."""
        return max(0.0, self.table.total - 2 * self.observed - 2 * float(self.outward.sum()))

    @cached_property
    def tight(self) -> bool:
        """Whether the least count is exactly that of a clique of edges of 3 to 6 members."""
        k = len(self.rows)
        return self.part_of_tight or (
            k > 5 and any(self.least == least_count(k, d) for d in range(3, min(k, 7)))
        )

    def peaks(self, pairs: int) -> float:
        """How far the counts of the heaviest `pairs` pairs rise above the next."""
        largest = np.append(np.sort(self.block, axis=None)[::-2], 0)[: pairs + 1]
        return float((largest - largest[-1]).sum(dtype=float))

    def pairs_of_few_edges(self) -> int:
        """How many of the set's pairs might meet only because of a few large edges."""
        partners, memberships = np.count_nonzero(self.block, axis=1), self.table.memberships
        if memberships is None:  # no edge holds more members than have that many partners
            largest = np.count_nonzero(np.sort(partners)[::-1] >= np.arange(len(partners)))
            overlaps = np.full(_FEW_EDGES, largest)
        else:
            _, overlaps = np.unique(memberships[self.rows].indices, return_counts=True)
            overlaps = np.sort(overlaps)[-_FEW_EDGES:]
        return int(min(partners.sum(), overlaps @ (overlaps - 1))) // 2

    def ordinary_outside(self) -> bool:
        """Whether members meet the other nodes no more than those meet each other."""
        k, others = len(self.rows), self.table.n - len(self.rows)
        if others < 2:
            return False
        usual = self.beyond * k / (others - 1)
        return bool(self.outward.sum() <= usual + _STANDARD_ERRORS * sqrt(usual))

    def leave_room_for_clique(self, d: int, terms: Terms) -> bool:
        """Whether the total is that of a clique plus the edges that reach outside, within noise."""
        n, k = self.table.n, len(self.rows)
        if not self.beyond or (d == 2 and self.table.counts.largest == 1):
            return True
        products = (self.outward.sum() ** 2 - self.outward @ self.outward) / 2
        background = products / self.beyond * (n - k - 1) / (n - k)
        # A member's outward count is the noisier, the fewer other nodes and counts there are.
        variance = (
            background * (1 + (d - 1) * 2 * k / (n - k)) ** 2 + background**2 * 2 * d / self.beyond
        )
        if self.table.counts.largest <= binomial(n - 2, d - 2):  # then perhaps no edge repeats
            background *= 1 - binomial(k - 2, d - 2) / binomial(n - 2, d - 2)
        shortfall = comb(k, 2) * least_count(k, d) + background - self.observed
        return bool(shortfall <= _STANDARD_ERRORS * sqrt(terms.dispersion * variance))
