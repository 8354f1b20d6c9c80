"""Split long text into a Table, a piece at a time and in threads."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from ..counts import Array
from ..support.branches import branch
from ..support.kernels import in_threads, thread_count
from ..support.progress import progress_bar
from . import fractions
from .cells import count_marks, split_lines
from .source import pieces
from .table import Table
from .vocabulary import Vocabulary

_LARGEST_BASE = 10**8


class _Piece(NamedTuple):
    text: Array
    cells: Array
    ends: Array  # of each row, in cells
    lines: Array
    new_words: Array
    line_count: int
    fractions: list[Array]  # values and starts, if they are set aside


def scan(text: bytes, separator: str) -> Table | None:
    """Split `text`; None if a quoted cell holds a line break or has more text after it."""
    vocabulary = Vocabulary(base=min(1000 + len(text) // 8, _LARGEST_BASE))
    split = partial(
        _split,
        separator=ord(separator),
        seed=np.uint64(int.from_bytes(os.urandom(8))),  # so that no file can make words collide
        vocabulary=vocabulary,
        fractional=branch("fractions_aside", fractions.seem_present(text)),
    )
    texts, done = pieces(text), []
    with progress_bar("reading", len(text)) as advance:
        for first in range(0, len(texts), thread_count()):  # each batch knows the earlier words
            batch = texts[first : first + thread_count()]
            for piece in in_threads(split, batch, steps=(len(batch) - 1) * len(text)):
                if piece is None:
                    return None
                vocabulary.add(piece.text, piece.new_words, piece.cells)
                done.append(piece._replace(new_words=piece.new_words[:0].copy()))  # frees them
                advance(len(piece.text))
    return _joined(done, vocabulary, text)


def _joined(parts: list[_Piece], vocabulary: Vocabulary, text: bytes) -> Table:
    cells, words = np.concatenate([part.cells for part in parts]), vocabulary.words()
    ends = [np.zeros(1, np.int64), *(part.ends for part in parts)]
    offsets = _shifted(ends, [0, *(len(part.cells) for part in parts)])
    lines = _shifted([part.lines for part in parts], [part.line_count for part in parts])
    table = Table(offsets, cells, lines, words, vocabulary.base)
    if not parts[0].fractions:
        return table
    values, starts = zip(*(part.fractions for part in parts), strict=True)
    found = np.concatenate(values), _shifted(starts, [len(part.text) for part in parts])
    cells[cells == fractions.UNCODED] = table.top + np.arange(len(found[0]), dtype=np.int32)
    return replace(table, fractions=fractions.Fractions(*found, text))


def _shifted(arrays: Sequence[Array], lengths: Sequence[int]) -> Array:
    """The arrays end to end, each raised by the `lengths` of the pieces before it."""
    joined = np.empty(sum(map(len, arrays)), arrays[0].dtype)
    start = shift = 0
    for array, length in zip(arrays, lengths, strict=True):
        np.add(array, shift, out=joined[start : start + len(array)])
        start, shift = start + len(array), shift + length
    return joined


def _split(
    text: Array, separator: int, seed: np.uint64, vocabulary: Vocabulary, fractional: bool
) -> _Piece | None:
    line_count, separators = count_marks(text, separator)
    most_cells = line_count + separators
    cells, words = np.empty(most_cells, np.int32), np.empty((most_cells, 4), np.uint32)
    ends, lines = np.empty(line_count, np.int64), np.empty(line_count, np.uint32)
    cell_count, rows, word_count = split_lines(
        text, separator, vocabulary.base, seed, cells, ends, lines, words
    )
    if rows < 0:
        return None
    words, aside = words[:word_count], list[Array]()
    if fractional:
        words, *aside = fractions.set_aside(text, words, cells, ends)
    new_words = vocabulary.look_up(text, words, cells)
    return _Piece(text, cells[:cell_count], ends[:rows], lines[:rows], new_words, line_count, aside)
