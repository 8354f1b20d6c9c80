"""What a benchmark is. A module in this package lists its own in RACES."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from numpy.random import Generator


@dataclass(frozen=True)
class Field:
    """The contestants for one input, which is built before any clock starts.

    A rival imports its own package, and is left out of the race if that is not installed.
    `agree(ours, theirs)` compares the two answers.
    """

    ours: Callable[[], Any]
    rivals: dict[str, Callable[[], Any]]
    agree: Callable[[Any, Any], bool]


@dataclass(frozen=True)
class Race:
    name: str  # such as "sample.d3.n1000", so that a prefix selects a family
    operation: str  # for the table
    prepare: Callable[["Generator"], Field]
    target: float = 2.0  # the fastest rival's time over ours
    size: str = "medium"  # "small", "medium" or "large"


def checked(counts: Any) -> Any:
    """For a script that refuses bad input, as we do."""
    if counts.min() < 0 or (counts != counts.T).max():
        raise ValueError("the counts must be symmetric and non-negative")
    return counts
