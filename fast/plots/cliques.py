"""The graph's matrix, with each clique as a block."""

from typing import TYPE_CHECKING, Any

from matplotlib.figure import Figure

from fast.report.cliques import headline

from .matrix import draw_matrix, group_rows
from .style import page

if TYPE_CHECKING:
    from fast.disjoint import DisjointCliques


def draw(result: "DisjointCliques", data: Any) -> Figure:
    figure, [axes] = page(headline(result).replace(", ", ",\n"), 5.6, height=6)
    blocks = group_rows(result.cliques, result.labels)
    draw_matrix(axes, result.adjacency, result.labels, blocks, getattr(data, "names", {}))
    return figure
