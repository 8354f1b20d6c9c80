"""One pass over a matrix that checks it and gathers what every method needs to know.

Comparing a matrix with its transpose jumps through memory and would cost more than finding the
clique. Instead each entry is hashed with its unordered position, added above the diagonal and
subtracted below. A symmetric matrix totals zero; any other does with a chance near 2^-60.
"""

from typing import Any, NamedTuple

import numpy as np

from .counts import Array, Matrix
from .support.intrinsics import GOLDEN
from .support.kernels import in_spans, subroutine, vector_kernel

_SCRAMBLE = np.uint64(0xD6E8FEB86659FD93)
_HALF = np.uint64(32)
_SIGNED = {4: np.int32, 8: np.int64}

Stored = tuple[Array, Any, Any]


class Survey(NamedTuple):
    valid: bool
    needs_cleaning: bool
    row_sums: Array
    largest: float
    integral: bool
    entries: int  # that are not zero


def stored(matrix: Matrix) -> Stored:
    """The values, columns and row starts of a matrix, for a kernel. A dense one has only values."""
    if isinstance(matrix, np.ndarray):
        return matrix.ravel(), None, None
    return matrix.data.ravel(), matrix.indices, matrix.indptr


def survey(matrix: Matrix) -> Survey:
    row_sums, (values, columns, starts) = np.empty(matrix.shape[0]), stored(matrix)
    arrays = values, values.view(_SIGNED[values.itemsize]), columns, starts, row_sums
    parts: list[Any] = in_spans(_survey_rows, arrays, len(row_sums), steps=len(values))
    balance, entries, wrong, largest, fraction, stray = parts[0]
    if len(parts) > 1:
        balance, entries = (sum(part[at] for part in parts) % 2**64 for at in (0, 1))
        _, _, wrong, largest, fraction, stray = map(max, *parts)
    return Survey(not (balance or wrong), stray, row_sums, largest, not fraction, entries)


@vector_kernel
def _survey_rows(
    values: Array,
    bits: Array,
    columns: Array | None,
    starts: Array | None,
    row_sums: Array,
    first: int,
    last: int,
) -> tuple[Any, int, bool, float, bool, bool]:
    balance, wrong, largest, fraction, stray = np.uint64(0), False, 0.0, False, False
    n, entries, most_bits = len(row_sums), 0, 0
    for row in range(first, last):
        start, stop = (row * n, row * n + n) if starts is None else (starts[row], starts[row + 1])
        own, own_bits = values[start:stop], bits[start:stop]
        if columns is None:
            stray |= own[row] != 0
            for at in range(row):
                balance -= _hash(own[at], own_bits[at], at, row)
            for at in range(np.uint64(row), np.uint64(n)):
                balance += _hash(own[at], own_bits[at], row, at)
        else:
            own_columns = columns[start:stop]
            for at in range(len(own)):
                column = own_columns[at]
                stray |= (column == row) | (own[at] == 0)
                mixed = _hash(own[at], own_bits[at], min(row, column), max(row, column))
                balance += mixed if row < column else np.uint64(0) - mixed
        total, high = 0.0, 0
        for at in range(len(own)):
            value = np.float64(own[at])
            total, entries = total + value, entries + (own[at] != 0)
            wrong |= own[at] < 0
            fraction |= value != np.floor(value)
            high = max(high, own_bits[at])  # bits sort as values do, and their maximum is quicker
        row_sums[row] = total
        wrong |= not total < np.inf
        for at in range(len(own) if high > most_bits else 0):
            largest = max(largest, own[at])
        most_bits = max(most_bits, high)
    return balance, entries, wrong, largest, fraction, stray


@subroutine
def _hash(value: float, bits: int, low: int, high: int) -> np.uint64:
    mixed = ((np.uint64(low) << _HALF) + np.uint64(high)) * GOLDEN + np.uint64(bits)
    mixed = (mixed ^ (mixed >> _HALF)) * _SCRAMBLE
    return mixed ^ (mixed >> _HALF) if value != 0 else np.uint64(0)  # -0.0 equals 0.0
