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


class Clock:
    """Seconds since a call began, less those that numba spent on compiling."""

    def __init__(
        self, limit: float, compiling: event.TimingListener, advance: Callable[[float], object]
    ) -> None:
        self._limit, self._compiling, self._advance = limit, compiling, advance
        self._start, self._shown = perf_counter(), 0.0

    def allows(self, seconds: float = 0.0, share: float = 1.0) -> bool:
        """Whether work of this length would end within a share of the limit."""
        used = perf_counter() - self._start
        used -= self._compiling.duration if self._compiling.done else 0
        if self._shown < used <= self._limit:
            self._advance(used - self._shown)
            self._shown = used
        return used + seconds < share * self._limit


@contextmanager
def running_clock(task: str, limit: float) -> Iterator[Clock]:
    with (
        event.install_listener("numba:compiler_lock", event.TimingListener()) as compiling,
        progress_bar(task, limit if isfinite(limit) else None) as advance,
    ):
        yield Clock(limit, compiling, advance)
