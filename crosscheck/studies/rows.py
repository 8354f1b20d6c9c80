"""What a study yields: a header, and then the rows of its table."""

from collections.abc import Iterable, Iterator, Sequence

from crosscheck.intervals import for_chance

Rows = Iterator[Sequence[object]]


def rate(outcomes: Iterable[object]) -> str:
    """The share that are true, with its exact 95% interval."""
    hits = [bool(outcome) for outcome in outcomes]
    low, high = for_chance(sum(hits), len(hits), 0.05)
    return f"{sum(hits) / len(hits):.2f} ({low:.2f}-{high:.2f})"
