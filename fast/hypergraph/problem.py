"""From the caller's data and options to the null and the search that suit them."""

from dataclasses import dataclass
from functools import cached_property

from fast.counts import Array, Counts
from fast.hypergraph.evidence import nulls
from fast.hypergraph.evidence.judge import Judge
from fast.hypergraph.evidence.layers import (
    Layer,
    comes_in_bursts,
    counted_once,
    fills,
    split_by_size,
)
from fast.hypergraph.evidence.ties import Ties
from fast.hypergraph.evidence.unseen import Background, evident_size
from fast.hypergraph.model import UniformNull, common_factor, edge_size, uniform_null
from fast.hypergraph.search.residuals import Residuals
from fast.hypergraph.table import Table


def size_of_edges(counts: Counts, d: int | None) -> int | None:
    """d as given, as the edges show it, or as the row sums of a bare matrix betray it."""
    d = edge_size(counts, d)
    return evident_size(counts) if d is None and counts.edges is None else d


@dataclass(frozen=True, eq=False)
class Problem:
    """`uniform` is None under the degree null. All that is fitted needs some non-zero count."""

    given: Counts
    d: int | None
    uniform: UniformNull | None

    @classmethod
    def pose(cls, counts: Counts, d: int | None, p: float | None, *, uniform: bool) -> "Problem":
        size = d or (2 if p == 0 and counts.n > 1 else None)  # p = 0 is one null at any size
        return cls(counts, d, uniform_null(counts, size, p) if uniform else None)

    @property
    def null(self) -> str:
        return "uniform" if self.uniform else "degree"

    @property
    def p(self) -> float | None:
        return self.uniform.p if self.uniform else None

    @cached_property
    def layers(self) -> list[Layer]:
        edges = self.given.edges
        return [] if edges is None else split_by_size(edges, self.given.n)

    @cached_property
    def _bursty(self) -> bool:
        return self.uniform is None and comes_in_bursts(self.layers, self.given.n)

    @cached_property
    def _counts_once(self) -> bool:
        """An edge that is logged again and again is one piece of evidence, not many.

        The exception is where most sets are edges, so that only the repeats tell them apart.
        """
        return self._bursty and not fills(self.layers, self.given.n, 2)

    @cached_property
    def table(self) -> Table:
        return Table(counted_once(self.layers, self.given.n) if self._counts_once else self.given)

    @cached_property
    def orders(self) -> tuple[int, ...]:
        """The edge sizes for which a group may be a clique, largest first."""
        if self.d:
            known = [layer.size for layer in self.layers]
            return (self.d,) if not known or self.d in known else ()
        if self.layers:
            return tuple(x.size for x in reversed(self.layers) if len(x.edges) > x.size)
        return (3, 2)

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

    def totals(self, rows: Array) -> tuple[float, float]:
        """The observed and expected sums of the caller's counts within `rows`, repeats and all."""
        table, null = self._as_given
        observed = float(table.block(rows).sum(dtype=float)) / 2
        return observed, null.terms(rows).model.overlaps(rows).expected

    @cached_property
    def _as_given(self) -> tuple[Table, nulls.Null]:
        if not self._counts_once:
            return self.table, self.judge.null
        return Table(self.given), nulls.Fixed(nulls.degree_from_edges(self.layers, self.given.n))

    def _null(self) -> nulls.Null:
        if self.uniform is not None:
            return nulls.uniform(self.table, self.uniform)
        background = Background(self.table)
        if not self.layers:
            # Row sums that d - 1 does not divide show that some edges have another size.
            fits = self.d and self.given.integral and common_factor(self.given) % (self.d - 1) == 0
            return nulls.DegreeFromMatrix(background, self.d if fits else None, self.d or 2)
        layers = [layer.once() for layer in self.layers] if self._counts_once else self.layers
        fitted = nulls.degree_from_edges(layers, self.given.n)
        if fills(self.layers, self.given.n, 8):
            return nulls.Scattered(fitted, background)
        return nulls.Fixed(fitted)
