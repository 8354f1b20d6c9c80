"""Rows of cells, held as integer codes so that each distinct text is handled once."""

from collections.abc import Container, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from ..counts import Array
from ..support.errors import InputError
from .source import fault, quoted
from .words import NUMBER, THOUSANDS, whole_numbers


@dataclass(frozen=True, eq=False)
class Table:
    """Row r is ``cells[offsets[r]:offsets[r + 1]]`` and comes from line ``lines[r]``.

    A code below `base` stands for that number, and any other for ``words[code - base]``. Equal
    texts have equal codes. No row is empty or ends in an empty cell.
    """

    offsets: Array
    cells: Array
    lines: Array
    words: list[str]
    base: int

    def __len__(self) -> int:
        return len(self.lines)

    @cached_property
    def widths(self) -> Array:
        return np.diff(self.offsets)

    @cached_property
    def grid(self) -> Array | None:
        """The cells as a rectangle, if they are one."""
        even = len(self) and self.widths.max() * len(self) == len(self.cells)
        return self.cells.reshape(len(self), -1) if even else None

    def texts(self, codes: Array) -> list[str]:
        base, words = self.base, self.words
        return [str(code) if code < base else words[code - base] for code in codes.tolist()]

    def codes(self, row: int) -> Array:
        return self.cells[self.offsets[row] : self.offsets[row + 1]]

    def row(self, row: int, most: int | None = None) -> list[str]:
        return self.texts(self.codes(row)[:most])

    def head(self, rows: int, most: int) -> list[list[str]]:
        """The first rows, each cut to `most` cells."""
        return [self.row(row, most) for row in range(min(rows, len(self)))]

    def holds(self, texts: Container[str]) -> Array:
        """Which cells hold one of these texts, none of which is a number."""
        wanted = np.zeros(self.base + len(self.words), bool)
        wanted[self.base :] = list(map(texts.__contains__, self.words))
        return wanted[self.cells]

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
        same = (self.widths == len(codes)) & (self.cells[self.offsets[:-1]] == codes[0])
        rows = np.flatnonzero(same)
        same[rows] = (self.cells[self.offsets[rows, None] + np.arange(len(codes))] == codes).all(1)
        return same

    def positions(self) -> Array:
        """The column of each cell."""
        return np.arange(len(self.cells)) - np.repeat(self.offsets[:-1], self.widths)

    def columns(self, wanted: Sequence[int]) -> "Table":
        """Some columns, which every row must fill."""
        if (short := self.widths <= max(wanted)).any():
            raise fault(self.lines[short.argmax()], f"column {max(wanted) + 1} is empty")
        grid, starts = self.grid, self.offsets[:-1]
        picked = [self.cells[at:][starts] if grid is None else grid[:, at] for at in wanted]
        cells = np.column_stack(picked).reshape(-1)
        table = replace(self, offsets=np.arange(len(self) + 1) * len(wanted), cells=cells)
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
    def used(self) -> tuple[Array, Array]:
        """The distinct codes in the cells: those of small numbers, and those of words."""
        present = np.zeros(self.base + len(self.words), bool)
        present[self.cells] = True
        codes = np.flatnonzero(present)
        numbers = np.searchsorted(codes, self.base)
        return codes[:numbers], codes[numbers:]

    @cached_property
    def used_words(self) -> list[str]:
        return list(map(self.words.__getitem__, (self.used[1] - self.base).tolist()))

    def nodes(self) -> tuple[Array, tuple[Hashable, ...]]:
        """Each cell's place among the sorted labels, and those labels."""
        numbers, others = self.used
        place = np.empty(self.base + len(self.words), np.int32)
        if not len(others):
            place[numbers] = np.arange(len(numbers))
            return place[self.cells], tuple(numbers.tolist())
        words = self.used_words
        if "\n" in "".join(words):
            broken = self.holds({word for word in words if "\n" in word}).argmax()
            raise self.fault(broken, "holds a line break; is a closing quote missing?")
        codes = np.concatenate(self.used)
        if whole := whole_numbers(words):
            kind = np.int64 if max(map(abs, whole)) < 2**63 else object
            values = np.array(numbers.tolist() + whole, kind)
            labels, place[codes] = np.unique(values, return_inverse=True)
            return place[self.cells], tuple(labels.tolist())
        texts = self.texts(numbers) + words
        order = sorted(range(len(texts)), key=texts.__getitem__)
        place[codes[order]] = np.arange(len(order))
        return place[self.cells], tuple(map(texts.__getitem__, order))

    def numbers(self) -> Array:
        """The value of each cell: integers if all are whole, and otherwise floats."""
        if self.cells.max(initial=-1) < self.base:
            return self.cells
        small, others = self.used
        words = self.used_words
        if wrong := {word for word in words if not NUMBER.fullmatch(word)}:
            raise self.fault(self.holds(wrong).argmax(), "is not a number")
        parsed = np.array(list(map(float, words)))
        if ((parsed == np.floor(parsed)) & (abs(parsed) <= 2**53)).all():
            parsed = parsed.astype(np.int64)
        values = np.empty(self.base + len(self.words), parsed.dtype)
        values[small], values[others] = small, parsed
        return values[self.cells]

    def counts(self) -> Array:
        """The value of each cell, which must be finite and not negative."""
        values = self.numbers()
        if values is self.cells:
            return values
        if (wrong := (values < 0) | np.isinf(values)).any():
            raise self.fault(wrong.argmax(), "is not a count: it is negative or infinite")
        dotted = {word for word in self.used_words if not word.isdecimal()}
        undotted = len(dotted) < sum(map(len, self.used))
        if dotted and undotted and all(map(THOUSANDS.fullmatch, dotted)):
            cause = "may be a fraction or thousands; remove the point, or add a fourth decimal"
            raise self.fault(self.holds(dotted).argmax(), cause)
        return values
