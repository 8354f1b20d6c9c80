"""Force each route through `fast` onto instances that `reference` can reach."""

from collections.abc import Iterator
from contextlib import contextmanager

from fast.support import forcing

from .check import Case


@contextmanager
def route(case: Case, **choices: bool) -> Iterator[None]:
    """Run the block on this route, and fail if one of its choices never came up."""
    with forcing(**choices) as reached:
        yield
    case.holds(reached == set(choices), f"route {choices} was not taken; it met only {reached}")
