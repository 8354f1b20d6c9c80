"""A sweep: an experiment's cells, from its preset or from NAME=VALUES words, and a seed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256
from itertools import product
from math import prod

from fast.support import InputError, LimitError

from .experiment import Cell, Experiment, Parameter, Value, spelled
from .values import expanded

MOST_CELLS = 100_000


@dataclass(frozen=True)
class Sweep:
    """`words` is the grid as it was typed. Two sweeps are the same if their cells and seed are."""

    experiment: Experiment
    words: Sequence[str]
    cells: Sequence[Cell]
    seed: int

    @property
    def fingerprint(self) -> str:
        lines = [self.experiment.name, str(self.seed), *sorted(map(spelled, self.cells))]
        return sha256("\n".join(lines).encode()).hexdigest()

    @property
    def command(self) -> str:
        seed = [f"--seed {self.seed}"] if self.seed else []
        return " ".join(["crosscheck sweep", self.experiment.name, *self.words, *seed])


def sweep_of(experiment: Experiment, words: Sequence[str], seed: int) -> Sweep:
    """The preset if there are no words, or else every combination of their values."""
    grids = [_axes(experiment, grid.split()) for grid in experiment.preset]
    if words:
        grids = [_axes(experiment, words)]
    first = _axes(experiment, experiment.preset[0].split())
    cells = {spelled(cell): cell for axes in grids for cell in _cells(experiment, first | axes)}
    if not cells:
        raise InputError(f"{experiment.name} has no cell for {' '.join(words)}")
    return Sweep(experiment, words, sorted(cells.values(), key=_position), seed)


def is_cell(experiment: Experiment, cell: Cell) -> bool:
    """Whether typing these values gives this very cell."""
    try:
        typed = _cells(experiment, _axes(experiment, spelled(cell).split(" ")))
        return len(cell) == len(experiment.parameters) and [*map(spelled, typed)] == [spelled(cell)]
    except InputError:
        return False


def _position(cell: Cell) -> list[tuple[bool, Value]]:
    return [(isinstance(value, str), value) for value in cell.values()]


def _axes(experiment: Experiment, words: Sequence[str]) -> dict[str, list[Value]]:
    parameters = {parameter.name: parameter for parameter in experiment.parameters}
    axes = {}
    for word in words:
        name, _, text = word.partition("=")
        if name not in parameters:
            known = ", ".join(parameters)
            raise InputError(f"{experiment.name} has no parameter {name!r}; it has {known}")
        if name in axes:
            raise InputError(f"{name} is given twice; join its values with commas")
        axes[name] = _values(parameters[name], text)
    return axes


def _values(parameter: Parameter, text: str) -> list[Value]:
    values, culprit = [], text
    try:
        for culprit in expanded(text):
            values.append(parameter.parse(culprit))
    except ValueError as wanted:
        raise InputError(f"{parameter.name} must be {wanted}, got {culprit!r}") from None
    return values


def _cells(experiment: Experiment, axes: dict[str, list[Value]]) -> Iterator[Cell]:
    if (size := prod(map(len, axes.values()))) > MOST_CELLS:
        raise LimitError(f"the grid has {size:,} cells; the limit is {MOST_CELLS:,}")
    names = [parameter.name for parameter in experiment.parameters]
    for values in product(*(axes[name] for name in names)):
        point = dict(zip(names, values, strict=True))
        try:
            yield from ({**point, **cell} for cell in experiment.cells(**point))
        except InputError as error:
            raise InputError(f"at {spelled(point)}: {error}") from None
