"""The compiled way to split long text into cells. It agrees with the csv module or declines."""

import os
from functools import partial
from typing import NamedTuple

import numpy as np

from ..counts import Array
from ..support.intrinsics import GOLDEN
from ..support.kernels import in_threads, kernel, subroutine, thread_count
from ..support.progress import progress_bar
from .numerals import ONE
from .source import pieces
from .table import Table
from .vocabulary import Vocabulary

_LARGEST_BASE = 10**8
_NEWLINE, _SPACE, _QUOTE, _ZERO = b'\n "0'
_HALF = np.uint64(32)


class _Piece(NamedTuple):
    text: Array
    cells: Array
    ends: Array  # of each row, in cells
    lines: Array
    new_words: Array
    line_count: int


def scan(text: bytes, separator: str) -> Table | None:
    """Split `text`; None if a quoted cell holds a line break or has more text after it."""
    vocabulary = Vocabulary(base=min(1000 + len(text) // 8, _LARGEST_BASE))
    seed = np.uint64(int.from_bytes(os.urandom(8)))  # so that no file can make its words collide
    split = partial(_split, separator=ord(separator), seed=seed, vocabulary=vocabulary)
    cells, offsets, lines = [], [np.zeros(1, np.int64)], []
    texts, cell_count, line_count = pieces(text), 0, 0
    with progress_bar("reading", len(text)) as advance:
        for first in range(0, len(texts), thread_count()):  # each batch knows the earlier words
            batch = texts[first : first + thread_count()]
            for piece in in_threads(split, batch, steps=(len(batch) - 1) * len(text)):
                if piece is None:
                    return None
                vocabulary.add(piece.text, piece.new_words, piece.cells)
                cells.append(piece.cells)
                offsets.append(np.add(piece.ends, cell_count, out=piece.ends))
                lines.append(np.add(piece.lines, line_count, out=piece.lines))
                cell_count += len(piece.cells)
                line_count += piece.line_count
                advance(len(piece.text))
    arrays = np.concatenate(offsets), np.concatenate(cells), np.concatenate(lines)
    return Table(*arrays, vocabulary.words(), vocabulary.base)


def _split(text: Array, separator: int, seed: np.uint64, vocabulary: Vocabulary) -> _Piece | None:
    line_count = int(np.count_nonzero(text == _NEWLINE))
    most_cells = line_count + np.count_nonzero(text == separator)
    cells, words = np.empty(most_cells, np.int32), np.empty((most_cells, 4), np.uint32)
    ends, lines = np.empty(line_count, np.int64), np.empty(line_count, np.uint32)
    cell_count, rows, word_count = _split_lines(
        text, separator, vocabulary.base, seed, cells, ends, lines, words
    )
    if rows < 0:
        return None
    new_words = vocabulary.look_up(text, words[:word_count], cells)
    return _Piece(text, cells[:cell_count], ends[:rows], lines[:rows], new_words, line_count)


@kernel
def _split_lines(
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
    mixed = seed
    for at in range(start, stop):
        mixed = (mixed ^ np.uint64(text[at])) * GOLDEN
    return ((mixed ^ (mixed >> _HALF)) * GOLDEN) >> _HALF
