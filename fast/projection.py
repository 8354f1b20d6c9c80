"""From hyperedges to pair counts."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np

from . import limits
from .counts import Array, Cooccurrence, Edges
from .labels import declared_rows, number_integers, number_labels
from .pairs import pair_counts
from .support.errors import InputError
from .support.kernels import kernel

_LONG_EDGE = 64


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
        from .io.objects import edges_and_nodes

        edges, declared = edges_and_nodes(edges) or (edges, None)
        nodes = declared if nodes is None else nodes
    if isinstance(edges, np.ndarray) and edges.ndim == 2 and edges.dtype.kind in "iu":
        offsets = np.arange(len(edges) + 1) * edges.shape[1]
        members, labels = number_integers(np.asarray(edges).reshape(-1))
    else:
        listed = _listed(edges)
        offsets = np.cumsum(np.fromiter(chain([0], map(len, listed)), np.int64, len(listed) + 1))
        members, labels = number_labels(chain.from_iterable(listed), offsets[-1])
    if nodes is not None:
        members, labels = declared_rows(members, labels, nodes)
    return project(offsets, members, labels)


def _listed(edges: Any) -> list[Any]:
    if isinstance(edges, str | bytes) or not isinstance(edges, Iterable):
        raise InputError(f"edges must be a collection of edges, got {type(edges).__name__}")
    if isinstance(edges, np.ndarray):
        edges = edges.tolist()
    listed = list(edges.values() if isinstance(edges, Mapping) else edges)
    kinds = set(map(type, listed))
    for kind in kinds:
        if issubclass(kind, str | bytes) or not issubclass(kind, Iterable):
            edge = next(edge for edge in listed if type(edge) is kind)
            raise InputError(f"an edge must be a collection of members, got {edge!r}")
    return listed if kinds <= {list, tuple, set, frozenset} else list(map(list, listed))


def project(offsets: Array, members: Array, labels: Sequence[Hashable]) -> Cooccurrence:
    """Count pairs in edges of row numbers: edge e is ``members[offsets[e]:offsets[e + 1]]``."""
    limits.NODES.enforce(len(labels), "the input")
    offsets, members = np.array(offsets, np.int64), np.array(members, np.int32)
    if len(members) > _LONG_EDGE:
        for edge in np.flatnonzero(np.diff(offsets) > _LONG_EDGE):
            members[offsets[edge] : offsets[edge + 1]].sort()
    edges = Edges(offsets, members[: _sort_and_deduplicate(offsets, members)])
    return Cooccurrence(pair_counts(edges, len(labels)), labels, edges)


@kernel
def _sort_and_deduplicate(offsets: Array, members: Array) -> int:
    """Tidy each edge in place, closing the gaps. Returns how many members are left."""
    one, start, kept = np.uint64(1), np.uint64(0), np.uint64(0)
    for edge in range(1, len(offsets)):
        stop = np.uint64(offsets[edge])
        if stop - start <= _LONG_EDGE:
            for at in range(
                start + one, stop
            ):  # insertion without branches, which would mispredict
                member = members[at]
                for place in range(start, at):
                    members[place], member = (
                        min(member, members[place]),
                        max(member, members[place]),
                    )
                members[at] = member
        previous = -1
        for at in range(start, stop):
            member = members[kept] = members[at]
            kept += np.uint64(member != previous)
            previous = member
        offsets[edge], start = kept, stop
    return int(kept)
