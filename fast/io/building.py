"""The last step of every reader: from edges, groups, a graph or a matrix to checked counts."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from scipy.sparse import coo_array, csr_array, triu

from ..counts import Array, Cooccurrence
from ..inputs import as_counts
from ..limits import PAIRS
from ..projection import project
from ..support.errors import InputError
from . import limits


def from_edges(offsets: Array, members: Array, labels: Sequence[Hashable]) -> Cooccurrence:
    limits.EDGE_MEMBERS.enforce(np.diff(offsets).max(initial=0), "the largest edge")
    return project(offsets, members, labels)


def from_groups(groups: Array, members: Array, labels: Sequence[Hashable]) -> Cooccurrence:
    """Node ``members[i]`` is in edge ``groups[i]``. Edges are numbered from 0 without gaps."""
    shape = int(groups.max(initial=-1)) + 1, len(labels)
    incidence = coo_array((np.ones(len(groups), bool), (groups, members)), shape=shape).tocsr()
    return from_edges(incidence.indptr, incidence.indices, labels)


def from_graph(ends: Array, labels: Sequence[Hashable], *, parallel: bool = False) -> Cooccurrence:
    """An edge for each row of `ends` but loops. A pair counts once, unless `parallel`."""
    ends = ends.reshape(-1, 2)
    if (loops := ends[:, 0] == ends[:, 1]).any():
        ends = ends[~loops]
    graph = project(np.arange(0, ends.size + 1, 2), ends.reshape(-1), labels)
    if parallel or graph.matrix.nnz == ends.size:
        return graph
    return from_graph(np.column_stack(triu(graph.matrix).coords), labels)


def from_matrix(matrix: Any, labels: Sequence[Hashable]) -> Cooccurrence:
    checked = as_counts(Cooccurrence(matrix, labels)).matrix
    return Cooccurrence(_sparse(checked) if isinstance(checked, np.ndarray) else checked, labels)


def _sparse(dense: Array) -> csr_array:
    """As csr_array(dense), which is several times slower for going through coordinates."""
    n, stored = len(dense), dense != 0
    PAIRS.enforce(int(np.count_nonzero(stored)) // 2, "the matrix")
    places = np.flatnonzero(stored)
    starts = np.searchsorted(places, np.arange(n + 1) * n).astype(np.int32)
    columns = np.broadcast_to(np.arange(n, dtype=np.int32), dense.shape)[stored]
    return csr_array((dense.reshape(-1)[places], columns, starts), shape=dense.shape)


def from_pairs(ends: Array, counts: Array, labels: Sequence[Hashable]) -> Cooccurrence:
    """Repeated pairs add up. Either every pair is also listed backwards, or none is."""
    first, second = ends.reshape(-1, 2).T
    counts = np.where(first == second, 0, counts)
    if counts.dtype.kind != "f":
        counts = counts.astype(np.int64 if counts.sum(dtype=float) < 2**62 else float)
    listed = coo_array((counts, (first, second)), shape=(len(labels),) * 2).tocsr()
    listed.eliminate_zeros()
    backwards = listed.T.tocsr()
    total = listed + backwards
    if total.nnz == 2 * listed.nnz:
        return from_matrix(total, labels)
    if (listed != backwards).nnz:
        rows, columns = listed.astype(bool).multiply(backwards.astype(bool)).nonzero()
        at = np.argmax(listed[rows, columns] != listed[columns, rows])
        i, j = rows[at], columns[at]
        raise InputError(
            f"the pair {labels[i]!r}, {labels[j]!r} is listed in both orders, with counts "
            f"{listed[i, j]} and {listed[j, i]}; list each pair in one order, "
            "or every pair in both orders with the same count"
        )
    return from_matrix(listed, labels)


def require_square(shape: tuple[int, ...]) -> None:
    if len(shape) != 2 or shape[0] != shape[1]:
        raise InputError(f"a matrix of counts must be square, but the shape is {shape}")


def distinct(labels: Sequence[Hashable], what: str) -> dict[Hashable, int]:
    """The place of each label, none of which may repeat."""
    place = {label: at for at, label in enumerate(labels)}
    if len(place) < len(labels):
        twice = next(label for at, label in enumerate(labels) if place[label] != at)
        raise InputError(f"two {what} are called {twice!r}")
    return place
