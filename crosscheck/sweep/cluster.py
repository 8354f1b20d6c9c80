"""Trials on the workers of a Dask scheduler, which reruns those of a worker that dies."""

import sys
from collections.abc import Generator, Sequence
from concurrent.futures import CancelledError
from importlib.util import find_spec
from itertools import islice
from typing import Any

from fast.support import InputError

from .experiment import Record
from .worker import Task, answer

CONNECT_SECONDS = 10
# Enough to keep a large cluster busy, and few enough that the scheduler stays small.
_IN_FLIGHT = 2000


def answers(tasks: Sequence[Task], address: str) -> Generator[tuple[Task, Record | str]]:
    """Each task with its answer, in the order that they finish."""
    if not find_spec("distributed"):
        raise InputError("--scheduler needs Dask: pip install 'plantedclique[cluster]'")
    from distributed import KilledWorker, as_completed

    waiting = iter(tasks)
    running: dict[Any, Task] = {}
    with _connect(address) as client:
        if not client.nthreads():
            print(f"crosscheck: waiting for workers to join {address}", file=sys.stderr)
        finished = as_completed(with_results=True, raise_errors=False, loop=client.loop)

        def submit(most: int) -> None:
            batch = list(islice(waiting, most))
            futures = client.map(answer, batch, pure=False)
            running.update(zip(futures, batch, strict=True))
            finished.update(futures)

        submit(_IN_FLIGHT)
        for batch in finished.batches():
            for future, result in batch:
                task = running.pop(future)
                if isinstance(result, CancelledError):
                    raise InputError(f"lost the scheduler at {address}; run again to resume")
                if future.status == "error" and not isinstance(result[1], KilledWorker):
                    raise result[1]
                yield (
                    task,
                    "it ended every worker that ran it" if future.status == "error" else result,
                )
            submit(len(batch))


def _connect(address: str) -> Any:
    from distributed import Client

    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {address!r}: {error}") from None
