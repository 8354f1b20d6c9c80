"""Independent edges among weighted nodes, and tail bounds for what one fixed set of nodes holds.

An edge with j members in the set adds C(j, 2) to the set's pair counts (Proposition 5.2). So the
edges fall into classes by size and by j, and the set's total is a weighted sum of class counts.
"""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from math import comb
from typing import NamedTuple

import numpy as np

from fast.counts import Array
from fast.hypergraph.evidence.chernoff import chernoff_exponent
from fast.hypergraph.evidence.weights import Symmetric

_ROUNDING = 1e-12
_MOST_MISFIT = 0.15


@lru_cache(maxsize=256)
def log_binomials(n: int, top: int) -> Array:
    """log C(n, 0), ..., log C(n, top). The array is shared: do not write to it."""
    logs = np.full(top + 1, -np.inf)
    steps = np.arange(1, min(n, top) + 1)
    logs[0], logs[1 : len(steps) + 1] = 0, np.log((n + 1 - steps) / steps).cumsum()
    return logs


class _EqualWeights(NamedTuple):
    """`Symmetric` for weights of 1, where it counts sets."""

    n: int
    top: int

    def inside(self, rows: Array) -> Array:
        return log_binomials(len(rows), self.top)

    def outside(self, rows: Array) -> Array:
        return log_binomials(self.n - len(rows), self.top)


@dataclass(frozen=True, eq=False)
class Overlaps:
    """The classes of edges for one set: a row for each size, a column for each j."""

    log_means: Array
    log_chances: Array

    @cached_property
    def means(self) -> Array:
        return np.exp(self.log_means)

    @cached_property
    def members(self) -> Array:
        return np.arange(float(self.log_means.shape[1]))

    @cached_property
    def pairs(self) -> Array:
        return self.members * (self.members - 1) / 2

    @cached_property
    def expected(self) -> float:
        """The mean of the set's total."""
        return float((self.means @ self.pairs).sum())

    def expected_outside(self, sizes: Array) -> float:
        """The mean of the total of all the other nodes."""
        others = sizes[:, None] - self.members
        return float((self.means * others * (others - 1)).sum()) / 2

    def plain_exponent(self, observed: float) -> float:
        """-log of a bound on the chance of a total of `observed` or more."""
        return self._exponent(np.zeros_like(self.means) + self.pairs, observed - self.expected)

    def adjusted_exponent(self, observed: float, degrees: Array, more_edges: float) -> float:
        """The same for the total less its regression on the members' degrees in each size.

        That removes the noise that pairs share through their nodes, which grows with d and k / n.
        It also removes most of the error of one weight a node, where a node favours some sizes.
        """
        edges = self.means.sum(axis=1)
        usual_degrees, usual_totals = self.means @ self.members, self.means @ self.pairs
        members = self.members - (usual_degrees / edges)[:, None]
        pairs = self.pairs - (usual_totals / edges)[:, None]
        weighted = self.means * members
        slopes = (weighted * pairs).sum(axis=1) / ((weighted * members).sum(axis=1) + 1e-300)
        surplus = degrees - usual_degrees
        explained = slopes @ surplus - more_edges * (pairs[0, 0] - slopes[0] * members[0, 0])
        # Members gain nothing from having fewer edges than expected.
        excess = observed - self.expected - max(0.0, explained)
        return self._exponent(pairs - slopes[:, None] * members, excess)

    def _exponent(self, weights: Array, excess: float) -> float:
        live = self.log_means > -np.inf
        excess -= _ROUNDING * (self.expected + abs(excess))
        return chernoff_exponent(
            self.log_means[live], self.log_chances[live], weights[live], excess
        )


@dataclass(frozen=True, eq=False)
class EdgeModel:
    """`edges[i]` edges of size `sizes[i]` are expected, on sets in proportion to their weights.

    `weights` is None where all nodes are alike. With `repeats` a set's number of edges is Poisson,
    and without it is 0 or 1.
    """

    n: int
    sizes: Array
    edges: Array
    weights: Array | None
    repeats: bool

    def with_equal_weights(self) -> "EdgeModel":
        return replace(self, weights=None)

    @cached_property
    def misfit(self) -> float:
        """By what share a set may pass its mean without that being evidence.

        There are many ways to give nodes unequal degrees, and their means differ to second order.
        """
        if self.weights is None:
            return 0.0
        return min(_MOST_MISFIT, float(self.weights.var() / self.weights.mean() ** 2))

    @cached_property
    def _equal(self) -> "_EqualWeights":
        return _EqualWeights(self.n, int(self.sizes.max()))

    @cached_property
    def _symmetric(self) -> "Symmetric | _EqualWeights":
        return self._equal if self.weights is None else Symmetric(self.weights, self._equal.top)

    @cached_property
    def _log_rates(self) -> Array:
        """For each size, the log of an edge's mean count over the product of its weights."""
        return np.log(self.edges) - self._symmetric.outside(np.arange(0))[self.sizes]

    def overlaps(self, rows: Array) -> Overlaps:
        inside = np.arange(min(len(rows), self._equal.top) + 1)
        outside = self.sizes[:, None] - inside

        def class_weights(logs: "Symmetric | _EqualWeights") -> Array:
            products = logs.inside(rows)[inside] + logs.outside(rows)[outside]
            return np.where(outside >= 0, products, -np.inf)

        log_means = self._log_rates[:, None] + class_weights(self._symmetric)
        log_chances = np.full(log_means.shape, -np.inf)
        if not self.repeats:
            # By concavity, a class's unequal chances may be replaced by their mean.
            live = log_means > -np.inf
            np.subtract(log_means, class_weights(self._equal), out=log_chances, where=live)
        return Overlaps(log_means, np.minimum(log_chances, 0))

    def complete_exponent(self, rows: Array, d: int) -> float:
        """-log of a bound on the chance that every d-set within `rows` is an edge."""
        log_rate = float(self._log_rates[self.sizes == d][0])
        if self.weights is not None:
            log_rate += d * float(np.log(self.weights[rows]).mean())
        return -comb(len(rows), d) * log_rate
