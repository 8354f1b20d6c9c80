"""The statistic against its null: a histogram of draws, or what a bound says of the tail."""

from math import log10
from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import StrMethodFormatter

from fast.report.detection import STATISTICS, headline
from fast.report.labels import counted, number

from .style import BACKGROUND, FOUND, INK, page

if TYPE_CHECKING:
    from fast.hypergraph import Detection

_FAR = 6  # times the spread of the draws


def draw(result: "Detection", data: Any) -> Figure:
    figure, [axes] = page(headline(result), 6.8, height=4.2)
    draws = np.array(result.null_statistics)
    if np.isfinite(draws).any():
        _draw_histogram(axes, result, draws[np.isfinite(draws)])
    elif result.method == "auto" and result.basis == "bound":
        _draw_tail_bound(axes, result)
    else:
        _draw_null_range(axes, result)
    axes.axvline(
        result.threshold, color=INK, ls="--", lw=1, label=f"threshold {number(result.threshold)}"
    )
    _mark_observed(axes, result.statistic)
    axes.set_xlabel(STATISTICS[result.method])
    figure.legend(loc="outside lower center", ncols=3)
    return figure


def _draw_histogram(axes: Axes, result: "Detection", draws: np.ndarray) -> None:
    label = f"{counted(len(draws), 'draw')} of the {result.null} null"
    spread = np.ptp(draws) or max(1, abs(draws[0])) / 10
    span = draws.min(), draws.min() + spread
    axes.hist(draws, min(30, 4 + len(draws) // 5), span, color=BACKGROUND, label=label)
    marks = [*span, result.threshold, min(result.statistic, span[1] + _FAR * spread)]
    if result.statistic > marks[-1]:  # an arrow will point to it, and the draws keep their shape
        marks[-1] = span[1] + spread
    _limit(axes, marks)
    axes.set_ylabel("draws")
    axes.locator_params(axis="y", integer=True)


def _draw_tail_bound(axes: Axes, result: "Detection") -> None:
    """A surprise of s is a p-value of 10^-s, so the null reaches it with at most that chance."""
    reach = 2 * max(5, result.threshold, result.statistic if np.isfinite(result.statistic) else 0)
    least = 2 * min(-0.5, result.statistic if np.isfinite(result.statistic) else 0)
    surprise = np.array([least, *np.linspace(0, 1, 5), *np.geomspace(1, reach, 50)])
    label = f"bound for the {result.null} null"
    axes.fill_between(surprise, -reach, -surprise.clip(0), color=BACKGROUND, lw=0, label=label)
    axes.set(xscale="symlog", yscale="symlog", xlim=(least, reach), ylim=(-reach, 0.3))
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    powers = [10**power for power in range(int(log10(reach)) + 1)]
    axes.set_yticks([0, *(-power for power in powers)], ["1", *(f"1e-{power}" for power in powers)])
    axes.set_ylabel("most chance of so large a surprise")


def _draw_null_range(axes: Axes, result: "Detection") -> None:
    label = f"at least {100 * (1 - result.alpha):.10g}% of the {result.null} null"
    _limit(axes, [0, result.threshold, result.statistic])
    start = min(0, result.statistic, result.threshold)
    label = "not rejected" if result.pvalue is None else label
    axes.axvspan(start, result.threshold, ymax=0.6, color=BACKGROUND, lw=0, label=label)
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
