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


class Survey(NamedTuple):
    valid: bool
    needs_cleaning: bool
    row_sums: Array
    largest: float
    integral: bool


def stored(matrix: Matrix) -> tuple[Array, Array | None, Array | None]:
    """The values, columns and row starts of a matrix, for a kernel. A dense one has only values."""
    if isinstance(matrix, np.ndarray):
        return matrix.ravel(), None, None
    return matrix.data.ravel(), matrix.indices, matrix.indptr


def survey(matrix: Matrix) -> Survey:
    row_sums, (values, columns, starts) = np.empty(matrix.shape[0]), stored(matrix)
    arrays = values, values.view(_SIGNED[values.itemsize]), columns, starts, row_sums
    parts = in_spans(_survey_rows, arrays, len(row_sums), steps=len(values))
    balance, wrong, largest, fraction, stray = parts[0]
    if len(parts) > 1:
        balance = sum(part[0] for part in parts) % 2**64
        _, wrong, largest, fraction, stray = map(max, *parts)
    return Survey(not (balance or wrong), stray, row_sums, largest, not fraction)


@vector_kernel
def _survey_rows(
    values: Array,
    bits: Array,
    columns: Array | None,
    starts: Array | None,
    row_sums: Array,
    first: int,
    last: int,
) -> tuple[Any, bool, float, bool, bool]:
    balance, wrong, largest, fraction, stray = np.uint64(0), False, 0.0, False, False
    n, most_bits = len(row_sums), 0
    for row in range(first, last):
        start, stop = (row * n, row * n + n) if starts is None else (starts[row], starts[row + 1])
        own, own_bits = values[start:stop], bits[start:stop]
        if columns is None:
            stray |= own[row] != 0
            for at in range(n):
                balance += _signed_hash(own[at], own_bits[at], row, at)
        else:
            own_columns = columns[start:stop]
            for at in range(len(own)):
                stray |= (own_columns[at] == row) | (own[at] == 0)
                balance += _signed_hash(own[at], own_bits[at], row, own_columns[at])
        total, high = 0.0, 0
        for at in range(len(own)):
            value = np.float64(own[at])
            total += value
            wrong |= own[at] < 0
            fraction |= value != np.floor(value)
            high = max(high, own_bits[at])  # bits sort as values do, and their maximum is quicker
        row_sums[row] = total
        wrong |= not total < np.inf
        for at in range(len(own) if high > most_bits else 0):
            largest = max(largest, own[at])
        most_bits = max(most_bits, high)
    return balance, wrong, largest, fraction, stray


@subroutine
def _signed_hash(value: float, bits: int, row: int, column: int) -> np.uint64:
    place = (np.uint64(min(row, column)) << _HALF) | np.uint64(max(row, column))
    mixed = place * GOLDEN + np.uint64(bits)
    mixed = (mixed ^ (mixed >> _HALF)) * _SCRAMBLE
    mixed = mixed ^ (mixed >> _HALF) if value != 0 else np.uint64(0)  # -0.0 equals 0.0
    return mixed if row < column else np.uint64(0) - mixed
