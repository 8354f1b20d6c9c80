"""Estimates with 95% intervals: rates, means, quantiles, thresholds and exponents."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import exp, log, sqrt
from statistics import NormalDist, fmean

import numpy as np

from crosscheck.intervals import for_chance, for_mean, student

from .summary import Estimate, Rate, Slope

MISS = 0.05
_Z = NormalDist().inv_cdf(1 - MISS / 2)


def rate(outcomes: Iterable[object]) -> Rate | None:
    """The share that are true, of those that are not None."""
    decided = [bool(outcome) for outcome in outcomes if outcome is not None]
    return _rate(sum(decided), len(decided)) if decided else None


def pooled(rates: Sequence[Rate]) -> Rate | None:
    trials = sum(found.trials for found in rates)
    return _rate(sum(found.successes for found in rates), trials) if trials else None


def _rate(successes: int, trials: int) -> Rate:
    return Rate(successes / trials, *for_chance(successes, trials, MISS), successes, trials)


def mean(values: Sequence[float]) -> Estimate | None:
    return Estimate(fmean(values), *for_mean(values, MISS)) if len(values) > 1 else None


def quantile(values: Sequence[float], share: float) -> Estimate | None:
    """Between two order statistics, whatever the law. None if there are too few values for that."""
    from scipy.special import bdtr

    ordered = sorted(values)
    chance_below = bdtr(np.arange(len(ordered)), len(ordered), share)  # of lying below each one
    low, high = np.searchsorted(chance_below, [MISS / 2, 1 - MISS / 2]).tolist()
    if high == len(ordered):
        return None
    return Estimate(float(np.quantile(ordered, share)), ordered[low], ordered[high])


def crossing(points: Iterable[tuple[float, Rate | None]]) -> Estimate | None:
    """The x at which a rate passes 1/2, by a logistic fit in log x. None unless it is bracketed.

    Firth's penalty keeps a steep fit finite. A plain jump between 0 and 1 could be anywhere in its
    gap, which is then the interval.
    """
    known = sorted(((x, found) for x, found in points if found and x > 0), key=lambda xy: xy[0])
    if not known or (known[0][1].value - 0.5) * (known[-1][1].value - 0.5) >= 0:
        return None
    changes = [
        (x, y, a.value - b.value) for (x, a), (y, b) in pairwise(known) if a.value != b.value
    ]
    if len(changes) == 1 and abs(changes[0][2]) == 1:
        low, high, _ = changes[0]
        return Estimate(sqrt(low * high), low, high)
    logs, successes, trials = np.array([(log(x), r.successes, r.trials) for x, r in known]).T
    (intercept, slope), covariance = _firth_fit(logs - logs.mean(), successes, trials)
    if abs(slope) <= _Z * sqrt(covariance[1, 1]):  # not even the direction is known
        return None
    gradient = np.array([-1, intercept / slope]) / slope
    centre, reach = logs.mean() - intercept / slope, _Z * sqrt(gradient @ covariance @ gradient)
    return Estimate(exp(centre), exp(centre - reach), exp(centre + reach))


def _firth_fit(
    x: np.ndarray, successes: np.ndarray, trials: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    design, fitted = np.column_stack([np.ones_like(x), x]), np.zeros(2)
    for _ in range(500):
        chance = (1 + np.tanh(design @ fitted / 2)) / 2
        weights = trials * chance * (1 - chance)
        covariance = np.linalg.inv(design.T * weights @ design)
        leverage = weights * np.sum(design @ covariance * design, axis=1)
        step = covariance @ design.T @ (successes - trials * chance + leverage * (0.5 - chance))
        fitted += step / 2  # whole steps can cycle when two points carry all the weight
        if np.abs(step).max() < 1e-9:
            break
    return fitted, covariance


def exponent(points: Iterable[tuple[float, Estimate | None]], offset: float = 0.0) -> Slope | None:
    """The slope of log (y - offset) in log x, by weighted least squares on three points or more.

    Where the points stray from a line by more than their intervals allow, the error grows to match.
    """
    known = [(x, y.value - offset, y.high - y.low) for x, y in points if y and y.value > offset]
    if len({x for x, _, _ in known}) < 3:
        return None
    xs, ys, widths = np.array(known).T
    weights = 2 * _Z * ys / widths
    line, covariance = np.polyfit(np.log(xs), np.log(ys), 1, w=weights, cov="unscaled")
    misfit = np.sum((weights * (np.log(ys) - np.polyval(line, np.log(xs)))) ** 2) / (len(xs) - 2)
    error, value = sqrt(covariance[0, 0] * max(1.0, misfit)), float(line[0])
    reach = error * (student(len(xs) - 2, MISS) if misfit > 1 else _Z)
    return Slope(value, value - reach, value + reach, error)
