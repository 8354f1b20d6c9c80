"""From the caller's data and options to the null and the search that suit them."""

from functools import cached_property

from fast.counts import Counts
from fast.hypergraph.evidence import nulls
from fast.hypergraph.evidence.edge_model import EdgeModel
from fast.hypergraph.evidence.judge import Evidence, Judge
from fast.hypergraph.evidence.layers import (
    Layer,
    comes_in_bursts,
    counted_once,
    fills,
    split_by_size,
)
from fast.hypergraph.evidence.ties import Ties
from fast.hypergraph.evidence.unseen import Background
from fast.hypergraph.fitting import row_sums_allow, size_of_edges, uniform_null
from fast.hypergraph.search.residuals import Residuals
from fast.hypergraph.table import Table


class Problem:
    """`uniform` is None under the degree null. `judge` and `residuals` need some non-zero count."""

    def __init__(self, given: Counts, d: int | None, p: float | None, *, uniform: bool) -> None:
        n, d = given.n, size_of_edges(given, d)
        size = d or (2 if p == 0 and n > 1 else None)  # p = 0 is one null at any size
        self.given, self.d = given, d
        self.uniform = uniform_null(given, size, p) if uniform else None
        self.null, self.p = ("uniform", self.uniform.p) if self.uniform else ("degree", None)
        self.layers = layers = [] if given.edges is None else split_by_size(given.edges, n)
        # An edge that is logged again and again is one piece of evidence, not many. The exception
        # is where most sets are edges, so that only the repeats tell them apart.
        self._counts_once = not uniform and comes_in_bursts(layers, n) and not fills(layers, n, 2)
        self.table = Table(counted_once(layers, n) if self._counts_once else given)
        self.orders = _clique_orders(d, layers)

    @cached_property
    def judge(self) -> Judge:
        return Judge(self.table, self._null(), self.orders, self.layers)

    @cached_property
    def residuals(self) -> Residuals:
        cluster = None if self.uniform else self.table.upper_cluster
        # A group so large that it makes the only hubs must not be corrected away.
        if self.uniform or (cluster is not None and Ties(self.table, cluster).ordinary_outside()):
            return Residuals(self.table, 1 / ((self.d or 3) - 1))
        return Residuals(self.table)

    def totals(self, evidence: Evidence) -> tuple[float, float]:
        """The observed and expected sums of the caller's counts in a set, repeats and all."""
        if not self._counts_once:
            return evidence.observed, evidence.expected
        table, model = self._with_repeats
        return float(table.block(evidence.rows).sum()) / 2, model.overlaps(evidence.rows).expected

    @cached_property
    def _with_repeats(self) -> tuple[Table, EdgeModel]:
        return Table(self.given), nulls.degree_from_edges(self.layers, self.given.n).model

    def _null(self) -> nulls.Null:
        if self.uniform is not None:
            return nulls.uniform(self.table, self.uniform)
        background = Background(self.table)
        if not self.layers:
            fits = self.d and row_sums_allow(self.given, self.d)
            return nulls.DegreeFromMatrix(background, self.d if fits else None, self.d or 2)
        layers = [layer.once() for layer in self.layers] if self._counts_once else self.layers
        fitted = nulls.degree_from_edges(layers, self.given.n)
        if fills(self.layers, self.given.n, 8):
            return nulls.Scattered(fitted, background)
        return nulls.Fixed(fitted)


def _clique_orders(d: int | None, layers: list[Layer]) -> tuple[int, ...]:
    """The edge sizes for which a group may be a clique, largest first."""
    if d:
        return (d,) if not layers or any(layer.size == d for layer in layers) else ()
    if layers:
        return tuple(x.size for x in reversed(layers) if len(x.edges) > x.size)
    return (3, 2)
