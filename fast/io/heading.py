"""Tell the titles and the header at the top of a table from its data."""

import re
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from .columns import Columns, columns, serial
from .source import fault, quoted
from .table import Table
from .words import is_numeric

MOST_ROWS_ABOVE = 6
_ROWS_TO_JUDGE = 20
_CELLS_TO_JUDGE = 200
_TITLE = re.compile(
    r"(?i)\b(report|export(ed)?|data ?(set)?|table|list|title|(hyper)?(edges|graph)|network"
    r"|baskets|transactions|generated)\b|[a-z]{3}: "
)


def split_heading(
    table: Table, comment: Sequence[str], format: str | None, notes: list[str]
) -> tuple[Columns | None, Table]:
    """The header, if there is one, and the rows of data. `comment` may be a header too."""
    top = _Top(table)
    start, has_header = top.heading(format)
    for row in range(start):
        kind = "header" if has_header and row == start - 1 else "title"
        notes.append(f"skipped the {kind} on line {table.lines[row]}")
    body = table.after(start)
    if not has_header:
        named = columns(comment) if len(comment) == table.widths[start] > 1 else None
        return named if named and named.format and not named.having("unknown") else None, body
    names, codes = table.row(start - 1), table.codes(start - 1)
    if not is_numeric(names) and codes[-1] in body.cells:  # files joined end to end repeat it
        body = body.keeping_rows(~body.copies(codes))
    if len(body) and body.widths.min() == len(names) + 1 and top.numbers_rows(start):
        names.insert(0, "")  # R leaves its row names out of the header
    return columns(names), body


def _is_letter(cell: str) -> bool:
    return len(cell) == 1 and cell.isascii() and cell.isalpha()


def _is_beyond_doubt(header: Columns) -> bool:
    """Whether this is a header even if its words come again below it."""
    if header.having("unknown"):
        return False
    return header.names[0].lower() == "source" or header.format in ("groups", "pairs")


class _Top:
    """The first rows of a table, and the tests that they are put to."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._new: dict[int, bool] = {}  # each answer may take a pass over the table

    @cached_property
    def rows(self) -> list[list[str]]:
        return self.table.head(MOST_ROWS_ABOVE + _ROWS_TO_JUDGE, _CELLS_TO_JUDGE)

    def heading(self, format: str | None) -> tuple[int, bool]:
        """How many rows stand above the data, and whether the last of them is a header."""
        first = self.table.row(0, _CELLS_TO_JUDGE)
        if first[0] and is_numeric(first):
            return 0, False
        if first[0] and not self._is_new(0) and not _is_beyond_doubt(columns(first)):
            return 0, False
        if start := self._through_familiar_header():
            return start, True
        if start := self._text_above_numbers():
            fits = self.table.widths[start - 1] >= max(2, self.table.widths[start:].max() - 1)
            return start, bool(fits) and not self._is_prose(start - 1)
        start = next(row for row in range(len(self.rows)) if not self._is_title(row))
        if format == "groups" and self._stands_out(start, least_rows=4):
            return start + 1, True
        if format is None and self._stands_out(start, least_rows=_ROWS_TO_JUDGE):
            raise fault(
                self.table.lines[start],
                f"{quoted(', '.join(self.rows[start]))} may be a heading or data, as no other "
                "line shares a name with it; put '# ' before a heading, "
                "or pass --format edges to read it as an edge",
            )
        return start, False

    def numbers_rows(self, start: int) -> bool:
        """Whether the first column holds distinct numbers, from this row on."""
        firsts = [cells[0] for cells in self.rows[start:]]
        return len(set(firsts)) == len(firsts) > 0 and all(map(str.isdecimal, firsts))

    def _through_familiar_header(self) -> int:
        for row, cells in enumerate(self.rows[:MOST_ROWS_ABOVE]):
            if self._has_empty_corner(row):
                return row + 1
            if is_numeric(cells):
                break
            if len(cells) > 1 and self._is_familiar_header(row):
                below = self.rows[row + 1 : row + 2]
                has_second_row = "" in cells[1:] and any(columns(other).format for other in below)
                return row + 1 + has_second_row
            if not (self._is_prose(row) if len(cells) > 1 else self._is_new(row)):
                break
        return int(len(self.rows[0]) == 1 < len(self.rows) and self._is_familiar_header(0))

    def _has_empty_corner(self, row: int) -> bool:
        """Whether this is a header above named rows, as pandas and R write one."""
        corner, *names = self.rows[row]
        if corner or row + 1 == len(self.rows):
            return False
        if is_numeric(names):
            return names == list(map(str, range(len(names)))) and self.numbers_rows(row + 1)
        values = self.rows[row + 1][1:]
        return self.numbers_rows(row + 1) or (bool(values) and is_numeric(values))

    def _is_familiar_header(self, row: int) -> bool:
        cells = self.rows[row]
        below = [other for other in self.rows[row + 1 :] if other != cells]
        if all(map(_is_letter, cells)):
            alone = bool(below) and not any(_is_letter(cell) for other in below for cell in other)
            return len(cells) > 1 and alone and self._is_new(row)
        header = columns(cells)
        if not header.familiar or (header.format is None and self._is_prose(row) and cells[1:]):
            return False
        # Names such as node1 and node2 are data if other rows have names like them.
        if stems := {found[0] for found in map(serial, cells) if found}:
            others = (serial(cell) for other in below for cell in other)
            if any(found and found[0] in stems for found in others):
                return False
        return _is_beyond_doubt(header) or self._is_new(row)

    def _text_above_numbers(self) -> int:
        """How many rows of text stand above numbers, or above names with a count."""
        for start in range(1, min(MOST_ROWS_ABOVE + 1, len(self.rows))):
            above, below = self.rows[start - 1], self.rows[start:]
            if is_numeric(above):
                break
            numeric = start <= len(below) + 1 and all(map(is_numeric, below))
            counted = len(below) > 1 and len(above) == 3 and not is_numeric(above[2:])
            if numeric or (counted and all(len(row) == 3 and is_numeric(row[2:]) for row in below)):
                return start if all(map(self._is_new, range(start))) else 0
        return 0

    def _is_title(self, row: int) -> bool:
        cells, below = self.rows[row], self.rows[row + 1 :]
        if row >= MOST_ROWS_ABOVE or not below or is_numeric(cells):
            return False
        gaps = np.diff(self.table.lines[row : len(self.rows)]) > 1
        set_apart = gaps[0] and not gaps[1:].any()
        if len(cells) > 1:
            sentence = cells[0][:1].isupper() and not all(map(str.istitle, cells))
            if set_apart and sentence:
                return self._is_new(row)
            return (set_apart or sentence) and self._is_prose(row)
        wordy = cells[0].count(" ") > 2 * max(cell.count(" ") for other in below for cell in other)
        return self._is_prose(row) or ((set_apart or wordy) and self._is_new(row))

    def _is_prose(self, row: int) -> bool:
        return bool(_TITLE.search(" ".join(self.rows[row]))) and self._is_new(row)

    def _stands_out(self, row: int, least_rows: int) -> bool:
        """Whether this row alone has nothing but words that occur once."""
        table, cells = self.table, self.rows[row]
        if len(table) < max(least_rows, row + 2) or (len(cells) == 1 and " " not in cells[0]):
            return False
        are_ids = all(cell[-1:].isdigit() for cell in cells + self.rows[row + 1])
        if are_ids or is_numeric(cells) or max(map(len, cells)) < 3 or not self._is_new(row):
            return False
        recurring = table.tally(np.bincount(table.cells)[table.cells] > 1)
        return bool(recurring[row + 1 :].all())

    def _is_new(self, row: int) -> bool:
        if row not in self._new:
            self._new[row] = self._has_new_words(row)
        return self._new[row]

    def _has_new_words(self, row: int) -> bool:
        """Whether no word of this row comes again, other than in copies of the whole row."""
        table, codes, cells = self.table, self.table.codes(row), self.rows[row]
        places = [at for at, cell in enumerate(cells) if not is_numeric([cell])]
        if 2 * len(places) <= len(cells) and cells[0] and not _TITLE.search(" ".join(cells)):
            places = list(range(len(cells)))  # x,1,2 is an edge if 1 or 2 is a node
        words = {cells[at] for at in places}
        if any(other != cells and not words.isdisjoint(other) for other in self.rows):
            return False
        copies = None
        for word in codes[places]:
            within, total = np.count_nonzero(codes == word), np.count_nonzero(table.cells == word)
            if total > within:
                copies = copies or np.count_nonzero(table.copies(codes))
                if total > within * copies:
                    return False
        return True
