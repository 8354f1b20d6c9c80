"""Pair counts: the data that every method works on."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress, count
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from .support.errors import InputError

Array: TypeAlias = NDArray[Any]
Matrix: TypeAlias = Array | csr_array


@dataclass(frozen=True, eq=False)
class Edges:
    """Hyperedges as row numbers: edge e is ``members[offsets[e]:offsets[e + 1]]``.

    Within an edge the members are distinct and ascending. An edge that occurs twice is kept twice.
    """

    offsets: NDArray[np.int64]
    members: NDArray[np.int32]

    @classmethod
    def of_rows(cls, rows: NDArray[np.int32]) -> "Edges":
        """Edges of one size, from an array with one in each row."""
        return cls(np.arange(0, rows.size + 1, rows.shape[1]), rows.reshape(-1))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @cached_property
    def sizes(self) -> dict[int, int]:
        """How many edges there are of each size."""
        tally = np.bincount(np.diff(self.offsets))
        return {int(size): int(tally[size]) for size in np.flatnonzero(tally)}


@dataclass(frozen=True, eq=False, repr=False)
class Cooccurrence:
    """How often each pair of nodes occurs together.

    Attributes
    ----------
    matrix : csr_array of shape (n, n)
        Symmetric counts with a zero diagonal.
    labels : sequence of length n
        The node in each row.
    edges : Edges or None
        The hyperedges behind the counts, where they are known.
    format : str or None
        The file format, where the counts were read from a file.
    d : int or None
        The size of every edge, where a file of counts states it.
    """

    matrix: csr_array
    labels: Sequence[Hashable]
    edges: Edges | None = None
    format: str | None = None
    d: int | None = field(default=None, kw_only=True)

    def __repr__(self) -> str:
        edges = "" if self.edges is None else f", {len(self.edges):,} edges"
        return f"<Cooccurrence: {len(self.labels):,} nodes{edges}, {self.matrix.nnz // 2:,} pairs>"


@dataclass(frozen=True, eq=False)
class Counts:
    """Checked input, dense or sparse as it came. The matrix may be the caller's: never write to it.

    The matrix is symmetric, finite and non-negative, with a zero diagonal, and of type int32, int64
    or float64. A dense one is C-contiguous; a sparse one has sorted indices and no stored zeros.
    """

    matrix: Matrix
    labels: Sequence[Hashable]
    edges: Edges | None
    row_sums: NDArray[np.float64]
    largest: float
    integral: bool
    entries: int  # that are not zero
    stated_d: int | None = None

    @property
    def n(self) -> int:
        return len(self.labels)

    def named(self, rows: Iterable[int]) -> tuple[Hashable, ...]:
        """The caller's labels for some rows."""
        listed = rows.tolist() if isinstance(rows, np.ndarray) else rows
        return tuple(map(self.labels.__getitem__, listed))

    def rows_of(self, labels: Iterable[Hashable]) -> Array:
        """The rows of some labels, ascending."""
        wanted: set[Any] = set(labels.tolist() if isinstance(labels, np.ndarray) else labels)
        known = self.labels
        if isinstance(known, range) and set(map(type, wanted)) == {int}:
            found = sorted(map(known.index, filter(known.__contains__, wanted)))
        else:
            found = list(compress(count(), map(wanted.__contains__, known)))
        rows = np.array(found, np.int64)
        if len(rows) != len(wanted) and (missing := wanted.difference(self.named(rows))):
            raise InputError(f"{missing.pop()!r} is not a node of the data")
        return rows
