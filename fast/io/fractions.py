"""Long fractions, such as weights, which are too many and too seldom equal to be kept as words."""

import re
from typing import NamedTuple

import numpy as np

from ..counts import Array
from ..support.kernels import kernel, subroutine
from .numerals import decimal, powers_of_ten

_SIGN = re.compile(rb"\.(?!0000)[0-9]{4}")
_SAMPLE_BYTES = 2**16
_SPELLING = re.compile(rb"[-+.0-9eE]+")
_POINT = ord(".")


class Fractions(NamedTuple):
    """The value of each, and where it starts in the text."""

    values: Array
    starts: Array
    text: bytes

    def spelling(self, at: int) -> str:
        return next(_SPELLING.finditer(self.text, self.starts[at]))[0].decode()


NO_FRACTIONS = Fractions(np.empty(0), np.empty(0, np.int64), b"")
UNCODED = -1  # the cell of a fraction, until the number of words is known


def seem_present(text: bytes) -> bool:
    return _SIGN.search(text, 0, _SAMPLE_BYTES) is not None


def set_aside(text: Array, words: Array, cells: Array, ends: Array) -> tuple[Array, Array, Array]:
    """The words that are left, and the values and starts of the others. See `_set_aside`."""
    values, starts = np.empty(len(words)), np.empty(len(words), np.int64)
    found = _set_aside(text, words, cells, ends, powers_of_ten(), values, starts)
    return words[: len(words) - found], values[:found], starts[:found]


@subroutine
def _is_long(text: Array, stop: np.uint64) -> bool:
    """Few fractions have under four decimals, and 1.234 may be thousands, as `Table` must see."""
    for back in range(2, 5):  # noqa: SIM110
        if text[stop - np.uint64(back)] == _POINT:
            return False
    return True


@kernel
def _set_aside(
    text: Array,
    words: Array,
    cells: Array,
    ends: Array,
    powers: Array,
    values: Array,
    starts: Array,
) -> int:
    """Take the fractions out of `words`, but for those in the first two columns, which hold ids."""
    found = row = first = 0
    for word in range(len(words)):
        cell, start, stop = words[word, 0], np.uint64(words[word, 1]), np.uint64(words[word, 2])
        while cell >= ends[row]:
            row, first = row + 1, ends[row]
        value, end = decimal(text, start, powers)
        if cell >= first + 2 and end == stop and value != np.floor(value) and _is_long(text, stop):
            cells[cell], values[found], starts[found] = UNCODED, value, start
            found += 1
        else:
            for part in range(4):
                words[word - found, part] = words[word, part]
    return found
