"""The graph's matrix, with each clique as a block."""

from typing import TYPE_CHECKING, Any

from matplotlib.figure import Figure

from fast.report.cliques import headline

from .matrix import draw_matrix
from .style import page

if TYPE_CHECKING:
    from fast.disjoint import DisjointCliques


def draw(result: "DisjointCliques", data: Any) -> Figure:
    figure, [axes] = page(headline(result).replace(", ", ",\n"), (5.8, 6))
    draw_matrix(axes, result.adjacency, result.labels, result.cliques, getattr(data, "names", {}))
    return figure
