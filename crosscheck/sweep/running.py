"""Bring a results file up to date: run the trials that it lacks, and record each as it arrives."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from pathlib import Path
from typing import TypeAlias

from fast.support import InputError, LimitError, progress_bar

from .experiment import Record
from .grid import Sweep
from .store import Results, journal, release
from .worker import Task

Runner: TypeAlias = Callable[[Sequence[Task]], Generator[tuple[Task, Record | str]]]

MOST_TRIALS = 5_000_000


def completed(sweep: Sweep, path: Path, trials: int | None, runner: Runner) -> list[Record]:
    """The records of the first `trials` trials of each cell, or of its usual number."""
    wanted = [trials or sweep.experiment.trials(cell) for cell in sweep.cells]
    if sum(wanted) > MOST_TRIALS:
        raise LimitError(f"the sweep has {sum(wanted):,} trials; the limit is {MOST_TRIALS:,}")
    with journal(path, sweep) as book:
        if tasks := _missing(book.results, wanted):
            if book.results.release != release():
                raise InputError(
                    f"plantedclique {book.results.release} began {path}, and {release()} may "
                    "differ; finish it with that release, or name another file with --out"
                )
            with (
                closing(runner(tasks)) as answers,
                progress_bar(sweep.experiment.name, len(tasks)) as advance,
            ):
                for task, answer in answers:
                    if isinstance(answer, str):
                        raise InputError(f"{task}: {answer}. Finished trials are kept in {path}")
                    book.add(task.cell, task.trial, answer)
                    advance(1)
    return [
        cell | book.results.of(cell)[trial]
        for cell, count in zip(sweep.cells, wanted, strict=True)
        for trial in range(count)
    ]


def stored(results: Results) -> list[Record]:
    """Every record, in an order that does not depend on how the trials arrived."""
    cells = results.sweep.cells
    return [cell | outcome for cell in cells for _, outcome in sorted(results.of(cell).items())]


def _missing(results: Results, wanted: Sequence[int]) -> list[Task]:
    """Round by round, so that an impossible cell shows early and a partial file covers the grid."""
    sweep = results.sweep
    tasks = [
        Task(release(), sweep.experiment.name, sweep.seed, cell, trial)
        for cell, count in zip(sweep.cells, wanted, strict=True)
        for trial in set(range(count)).difference(results.of(cell))
    ]
    return sorted(tasks, key=lambda task: task.trial)
