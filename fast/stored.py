"""A dense or CSR matrix as plain arrays, so that one kernel serves both."""

from typing import Any

import numpy as np

from . import limits
from .counts import Array, Matrix
from .support.kernels import kernel, subroutine

Stored = tuple[Array, Any, Any]


def stored(matrix: Matrix) -> Stored:
    """The values, columns and row starts of a matrix, for a kernel. A dense one has only values."""
    if isinstance(matrix, np.ndarray):
        return matrix.ravel(), None, None
    return matrix.data.ravel(), matrix.indices, matrix.indptr


@subroutine
def row_span(starts: Array | None, n: int, row: int) -> tuple[Any, Any]:
    """Where a row's values are. Unsigned, so that no index needs wrapping."""
    if starts is None:
        return np.uint64(row * n), np.uint64(row * n + n)
    return np.uint64(starts[row]), np.uint64(starts[row + 1])


def gather(matrix: Stored, places: Any, n: int, rows: Array, less: float = 0.0) -> Array:
    """The block among `rows`. If sparse, it borrows n zeros; if dense, it subtracts `less`."""
    limits.DENSE_NODES.enforce(len(rows), "a group of this size")
    block = (np.empty if places is None else np.zeros)((len(rows), len(rows)))
    _gather(*matrix, places, n, rows, less, block)
    return block


@kernel
def _gather(
    values: Array,
    columns: Array | None,
    starts: Any,
    places: Any,
    n: int,
    rows: Array,
    less: float,
    block: Array,
) -> None:
    if columns is None:
        for i in range(len(rows)):
            own = values[rows[i] * n :]
            for j in range(len(rows)):
                block[i, j] = own[np.uint64(rows[j])] - less
            block[i, i] = 0
    else:
        for j in range(len(rows)):
            places[rows[j]] = j + 1
        for i in range(len(rows)):
            for at in range(starts[rows[i]], starts[rows[i] + 1]):
                if places[columns[at]]:
                    block[i, places[columns[at]] - 1] = values[at]
        for j in range(len(rows)):
            places[rows[j]] = 0


@kernel
def add_rows(
    values: Array, columns: Array | None, starts: Any, rows: Array, sign: float, sums: Array
) -> None:
    """Add `sign` times these rows of a stored matrix to `sums`."""
    for i in range(len(rows)):
        if columns is None:
            own = values[rows[i] * len(sums) :]
            for at in range(len(sums)):
                sums[at] += sign * own[at]
        else:
            for at in range(starts[rows[i]], starts[rows[i] + 1]):
                sums[columns[at]] += sign * values[at]
