"""The relaxation's X, which is a row of even blocks where it has found cliques."""

from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.figure import Figure
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from fast.report.relaxation import headline

from .matrix import MOST_ROWS, evenly
from .style import page

if TYPE_CHECKING:
    from fast.disjoint import Relaxation


def draw(result: "Relaxation", data: Any) -> Figure:
    weight = result.X.sum(axis=1)
    rows = evenly(np.argsort(-weight, kind="stable"), MOST_ROWS)
    cells = result.X[np.ix_(rows, rows)]
    # Within a block, each entry is as large as the diagonal.
    strong = cells > np.maximum(cells.diagonal() / 2, 1e-3 * cells.max())
    _, block = connected_components(csr_array(strong & strong.T), directed=False)
    order = np.argsort(block, kind="stable")
    figure, [axes] = page(headline(result).replace(", ", ",\n"), (6.2, 6))
    image = axes.imshow(cells[np.ix_(order, order)], cmap="bone_r", vmin=0, interpolation="none")
    caption = f"{len(rows):,} of {len(weight):,} nodes, with those that share weight side by side"
    axes.set(xticks=[], yticks=[], title="The entries of X", xlabel=caption)
    figure.colorbar(image, shrink=0.8)
    return figure
