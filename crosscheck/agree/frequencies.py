"""A count of random events against its known chance."""

from scipy.special import bdtr, bdtrc

from .check import Case

FALSE_ALARM = 1e-7  # the chance that one statistical comparison fails with no fault
BINOMIAL = f"binomial at {FALSE_ALARM:g}"


def compare_frequency(case: Case, what: str, hits: int, trials: int, chance: float) -> None:
    tail = min(bdtr(hits, trials, chance), bdtrc(hits - 1, trials, chance))
    case.holds(tail > FALSE_ALARM, f"{what}: {hits} of {trials}, where {chance:.3f} was expected")
