"""One trial, wherever it runs. As a program, it answers a line of JSON with a line of JSON."""

import os
import sys
from functools import cache
from queue import SimpleQueue
from threading import Thread
from typing import NamedTuple

import msgspec
from threadpoolctl import threadpool_limits

from crosscheck.shared import stream
from fast.support import InputError

from .experiment import Cell, Record, experiments, spelled
from .store import release

_THREAD_VARIABLES = (
    "MKL_NUM_THREADS",
    "NUMBA_NUM_THREADS",
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)


class Task(NamedTuple):
    release: str
    experiment: str
    seed: int
    cell: Cell
    trial: int

    def __str__(self) -> str:
        return f"trial {self.trial} of {spelled(self.cell)}"


def answer(task: Task) -> Record | str:
    """The trial's outcome, or the reason that it cannot be run."""
    if task.release != release():
        return f"a worker has plantedclique {release()}, and this sweep needs {task.release}"
    _use_one_thread()
    rng = stream(task.seed, spelled(task.cell), task.trial)
    try:
        return dict(experiments()[task.experiment].trial(rng, **task.cell))
    except InputError as error:
        return str(error)
    except MemoryError:
        return "it needs more memory than the machine allows"


@cache
def _use_one_thread() -> None:
    """The workers already fill the cores. This also fixes the order of floating-point sums."""
    os.environ.update(dict.fromkeys(_THREAD_VARIABLES, "1"))  # for libraries not yet loaded
    threadpool_limits(1)


def _serve() -> None:
    tasks: SimpleQueue[Task] = SimpleQueue()
    # A copy of the descriptor, so that a crash does not wait for this thread to release stdin.
    requests, replies, sys.stdout = open(os.dup(0), "rb"), sys.stdout.buffer, sys.stderr  # noqa: SIM115

    def listen() -> None:
        for line in requests:
            tasks.put(msgspec.json.decode(line, type=Task))
        os._exit(0)  # the pipe closes when the sweep ends, even by kill -9, so no trial outlives it

    Thread(target=listen, daemon=True).start()
    while True:
        replies.write(msgspec.json.encode(answer(tasks.get())) + b"\n")
        replies.flush()


if __name__ == "__main__":
    _serve()
