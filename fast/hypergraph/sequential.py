"""Monte Carlo p-values that stop once the answer is "not significant" (Besag and Clifford)."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil, floor

from fast.support.progress import progress_bar

MOST_DRAWS = 9_999
_TIE = 1e-6


@dataclass(frozen=True)
class Calibration:
    """A p-value, the statistic that it takes to reach the level, and where both come from."""

    pvalue: float
    threshold: float
    basis: str
    draws: tuple[float, ...] = ()


def draws_needed(alpha: float, exceedances: int) -> int:
    """The draws that put about `exceedances` beyond the threshold; 0 if alpha is too small."""
    allowed = min(exceedances, floor(alpha * (MOST_DRAWS + 1)))
    return max(0, ceil(allowed / alpha) - 1)


def simulate(
    observed: float, statistics: Iterable[float], alpha: float, most: int, basis: str
) -> Calibration:
    """Compare `observed` with at most `most` null statistics. Ties count against it."""
    enough = max(count for count in range(1, most + 2) if count / (most + 1) <= alpha)
    draws: list[float] = []
    beyond = 0
    with progress_bar("simulating the null", most) as advance:
        for statistic in statistics:
            draws.append(statistic + _TIE * abs(statistic))
            beyond += draws[-1] >= observed
            advance(1)
            if beyond == enough or len(draws) == most:
                break
    pvalue = enough / len(draws) if beyond == enough else (beyond + 1) / (most + 1)
    rank = max(1, enough * len(draws) // most)
    return Calibration(pvalue, sorted(draws)[-rank], basis, tuple(draws))
