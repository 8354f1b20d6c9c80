"""How a share of draws is shown."""

from collections.abc import Iterable

from scipy.stats import binomtest


def rate(outcomes: Iterable[object]) -> str:
    """The share that are true, with its exact 95% interval."""
    hits = [bool(outcome) for outcome in outcomes]
    low, high = binomtest(sum(hits), len(hits)).proportion_ci()
    return f"{sum(hits) / len(hits):.2f} ({low:.2f}-{high:.2f})"
