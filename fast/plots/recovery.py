"""Every node's score with the cut and, given the data, the reordered matrix."""

from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import StrMethodFormatter

from fast.counts import Array
from fast.inputs import as_counts
from fast.report.labels import counted, pvalue_phrase
from fast.report.recovery import headline
from fast.support.errors import InputError

from .matrix import draw_matrix, group_rows
from .style import BACKGROUND, INK, group_colour, page

if TYPE_CHECKING:
    from fast.hypergraph import Recovery

_MOST_GROUPS = 6
_MOST_POINTS = 2000


def draw(result: "Recovery", data: Any) -> Figure:
    blocks = group_rows([group.members for group in result.groups], result.labels)
    figure, panels = page(headline(result), *((6.4,) if data is None else (5, 5.6)))
    _draw_scores(panels[0], result, blocks)
    if data is not None:
        counts = as_counts(data)
        if list(counts.labels) != list(result.labels):
            raise InputError("data must be the input that gave this result, but its nodes differ")
        draw_matrix(panels[1], counts.matrix, counts.labels, blocks, getattr(data, "names", {}))
    return figure


def _draw_scores(axes: Axes, result: "Recovery", blocks: list[Array]) -> None:
    scores, n = result.scores, len(result.scores)
    order = np.argsort(-scores, kind="stable")
    rank = np.empty(n, np.int64)
    rank[order] = np.arange(1, n + 1)
    for index, (group, rows) in enumerate(zip(result.groups[:_MOST_GROUPS], blocks, strict=False)):
        size, pvalue = counted(len(group.members), "node"), pvalue_phrase(group.pvalue)
        label = f"group {index + 1}: {size}, {pvalue}"
        axes.plot(rank[rows], scores[rows], "o", ms=4, color=group_colour(index), label=label)
    others = order[~np.isin(order, [row for rows in blocks[:_MOST_GROUPS] for row in rows])]
    if len(others):
        # Points that a logarithmic axis would put on top of each other are drawn once.
        apart = others[
            np.unique(np.geomspace(1, len(others), _MOST_POINTS).round().astype(int)) - 1
        ]
        label = counted(len(others), "other node" if blocks else "node")
        axes.plot(rank[apart], scores[apart], "o", ms=3, color=BACKGROUND, label=label, zorder=1)
    if blocks and 0 < len(blocks[0]) < n:
        axes.axhline(_cut(scores, blocks[0]), color=INK, ls="--", lw=1, label="cut for group 1")
    axes.set(xscale="log", xlim=(0.8, max(10, 1.25 * n)), xlabel="rank of the node")
    axes.set(ylabel="score", title="Every node's score")
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.tick_params(axis="x", which="minor", labelbottom=False)
    if n:
        axes.legend(loc="best", fontsize=8)


def _cut(scores: Array, members: Array) -> float:
    """Just under the lowest member. Where another node scores above it, the picture shows that."""
    lowest = scores[members].min()
    below = scores[scores < lowest]
    return (lowest + below.max()) / 2 if len(below) else lowest
