"""Tail bounds for what one fixed set of nodes holds.

An edge with j members in the set adds C(j, 2) to the set's pair counts (Proposition 5.2). So the
edges fall into classes by size and by j, and the set's total is a weighted sum of class counts.
"""

from math import exp, inf

import numpy as np

from fast.counts import Array
from fast.hypergraph.evidence.chernoff import chernoff_exponent
from fast.support.kernels import kernel

_ROUNDING = 1e-12
_LOG_MEAN, _LOG_CHANCE, _MEAN, _PAIRS, _ADJUSTED = range(5)

# For each j, the log of the weight of all j-sets inside the set, and the same outside it.
Split = tuple[Array, Array]


class Overlaps:
    """The classes of edges for one set: a row for each size, a column for each j.

    `sets` is `weights` for nodes that weigh 1. It bounds the edges of a class, unless `repeats`.
    """

    def __init__(
        self, k: int, sizes: Array, log_rates: Array, weights: Split, sets: Split, repeats: bool
    ) -> None:
        self._classes = np.empty((5, len(sizes), min(k + 1, len(sets[0]))))
        self.expected = _fill(self._classes, sizes, log_rates, *weights, *sets, repeats)

    @property
    def means(self) -> Array:
        return self._classes[_MEAN]

    def expected_degrees(self) -> Array:
        """The mean of the sum of the members' degrees, in each size."""
        return self.means @ np.arange(self.means.shape[1])

    def expected_outside(self, sizes: Array) -> float:
        """The mean of the total of all the other nodes."""
        others = sizes[:, None] - np.arange(self.means.shape[1])
        return float((self.means * others * (others - 1)).sum()) / 2

    def plain_exponent(self, observed: float) -> float:
        """-log of a bound on the chance of a total of `observed` or more."""
        return self._exponent(_PAIRS, observed - self.expected)

    def adjusted_exponent(self, observed: float, degrees: Array, more_edges: float) -> float:
        """The same for the total less its regression on the members' degrees in each size.

        That removes the noise that pairs share through their nodes, which grows with d and k / n.
        It also removes most of the error of one weight a node, where a node favours some sizes.
        """
        # Members gain nothing from having fewer edges than expected.
        explained = max(0.0, _regress(self._classes, degrees, more_edges))
        return self._exponent(_ADJUSTED, observed - self.expected - explained)

    def _exponent(self, weights: int, excess: float) -> float:
        flat = self._classes.reshape(5, -1)
        excess -= _ROUNDING * (self.expected + abs(excess))
        return chernoff_exponent(flat[_LOG_MEAN], flat[_LOG_CHANCE], flat[weights], excess)


@kernel
def _fill(
    classes: Array,
    sizes: Array,
    log_rates: Array,
    inside: Array,
    outside: Array,
    sets_inside: Array,
    sets_outside: Array,
    repeats: bool,
) -> float:
    """Returns the mean of the set's total."""
    expected = 0.0
    for at in range(len(sizes)):
        for j in range(classes.shape[2]):
            log_mean, log_chance, rest = -inf, -inf, sizes[at] - j
            if rest >= 0:
                log_mean = log_rates[at] + inside[j] + outside[rest]
            if log_mean > -inf and not repeats:
                # By concavity, a class's unequal chances may be replaced by their mean.
                log_chance = min(0.0, log_mean - sets_inside[j] - sets_outside[rest])
            mean, pairs = exp(log_mean), j * (j - 1) / 2
            classes[_LOG_MEAN, at, j], classes[_LOG_CHANCE, at, j] = log_mean, log_chance
            classes[_MEAN, at, j], classes[_PAIRS, at, j] = mean, pairs
            expected += mean * pairs
    return expected


@kernel
def _regress(classes: Array, degrees: Array, more_edges: float) -> float:
    """Write each class's adjusted weight. Returns the share of the total that degrees explain."""
    explained = 0.0
    for at in range(len(degrees)):
        means, pairs = classes[_MEAN, at], classes[_PAIRS, at]
        edges = usual_degree = usual_total = spread = shared = 0.0
        for j in range(len(means)):
            edges, usual_degree = edges + means[j], usual_degree + means[j] * j
            usual_total += means[j] * pairs[j]
        mean_j, mean_pairs = usual_degree / edges, usual_total / edges
        for j in range(len(means)):
            spread += means[j] * (j - mean_j) * (j - mean_j)
            shared += means[j] * (j - mean_j) * (pairs[j] - mean_pairs)
        slope = shared / (spread + 1e-300)
        for j in range(len(means)):
            classes[_ADJUSTED, at, j] = pairs[j] - mean_pairs - slope * (j - mean_j)
        explained += slope * (degrees[at] - usual_degree)
    return explained - more_edges * classes[_ADJUSTED, 0, 0]
