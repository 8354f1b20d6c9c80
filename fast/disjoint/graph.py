"""The graph as the solver sees it: sparse, and numbered from its densest part outwards."""

from typing import NamedTuple

import numpy as np

from fast.counts import Array, Counts
from fast.support.arguments import whole_number
from fast.support.errors import InputError
from fast.support.kernels import kernel, subroutine

_Fields = tuple[Array, Array, Array, Array, int]


class Graph(NamedTuple):
    """Node v has the fewest neighbours among nodes 0..v, so every core is a prefix.

    Its neighbours are ``neighbours[starts[v]:starts[v + 1]]``, ascending, and the first
    ``earlier[v]`` of them come before v. ``rows[v]`` is its row in the caller's matrix.
    """

    starts: Array
    neighbours: Array
    earlier: Array
    rows: Array
    degeneracy: int  # the largest of `earlier`


def checked_count(count: int, n: int) -> int:
    count = whole_number("count", count, least=1)
    if count > n:
        raise InputError(
            f"count = {count} is more than the graph's {n} nodes, "
            "and each clique needs a node of its own"
        )
    return count


def graph_of(counts: Counts) -> Graph:
    matrix = counts.matrix
    if isinstance(matrix, np.ndarray):
        return Graph._make(_ordered_dense(matrix))
    return Graph._make(_ordered(matrix.indptr.astype(np.int64), matrix.indices.astype(np.uint32)))


@kernel
def support_of(graph: Graph, order: Array) -> Array:
    """The edges and the diagonal of a prefix, whose nodes are taken in `order`."""
    size = len(order)
    position = np.empty(size, np.int64)
    for at in range(size):
        position[order[at]] = at
    support = np.zeros((size, size), np.bool_)
    for at in range(size):
        support[at, at] = True
        for link in links_of(graph, order[at]):
            u = graph.neighbours[link]
            if u < size:
                support[at, position[u]] = True
    return support


@subroutine
def degree(graph: Graph, v: int) -> int:
    return graph.starts[v + 1] - graph.starts[v]


@subroutine
def links_of(graph: Graph, v: int) -> range:
    """Where v's neighbours are. Unsigned, so that no index needs wrapping."""
    return range(np.uint64(graph.starts[v]), np.uint64(graph.starts[v + 1]))


@subroutine
def earlier_links(graph: Graph, v: int) -> range:
    return range(np.uint64(graph.starts[v]), np.uint64(graph.starts[v] + graph.earlier[v]))


@kernel
def _ordered_dense(matrix: Array) -> _Fields:
    n, total, filled = len(matrix), 0, 0
    for v in range(n):
        for u in range(n):
            total += matrix[v, u] != 0
    starts, neighbours = np.empty(n + 1, np.int64), np.empty(total + 1, np.uint32)
    for v in range(n):
        starts[v] = filled
        for u in range(n):
            neighbours[filled] = u  # written either way, which spares a branch
            filled += matrix[v, u] != 0
    starts[n] = filled
    return _ordered(starts, neighbours)


@kernel
def _ordered(starts: Array, neighbours: Array) -> _Fields:
    """Number the nodes by peeling off one of least degree until none is left (Matula and Beck).

    The nodes that remain are a prefix of `rows`, sorted by falling degree. The last one of degree
    d is at `ends[d] - 1`.
    """
    n = len(starts) - 1
    degree, position = np.empty(n, np.int64), np.empty(n, np.int64)
    rows, earlier, ends = np.empty(n, np.int64), np.empty(n, np.int64), np.empty(n + 1, np.int64)
    for d in range(n + 1):
        ends[d] = 0
    for v in range(n):
        degree[v] = starts[v + 1] - starts[v]
        ends[degree[v]] += 1
    filled = degeneracy = 0
    for d in range(n, -1, -1):
        ends[d], filled = filled, filled + ends[d]
    for v in range(n):
        position[v], rows[ends[degree[v]]] = ends[degree[v]], v
        ends[degree[v]] += 1
    for left in range(n - 1, -1, -1):
        v = rows[left]
        earlier[left], degeneracy = degree[v], max(degeneracy, degree[v])
        for u in neighbours[starts[v] : starts[v + 1]]:
            if position[u] < left:
                last = min(ends[degree[u]], left) - 1
                rows[position[u]], position[rows[last]] = rows[last], position[u]
                rows[last], position[u], ends[degree[u]] = u, last, last
                degree[u] -= 1
    new_starts, new_neighbours = np.empty(n + 1, np.int64), np.empty(starts[n], np.uint32)
    _renumber(starts, neighbours, rows, new_starts, new_neighbours, position)
    return new_starts, new_neighbours, earlier, rows, degeneracy


@subroutine
def _renumber(
    starts: Array, neighbours: Array, rows: Array, new_starts: Array, new: Array, free_slot: Array
) -> None:
    new_starts[0] = 0
    for v in range(len(rows)):
        free_slot[rows[v]] = new_starts[v]
        new_starts[v + 1] = new_starts[v] + starts[rows[v] + 1] - starts[rows[v]]
    for v in range(len(rows)):
        for row in neighbours[starts[rows[v]] : starts[rows[v] + 1]]:
            new[free_slot[row]] = v
            free_slot[row] += 1
