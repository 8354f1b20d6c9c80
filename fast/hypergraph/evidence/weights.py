"""Node weights, when an edge of a given size picks its members with probability ~ their product.

The normaliser for size s is the elementary symmetric polynomial e_s of the weights. It is held as
the ratios e_s / e_(s-1), which neither overflow nor cancel.
"""

from math import exp, inf, log, sqrt

import numpy as np

from fast.counts import Array
from fast.hypergraph.evidence.overlaps import Split
from fast.support.kernels import kernel, subroutine

_MOST_STEPS = 60
_TOLERANCE = 1e-9


def fit_weights(degrees: Array, sizes: Array, edges: Array) -> Array:
    """The maximum-likelihood weights: those under which every node expects its own degree."""
    edges_of_size = np.bincount(sizes, edges)
    # Nodes of equal degree have equal weight, and a large sparse input has few distinct degrees.
    order = degrees.argsort()
    targets = degrees[order]
    ordered, before = targets / targets[-1], np.empty(len(order))
    ratios = np.empty(len(edges_of_size) + 1)
    for _ in range(_MOST_STEPS):
        ordered, before = before, ordered
        _set_ratios(before, ratios)
        if _improve(before, ratios, edges_of_size, targets, ordered):
            break
    weights = np.empty(len(order))
    weights[order] = ordered
    return weights


class Symmetric:
    """log e_0, ..., log e_top of the weights of all nodes, of a set of them, or of the others."""

    def __init__(self, weights: Array, top: int) -> None:
        self.weights, self.ratios = weights, np.empty(top + 1)
        _set_ratios(weights, self.ratios)

    def whole(self) -> Array:
        return _logs(self.ratios.copy())

    def split(self, rows: Array) -> Split:
        own, inside, outside = self.weights[rows], self.ratios.copy(), self.ratios.copy()
        _set_ratios(own, inside)
        # Undoing the recurrence is much quicker, and is stable for nodes that are in few edges.
        if 2 * inside[1] < outside[-1]:
            _remove(own, outside)
        else:
            others = self.weights.copy()
            others[rows] = 0
            _set_ratios(others, outside)
        return _logs(inside), _logs(outside)


def _logs(ratios: Array) -> Array:
    total = 0.0
    for size, ratio in enumerate(ratios.tolist()):
        total = ratios[size] = total + log(ratio) if ratio > 0 else -inf
    return ratios


@kernel
def _remove(weights: Array, ratios: Array) -> None:
    for at in range(len(weights)):
        ratios[1] -= weights[at]
        for size in range(2, len(ratios)):
            ratios[size] = ratios[size] * (1 + weights[at] / ratios[size - 1]) - weights[at]


@kernel
def _set_ratios(weights: Array, ratios: Array) -> None:
    filled = 0
    for size in range(len(ratios)):
        ratios[size] = size == 0
    for at in range(len(weights)):
        weight = weights[at]
        if weight > 0:
            filled = min(filled + 1, len(ratios) - 1)
            for size in range(filled, 1, -1):
                below = ratios[size - 1]
                ratios[size] = (ratios[size] + weight) * below / (below + weight)
            ratios[1] += weight


@kernel
def _improve(
    weights: Array, ratios: Array, edges_of_size: Array, targets: Array, improved: Array
) -> bool:
    """One Newton step for each weight, in order of `targets`. True if they had already settled."""
    worst = 0.0
    for at in range(len(weights)):
        if at and targets[at] == targets[at - 1]:
            improved[at] = improved[at - 1]
        else:
            mean, variance = _degree_moments(weights[at], ratios, edges_of_size)
            step = (targets[at] - mean) / (variance + 1e-9)
            improved[at] = weights[at] * exp(min(1.0, max(-1.0, step)))
            worst = max(worst, abs(targets[at] - mean))
    return worst <= _TOLERANCE * sqrt(targets[-1])


@subroutine
def _degree_moments(weight: float, ratios: Array, edges_of_size: Array) -> tuple[float, float]:
    mean, variance, chance, error_growth = 0.0, 0.0, 0.0, 1.0
    for size in range(1, len(edges_of_size) if weight > 0 else 0):
        error_growth = max(1.0, error_growth * weight / ratios[size])
        if error_growth < 1e6:
            chance = min(1.0, weight * (1 - chance) / ratios[size])
        else:  # the exact recurrence is unstable for a node that is in nearly every large edge
            chance = weight / (weight + ratios[size + 1])
        mean += edges_of_size[size] * chance
        variance += edges_of_size[size] * chance * (1 - chance)
    return mean, variance
