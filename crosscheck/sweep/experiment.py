"""What an experiment declares: its parameters, one trial, a summary and a figure."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, TypeAlias

from crosscheck.shared import gather

from .summary import Summary

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Value: TypeAlias = int | float | str
Cell: TypeAlias = dict[str, Value]
Record: TypeAlias = dict[str, Any]  # a trial's cell and outcome, together


@dataclass(frozen=True)
class Parameter:
    """`parse` reads one value, and raises ValueError with what the value must be."""

    name: str
    meaning: str
    parse: Callable[[str], Value]


@dataclass(frozen=True)
class Experiment:
    """A question, and how to answer it by independent trials.

    Attributes
    ----------
    preset : sequence of str
        Grids, as they would be typed. The first also fills in what a user's grid leaves out.
    cells : callable
        From one point of a grid to its cells. It raises InputError if the point is impossible.
    trials : callable
        A cell's usual number of trials.
    trial : callable
        ``trial(rng, **cell)``. It may depend on nothing else, and so never on a clock.
    outcome : type
        The TypedDict that `trial` returns. Stored results hold it, so no field may change.
    """

    name: str
    title: str
    parameters: Sequence[Parameter]
    preset: Sequence[str]
    cells: Callable[..., Iterable[Cell]]
    trials: Callable[[Record], int]
    trial: Callable[..., Mapping[str, Any]]
    outcome: type
    summarise: Callable[[list[Record]], Summary]
    draw: Callable[["Figure", Summary], None]


@cache
def experiments() -> dict[str, Experiment]:
    return {found.name: found for found in gather("crosscheck.sweep.experiments", "EXPERIMENTS")}


def grouped(records: Iterable[Record], *keys: str) -> dict[tuple[Any, ...], list[Record]]:
    """The records that share their values of `keys`, in order of first appearance."""
    groups: dict[tuple[Any, ...], list[Record]] = {}
    for record in records:
        groups.setdefault(tuple(record[key] for key in keys), []).append(record)
    return groups


def spelled(cell: Mapping[str, Value]) -> str:
    """A cell as it would be typed. This text is also its identity, and part of its seed."""
    return " ".join(f"{name}={value}" for name, value in cell.items())
