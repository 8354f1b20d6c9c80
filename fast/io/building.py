"""The last step of a reader: from edges, groups, pairs or a matrix to checked counts."""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import Any

import numpy as np

from ..compressed import compress
from ..counts import Array, Cooccurrence
from ..inputs import as_counts
from ..labels import places
from ..limits import NODES
from ..pairs import pair_counts
from ..projection import tidy_edges
from ..support.errors import InputError
from . import limits
from .gathering import by_group, gather, summing_type


def from_edges(offsets: Array, members: Array, labels: Sequence[Hashable]) -> Cooccurrence:
    NODES.enforce(len(labels), "the input")
    edges = tidy_edges(offsets, members)
    limits.EDGE_MEMBERS.enforce(np.diff(edges.offsets).max(initial=0), "the largest edge")
    return Cooccurrence(pair_counts(edges, len(labels)), labels, edges)


def from_groups(groups: Array, members: Array, labels: Sequence[Hashable]) -> Cooccurrence:
    """Node ``members[i]`` is in edge ``groups[i]``. Edges are numbered from 0 without gaps."""
    return from_edges(*by_group(groups, members), labels)


def from_matrix(matrix: Any, labels: Sequence[Hashable]) -> Cooccurrence:
    checked = as_counts(Cooccurrence(matrix, labels)).matrix
    return Cooccurrence(compress(checked) if isinstance(checked, np.ndarray) else checked, labels)


def from_pairs(ends: Array, counts: Array, labels: Sequence[Hashable]) -> Cooccurrence:
    """Repeated pairs add up. Either every pair is also listed backwards, or none is.

    The counts must be finite and not negative.
    """
    kind = float if counts.dtype.kind == "f" else summing_type(counts)
    entries = partial(
        gather, ends.reshape(-1, 2), np.ascontiguousarray(counts, kind), len(labels), kind
    )
    total, repeats = entries(mirrored=True)
    if not repeats:
        return Cooccurrence(total, labels)
    listed, _ = entries(mirrored=False)
    if total.nnz == 2 * listed.nnz:
        return from_matrix(total, labels)
    if (listed != (backwards := listed.T.tocsr())).nnz:
        raise _unequal_orders(listed, backwards, labels)
    return from_matrix(listed, labels)


def _unequal_orders(listed: Any, backwards: Any, labels: Sequence[Hashable]) -> InputError:
    rows, columns = listed.astype(bool).multiply(backwards.astype(bool)).nonzero()
    at = np.argmax(listed[rows, columns] != listed[columns, rows])
    i, j = rows[at], columns[at]
    return InputError(
        f"the pair {labels[i]!r}, {labels[j]!r} is listed in both orders, with counts "
        f"{listed[i, j]} and {listed[j, i]}; list each pair in one order, "
        "or every pair in both orders with the same count"
    )


def require_square(shape: tuple[int, ...]) -> None:
    if len(shape) != 2 or shape[0] != shape[1]:
        raise InputError(f"a matrix of counts must be square, but the shape is {shape}")


def distinct(labels: Sequence[Hashable], what: str) -> dict[Hashable, int]:
    """The place of each label, none of which may repeat."""
    place = places(labels)
    if len(place) < len(labels):
        twice = next(label for at, label in enumerate(labels) if place[label] != at)
        raise InputError(f"two {what} are called {twice!r}")
    return place
