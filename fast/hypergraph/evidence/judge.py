"""The evidence for one set of nodes: its counts, its p-value, and whether it could be a clique."""

from dataclasses import dataclass
from functools import cached_property
from math import comb, exp, lgamma, log, sqrt
from sys import float_info

import numpy as np

from fast.counts import Array
from fast.hypergraph.evidence.edge_model import EdgeModel
from fast.hypergraph.evidence.layers import Layer
from fast.hypergraph.evidence.nulls import Null, Terms
from fast.hypergraph.model import binomial
from fast.hypergraph.table import Table

_STANDARD_ERRORS = 4
_LARGE_EDGE = 6
_FEW_EDGES = 3


def log_sets(n: int, k: int) -> float:
    """log C(n, k)."""
    return lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)


def pvalue_of(surprise: float) -> float:
    return max(exp(-max(surprise, 0.0)), float_info.min)


def least_count(k: int, d: int) -> int:
    """What a clique of k nodes puts on each of its pairs."""
    return max(1, binomial(k - 2, d - 2))


@dataclass(frozen=True, eq=False)
class Evidence:
    rows: Array
    surprise: float  # -log of the p-value, before that is capped at 1
    order: int  # the edge size for which the set may be a clique, or 0
    density: float  # the mean count of a pair


@dataclass(frozen=True, eq=False)
class Judge:
    """Weighs any set, however it was found: a p-value here is a bound over all sets of all sizes.

    `orders` are the edge sizes for which a set may be a clique, largest first. `layers` are the
    edges, where they are known, and then a clique is verified and not just allowed by the counts.
    """

    table: Table
    null: Null
    orders: tuple[int, ...]
    layers: list[Layer]

    def weigh(self, rows: Array, lift: float = 1.0) -> Evidence:
        """`lift` scales up what is expected, for a set among nodes that are all close."""
        k = len(rows)
        if k < 2:
            return Evidence(rows, -np.inf, 0, 0.0)
        block, terms = self.table.block(rows), self.null.terms(rows)
        ties = _Ties(self.table, rows, float(block.sum(dtype=float)) / 2, block)
        order = next((d for d in self.orders if self._allows_clique(ties, d, terms)), 0)
        verified = order if self.layers or (order == 2 and _is_graph(terms.model)) else 0
        exponent = _exponent(terms.model, terms, ties, verified, lift)
        statistics = 2 + max(1, len(self.layers))
        if terms.model.weights is not None:
            statistics *= 2
            # A clique makes hubs of its members. If nothing else does, their degrees are no excuse.
            if order and ties.ordinary_outside():
                flat = terms.model.with_equal_weights()
                exponent = max(exponent, _exponent(flat, terms, ties, verified, 1.0))
        # Sizes share the level as 1 / (k (k - 1)), which sums to 1.
        surprise = exponent - log_sets(self.table.n, k) - log(k * (k - 1) * statistics)
        return Evidence(rows, surprise, order, ties.observed / comb(k, 2))

    def expected(self, rows: Array) -> float:
        return self.null.terms(rows).model.overlaps(rows).expected

    def lift_outside(self, taken: Array) -> float:
        """How far the other nodes pass what is expected, merely because `taken` keep together."""
        model = self.null.terms(taken).model
        if model.weights is None or len(taken) >= self.table.n - 1:
            return 1.0
        inside = float(self.table.block(taken).sum(dtype=float)) / 2
        observed = self.table.total / 2 - self.table.row_sums[taken].sum() + inside
        expected = model.overlaps(np.delete(np.arange(self.table.n), taken)).expected
        return max(1.0, observed / expected) if expected else 1.0

    def _allows_clique(self, ties: "_Ties", d: int, terms: Terms) -> bool:
        k = len(ties.rows)
        if k < d + (len(self.orders) > 1) or ties.least < least_count(k, d):
            return False
        if self.layers:
            layer = next(layer for layer in self.layers if layer.size == d)
            return layer.is_complete_on(ties.rows, self.table.n)
        return ties.leave_room_for_clique(d, terms)


def _is_graph(model: EdgeModel) -> bool:
    return model.sizes.tolist() == [2]


def _exponent(model: EdgeModel, terms: Terms, ties: "_Ties", verified: int, lift: float) -> float:
    overlaps = model.overlaps(ties.rows)
    observed = ties.observed - _discount(ties, terms) - (lift - 1) * overlaps.expected
    exponent = overlaps.plain_exponent(observed)
    if terms.degrees is not None and observed > overlaps.expected:
        degrees = float(terms.degrees[ties.rows].sum())
        exponent = max(exponent, overlaps.adjusted_exponent(observed, degrees, terms.more_edges))
    exponent /= terms.dispersion
    return max(exponent, model.complete_exponent(ties.rows, verified)) if verified else exponent


def _discount(ties: "_Ties", terms: Terms) -> float:
    """What a few edges that the model does not foresee could have added to the set's total."""
    discount = 0.0
    if not terms.sizes_known or terms.model.sizes.max() >= _LARGE_EDGE:
        discount += ties.pairs_of_few_edges()
    if terms.dispersion > 1:  # two edges, repeated any number of times
        size = int(terms.model.sizes.max()) if terms.sizes_known else 3
        largest = np.append(np.sort(ties.block, axis=None)[::-2], 0)[: 2 * comb(size, 2) + 1]
        discount += float((largest - largest[-1]).sum(dtype=float))
    return discount


@dataclass(frozen=True, eq=False)
class _Ties:
    """A set's counts, within it and with the other nodes."""

    table: Table
    rows: Array
    observed: float
    block: Array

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

    def pairs_of_few_edges(self) -> int:
        """How many of the set's pairs might meet only because of a few large edges."""
        partners, edges = np.count_nonzero(self.block, axis=1), self.table.counts.edges
        if edges is None:  # no edge holds more members than have that many partners
            largest = np.count_nonzero(np.sort(partners)[::-1] >= np.arange(len(partners)))
            overlaps = np.full(_FEW_EDGES, largest)
        else:
            inside = np.zeros(self.table.n, bool)
            inside[self.rows] = True
            running = np.append(0, inside[edges.members].cumsum())
            overlaps = np.sort(np.diff(running[edges.offsets]))[-_FEW_EDGES:]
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
        if not terms.model.repeats:
            background *= 1 - binomial(k - 2, d - 2) / binomial(n - 2, d - 2)
        shortfall = comb(k, 2) * least_count(k, d) + background - self.observed
        return bool(shortfall <= _STANDARD_ERRORS * sqrt(terms.dispersion * variance))
