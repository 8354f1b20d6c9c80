"""The statistic against its null: a histogram of draws, or what a bound says of the tail."""

from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import StrMethodFormatter

from fast.report.detection import STATISTICS, headline
from fast.report.labels import counted, number

from .matrix import draw_counts
from .style import BACKGROUND, FOUND, INK, legend_below, page

if TYPE_CHECKING:
    from fast.hypergraph import Detection

_FAR = 12  # times the spread of the draws


def draw(result: "Detection", data: Any) -> Figure:
    draws = np.array(result.null_statistics)
    with_matrix = data is not None and bool(result.members)
    height = 4.4 if len(draws) or result.method == "auto" else 2.4
    figure, [axes, *beside] = page(headline(result), (6.6, height), with_matrix=with_matrix)
    if with_matrix:
        draw_counts(beside[0], data, [result.members])
    if len(draws):
        _draw_histogram(axes, result, draws)
    elif result.method == "auto":
        _draw_tail_bound(axes, result)
    else:
        _draw_null_range(axes, result)
    axes.axvline(
        result.threshold, color=INK, ls="--", lw=1, label=f"threshold {number(result.threshold)}"
    )
    _mark_observed(axes, result.statistic)
    axes.set(xlabel=STATISTICS[result.method], title="The statistic against its null")
    legend_below(axes)
    return figure


def _draw_histogram(axes: Axes, result: "Detection", draws: np.ndarray) -> None:
    label = f"{counted(len(draws), 'draw')} of the {result.null} null"
    spread = np.ptp(draws) or max(1, abs(draws[0])) / 10
    span = draws.min(), draws.min() + spread
    axes.hist(draws, min(30, 4 + len(draws) // 5), range=span, color=BACKGROUND, label=label)
    marks = [*span, result.threshold, min(result.statistic, span[1] + _FAR * spread)]
    if result.statistic > marks[-1]:  # an arrow will point to it, and the draws keep their shape
        marks[-1] = span[1] + spread
    _limit(axes, marks)
    axes.set_ylabel("draws")
    axes.locator_params(axis="y", integer=True)


def _draw_tail_bound(axes: Axes, result: "Detection") -> None:
    """A surprise of s is a p-value of 10^-s, so the null reaches it with at most that chance."""
    reach = 2 * max(5, result.threshold, result.statistic if np.isfinite(result.statistic) else 0)
    surprise = np.linspace(0, 5, 100)
    label = f"bound for the {result.null} null"
    axes.fill_between(surprise, 10**-surprise, color=BACKGROUND, lw=0, label=label)
    axes.set_xscale("symlog", linthresh=1, linscale=0.6, subs=range(2, 10))
    axes.set(xlim=(-0.1, reach), ylim=(0, 1.02), ylabel="chance of at least this surprise")
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))


def _draw_null_range(axes: Axes, result: "Detection") -> None:
    """All that a bound or a constant tells of the norm: where the null is not rejected."""
    share = f"at least {100 * (1 - result.alpha):.10g}% of the {result.null} null"
    label = "not rejected" if result.pvalue is None else share
    axes.axvspan(0, result.threshold, ymax=0.5, color=BACKGROUND, lw=0, label=label)
    _limit(axes, [0, result.threshold, result.statistic])
    axes.set_yticks([])
    axes.spines["left"].set_visible(False)


def _limit(axes: Axes, marks: list[float]) -> None:
    finite = [mark for mark in marks if np.isfinite(mark)]
    margin = 0.08 * (np.ptp(finite) or 1)
    axes.set_xlim(min(finite) - margin, max(finite) + margin)


def _mark_observed(axes: Axes, statistic: float) -> None:
    left, right = axes.get_xlim()
    label = f"observed {number(statistic)}"
    if left <= statistic <= right:
        axes.axvline(statistic, color=FOUND, lw=2, label=label)
        return
    edge, arrow = (0.98, ">") if statistic > right else (0.02, "<")
    label += ", off the scale"
    axes.plot(edge, 0.5, arrow, ms=12, color=FOUND, transform=axes.transAxes, label=label)
