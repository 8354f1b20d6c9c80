"""Independent edges among weighted nodes."""

from copy import copy
from functools import lru_cache
from math import comb

import numpy as np

from fast.counts import Array
from fast.hypergraph.evidence.overlaps import Overlaps
from fast.hypergraph.evidence.weights import Symmetric

_MOST_MISFIT = 0.15


@lru_cache(maxsize=256)
def log_binomials(n: int, top: int) -> Array:
    """log C(n, 0), ..., log C(n, top). The array is shared: do not write to it."""
    logs = np.full(top + 1, -np.inf)
    steps = np.arange(1, min(n, top) + 1)
    logs[0], logs[1 : len(steps) + 1] = 0, np.log((n + 1 - steps) / steps).cumsum()
    return logs


class EdgeModel:
    """`edges[i]` edges of size `sizes[i]` are expected, on sets in proportion to their weights.

    `weights` is None where all nodes are alike. With `repeats` a set's number of edges is Poisson,
    and without it is 0 or 1. `misfit` is the share by which a set may pass its mean without that
    being evidence: the many ways to give nodes unequal degrees differ to second order.
    """

    def __init__(
        self, n: int, sizes: Array, edges: Array, weights: Array | None, *, repeats: bool
    ) -> None:
        self.n, self.sizes, self.edges = n, sizes, edges
        self.weights, self.repeats = weights, repeats
        self.largest: int = max(sizes.tolist())
        if weights is None:
            self._symmetric, self.misfit, totals = None, 0.0, log_binomials(n, self.largest)
        else:
            self._symmetric = Symmetric(weights, self.largest)
            spread = n * float(np.square(weights).sum() / self._symmetric.ratios[1] ** 2) - 1
            self.misfit, totals = min(_MOST_MISFIT, max(0.0, spread)), self._symmetric.whole()
        # For each size, the log of an edge's mean count over the product of its weights.
        self._log_rates = np.log(edges) - totals[sizes]

    def with_equal_weights(self) -> "EdgeModel":
        return EdgeModel(self.n, self.sizes, self.edges, None, repeats=self.repeats)

    def without_repeats(self) -> "EdgeModel":
        model = copy(self)
        model.repeats = False
        return model

    def overlaps(self, rows: Array) -> Overlaps:
        k = len(rows)
        sets = log_binomials(k, self.largest), log_binomials(self.n - k, self.largest)
        weights = sets if self._symmetric is None else self._symmetric.split(rows)
        return Overlaps(k, self.sizes, self._log_rates, weights, sets, self.repeats)

    def complete_exponent(self, rows: Array, d: int) -> float:
        """-log of a bound on the chance that every d-set within `rows` is an edge."""
        log_rate = float(self._log_rates[self.sizes.tolist().index(d)])
        if self.weights is not None:
            log_rate += d * float(np.log(self.weights[rows]).sum()) / len(rows)
        return -comb(len(rows), d) * log_rate
