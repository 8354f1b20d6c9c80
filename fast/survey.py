"""One pass over a matrix that checks it and gathers what every method needs to know.

Comparing a matrix with its transpose jumps through memory and would cost more than finding the
clique. Instead each entry is hashed with its unordered position, added above the diagonal and
subtracted below. A symmetric matrix totals zero; any other does with a chance near 2^-60.
"""

from typing import NamedTuple

import numpy as np

from .counts import Array, Matrix
from .support.kernels import in_threads, kernel, thread_spans, vector_kernel

_ODD = np.uint64(0x9E3779B97F4A7C15)
_SCRAMBLE = np.uint64(0xD6E8FEB86659FD93)
_HALF = np.uint64(32)


class Survey(NamedTuple):
    valid: bool
    needs_cleaning: bool
    row_sums: Array
    largest: float
    integral: bool


def survey(matrix: Matrix) -> Survey:
    n = matrix.shape[0]
    row_sums = np.empty(n)
    if isinstance(matrix, np.ndarray):
        values, columns, starts = matrix.reshape(-1), np.arange(n, dtype=np.int32), None
    else:
        values, columns, starts = matrix.data, matrix.indices, matrix.indptr
    values = np.ascontiguousarray(values)
    bits = values.view(f"u{values.itemsize}")
    parts = in_threads(
        lambda rows: _survey_rows(values, bits, columns, starts, rows[0], rows[1], row_sums),
        thread_spans(n, steps=len(values)),
        steps=len(values),
    )
    balance, least, largest, fractions, strays = zip(*parts, strict=True)
    valid = sum(balance) % 2**64 == 0 and min(least) >= 0 and bool(np.isfinite(row_sums).all())
    return Survey(valid, any(strays), row_sums, max(largest), not any(fractions))


@kernel
def _survey_rows(
    values: Array,
    bits: Array,
    columns: Array,
    starts: Array | None,
    first: int,
    last: int,
    row_sums: Array,
) -> tuple[np.uint64, float, float, bool, bool]:
    balance, least, largest, fraction, stray = np.uint64(0), 0.0, 0.0, False, False
    n = len(row_sums)
    for row in range(first, last):
        if starts is None:
            start, stop, row_columns = row * n, row * n + n, columns
            stray |= values[start + row] != 0
        else:
            start, stop = starts[row], starts[row + 1]
            row_columns = columns[start:stop]
            for at in range(len(row_columns)):
                stray |= (row_columns[at] == row) | (values[start + at] == 0)
        row_values = values[start:stop]
        balance += _signed_hashes(row_values, bits[start:stop], row_columns, row)
        row_sums[row], low, high, has_fraction = _summary(row_values)
        least, largest, fraction = min(least, low), max(largest, high), fraction | has_fraction
    return balance, least, largest, fraction, stray


@kernel
def _signed_hashes(values: Array, bits: Array, columns: Array, row: int) -> np.uint64:
    total = np.uint64(0)
    for at in range(len(values)):
        column = columns[at]
        place = (np.uint64(min(row, column)) << _HALF) | np.uint64(max(row, column))
        mixed = place * _ODD + np.uint64(bits[at])
        mixed = (mixed ^ (mixed >> _HALF)) * _SCRAMBLE
        mixed = mixed ^ (mixed >> _HALF) if values[at] != 0 else np.uint64(0)  # -0.0 equals 0.0
        total += mixed if row < column else np.uint64(0) - mixed
    return total


@vector_kernel
def _summary(values: Array) -> tuple[float, float, float, bool]:
    total, least, largest, fraction = 0.0, 0.0, 0.0, False
    for at in range(len(values)):
        value = np.float64(values[at])
        total += value
        least, largest = min(least, value), max(largest, value)
        fraction |= value != np.floor(value)
    return total, least, largest, fraction
