"""A sweep's summary with where it came from, as text and as a picture."""

from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from fast.support import InputError, printable

from .drawing import save
from .experiment import Experiment, Record, experiments, grouped
from .grid import Sweep
from .summary import Summary


@dataclass(frozen=True)
class Writeup:
    experiment: str
    title: str
    command: str
    results: str
    trials: int
    summary: Summary

    @classmethod
    def of(cls, sweep: Sweep, records: list[Record], path: Path) -> "Writeup":
        if not records:
            raise InputError(f"{path} holds no trials yet")
        experiment = sweep.experiment
        command = sweep.command + _trials_option(experiment, records)
        summary = experiment.summarise(records)
        return cls(experiment.name, experiment.title, command, str(path), len(records), summary)

    @property
    def provenance(self) -> str:
        return f"{self.trials:,} trials, kept in {self.results}. Intervals are 95%."

    def text(self, figure: str | None) -> str:
        facts = [self.command, self.provenance, *([f"Figure: {figure}"] if figure else [])]
        return "\n\n".join([self.title, self.summary.text(), "\n".join(map(printable, facts))])

    def draw(self, file: BinaryIO, format: str) -> None:
        save(experiments()[self.experiment], self.summary, file, format)


def _trials_option(experiment: Experiment, records: list[Record]) -> str:
    """--trials, if every cell has one number of trials and that is not the usual."""
    cells = grouped(records, *(parameter.name for parameter in experiment.parameters)).values()
    count, *others = {len(group) for group in cells}
    usual = all(len(group) == experiment.trials(group[0]) for group in cells)
    return "" if usual or others else f" --trials {count}"
