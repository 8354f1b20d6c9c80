"""Compiled loops, and the threads that run them.

Kernels are serial and release the GIL, and Python threads run them side by side. Unlike numba's
`parallel=True`, this compiles quickly, survives a fork, and lets Ctrl-C through between tasks.
"""

import os
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import pairwise
from typing import Any, TypeVar

import numba
from numba.extending import register_jitable

from .branches import branch
from .cache import Function, KernelCache, as_imported

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")

# Handing work to a thread costs about as much as this many simple steps.
STEPS_WORTH_A_THREAD = 400_000


def _compiler(**options: Any) -> Callable[[Function], Function]:
    def compile_on_first_call(function: Function) -> Function:
        jit: Any = numba.njit
        compiled = jit(function, nogil=True, error_model="numpy", no_cfunc_wrapper=True, **options)
        compiled._cache = KernelCache(function)
        return compiled

    return compile_on_first_call


kernel = _compiler()
# May reorder floating-point sums, which lets them use vector instructions.
vector_kernel = _compiler(fastmath={"reassoc", "contract", "nsz"})


def subroutine(function: Function) -> Function:
    """For a function that only kernels call, and that neither allocates nor returns an array.

    Without wrappers and reference counts, it compiles and runs faster.
    """
    register = register_jitable(error_model="numpy", _nrt=False, no_cfunc_wrapper=True)
    return register(as_imported(function))


def thread_count() -> int:
    """The cores that this process may use; NUMBA_NUM_THREADS lowers it."""
    return int(numba.config.NUMBA_NUM_THREADS)  # type: ignore[attr-defined]


@cache
def _pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(thread_count(), thread_name_prefix="plantedclique")


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_pool.cache_clear)


def in_threads(
    work: Callable[[Task], Outcome], tasks: Iterable[Task], *, steps: float
) -> list[Outcome]:
    """Map `work` over `tasks`, in threads if the whole job's `steps` repay it."""
    if not _worth_threads(steps):
        return [work(task) for task in tasks]
    waiting, outcomes = deque(enumerate(tasks)), {}

    def drain() -> None:
        try:
            while (task := _next_or_none(waiting)) is not None:
                outcomes[task[0]] = work(task[1])
        finally:
            waiting.clear()  # after an error or Ctrl-C, the other threads stop too

    # The caller works as well, so a busy machine that is slow to wake a thread loses nothing.
    helpers = [_pool().submit(drain) for _ in range(min(len(waiting), thread_count()) - 1)]
    drain()
    for helper in helpers:
        if not helper.cancel():
            helper.result()
    return [outcomes[index] for index in range(len(outcomes))]


def in_spans(
    work: Callable[..., Outcome], arguments: tuple[Any, ...], length: int, *, steps: float
) -> list[Outcome]:
    """Call `work(*arguments, first, last)` on spans that make up range(length), one a thread."""
    if not _worth_threads(steps):
        return [work(*arguments, 0, length)]
    pieces = thread_spans(length, steps=steps)
    return in_threads(lambda span: work(*arguments, *span), pieces, steps=steps)


def _worth_threads(steps: float) -> bool:
    return branch("threads", steps >= STEPS_WORTH_A_THREAD and thread_count() > 1)


def _next_or_none(waiting: deque[Task]) -> Task | None:
    try:
        return waiting.popleft()
    except IndexError:
        return None


def spans(length: int, parts: int) -> list[tuple[int, int]]:
    """Split range(length) into `parts` nearly equal (start, stop) pairs."""
    return list(pairwise(length * part // parts for part in range(parts + 1)))


def thread_spans(length: int, *, steps: float) -> list[tuple[int, int]]:
    """One span of range(length) for each thread that a job of so many `steps` repays."""
    if _worth_threads(steps):
        return spans(length, max(2, thread_count()))
    return [(0, length)]
