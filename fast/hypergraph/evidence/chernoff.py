"""Chernoff's bound for a weighted sum of independent binomial and Poisson counts."""

from math import exp, expm1, inf, log, log1p
from sys import float_info

from fast.counts import Array
from fast.support.kernels import kernel, subroutine

_GOLDEN = 0.3819660112501051
_SECTIONS = 30


def pvalue_of(surprise: float) -> float:
    """exp(-surprise), at most 1 and never 0."""
    return max(exp(-max(surprise, 0.0)), float_info.min)


@kernel
def chernoff_exponent(log_means: Array, log_chances: Array, weights: Array, excess: float) -> float:
    """-log of a bound on the chance that the sum passes its mean by `excess`.

    A count is binomial with the given chance of success, or Poisson where that chance is 0. Every
    tilt gives a valid bound, so an inexact search can only understate the evidence.
    """
    if excess <= 0:
        return 0.0
    low, high = -40.0, 8.0  # the log of the tilt
    best, at_best = -inf, low + _GOLDEN * (high - low)
    trial = at_best
    for _ in range(_SECTIONS):
        tilt = exp(trial)
        value = tilt * excess
        for at in range(len(weights)):
            if weights[at] and log_means[at] > -inf:
                value -= _cumulant(log_means[at], log_chances[at], tilt * weights[at])
        if value > best:
            best, at_best, trial = value, trial, at_best
        if trial > at_best:
            high = trial
        elif trial < at_best:
            low = trial
        far = high if high - at_best > at_best - low else low
        trial = at_best + _GOLDEN * (far - at_best)
    return max(best, 0.0)


@subroutine
def _cumulant(log_mean: float, log_chance: float, tilt: float) -> float:
    """log E exp(tilt (X - mean))."""
    mean = exp(log_mean)
    if tilt < 30:
        rise = expm1(tilt)
        tilted = exp(log_chance) * rise
        if tilted == -1:  # a count that is certain
            return 0.0
        return mean * ((rise if tilted == 0 else rise * log1p(tilted) / tilted) - tilt)
    if log_chance + tilt < -30:
        return exp(log_mean + tilt) - mean * (1 + tilt)
    per_trial = log_chance + tilt + log(1 + exp(-log_chance - tilt))
    return exp(log_mean - log_chance) * per_trial - mean * tilt
