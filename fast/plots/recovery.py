"""Every node's score with the cut and, given the data, the reordered matrix."""

from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import StrMethodFormatter

from fast.counts import Array
from fast.report.labels import counted, pvalue_phrase
from fast.report.recovery import headline

from .matrix import draw_counts, group_rows
from .style import BACKGROUND, FOUND, INK, legend_below, page

if TYPE_CHECKING:
    from fast.hypergraph import Recovery

_MOST_POINTS = 2000


def draw(result: "Recovery", data: Any) -> Figure:
    figure, [axes, *beside] = page(headline(result), with_matrix=data is not None)
    if data is not None:
        draw_counts(beside[0], data, [group.members for group in result.groups])
    [members] = group_rows([result.members], result.labels)
    _draw_scores(axes, result, members)
    return figure


def _draw_scores(axes: Axes, result: "Recovery", members: Array) -> None:
    order = np.argsort(-result.scores, kind="stable")
    scores, inside = result.scores[order], np.isin(order, members)
    if len(members):
        label = (
            f"group 1: {counted(len(members), 'node')}, {pvalue_phrase(result.groups[0].pvalue)}"
        )
        _draw_points(axes, scores, inside, color=FOUND, label=label, zorder=3)
    others = counted(len(order) - len(members), "other node" if len(members) else "node")
    _draw_points(axes, scores, ~inside, color=BACKGROUND, label=others)
    if 0 < len(members) < len(order):
        axes.axhline(_cut(scores, inside), color=INK, ls="--", lw=1, label="cut")
    axes.set(xscale="log", xlim=(0.8, max(10, 1.25 * len(order))), xlabel="rank of the node")
    axes.set(ylabel="score", title="How much each node is like a member")
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.tick_params(axis="x", which="minor", labelbottom=False)
    legend_below(axes)


def _draw_points(axes: Axes, scores: Array, chosen: Array, **style: Any) -> None:
    ranks = np.flatnonzero(chosen)
    if len(ranks) > _MOST_POINTS:  # a logarithmic axis would put most on top of each other
        ranks = ranks[np.unique(np.geomspace(1, len(ranks), _MOST_POINTS).round().astype(int)) - 1]
    axes.plot(ranks + 1, scores[ranks], "o", ms=3.5, **style)


def _cut(scores: Array, inside: Array) -> float:
    """Just under the lowest member. Where another node scores above it, the picture shows that."""
    lowest = scores[inside].min()
    below = scores[scores < lowest]
    return (lowest + below.max()) / 2 if len(below) else lowest
