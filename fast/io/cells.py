"""The compiled loop that finds the cells of CSV text. It agrees with the csv module or declines."""

import numpy as np

from ..counts import Array
from ..support.intrinsics import GOLDEN
from ..support.kernels import kernel, subroutine
from .numerals import EIGHT, NOTHING, ONE, eight_bytes

_NEWLINE, _SPACE, _QUOTE, _ZERO = b'\n "0'
_HALF = np.uint64(32)


@kernel
def count_marks(text: Array, separator: int) -> tuple[int, int]:
    """The line ends and the separators, in one pass."""
    lines, separators, mark = np.int32(0), np.int32(0), np.uint8(separator)
    for at in range(len(text)):
        lines = np.int32(lines + (text[at] == _NEWLINE))
        separators = np.int32(separators + (text[at] == mark))
    return int(lines), int(separators)


@kernel
def split_lines(
    text: Array,
    separator: int,
    base: int,
    seed: np.uint64,
    cells: Array,
    ends: Array,
    lines: Array,
    words: Array,
) -> tuple[int, int, int]:
    """Small numbers go straight into `cells`, and other cells are listed in `words`."""
    at, line, rows = np.uint64(0), 1, 0
    cell_count = word_count = kept_cells = kept_words = row_start = 0
    while at < np.uint64(len(text)):
        while text[at] == _SPACE:
            at += ONE
        start, value = at, 0
        while 0 <= text[at] - _ZERO <= 9 and value < base:
            value = 10 * value + (text[at] - _ZERO)
            at += ONE
        stop = at
        if text[at] != separator and text[at] != _NEWLINE:
            start, stop, at = _cell_span(text, start, separator)
            if stop < start or (text[at] != separator and text[at] != _NEWLINE):
                return 0, -1, 0
            value = _small_number(text, start, stop, base)
        if start < stop and value < base and (text[start] != _ZERO or stop - start == ONE):
            cells[cell_count] = value
        else:
            words[word_count, 0], words[word_count, 3] = cell_count, _hash(text, start, stop, seed)
            words[word_count, 1], words[word_count, 2] = start, stop
            word_count += 1
        cell_count += 1
        if start < stop:
            kept_cells, kept_words = cell_count, word_count
        if text[at] == _NEWLINE:
            cell_count, word_count = kept_cells, kept_words  # drops empty cells at the end
            if cell_count > row_start:
                ends[rows], lines[rows], row_start = cell_count, line, cell_count
                rows += 1
            line += 1
        at += ONE
    return cell_count, rows, word_count


@subroutine
def _cell_span(
    text: Array, start: np.uint64, separator: int
) -> tuple[np.uint64, np.uint64, np.uint64]:
    """Where a cell's text starts and stops, and where the cell ends.

    A cell with doubled quotes keeps its opening quote as a mark. An open quote stops at 0.
    """
    at = start
    if text[at] != _QUOTE:
        while text[at] != separator and text[at] != _NEWLINE:
            at += ONE
        stop = at
        while text[stop - ONE] == _SPACE:
            stop -= ONE
        return start, stop, at
    first = at = start + ONE
    while text[at] != _QUOTE or text[at + ONE] == _QUOTE:
        if text[at] == _NEWLINE:
            return at, np.uint64(0), at
        if text[at] == _QUOTE:
            first = start
            at += ONE
        at += ONE
    stop = at
    at += ONE
    while text[at] == _SPACE and separator != _SPACE:
        at += ONE
    return first, stop, at


@subroutine
def _small_number(text: Array, start: np.uint64, stop: np.uint64, base: int) -> int:
    """The value of a run of digits; `base` or more for a large one or for other text."""
    value = 0
    for at in range(start, stop):
        if value >= base or not 0 <= text[at] - _ZERO <= 9:
            return base
        value = 10 * value + (text[at] - _ZERO)
    return value


@subroutine
def _hash(text: Array, start: np.uint64, stop: np.uint64, seed: np.uint64) -> np.uint64:
    """The last eight bytes of a long word may overlap those before them."""
    mixed, last = seed + (stop - start), NOTHING
    if stop - start < EIGHT:
        for at in range(start, stop):
            last = last << EIGHT | np.uint64(text[at])
    else:
        last = eight_bytes(text, stop - EIGHT)
    while start + EIGHT < stop:
        mixed, start = _stirred(mixed) ^ eight_bytes(text, start), start + EIGHT
    return _stirred(_stirred(mixed) ^ last) >> _HALF


@subroutine
def _stirred(word: np.uint64) -> np.uint64:
    word *= GOLDEN
    return (word ^ (word >> _HALF)) * GOLDEN
