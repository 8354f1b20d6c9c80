"""Trials in processes of this machine."""

import os
import sys
from collections.abc import Generator, Sequence
from contextlib import ExitStack, suppress
from selectors import EVENT_READ, DefaultSelector
from subprocess import PIPE, Popen
from typing import Any

import msgspec

from .experiment import Record
from .worker import Task


def answers(tasks: Sequence[Task], workers: int) -> Generator[tuple[Task, Record | str]]:
    """Each task with its answer, in the order that they finish."""
    waiting = iter(tasks)
    with ExitStack() as stack, DefaultSelector() as busy:

        def employ(worker: Any) -> None:
            if task := next(waiting, None):
                busy.register(worker.stdout, EVENT_READ, (worker, task))
                with suppress(BrokenPipeError):  # a dead worker shows when its answer is read
                    os.write(worker.stdin.fileno(), msgspec.json.encode(task) + b"\n")

        for _ in range(min(workers, len(tasks))):
            worker = stack.enter_context(_start_worker())
            stack.callback(worker.kill)
            employ(worker)
        while busy.get_map():
            for ready, _ in busy.select():
                worker, task = ready.data
                busy.unregister(worker.stdout)
                if line := worker.stdout.readline():
                    employ(worker)
                    yield task, msgspec.json.decode(line)
                else:
                    yield task, f"its worker ended with status {worker.wait()}"


def _start_worker() -> Popen[bytes]:
    """In a process group of its own, so that Ctrl-C reaches only the sweep, which then ends it."""
    settings = {"PYTHONPATH": os.pathsep.join(sys.path), "TQDM_DISABLE": "1"}
    command = [sys.executable, "-P", "-m", "crosscheck.sweep.worker"]
    return Popen(command, stdin=PIPE, stdout=PIPE, env=os.environ | settings, process_group=0)
