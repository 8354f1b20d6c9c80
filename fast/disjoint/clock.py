"""The time limit, and the progress bar that runs towards it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import isfinite
from time import perf_counter

from numba.core import event

from fast.support.progress import progress_bar

# LAPACK cannot be interrupted, so its time is forecast: seconds per n^3, on one slow core.
FACTORING = 3e-11
DIAGONALISING = 2e-10
ITERATING_SHARE = 0.8  # of the limit, so that the search for cliques has the rest

_compiling = event.TimingListener()
event.register("numba:compiler_lock", _compiling)


def _now() -> float:
    return perf_counter() - (_compiling.duration if _compiling.done else 0.0)


class Clock:
    """Seconds since a call began, less those that numba spent on compiling."""

    _advance: Callable[[float], object] | None = None  # the bar's, while one is shown
    _shown = 0.0

    def __init__(self, limit: float) -> None:
        self._limit, self._start = limit, _now()

    @contextmanager
    def shown_as(self, task: str) -> Iterator[None]:
        with progress_bar(task, self._limit if isfinite(self._limit) else None) as self._advance:
            yield

    def allows(self, seconds: float = 0.0, share: float = 1.0) -> bool:
        """Whether work of this length would end within a share of the limit."""
        used = _now() - self._start
        if self._advance and self._shown < used <= self._limit:
            self._advance(used - self._shown)
            self._shown = used
        return used + seconds < share * self._limit
