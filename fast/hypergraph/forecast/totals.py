"""Sums of pair counts over a set, which are weighted sums of independent binomial counts."""

from collections.abc import Callable
from functools import partial
from math import log, sqrt

import numpy as np
from scipy.special import ndtri

from fast.counts import Array
from fast.hypergraph.evidence.chernoff import chernoff_exponent
from fast.hypergraph.model import binomial, times

_QUANTILES = (np.arange(25) + 0.5) / 25
NORMAL = ndtri(_QUANTILES)  # equally likely values, to average over

Total = list[tuple[int, int]]  # (weight, d-sets of that weight)


def least_of(k: int) -> Array:
    """Equally likely values of the least of k standard normal variables."""
    return ndtri(1 - _QUANTILES ** (1 / k))


def within(n: int, d: int, k: int) -> Total:
    """The sum over the pairs of a k-set. A d-set with j nodes there adds C(j, 2)."""
    return [(binomial(j, 2), binomial(k, j) * binomial(n - k, d - j)) for j in range(2, d + 1)]


def towards(n: int, d: int, k: int) -> Total:
    """The sum of one node's counts with k others."""
    return [(j, binomial(k, j) * binomial(n - k - 1, d - 1 - j)) for j in range(1, d)]


def outside_clique(total: Total, p: float) -> float:
    """The standard deviation left once the last term, the clique's own edges, is certain."""
    return sqrt(sum(times(weight**2 * sets, p * (1 - p)) for weight, sets in total[:-1]))


def spike_height(n: int, d: int, k: int, p: float) -> tuple[float, float]:
    """The mean of u*' M u*, which is the paper's lambda*, and its standard deviation."""
    height = times((k - 1) * binomial(k - 2, d - 2), 1 - p)
    return height, 2 / k * outside_clique(within(n, d, k), p)


def surprise(total: Total, p: float) -> Callable[[float], float]:
    """From an excess over the total's null mean to -log of Chernoff's bound on its chance."""
    terms = [(weight, log(sets) + log(p)) for weight, sets in total if sets]
    weights, log_means = np.array(terms, float).reshape(-1, 2).T.copy()
    return partial(chernoff_exponent, log_means, np.full(len(terms), log(p)), weights)
