"""From the edges or the neighbours of a graph to its counts."""

from collections.abc import Callable, Hashable, Sequence

import numpy as np

from ..compressed import square_csr
from ..counts import Array, Cooccurrence, Edges
from ..labels import look_up, places
from ..limits import NODES
from ..support.kernels import kernel
from .gathering import gather
from .source import fault, quoted


def rows_of(ends: Sequence[str], ids: Sequence[str], line_of: Callable[[int], int]) -> Array:
    """The row of each end among the declared ids. `line_of` finds an end in the file."""
    try:
        return look_up(places(ids), ends)
    except KeyError as error:
        [missing] = error.args
        cause = f"an edge has the node {quoted(missing)}, which is not declared"
        raise fault(line_of(ends.index(missing)), cause) from None


def from_graph(ends: Array, labels: Sequence[Hashable], *, parallel: bool = False) -> Cooccurrence:
    """An edge for each row of `ends` but loops. A pair counts once, unless `parallel`."""
    NODES.enforce(len(labels), "the input")
    ends = np.ascontiguousarray(ends, np.int32).reshape(-1, 2)
    matrix, repeats = gather(ends, None, len(labels), np.int32, mirrored=True)
    if repeats and not parallel:
        return from_neighbours(matrix.indptr, matrix.indices, labels)
    return Cooccurrence(matrix, labels, Edges.of_rows(ends[: _order_ends(ends)]))


def from_neighbours(offsets: Array, neighbours: Array, labels: Sequence[Hashable]) -> Cooccurrence:
    """The graph in which node i has ``neighbours[offsets[i]:offsets[i + 1]]``, less its loops."""
    starts, columns = np.zeros(len(labels) + 2, np.int32), np.empty(len(neighbours), np.int32)
    ends = np.empty((len(neighbours), 2), np.int32)
    edges = _transpose(offsets, neighbours, starts, columns, ends)
    columns = columns[: starts[-1]]
    matrix = square_csr(np.ones(len(columns), np.int32), columns, starts[:-1])
    matrix.has_canonical_format = True
    return Cooccurrence(matrix, labels, Edges.of_rows(ends[:edges]))


@kernel
def _order_ends(ends: Array) -> int:
    """Put the lower end first and drop loops, in place. Returns how many edges are left."""
    kept = np.uint64(0)
    for edge in range(len(ends)):
        first, second = ends[edge, 0], ends[edge, 1]
        ends[kept, 0], ends[kept, 1] = min(first, second), max(first, second)
        kept += np.uint64(first != second)
    return int(kept)


@kernel
def _transpose(
    offsets: Array, neighbours: Array, starts: Array, columns: Array, ends: Array
) -> int:
    """The transpose of a graph is the same graph with sorted rows. Lists and counts its edges."""
    edges = 0
    for node in range(len(offsets) - 1):
        for at in range(offsets[node], offsets[node + 1]):
            starts[neighbours[at] + 2] += neighbours[at] != node
    for node in range(2, len(starts)):
        starts[node] += starts[node - 1]
    for node in range(len(offsets) - 1):
        for at in range(offsets[node], offsets[node + 1]):
            other = neighbours[at]
            if other != node:
                columns[starts[other + 1]] = node
                starts[other + 1] += 1
                ends[edges, 0], ends[edges, 1] = node, other
                edges += node < other
    return edges
