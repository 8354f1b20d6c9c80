"""From whatever the caller passed as `data` to checked counts."""

from functools import lru_cache
from typing import Any

import numpy as np
from scipy.sparse import csr_array, issparse

from . import limits
from .counts import Array, Cooccurrence, Counts, Matrix
from .support.errors import InputError
from .survey import survey

_UNDERSTOOD = (np.ndarray, Cooccurrence, list, tuple)
_IF_EDGES = "pass a list of edges through fast.cooccurrence"


def as_counts(data: Any) -> Counts:
    """Check `data` in one pass, and copy it only if its type or diagonal has to change."""
    if not isinstance(data, _UNDERSTOOD) and not issparse(data):
        from .io.objects import from_object

        data = from_object(data)
    known = data if isinstance(data, Cooccurrence) else None
    matrix = _plain(data if known is None else known.matrix)
    n = matrix.shape[0]
    labels = range(n) if known is None else known.labels
    if len(labels) != n:
        raise InputError(f"there are {len(labels)} labels for a matrix of {n} rows")
    found = survey(matrix)
    if found.needs_cleaning:
        matrix = _without_diagonal_or_zeros(matrix)
        found = survey(matrix)
    if not found.valid:
        raise InputError(_first_fault(matrix, labels))
    edges, d = (None, None) if known is None else (known.edges, known.d)
    return Counts(
        matrix, labels, edges, found.row_sums, found.largest, found.integral, found.entries, d
    )


def _plain(matrix: Any) -> Matrix:
    """A square matrix in the storage and of a type that `Counts` promises."""
    dense = type(matrix) is np.ndarray or not issparse(matrix)
    if dense and type(matrix) is not np.ndarray:
        matrix = _as_array(matrix)
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1]:
        raise InputError(f"the matrix must be square, got shape {matrix.shape}; {_IF_EDGES}")
    kind = _working_type(matrix.dtype)
    limits.NODES.enforce(matrix.shape[0], "the matrix")
    if dense:
        return np.ascontiguousarray(matrix, kind)
    # The type comes first: repeated COO entries are summed in it.
    plain = matrix if matrix.dtype == kind else matrix.astype(kind)
    plain = plain if type(plain) is csr_array else csr_array(plain)
    if not plain.has_canonical_format:
        plain = plain.copy()
        plain.sum_duplicates()
    return plain


def _as_array(matrix: Any) -> Array:
    if np.ma.is_masked(matrix):
        raise InputError("the matrix has masked entries; every count must be known")
    try:
        return np.asarray(matrix)
    except ValueError as error:
        message = f"the matrix must be square, but its rows differ in length; {_IF_EDGES}"
        raise InputError(message) from error


@lru_cache(maxsize=32)
def _working_type(dtype: np.dtype[Any]) -> type:
    """One of three types, so that narrow integers cannot overflow and few kernels are compiled."""
    if dtype.kind not in "buif":
        raise InputError(f"the matrix must hold real numbers, got type {dtype}")
    return next((kind for kind in (np.int32, np.int64) if np.can_cast(dtype, kind)), np.float64)


def _without_diagonal_or_zeros(matrix: Matrix) -> Matrix:
    cleaned = matrix.copy()
    if isinstance(cleaned, np.ndarray):
        np.fill_diagonal(cleaned, 0)
    else:
        rows = np.arange(cleaned.shape[0], dtype=cleaned.indices.dtype)
        cleaned.data[cleaned.indices == np.repeat(rows, np.diff(cleaned.indptr))] = 0
        cleaned.eliminate_zeros()
    return cleaned


def _first_fault(matrix: Matrix, labels: Any) -> str:
    def entry(i: int, j: int) -> str:
        return f"entry ({labels[i]!r}, {labels[j]!r}) is {matrix[i, j]}"

    entries = csr_array(matrix).tocoo()
    for fault, wrong in (
        ("holds NaN", np.isnan(entries.data)),
        ("holds an infinite count", np.isinf(entries.data)),
        ("holds a negative count", entries.data < 0),
    ):
        if wrong.any():
            at = wrong.argmax()
            return f"the matrix {fault}: {entry(entries.row[at], entries.col[at])}"
    rows, columns = (entries != entries.T).nonzero()
    i, j = rows[0], columns[0]
    return f"the matrix is not symmetric: {entry(i, j)} but {entry(j, i)}"
