"""The evidence for one set of nodes: its counts, its p-value, and whether it could be a clique."""

from dataclasses import dataclass
from math import comb, lgamma, log

import numpy as np

from fast.counts import Array
from fast.hypergraph.evidence.edge_model import EdgeModel
from fast.hypergraph.evidence.layers import Layer
from fast.hypergraph.evidence.nulls import Null, Terms
from fast.hypergraph.evidence.ties import Ties, least_count
from fast.hypergraph.table import Table

_LARGE_EDGE = 6
_UNSEEN_PAIRS = 45
_STRAY_PAIRS = 6


def log_sets(n: int, k: int) -> float:
    """log C(n, k)."""
    return lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)


@dataclass(frozen=True, eq=False)
class Evidence:
    rows: Array
    surprise: float  # -log of the p-value, before that is capped at 1
    order: int  # the edge size for which the set may be a clique, or 0
    firm: bool  # the edges show that clique, or the least count is exactly what it would give
    observed: float = 0.0  # the sum of the counts over its pairs
    expected: float = 0.0
    met: int = 0  # the pairs with any count

    @property
    def density(self) -> float:
        """The mean count of a pair."""
        return self.observed / max(1, comb(len(self.rows), 2))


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
            return Evidence(rows, -np.inf, 0, False)
        ties, terms = Ties(self.table, rows), self.null.terms(rows)
        order = self._order(ties, terms)
        surprise, expected = self._surprise(ties, terms, order, lift)
        tight = order > 2 and ties.tight
        if tight and not self.layers and (terms.dispersion > 1 or not terms.sizes_known):
            # The large counts of a few hubs can drown the rest, who are then better judged alone.
            lightest = rows[np.argsort(self.table.row_sums[rows])]
            parts = (
                Ties(self.table, lightest[: k * n // 6], part_of_tight=True) for n in (3, 4, 5)
            )
            surprise = max(surprise, *(self._surprise(part, terms, 0, lift)[0] for part in parts))
        firm = tight or bool(order and self.layers)
        return Evidence(rows, surprise, order, firm, ties.observed, expected, ties.met)

    def clique_order(self, rows: Array) -> int:
        """The largest edge size for which the set may be a clique, or 0."""
        return self._order(Ties(self.table, rows), self.null.terms(rows))

    def _order(self, ties: Ties, terms: Terms) -> int:
        for d in self.orders:
            if self._allows_clique(ties, d, terms):
                return d
        return 0

    def _surprise(self, ties: Ties, terms: Terms, order: int, lift: float) -> tuple[float, float]:
        """With the mean of the set's total."""
        k = len(ties.rows)
        verified = order if self.layers or (order == 2 and _is_graph(terms.model)) else 0
        exponent, expected = _exponent(terms.model, terms, ties, verified, lift)
        statistics = 2 + max(1, len(self.layers))
        if terms.model.weights is not None:
            statistics *= 2
            # A clique makes hubs of its members. If nothing else does, their degrees are no excuse.
            if order and ties.ordinary_outside():
                flat = terms.model.with_equal_weights()
                exponent = max(exponent, _exponent(flat, terms, ties, verified, 1.0)[0])
        # Sizes share the level as 1 / (k (k - 1)), which sums to 1.
        return exponent - log_sets(self.table.n, k) - log(k * (k - 1) * statistics), expected

    def lift_outside(self, taken: Array) -> float:
        """How far the other nodes pass what is expected, merely because `taken` keep together."""
        model = self.null.terms(taken).model
        if model.weights is None or len(taken) >= self.table.n - 1:
            return 1.0
        observed = float(self.table.sums_without(taken).sum()) / 2
        expected = model.overlaps(taken).expected_outside(model.sizes)
        return max(1.0, observed / expected) if expected else 1.0

    def _allows_clique(self, ties: Ties, d: int, terms: Terms) -> bool:
        k = len(ties.rows)
        if k < d + (len(self.orders) > 1) or ties.least < least_count(k, d):
            return False
        if self.layers:
            layer = next(layer for layer in self.layers if layer.size == d)
            return layer.is_complete_on(ties.rows, self.table.n)
        return ties.leave_room_for_clique(d, terms)


def _is_graph(model: EdgeModel) -> bool:
    return model.sizes.tolist() == [2]


def _exponent(
    model: EdgeModel, terms: Terms, ties: Ties, verified: int, lift: float
) -> tuple[float, float]:
    """-log of the least of three tails: of the total, the adjusted total and being a clique.

    Also the mean of the total.
    """
    overlaps = model.overlaps(ties.rows)
    allowance = _discount(ties, terms) + (lift - 1 + model.misfit) * overlaps.expected
    observed = ties.observed - allowance
    exponent = overlaps.plain_exponent(observed) if model.weights is None else 0.0
    degrees = None if terms.degrees is None else terms.degrees[ties.rows].sum(axis=0)
    if degrees is not None:
        exponent = max(exponent, overlaps.adjusted_exponent(observed, degrees, terms.more_edges))
    exponent /= terms.dispersion
    if not verified:
        return exponent, overlaps.expected
    complete, edges = model.complete_exponent(ties.rows, verified), comb(len(ties.rows), verified)
    if degrees is not None and len(degrees) > 1 and terms.model.weights is not None:
        # Members who favour edges of this size, even outside the clique, complete it more easily.
        at = model.sizes.tolist().index(verified)
        favour = (degrees[at] - verified * edges) / overlaps.expected_degrees()[at]
        complete -= edges * verified * log(max(1.0, favour))
    return max(exponent, complete), overlaps.expected


def _discount(ties: Ties, terms: Terms) -> float:
    """What a few edges that the model does not foresee could have added to the set's total."""
    discount, largest = 0.0, terms.model.largest
    if not terms.sizes_known or largest >= _LARGE_EDGE:
        discount += ties.pairs_of_few_edges()
    if not terms.sizes_known:
        # One edge, often repeated, looks like a clique. Only the exact counts speak for a clique.
        discount += ties.peaks(comb(len(ties.rows), 2) // 4 if ties.tight else _UNSEEN_PAIRS)
    elif terms.dispersion > 1:
        discount += ties.peaks(2 * comb(largest, 2))
    elif not terms.model.repeats and terms.model.misfit > 0.05:
        # Where hubs run out of distinct edges, single pairs stray furthest from the model.
        discount += ties.peaks(_STRAY_PAIRS)
    return discount
