"""Choices between two routes to one answer, which a check can force onto tiny instances."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

_forced: ContextVar[tuple[Mapping[str, bool], set[str]] | None] = ContextVar("forced", default=None)


def branch(name: str, usual: bool) -> bool:
    """Whether to take the route called `name`: `usual`, unless a check has forced it."""
    forced = _forced.get()
    if forced is None or name not in forced[0]:
        return usual
    forced[1].add(name)
    return forced[0][name]


@contextmanager
def forcing(**choices: bool) -> Iterator[set[str]]:
    """Force the named routes on or off. Yields a set that fills with the choices reached."""
    reached: set[str] = set()
    token = _forced.set((choices, reached))
    try:
        yield reached
    finally:
        _forced.reset(token)
