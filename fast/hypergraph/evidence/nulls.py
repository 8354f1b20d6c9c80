"""The uniform and the degree null, each as a model that it can offer for any set of nodes."""

from dataclasses import dataclass, field
from functools import lru_cache
from math import ceil, exp, log
from typing import NamedTuple, Protocol

import numpy as np

from fast.counts import Array, Matrix
from fast.hypergraph.evidence.edge_model import EdgeModel, log_binomials
from fast.hypergraph.evidence.layers import Layer, degrees_by_size
from fast.hypergraph.evidence.unseen import Background
from fast.hypergraph.evidence.weights import fit_weights
from fast.hypergraph.model import UniformNull, binomial, times
from fast.hypergraph.table import Table

_SIZE_STEP = 1.2


class Terms(NamedTuple):
    """A model, with the data's side of what it was fitted to."""

    model: EdgeModel
    degrees: Matrix | None  # a row for each node and a column for each size
    more_edges: float = 0.0  # than the model expects
    dispersion: float = 1.0  # above 1 where counts scatter more than independent edges allow
    sizes_known: bool = True


class Null(Protocol):
    def terms(self, rows: Array) -> Terms: ...


@dataclass(frozen=True)
class Fixed:
    """A null that is the same for every set."""

    fitted: Terms

    def terms(self, rows: Array) -> Terms:
        return self.fitted


def uniform(table: Table, null: UniformNull) -> Null:
    model, d = _uniform_model(null), null.d
    if d is None:
        return Fixed(Terms(model, None))
    more_edges = table.total / (d * (d - 1)) - model.edges.item(0)
    return Fixed(Terms(model, table.row_sums[:, None] / (d - 1), more_edges))


@lru_cache(maxsize=16)  # a simulation asks for the same one again and again
def _uniform_model(null: UniformNull) -> EdgeModel:
    sizes = np.array([d for d, _ in null.layers])
    edges = np.array([max(times(binomial(null.n, d), p), 1e-200) for d, p in null.layers])
    return EdgeModel(null.n, sizes, edges, None, repeats=False)


def degree_from_edges(layers: list[Layer], n: int) -> Terms:
    sizes = np.array([layer.size for layer in layers])
    edges = np.array([float(layer.copies.sum()) for layer in layers])
    degrees = degrees_by_size(layers, n)
    repeats = any(layer.copies.max() > 1 for layer in layers)
    weights = fit_weights(degrees.sum(axis=1), sizes, edges)
    return Terms(EdgeModel(n, sizes, edges, weights, repeats=repeats), degrees)


@dataclass(frozen=True)
class Scattered:
    """Known edges so dense that a product of weights may fit them badly, as their scatter shows."""

    fitted: Terms
    background: Background

    def terms(self, rows: Array) -> Terms:
        return self.fitted._replace(dispersion=_excess(*self.background.dispersion(rows)))


@dataclass(frozen=True)
class DegreeFromMatrix:
    """All edges are taken to have one size: `d`, or else a high estimate of at least `least`."""

    background: Background
    d: int | None
    least: int
    _fits: dict[int, Terms] = field(default_factory=dict)

    def terms(self, rows: Array) -> Terms:
        dispersion, error = self.background.dispersion(rows)
        size = self.d or self._estimated_size(rows, _excess(dispersion, error))
        if size not in self._fits:
            self._fits[size] = self._fit(size)
        fitted = self._fits[size]
        if self.d and self._never_repeats(fitted.model, dispersion + 2 * error):
            return fitted._replace(model=fitted.model.without_repeats())
        return fitted._replace(dispersion=_excess(dispersion, error))

    def _estimated_size(self, rows: Array, dispersion: float) -> int:
        """Rounded up to a coarse scale, so that few sizes are ever fitted."""
        # Dispersion already discounts the evidence, so it is not allowed for a second time.
        estimate = max(self.least, self.background.edge_size(rows) / min(dispersion, 4))
        size = max(self.least, int(_SIZE_STEP ** ceil(log(estimate, _SIZE_STEP))))
        return min(size, int(np.count_nonzero(self.background.table.row_sums)))

    def _fit(self, size: int) -> Terms:
        table = self.background.table
        sizes, edges = np.array([size]), np.array([table.total / (size * (size - 1))])
        degrees = table.row_sums / (size - 1)
        model = EdgeModel(table.n, sizes, edges, fit_weights(degrees, sizes, edges), repeats=True)
        return Terms(model, degrees[:, None], sizes_known=self.d is not None)

    def _never_repeats(self, model: EdgeModel, dispersion: float) -> bool:
        """Edges that occur at most once, with chance p, have dispersion 1 - p rather than 1."""
        counts, size = self.background.table.counts, int(model.sizes[0])
        if counts.largest == 1:
            return counts.integral
        p = exp(log(model.edges[0]) - log_binomials(model.n, size)[size])
        possible = counts.integral and counts.largest <= binomial(model.n - 2, size - 2)
        return possible and dispersion <= 1 - 0.75 * p and p > 0.02


def _excess(dispersion: float, error: float) -> float:
    """The dispersion where it is clearly above a Poisson count's, and otherwise 1."""
    return dispersion if dispersion > 1.02 + min(error, 0.25) else 1.0
