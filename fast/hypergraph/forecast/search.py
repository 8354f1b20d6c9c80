"""The oracles, and our method, which does as well as they do once it has found the clique."""

from bisect import bisect_left
from math import exp, log, sqrt

import numpy as np
from scipy.special import betainc, ndtr

from fast.hypergraph.evidence.judge import log_sets
from fast.hypergraph.model import binomial, times

from .totals import NORMAL, least_of, outside_clique, spike_height, surprise, towards, within

# The search finds half of the cliques whose spike is this many sigma high, and its chance rises
# over a width of _WIDTH / sqrt(k). Both come from trials, and err on the safe side. The limit for
# message passing is 1 / sqrt(e).
_HALF_FOUND = 0.7
_WIDTH = 0.6


def keeping(n: int, d: int, k: int, p: float) -> float:
    """The chance that each member has a larger total with the clique than any other node has."""
    if d == 2:
        return exp(-(n - k) * p**k)  # only a node that meets every member can pass one
    height, _ = spike_height(n, d, k, p)
    weakest = height + outside_clique(towards(n, d, k - 1), p) * least_of(k)
    # The saddlepoint tail of another node's total.
    exponents = np.fromiter(map(surprise(towards(n, d, k), p), weakest.tolist()), float)
    return float(np.exp(-(n - k) * ndtr(-np.sqrt(2 * exponents))).mean())


def unrivalled(n: int, d: int, k: int, p: float) -> float:
    """The chance that no other set of k nodes looks as good as the clique."""
    # In a graph, a node that meets all members but one makes a clique just as large.
    nearby = exp(-(n - k) * p ** (k - 1) * (k * (1 - p) + p)) if d == 2 else keeping(n, d, k, p)
    return min(nearby, standing_out(n, d, k, p, 1))


def standing_out(n: int, d: int, k: int, p: float, level: float) -> float:
    """The chance that the clique's own sum is significant among all C(n, k) sets."""
    height, spread = spike_height(n, d, k, p)
    needed = log_sets(n, k) - log(level)
    sums = k / 2 * (height + spread * NORMAL)
    too_small = bisect_left(sums.tolist(), needed, key=surprise(within(n, d, k), p))
    return (len(sums) - too_small) / len(sums)


def finding(n: int, d: int, k: int, p: float) -> float:
    """The chance that the search reaches the clique."""
    pairs, floor = binomial(n - 2, d - 2), binomial(k - 2, d - 2)
    theta = spike_height(n, d, k, p)[0] / sqrt(n * times(pairs, p * (1 - p)))
    # The pairs that reach a clique's least count form a graph, in which it may be easier to see.
    density = max(float(betainc(float(floor), float(pairs - floor + 1), p)), 1e-300)
    theta = max(theta, (k - 1) * sqrt((1 - density) / (n * density)))
    return float(ndtr((theta - _HALF_FOUND) * sqrt(k) / _WIDTH))
