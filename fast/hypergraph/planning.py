"""`plan`: how large must a clique be, by the paper's theorems and in practice?"""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from math import ceil, sqrt

from fast import limits
from fast.hypergraph.forecast.search import finding, keeping, standing_out, unrivalled
from fast.hypergraph.forecast.spike import Spectrum
from fast.hypergraph.model import binomial, times
from fast.hypergraph.thresholds import detectable_size, recovery_scale
from fast.support.arguments import real_number
from fast.support.errors import InputError


@dataclass(frozen=True)
class Sizes:
    """The least clique size for each method, or None where no clique of at most n nodes will do.

    Attributes
    ----------
    theorem : int or None
        For detection, the k0 of Theorem 3.1. For recovery, the right side of (3.3), which Theorem
        3.2 needs k to exceed by far. Both are asymptotic, and say nothing when they are below d.
    spectral, auto : int or None
        The paper's method, and the default.
    oracle : int or None
        A yardstick that is told the clique: `oracle_detects` or `oracle_keeps`.
    """

    theorem: int | None
    spectral: int | None
    auto: int | None
    oracle: int | None


@dataclass(frozen=True)
class Plan:
    """Forecasts for one model. `constant` is the C that gives the test (3.1) the level `alpha`."""

    n: int
    d: int
    p: float
    chance: float
    alpha: float
    constant: float
    detection: Sizes
    recovery: Sizes


def plan(n: int, d: int, p: float, *, chance: float = 0.9, alpha: float = 0.05) -> Plan:
    """Forecast the least clique that can be detected, and recovered exactly, in HPC(n, d, k, p).

    The forecasts come from theory and not from trials; docs/planning.md says how close they are.
    They take d and p as known and, for recovery, k too.

    Parameters
    ----------
    n, d, p : int, int, float
        The number of nodes, the size of an edge, and its probability, strictly between 0 and 1.
    chance : float
        How often a method must succeed, from 0.01 to 0.99.
    alpha : float
        The level of the tests, from 0.001 to 0.25.

    Returns
    -------
    Plan

    Examples
    --------
    >>> sizes = plan(1000, 3, 0.5).recovery
    >>> sizes.auto < sizes.spectral
    True
    """
    scale = recovery_scale(n, d, p)  # which also checks them
    n, d, p = int(n), int(d), float(p)
    chance, alpha = _between("chance", chance, 0.01, 0.99), _between("alpha", alpha, 0.001, 0.25)
    limits.NODES.enforce(n, "the plan")
    limits.DRAWN_EDGE_SIZE.enforce(d, "the plan")
    limits.COUNT.enforce(mean := times(binomial(n - 2, d - 2), p), "the plan")
    spectrum = Spectrum(n, d, p, alpha)
    constant = spectrum.threshold / sqrt(n * mean)

    def least(success: Callable[[int], float]) -> int | None:
        return _least_size(lambda k: success(k) >= chance, d, n)

    def scan(k: int) -> float:
        # The scan has a tenth of the level, and shares that among the sizes and three statistics.
        return standing_out(n, d, k, p, alpha / (30 * k * (k - 1))) * finding(n, d, k, p)

    def search(k: int) -> float:
        return min(unrivalled(n, d, k, p), finding(n, d, k, p))

    promised = detectable_size(n, d, p, constant=constant)
    detection = Sizes(
        theorem=promised if promised <= n else None,
        spectral=least(spectrum.power),
        auto=least(lambda k: max(spectrum.power(k), scan(k))),
        oracle=least(lambda k: standing_out(n, d, k, p, alpha)),
    )
    recovery = Sizes(
        theorem=ceil(scale) if scale <= n else None,
        spectral=least(spectrum.recovery),
        auto=least(search),
        oracle=least(lambda k: keeping(n, d, k, p)),
    )
    return Plan(n, d, p, chance, alpha, constant, detection, recovery)


def _between(name: str, value: float, least: float, most: float) -> float:
    if not least <= (number := real_number(name, value)) <= most:
        raise InputError(f"{name} must be from {least} to {most}, got {value}")
    return number


def _least_size(works: Callable[[int], bool], low: int, most: int) -> int | None:
    """Grow k before bisecting, since the counts of a needlessly large clique can overflow."""
    high = low
    while not works(high):
        if high == most:
            return None
        low, high = high + 1, min(most, high + 1 + high // 2)
    return low + bisect_left(range(low, high), True, key=works)
