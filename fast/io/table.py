"""Rows of cells, held as integer codes so that each distinct text is handled once."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, compress, pairwise
from typing import Any

import numpy as np

from ..counts import Array
from ..labels import in_blocks, in_order_of_arrival
from ..limits import Limit
from ..support.errors import InputError
from ..support.kernels import kernel
from .fractions import NO_FRACTIONS, Fractions
from .source import fault, quoted


@dataclass(frozen=True, eq=False)
class Table:
    """Row r is ``cells[offsets[r]:offsets[r + 1]]`` and comes from line ``lines[r]``.

    A code below `base` stands for that number, and any other for ``words[code - base]``. Equal
    texts have equal codes. No row is empty or ends in an empty cell.

    The exception is `fractions`, each of which has a code of its own, from `top` on.
    """

    offsets: Array
    cells: Array
    lines: Array
    words: list[str]
    base: int
    fractions: Fractions = NO_FRACTIONS

    @property
    def top(self) -> int:
        return self.base + len(self.words)

    def spelled(self) -> "Table":
        """The same table, with words in place of its fractions."""
        if not len(self.fractions.values) or self.cells.max(initial=0) < self.top:
            return self
        cells, aside = self.cells.copy(), self.cells >= self.top
        spellings = chain(self.words, self.texts(cells[aside]))
        codes, words = in_order_of_arrival(in_blocks(spellings))
        cells[aside] = self.base + codes[len(self.words) :]
        return replace(self, cells=cells, words=words, fractions=NO_FRACTIONS)

    def __len__(self) -> int:
        return len(self.lines)

    @cached_property
    def widths(self) -> Array:
        return self.offsets[1:] - self.offsets[:-1]

    @cached_property
    def widest(self) -> int:
        """The number of cells in the longest row."""
        return int(self.widths[self.widths.argmax()]) if len(self) else 0

    def limit_width(self, limit: Limit, what: str) -> None:
        if self.widest > limit.most:
            limit.enforce(self.widest, f"line {self.lines[self.widths.argmax()]}: {what}")

    @cached_property
    def grid(self) -> Array | None:
        """The cells as a rectangle, if they are one."""
        even = len(self) and self.widest * len(self) == len(self.cells)
        return self.cells.reshape(len(self), -1) if even else None

    def texts(self, codes: Array) -> list[str]:
        base, top, words, fraction = self.base, self.top, self.words, self.fractions.spelling
        return [
            str(code) if code < base else words[code - base] if code < top else fraction(code - top)
            for code in codes.tolist()
        ]

    def codes(self, row: int) -> Array:
        return self.cells[self.offsets[row] : self.offsets[row + 1]]

    def row(self, row: int, most: int | None = None) -> list[str]:
        return self.texts(self.codes(row)[:most])

    def head(self, rows: int, most: int) -> list[list[str]]:
        """The first rows, each cut to `most` cells."""
        if self.widest > most:
            return [self.row(row, most) for row in range(min(rows, len(self)))]
        bounds = self.offsets[: rows + 1].tolist()
        texts = self.texts(self.cells[: bounds[-1]])
        return [texts[start:stop] for start, stop in pairwise(bounds)]

    def by_code(self, kind: Any) -> Array:
        """A zero for each code."""
        return np.zeros(self.top + len(self.fractions.values), kind)

    def holds(self, texts: Container[str]) -> Array:
        """Which cells hold one of these texts, none of which is a number."""
        wanted = self.by_code(bool)
        wanted[self.base : self.top] = list(map(texts.__contains__, self.words))
        return wanted.take(self.cells)

    def after(self, rows: int) -> "Table":
        if not rows:
            return self
        start = self.offsets[rows]
        offsets, cells = self.offsets[rows:] - start, self.cells[start:]
        return replace(self, offsets=offsets, cells=cells, lines=self.lines[rows:])

    def keeping(self, cells: Array) -> "Table":
        """The cells that a mask marks, in the rows that still have any."""
        if cells.all():
            return self
        widths = self.tally(cells)
        offsets = np.concatenate([[0], np.cumsum(widths[widths > 0])])
        return replace(self, offsets=offsets, cells=self.cells[cells], lines=self.lines[widths > 0])

    def tally(self, cells: Array) -> Array:
        """How many cells of each row a mask marks."""
        return np.diff(np.cumsum(cells, dtype=np.int32)[self.offsets[1:] - 1], prepend=np.int32(0))

    def keeping_rows(self, rows: Array) -> "Table":
        return self.keeping(np.repeat(rows, self.widths))

    def copies(self, codes: Array) -> Array:
        """Which rows hold just these cells."""
        same = (self.widths == len(codes)) & (self.cells.take(self.offsets[:-1]) == codes[0])
        rows = same.nonzero()[0]
        same[rows] = (self.cells[self.offsets[rows, None] + np.arange(len(codes))] == codes).all(1)
        return same

    def positions(self) -> Array:
        """The column of each cell."""
        return np.arange(len(self.cells)) - np.repeat(self.offsets[:-1], self.widths)

    def columns(self, wanted: Sequence[int]) -> "Table":
        """Some columns, which every row must fill."""
        grid, last = self.grid, max(wanted)
        if (grid is None or self.widest <= last) and (short := self.widths <= last).any():
            raise fault(self.lines[short.argmax()], f"column {last + 1} is empty")
        cells = np.empty((len(self), len(wanted)), self.cells.dtype)
        for place, at in enumerate(wanted):
            cells[:, place] = self.cells[at:][self.offsets[:-1]] if grid is None else grid[:, at]
        offsets = np.arange(0, cells.size + 1, len(wanted))
        table = replace(self, offsets=offsets, cells=cells.reshape(-1))
        if "" in self.words and (empty := table.holds({""})).any():
            row, column = divmod(int(empty.argmax()), len(wanted))
            raise fault(self.lines[row], f"column {wanted[column] + 1} is empty")
        return table

    def line_of(self, cell: int | np.integer[Any]) -> int:
        return int(self.lines[np.searchsorted(self.offsets, cell, side="right") - 1])

    def fault(self, cell: int | np.integer[Any], cause: str) -> InputError:
        """An error about one cell: its line, its text, and then `cause`."""
        [text] = self.texts(self.cells[cell : cell + 1])
        return fault(self.line_of(cell), f"{quoted(text)} {cause}")

    @cached_property
    def _present(self) -> Array:
        present = self.by_code(bool)
        _mark(self.cells, present)
        return present

    @cached_property
    def used(self) -> tuple[Array, Array]:
        """The distinct codes in the cells: those of small numbers, and those of words."""
        numbers, words = self._present[: self.base], self._present[self.base : self.top]
        return numbers.nonzero()[0], self.base + words.nonzero()[0]

    @cached_property
    def used_words(self) -> list[str]:
        return list(compress(self.words, self._present[self.base : self.top].tobytes()))


@kernel
def _mark(cells: Array, present: Array) -> None:
    for code in cells:
        present[np.uint32(code)] = True
