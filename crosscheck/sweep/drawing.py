"""What the figures share. matplotlib is imported only once one is drawn."""

from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import TYPE_CHECKING, Any, BinaryIO, TypeVar

from .experiment import Experiment, Record
from .summary import Estimate, Summary

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

Item = TypeVar("Item")

FORMATS = ("png", "svg", "pdf")
# The paper's method, ours, and a yardstick, from Okabe and Ito's palette for colour blindness.
PAPER, OURS, YARDSTICK = "#0072b2", "#d55e00", "#009e73"
PALETTE = (PAPER, OURS, YARDSTICK, "#cc79a7", "#e69f00", "#56b4e9")
GUIDE: dict[str, Any] = {"color": "#555555", "linestyle": "--", "linewidth": 0.9}
MOST_PANELS = 12
_STYLE: dict[Any, Any] = {"axes.titlesize": 9.5, "font.size": 9, "legend.frameon": False}


def save(experiment: Experiment, summary: Summary, file: BinaryIO, format: str) -> None:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    with rc_context(_STYLE):
        figure = Figure(dpi=100, layout="constrained")
        figure.suptitle(experiment.title, x=0.01, ha="left", fontsize=12, fontweight="bold")
        experiment.draw(figure, summary)
        _legend(figure)
        figure.savefig(file, format=format)


def _legend(figure: "Figure") -> None:
    pairs = (zip(*axes.get_legend_handles_labels(), strict=True) for axes in figure.axes)
    handles = {label: handle for pair in pairs for handle, label in pair}
    if handles:
        columns = int(15 * figure.get_figwidth() / (fmean(map(len, handles)) + 9))
        figure.legend(handles.values(), handles, loc="outside lower left", ncols=max(1, columns))


def spread(items: Iterable[Item], most: int) -> list[Item]:
    """All of the items, or `most` of them evenly spaced. The table still holds every one."""
    listed = list(items)
    if len(listed) <= most:
        return listed
    return [listed[at * (len(listed) - 1) // (most - 1)] for at in range(most)]


def panels(
    figure: "Figure", count: int, *, columns: int = 3, size: tuple[float, float] = (3.3, 2.7)
) -> list["Axes"]:
    columns = min(columns, count)
    rows = -(-count // columns)
    figure.set_size_inches(max(6.6, size[0] * columns), size[1] * rows + 0.9)
    return [figure.add_subplot(rows, columns, at + 1) for at in range(count)]


def curve(axes: "Axes", points: Iterable[tuple[float, Estimate | None]], **style: Any) -> None:
    """Estimates with their intervals as bars."""
    if known := [(x, y.value, y.value - y.low, y.high - y.value) for x, y in points if y]:
        xs, ys, *bars = zip(*sorted(known), strict=True)
        axes.errorbar(xs, ys, bars, marker="o", markersize=3.5, elinewidth=0.8, **style)


def log_axis(axis: Any, ticks: Sequence[float]) -> None:
    """A logarithmic axis, marked at the values that were tried."""
    axis.axes.set(**{f"{axis.axis_name}scale": "log"})
    marks = spread(sorted(set(ticks)), 6 if axis.axis_name == "x" else 10)
    axis.set_ticks(marks, [f"{mark:,.0f}" if mark >= 100 else f"{mark:.3g}" for mark in marks])
    axis.set_ticks([], minor=True)


def rate_curves(
    axes: "Axes", rows: Sequence[Record], key: str, styles: Mapping[str, Mapping[str, Any]]
) -> None:
    """A curve and a band for each column in `styles`. Each is thinner, so that none is hidden."""
    for at, (column, style) in enumerate(styles.items()):
        if known := [(row[key], row[column]) for row in rows if row.get(column)]:
            xs, ys, lows, highs = zip(*((x, y.value, y.low, y.high) for x, y in known), strict=True)
            weight = {"markersize": 5.5 - at, "linewidth": 2.0 - 0.3 * at}
            axes.plot(xs, ys, **{"marker": "o", **weight, **style})
            axes.fill_between(xs, lows, highs, color=style["color"], alpha=0.12, linewidth=0)
    axes.set(ylabel="share of trials", ylim=(-0.04, 1.04))
    axes.locator_params("x", integer=True)
