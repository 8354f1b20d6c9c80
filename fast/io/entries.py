"""Lines of two nodes, a number, or both: the body of a DIMACS or Matrix Market file.

Compiled code reads the plain lines. Any other, be it a comment or a mistake, goes to a function
of the format's own, which can read every line and say what is wrong with it.
"""

from collections.abc import Callable
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from ..counts import Array
from ..support.branches import branch
from ..support.kernels import in_threads, kernel, subroutine
from ..support.progress import progress_bar
from .lines import Line
from .numerals import NOTHING, ONE, decimal, integer, powers_of_ten
from .source import Source, pieces

Entry = tuple[int, int, float]

_SPACE, _TAB, _LF, _CR, _PLUS, _TILDE = b" \t\n\r+~"


class Layout(NamedTuple):
    """What a plain line holds."""

    letter: int = 0  # its first word, unless this is 0
    n: int = -1  # two nodes from 1 to n, unless this is negative
    counted: bool = False  # then a count; otherwise any further words are ignored
    real: bool = False  # the count may have a point and an exponent


class Entries(NamedTuple):
    ends: Array  # the two rows of each entry, if the layout has nodes
    counts: Array  # if the layout has them
    ignored_words: bool


def read_entries(
    source: Source, start: int, layout: Layout, read_line: Callable[[Line], Entry | None]
) -> Entries:
    """The entries from `start` on. `read_line` gives None for a line that holds none."""
    texts = pieces(source.view, start)
    steps = (len(texts) - 1) * len(source.view)
    bounds = [0, *accumulate(in_threads(_count_lines, texts, steps=steps))]
    ends, counts = np.empty((bounds[-1], 2), np.int32), np.empty(bounds[-1])
    powers = powers_of_ten() if layout.real else None
    rules = (layout.letter, layout.n, layout.counted, powers, branch("compiled_entries", True))

    def scan(at: int) -> tuple[Array, bool]:
        rows = slice(bounds[at], bounds[at + 1])
        left = np.empty((rows.stop - rows.start, 2), np.int64)
        found, ignored = _scan(texts[at], *rules, ends[rows], counts[rows], left)
        advance(len(texts[at]))
        return left[:found].copy(), ignored

    with progress_bar("reading", len(source.view)) as advance:
        left, ignored = zip(*in_threads(scan, range(len(texts)), steps=steps), strict=True)
    empty, has_more = [], any(ignored)
    for text, first, lines in zip(texts, bounds, left, strict=False):
        for row, position in lines.tolist():
            line = Line(source, start + position)
            if line.words and (entry := read_line(line)):
                ends[first + row], counts[first + row] = entry[:2], entry[2]
                has_more |= not layout.counted and len(line.words) > 2 + bool(layout.letter)
            else:
                empty.append(first + row)
        start += len(text)
    if empty:
        kept = np.ones(len(ends), bool)
        kept[empty] = False
        ends, counts = ends.compress(kept, axis=0), counts[kept]
    return Entries(ends, counts, has_more)


@subroutine
def _ends_line(byte: int) -> bool:
    return (byte == _LF) | (byte == _CR)


@subroutine
def _after_blanks(text: Array, at: np.uint64) -> np.uint64:
    while (text[at] == _SPACE) | (text[at] == _TAB):
        at += ONE
    return at


@kernel
def _count_lines(text: Array) -> int:
    """Those that are not empty."""
    lines = np.int32(0)
    for at in range(len(text) - 1):
        lines = np.int32(lines + (_ends_line(text[at + 1]) > _ends_line(text[at])))
    return int(lines)


@kernel
def _scan(
    text: Array,
    letter: int,
    n: int,
    counted: bool,
    powers: Array | None,
    compiled: bool,
    ends: Array,
    counts: Array,
    left: Array,
) -> tuple[int, bool]:
    """The row and position of each line that is not plain go to `left`. Returns their number.

    Without `powers`, counts are whole, and the code for other numbers is not compiled.
    """
    at, found, ignored = NOTHING, 0, False
    for row in range(len(ends)):
        while _ends_line(text[at]):
            at += ONE
        start, plain = at, np.bool_(compiled)
        at = _after_blanks(text, at)
        if letter:
            stop = at + np.uint64(text[at] == letter)
            at = _after_blanks(text, stop)
            plain &= at > stop
        if n >= 0:
            for side in range(2):
                node, stop = integer(text, at, NOTHING)
                at = _after_blanks(text, stop)
                plain &= (node - ONE < np.uint64(n)) & ((at > stop) | _ends_line(text[at]))
                ends[row, side] = node - ONE
        if counted:
            if powers is None:
                value, stop = integer(text, at, NOTHING)
                counts[row] = value
            else:
                counts[row], stop = decimal(text, at, powers)
            plain &= stop > at
            at = _after_blanks(text, stop)
        else:
            while _PLUS <= text[at] <= _TILDE:
                at, ignored = _after_blanks(text, at + ONE), ignored or bool(plain)
        if not (plain and _ends_line(text[at])):
            left[found, 0], left[found, 1] = row, start
            found += 1
            while not _ends_line(text[at]):
                at += ONE
        at += ONE
    return found, ignored
