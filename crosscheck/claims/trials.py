"""Trials, and the assertions that statistical claims make about them."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from crosscheck.intervals import for_chance, for_mean
from reference.claims import Evidence

if TYPE_CHECKING:
    from numpy.random import Generator

MISS = 1e-4  # the chance that one interval misses its true value
FEWEST_TRIALS = 20  # so that unanimous trials put an interval on one side of 1/2


def generator(evidence: Evidence) -> "Generator":
    from numpy.random import default_rng

    return default_rng(evidence.rng.getrandbits(128))


def trials(evidence: Evidence, usual: int, trial: Callable[["Generator"], object]) -> list[bool]:
    """The outcomes of independent trials, `usual` of them at effort 1."""
    rng = generator(evidence)
    return [bool(trial(rng)) for _ in range(evidence.repeats(usual, FEWEST_TRIALS))]


def frequency(evidence: Evidence, what: str, outcomes: Sequence[bool]) -> tuple[float, float]:
    """Record and return the Clopper-Pearson interval for the chance of True."""
    hits = sum(outcomes)
    low, high = for_chance(hits, len(outcomes), MISS)
    evidence.interval(f"{what} ({hits} of {len(outcomes)})", low, high, len(outcomes))
    return low, high


def mean(
    evidence: Evidence, what: str, values: Sequence[float], *, new_draws: bool = True
) -> tuple[float, float]:
    """Record and return Student's interval for the mean of independent, near-normal values.

    `new_draws` is False for draws that another interval has counted as instances.
    """
    low, high = for_mean(values, MISS)
    evidence.interval(what, low, high, len(values) if new_draws else 0)
    return low, high


def rarely(evidence: Evidence, what: str, outcomes: Sequence[bool], bound: float) -> None:
    """The trials do not refute that the chance of True is at most `bound`."""
    low, _ = frequency(evidence, what, outcomes)
    evidence.holds(f"{what}: the chance is at least {low:.3g}, above {bound:.3g}", low <= bound)


def mostly(evidence: Evidence, what: str, outcomes: Sequence[bool]) -> None:
    """The trials establish that the chance of True is above 1/2."""
    low, _ = frequency(evidence, what, outcomes)
    evidence.holds(f"{what}: only {sum(outcomes)} of {len(outcomes)} trials", low > 0.5)
