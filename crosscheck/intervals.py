"""Two-sided confidence intervals. `miss` is the chance that one misses its true value."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev


def for_chance(hits: int, trials: int, miss: float) -> tuple[float, float]:
    """Clopper and Pearson's, which is exact."""
    from scipy.special import betaincinv

    low = betaincinv(hits, trials - hits + 1, miss / 2) if hits else 0
    high = betaincinv(hits + 1, trials - hits, 1 - miss / 2) if hits < trials else 1
    return float(low), float(high)


def for_mean(values: Sequence[float], miss: float) -> tuple[float, float]:
    """Student's, for independent values that are nearly normal."""
    reach = student(len(values) - 1, miss) * stdev(values) / sqrt(len(values))
    return fmean(values) - reach, fmean(values) + reach


def student(freedom: int, miss: float) -> float:
    """How many standard errors an interval reaches."""
    from scipy.special import stdtrit

    return float(stdtrit(freedom, 1 - miss / 2))
