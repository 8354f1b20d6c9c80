"""One pass over a matrix that checks it and gathers what every method needs to know.

Comparing a matrix with its transpose jumps through memory and would cost more than finding the
clique. So a dense A is tested by Ax = A'x for scrambled whole numbers x (Freivalds). A sparse one
has each entry hashed with its unordered position, added above the diagonal and subtracted below.
A symmetric matrix balances, and any other does with a chance near 2^-60.
"""

from typing import Any, NamedTuple

import numpy as np

from .counts import Array, Matrix
from .stored import row_span, stored
from .support.intrinsics import GOLDEN
from .support.kernels import in_spans, subroutine, vector_kernel

_SCRAMBLE = np.uint64(0xD6E8FEB86659FD93)
_HALF = np.uint64(32)
_UNSIGNED = {4: np.uint32, 8: np.uint64}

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
    row_sums, arrays = np.empty(matrix.shape[0]), stored(matrix)
    parts = in_spans(_survey_span, (*arrays, row_sums), len(row_sums), steps=len(arrays[0]))
    _, (unbalanced, entries, wrong, largest, fraction, stray) = parts[0]
    if len(parts) > 1:
        rooms, findings = zip(*parts, strict=True)
        unbalanced = np.sum([room[0] for room in rooms], axis=0).any()
        entries = sum(found[1] for found in findings)
        _, _, wrong, largest, fraction, stray = map(max, *findings)
    return Survey(not (unbalanced or wrong), stray, row_sums, largest, not fraction, entries)


def _survey_span(
    values: Array, columns: Any, starts: Any, row_sums: Array, first: int, last: int
) -> tuple[Array, Any]:
    room = np.zeros((2, len(row_sums) if columns is None else 1), np.uint64)
    bits = values.view(_UNSIGNED[values.itemsize])
    return room, _survey_rows(values, bits, columns, starts, row_sums, room, first, last)


@vector_kernel
def _survey_rows(
    values: Array,
    bits: Array,
    columns: Array | None,
    starts: Any,
    row_sums: Array,
    room: Array,
    first: int,
    last: int,
) -> tuple[bool, int, bool, float, bool, bool]:
    """These rows' share of the balance is left in `room[0]`."""
    balance, keys, n = room[0], room[1], len(row_sums)
    summary, unbalanced, wrong, stray = (0, False, 0, 0.0, False), False, False, False
    for node in range(len(keys)):
        keys[node] = _scrambled(_scrambled(np.uint64(node + 1) * GOLDEN))
    for row in range(first, last):
        (start, stop), total, own = row_span(starts, n, row), 0.0, np.uint64(0)
        if columns is None:
            stray |= values[start + np.uint64(row)] != 0
            key = keys[row]
            for at in range(stop - start):
                word = np.uint64(bits[start + at]) if values[start + at] else np.uint64(0)  # -0.0
                own += _product(word, keys[at])
                balance[at] -= _product(word, key)
                total += values[start + at]
            balance[row] += own
            summary = _summarised(values, bits, start, stop, summary)
        else:
            for at in range(start, stop):
                column = columns[at]
                stray |= (column == row) | (values[at] == 0)
                place = (np.uint64(min(row, column)) << _HALF) + np.uint64(max(row, column))
                mixed = _scrambled(place * GOLDEN + np.uint64(bits[at]))
                own += mixed if row < column else np.uint64(0) - mixed
                total += values[at]
            balance[0] += own
        row_sums[row] = total
        wrong |= not total < np.inf
    if columns is not None:  # rows may be too short to fill a vector
        start, stop = np.uint64(starts[first]), np.uint64(starts[last])
        summary = _summarised(values, bits, start, stop, summary)
    for node in range(len(balance)):
        unbalanced |= balance[node] != 0
    entries, negative, _, largest, fraction = summary
    return unbalanced, entries, wrong or negative, largest, fraction, stray


@subroutine
def _summarised(values: Array, bits: Array, start: Any, stop: Any, summary: _Summary) -> _Summary:
    entries, negative, most_bits, largest, fraction = summary
    high: Any = 0
    for at in range(start, stop):
        value = np.float64(values[at])
        entries += values[at] != 0
        negative |= values[at] < 0
        fraction |= value != np.floor(value)
        high = max(high, np.int64(bits[at]))  # bits sort as values do, and compare sooner
    if high > most_bits:
        at = start
        while np.int64(bits[at]) != high:
            at += np.uint64(1)
        most_bits, largest = high, float(values[at])
    return entries, negative, most_bits, largest, fraction


@subroutine
def _product(word: np.uint64, key: np.uint64) -> np.uint64:
    """Half by half, so that no bit of the word is shifted out."""
    return np.uint64(np.uint32(word)) * np.uint64(np.uint32(key)) + (word >> _HALF) * (key >> _HALF)


@subroutine
def _scrambled(word: np.uint64) -> np.uint64:
    word = (word ^ (word >> _HALF)) * _SCRAMBLE
    return word ^ (word >> _HALF)
