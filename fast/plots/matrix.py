"""The matrix, reordered so that each group or clique is a block on the diagonal."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap, PowerNorm
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator
from scipy.sparse import csr_array

from fast.counts import Array, Matrix
from fast.inputs import as_counts
from fast.labels import places
from fast.report.labels import Names, counted, named, shortened
from fast.support.errors import InputError

from .style import INK, group_colour, legible

MOST_ROWS = 450  # so that each has a pixel
_FEWEST_OTHERS = 20
_MOST_LABELLED_ROWS = 50
_LONGEST_TICK = 28

Groups = Sequence[Sequence[Hashable]]


def group_rows(groups: Groups, labels: Sequence[Hashable]) -> list[Array]:
    """The rows of each group. A node that is in several goes with the first."""
    row_of = places(labels)
    return [
        np.array([row_of.pop(label) for label in group if label in row_of], np.int64)
        for group in groups
    ]


def evenly(rows: Array, most: int) -> Array:
    """At most so many of the rows, spread over their whole length."""
    shown = min(most, len(rows))
    return rows[(2 * np.arange(shown) + 1) * len(rows) // max(1, 2 * shown)]


def draw_counts(axes: Axes, data: Any, groups: Groups) -> None:
    """Draw the caller's `data`, which a result does not keep."""
    counts = as_counts(data)
    if strays := {label for group in groups for label in group}.difference(counts.labels):
        stray = named(strays.pop(), {})
        raise InputError(
            f"data must be the input that gave this result, but it has no node {stray}"
        )
    draw_matrix(axes, counts.matrix, counts.labels, groups, getattr(data, "names", {}))


def draw_matrix(
    axes: Axes, matrix: Matrix, labels: Sequence[Hashable], groups: Groups, names: Names
) -> None:
    blocks = group_rows(groups, labels)
    found = sum(map(len, blocks))
    blocks, others = _rows_to_show(matrix, blocks)
    order = np.concatenate([*blocks, others])
    shown = len(order) - len(others)
    axes.set(xticks=[], yticks=[], xlabel=_caption(shown, found, len(others), len(labels) - found))
    axes.spines[:].set(visible=True, color="#c8ced6")
    if not len(order):
        return
    cells = (
        matrix[np.ix_(order, order)] if isinstance(matrix, np.ndarray) else matrix[order][:, order]
    )
    _draw_cells(axes, cells.toarray() if isinstance(cells, csr_array) else cells)
    _outline(axes, [len(rows) for rows in blocks])
    if len(order) <= _MOST_LABELLED_ROWS:
        ticks = legible([named(labels[row], names) for row in order])
        ticks = [shortened(tick, _LONGEST_TICK) for tick in ticks]
        size = min(9, 290 / len(order))
        axes.set_yticks(range(len(order)), ticks, fontsize=size, parse_math=False)
        axes.tick_params(length=0)
        colours = (group_colour(index) for index, rows in enumerate(blocks) for _ in rows)
        for tick, colour in zip(axes.get_yticklabels(), colours, strict=False):
            tick.set_color(colour)


def _rows_to_show(matrix: Matrix, blocks: list[Array]) -> tuple[list[Array], Array]:
    """The groups, thinned alike if they are too large, and a fair sample of the other nodes."""
    found = np.concatenate([np.empty(0, np.int64), *blocks])
    others = np.argsort(-matrix.sum(axis=1), kind="stable")
    others = others[~np.isin(others, found)]
    spare = MOST_ROWS - len(found)
    room = max(_FEWEST_OTHERS, len(found) // 4, min(len(found), spare)) if len(found) else spare
    others = evenly(others, room if len(others) > 1.5 * room else len(others))
    kept = evenly(np.concatenate([found, others]), MOST_ROWS)
    return [rows[np.isin(rows, kept)] for rows in blocks], others[np.isin(others, kept)]


def _caption(shown: int, found: int, others_shown: int, others: int) -> str:
    def part(some: int, whole: str, every: int) -> str:
        return whole if some == every else f"{some:,} of {whole}"

    parts = [part(shown, f"the {counted(found, 'node')} found", found)] if found else []
    if others:
        parts.append(part(others_shown, counted(others, "other node" if found else "node"), others))
    return ", then ".join(parts) + ("\nfrom the busiest to the quietest" if others > 1 else "")


def _draw_cells(axes: Axes, cells: Array) -> None:
    pairs = np.ma.masked_array(cells, np.eye(len(cells), dtype=bool))
    values = pairs.compressed()
    if np.isin(values, (0, 1)).all():
        axes.imshow(
            cells, cmap=ListedColormap(["white", INK]), vmin=0, vmax=1, interpolation="none"
        )
        axes.set_title("Dark cells are pairs that meet")
        return
    # Dense counts differ little from a large mean; sparse ones have a long tail.
    least, most = np.quantile(values, [0.02, 0.998], method="nearest")
    least, most = (least, most) if least < most else (0, values.max())
    norm = PowerNorm(0.5 if most > 4 * max(1, least) else 1, least, most)
    image = axes.imshow(pairs, cmap="bone_r", norm=norm, interpolation="none")
    axes.set_title("How often each pair meets")
    ticks = MaxNLocator(5, integer=cells.dtype.kind == "i")
    beside: Any = axes.inset_axes((1.02, 0, 0.03, 1))
    axes.figure.colorbar(
        image, cax=beside, ticks=ticks, extend="max" if most < values.max() else "neither"
    )


def _outline(axes: Axes, sizes: list[int]) -> None:
    start = -0.5
    for index, size in enumerate(sizes):
        colour = group_colour(index)
        if size:
            square = Rectangle((start, start), size, size, fill=False, lw=1.5, color=colour)
            axes.add_patch(square).set(clip_on=False, zorder=3)
        start += size
