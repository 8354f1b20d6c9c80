"""One pass over a matrix that checks it and gathers what every method needs to know.

Comparing a matrix with its transpose jumps through memory and would cost more than finding the
clique. Instead each entry is hashed with its unordered position, added above the diagonal and
subtracted below. A symmetric matrix totals zero; any other does with a chance near 2^-60.
"""

from typing import Any, NamedTuple

import numpy as np

from .counts import Array, Matrix
from .stored import row_span, stored
from .support.intrinsics import GOLDEN
from .support.kernels import in_spans, subroutine, vector_kernel

_SCRAMBLE = np.uint64(0xD6E8FEB86659FD93)
_HALF = np.uint64(32)
_SIGNED = {4: np.int32, 8: np.int64}


# The entries, whether any is negative, the largest one's bits and value, and any fraction.
_Summary = tuple[int, bool, int, float, bool]


class Survey(NamedTuple):
    valid: bool
    needs_cleaning: bool
    row_sums: Array
    largest: float
    integral: bool
    entries: int  # that are not zero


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
    starts: Any,
    row_sums: Array,
    first: int,
    last: int,
) -> tuple[Any, int, bool, float, bool, bool]:
    balance, wrong, stray, n = np.uint64(0), False, False, len(row_sums)
    summary = 0, False, 0, 0.0, False
    for row in range(first, last):
        (start, stop), total = row_span(starts, n, row), 0.0
        if columns is None:
            middle = start + np.uint64(row)
            stray |= values[middle] != 0
            for at in range(start, middle):
                balance -= _hash(values[at], bits[at], at - start, row)
                total += values[at]
            for at in range(middle, stop):
                balance += _hash(values[at], bits[at], row, at - start)
                total += values[at]
            summary = _summarised(values, bits, start, stop, summary)
        else:
            for at in range(start, stop):
                column = columns[at]
                stray |= (column == row) | (values[at] == 0)
                mixed = _hash(values[at], bits[at], min(row, column), max(row, column))
                balance += mixed if row < column else np.uint64(0) - mixed
                total += values[at]
        row_sums[row] = total
        wrong |= not total < np.inf
    if columns is not None:  # rows may be too short to fill a vector
        summary = _summarised(
            values, bits, np.uint64(starts[first]), np.uint64(starts[last]), summary
        )
    entries, negative, _, largest, fraction = summary
    return balance, entries, wrong or negative, largest, fraction, stray


@subroutine
def _summarised(values: Array, bits: Array, start: Any, stop: Any, summary: _Summary) -> _Summary:
    entries, negative, most_bits, largest, fraction = summary
    high = 0
    for at in range(start, stop):
        value = np.float64(values[at])
        entries += values[at] != 0
        negative |= values[at] < 0
        fraction |= value != np.floor(value)
        high = max(high, bits[at])  # bits sort as values do, and their maximum is quicker
    if high > most_bits:
        at = start
        while bits[at] != high:
            at += np.uint64(1)
        most_bits, largest = high, float(values[at])
    return entries, negative, most_bits, largest, fraction


@subroutine
def _hash(value: float, bits: int, low: int, high: int) -> np.uint64:
    mixed = ((np.uint64(low) << _HALF) + np.uint64(high)) * GOLDEN + np.uint64(bits)
    mixed = (mixed ^ (mixed >> _HALF)) * _SCRAMBLE
    return mixed ^ (mixed >> _HALF) if value != 0 else np.uint64(0)  # -0.0 equals 0.0
