"""Node weights, when an edge of a given size picks its members with probability ~ their product.

The normaliser for size s is the elementary symmetric polynomial e_s of the weights. It is held as
the ratios e_s / e_(s-1), which neither overflow nor cancel.
"""

import numpy as np

from fast.counts import Array
from fast.support.kernels import kernel

_MOST_STEPS = 60
_TOLERANCE = 1e-9


def fit_weights(degrees: Array, sizes: Array, edges: Array) -> Array:
    """The maximum-likelihood weights: those under which every node expects its own degree."""
    top = int(sizes.max())
    edges_of_size = np.bincount(sizes, edges, top + 1)
    # Nodes of equal degree have equal weight, and a large sparse input has few distinct degrees.
    targets, level, nodes = np.unique(degrees, return_inverse=True, return_counts=True)
    weights = targets / targets[-1]
    for _ in range(_MOST_STEPS):
        mean, variance = _degree_moments(weights, _ratios(weights, nodes, top + 1), edges_of_size)
        if np.abs(targets - mean).max() <= _TOLERANCE * np.sqrt(targets[-1]):
            break
        weights *= np.exp(np.clip((targets - mean) / (variance + 1e-9), -1, 1))
    return weights[level]


class Symmetric:
    """log e_0, ..., log e_top of the weights of a set of nodes, or of all the others."""

    def __init__(self, weights: Array, top: int) -> None:
        self.weights, self.top = weights, top
        self.ratios = _ratios(weights, np.ones(len(weights), np.int64), top)

    def inside(self, rows: Array) -> Array:
        return _logs(_ratios(self.weights[rows], np.ones(len(rows), np.int64), self.top))

    def outside(self, rows: Array) -> Array:
        # Undoing the recurrence is much quicker, and is stable for nodes that are in few edges.
        if 2 * self.weights[rows].sum() < self.ratios[-1]:
            return _logs(_without(self.ratios.copy(), self.weights[rows]))
        nodes = np.ones(len(self.weights), np.int64)
        nodes[rows] = 0
        return _logs(_ratios(self.weights, nodes, self.top))


def _logs(ratios: Array) -> Array:
    return np.log(ratios, out=np.full(len(ratios), -np.inf), where=ratios > 0).cumsum()


@kernel
def _without(ratios: Array, weights: Array) -> Array:
    for weight in weights:
        ratios[1] -= weight
        for size in range(2, len(ratios)):
            ratios[size] = ratios[size] * (1 + weight / ratios[size - 1]) - weight
    return ratios


@kernel
def _ratios(weights: Array, nodes: Array, top: int) -> Array:
    ratios = np.zeros(top + 1)
    ratios[0] = 1.0
    filled = 0
    for at in range(len(weights)):
        weight = weights[at]
        for _ in range(nodes[at] if weight > 0 else 0):
            filled = min(filled + 1, top)
            for size in range(filled, 1, -1):
                below = ratios[size - 1]
                ratios[size] = (ratios[size] + weight) * below / (below + weight)
            ratios[1] += weight
    return ratios


@kernel
def _degree_moments(weights: Array, ratios: Array, edges_of_size: Array) -> tuple[Array, Array]:
    mean, variance = np.zeros(len(weights)), np.zeros(len(weights))
    for at in range(len(weights)):
        weight, chance, error_growth = weights[at], 0.0, 1.0
        for size in range(1, len(edges_of_size) if weight > 0 else 0):
            error_growth = max(1.0, error_growth * weight / ratios[size])
            if error_growth < 1e6:
                chance = min(1.0, weight * (1 - chance) / ratios[size])
            else:  # the exact recurrence is unstable for a node that is in nearly every large edge
                chance = weight / (weight + ratios[size + 1])
            mean[at] += edges_of_size[size] * chance
            variance[at] += edges_of_size[size] * chance * (1 - chance)
    return mean, variance
