"""From hyperedges to pair counts."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import reduce
from operator import iadd
from typing import Any

import numpy as np

from . import limits
from .counts import Array, Cooccurrence, Edges
from .labels import declared_rows, in_blocks, number_integers, number_labels
from .pairs import pair_counts
from .support.errors import InputError
from .support.kernels import kernel

_LONG_EDGE = 64
_PLAIN_EDGES = {list, tuple, set, frozenset}


def cooccurrence(edges: Any, *, nodes: Iterable[Hashable] | None = None) -> Cooccurrence:
    """Count, for each pair of nodes, the edges that hold both.

    A repeated edge counts each time, and a repeated member once.

    Parameters
    ----------
    edges : iterable of iterables, or integer array of shape (m, d)
        Edges of any sizes, whose members are any hashable labels. A mapping gives its values.
    nodes : iterable, optional
        Every node, isolated ones included, in the order of the rows. By default the nodes are the
        members of the edges, sorted.

    Examples
    --------
    >>> counts = cooccurrence([["a", "b", "c"], ["b", "a"]])
    >>> counts.labels, counts.matrix.toarray().tolist()
    (('a', 'b', 'c'), [[0, 2, 1], [2, 0, 1], [1, 1, 0]])
    """
    if not isinstance(edges, list | tuple | np.ndarray):
        from .io.objects import from_own_edges

        if (found := from_own_edges(edges)) is not None:
            return found if nodes is None else with_nodes(found, nodes)
    if isinstance(edges, np.ndarray) and edges.ndim == 2 and edges.dtype.kind in "iu":
        offsets = np.arange(len(edges) + 1) * edges.shape[1]
        members, labels = number_integers(np.asarray(edges).reshape(-1))
    else:
        sizes = [0]
        members, labels = number_labels(_members(_listed(edges), sizes))
        offsets = np.add.accumulate(np.fromiter(sizes, np.int64, len(sizes)))
    if nodes is not None:
        members, labels = declared_rows(members, labels, nodes)
    return project(offsets, members, labels)


def with_nodes(counts: Cooccurrence, nodes: Iterable[Hashable]) -> Cooccurrence:
    """The same edges, which must be known, with other rows."""
    assert counts.edges is not None
    members, rows = number_integers(counts.edges.members)
    labels = [counts.labels[row] for row in rows]
    return project(counts.edges.offsets, *declared_rows(members, labels, nodes))


def _listed(edges: Any) -> list[Any]:
    if isinstance(edges, str | bytes) or not isinstance(edges, Iterable):
        raise InputError(f"edges must be a collection of edges, got {type(edges).__name__}")
    if isinstance(edges, np.ndarray):
        edges = edges.tolist()
    return list(edges.values() if isinstance(edges, Mapping) else edges)


def _members(edges: list[Any], sizes: list[int]) -> Iterator[list[Any]]:
    """The members of one run of edges at a time. Each edge's size is added to `sizes`."""
    for block in in_blocks(edges):
        if not _PLAIN_EDGES.issuperset(map(type, block)):
            block = list(map(_as_list, block))
        sizes += map(len, block)
        yield reduce(iadd, block, [])


def _as_list(edge: Any) -> list[Any]:
    if type(edge) is np.ndarray and edge.ndim == 1 and edge.dtype.kind in "iuU":
        return edge.tolist()  # far quicker than making and hashing NumPy's scalars
    if isinstance(edge, str | bytes) or not isinstance(edge, Iterable):
        raise InputError(f"an edge must be a collection of members, got {edge!r}")
    return list(edge)


def project(offsets: Array, members: Array, labels: Sequence[Hashable]) -> Cooccurrence:
    """Count pairs in edges of row numbers: edge e is ``members[offsets[e]:offsets[e + 1]]``.

    The two arrays may be rearranged and kept.
    """
    limits.NODES.enforce(len(labels), "the input")
    edges = tidy_edges(offsets, members)
    return Cooccurrence(pair_counts(edges, len(labels)), labels, edges)


def tidy_edges(offsets: Array, members: Array) -> Edges:
    """Edges whose members are distinct and ascending, made in place where the types allow."""
    offsets, members = offsets.astype(np.int64, copy=False), members.astype(np.int32, copy=False)
    if len(members) > _LONG_EDGE:
        for edge in (offsets[1:] - offsets[:-1] > _LONG_EDGE).nonzero()[0]:
            members[offsets[edge] : offsets[edge + 1]].sort()
    return Edges(offsets, members[: _sort_and_deduplicate(offsets, members)])


@kernel
def _sort_and_deduplicate(offsets: Array, members: Array) -> int:
    """Tidy each edge in place, closing the gaps. Returns how many members are left."""
    one, start, kept = np.uint64(1), np.uint64(0), np.uint64(0)
    for edge in range(1, len(offsets)):
        stop = np.uint64(offsets[edge])
        if stop - start <= _LONG_EDGE:
            # An insertion sort without branches, which would mispredict.
            for at in range(start + one, stop):
                member = members[at]
                for place in range(start, at):
                    other = members[place]
                    members[place], member = min(member, other), max(member, other)
                members[at] = member
        previous = -1
        for at in range(start, stop):
            member = members[kept] = members[at]
            kept += np.uint64(member != previous)
            previous = member
        offsets[edge], start = kept, stop
    return int(kept)
