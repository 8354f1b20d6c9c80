"""Tell the titles and the header at the top of a table from its data."""

import re
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from ..counts import Array
from .columns import Columns, columns
from .source import fault, quoted
from .table import Table
from .words import NUMBER, is_numeric

MOST_ROWS_ABOVE = 6
_ROWS_TO_JUDGE = 20
_CELLS_TO_JUDGE = 200
_TITLE = re.compile(
    r"(?i)\b(report|export(ed)?|data ?(set)?|table|list|title|(hyper)?(edges|graph)|network"
    r"|baskets|transactions|generated)\b|: "
)


def split_heading(
    table: Table, comment: Sequence[str], notes: list[str], *, guessing: bool
) -> tuple[Columns | None, Table]:
    """The header, if there is one, and the rows of data."""
    top = _Top(table)
    header_row = top.named_header()
    if header_row is not None:
        start = header_row + 1
    elif start := top.text_above_numbers():
        fits = table.widths[start - 1] >= max(2, table.widths[start:].max())
        header_row = start - 1 if fits and not top.is_title(start - 1) else None
    else:
        start = next(row for row in range(len(table)) if not top.is_title(row))
        if guessing and top.stands_out(start):
            raise fault(
                table.lines[start],
                f"{quoted(', '.join(top.rows[start]))} may be a heading or an edge, as no other "
                "line shares a name with it; put # before a heading, "
                "or pass --format (edges, groups or pairs) to read it as data",
            )
    for row in range(start):
        notes.append(
            f"skipped the {'header' if row == header_row else 'title'} on line {table.lines[row]}"
        )
    body = table.after(start)
    if header_row is not None:
        return columns(table.row(header_row)), _without_copies(body, table.codes(header_row))
    if len(comment) == table.widths[start] > 1 and (named := columns(comment)).format:
        return (None if named.unknown else named), body
    return None, body


def _without_copies(body: Table, header: Array) -> Table:
    """Files that were joined end to end repeat their header."""
    if header[0] not in body.cells or is_numeric(body.texts(header)):
        return body
    rows = np.flatnonzero(
        (body.cells[body.offsets[:-1]] == header[0]) & (body.widths == len(header))
    )
    copies = rows[(body.cells[body.offsets[rows, None] + np.arange(len(header))] == header).all(1)]
    return body.keeping_rows(~np.isin(np.arange(len(body)), copies)) if len(copies) else body


class _Top:
    """The first rows of a table, and the tests that they are put to."""

    def __init__(self, table: Table) -> None:
        self.table = table
        shown = min(len(table), MOST_ROWS_ABOVE + _ROWS_TO_JUDGE)
        self.rows = [table.row(row, _CELLS_TO_JUDGE) for row in range(shown)]
        self.numeric = list(map(is_numeric, self.rows))

    def named_header(self) -> int | None:
        """The row that holds familiar names of columns, with nothing but titles above it."""
        found = None
        for row, cells in enumerate(self.rows[:MOST_ROWS_ABOVE]):
            if self._is_pandas_header(row):
                return row
            if self.numeric[row]:
                break
            if (named := columns(cells)).familiar and self._is_header(row, named):
                found = row
                if len(cells) > 1:
                    break
            elif found is not None or not (len(cells) == 1 or self._is_prose(row)):
                break
        return found

    def text_above_numbers(self) -> int:
        """How many rows of text stand above a table that has numbers where they have none."""
        for start in range(1, min(MOST_ROWS_ABOVE + 1, len(self.rows))):
            if self.numeric[start - 1] or not self._is_new(start - 1):
                break
            below = self.rows[start:]
            if all(self.numeric[start:]) and start <= len(below) + 1:
                return start
            header = self.rows[start - 1]
            if len(header) == 3 and all(len(cells) == 3 for cells in below):
                counted = all(NUMBER.fullmatch(cells[2]) for cells in below)
                if counted and len(below) > 1 and not is_numeric(header[2:]):
                    return start
        return 0

    def is_title(self, row: int) -> bool:
        if row >= min(MOST_ROWS_ABOVE, len(self.table) - 1) or self.numeric[row]:
            return False
        gaps = np.diff(self.table.lines[row : len(self.rows)]) > 1
        set_apart = gaps[0] and not gaps[1:].any()
        cells = self.rows[row]
        if len(cells) > 1:
            return self._is_prose(row) and (set_apart or len(cells) != len(self.rows[row + 1]))
        longest = max(cell.count(" ") for cells in self.rows[row + 1 :] for cell in cells)
        wordy = cells[0].count(" ") > 2 * longest
        return bool(set_apart or wordy or _TITLE.search(cells[0])) and self._is_new(row)

    def stands_out(self, row: int) -> bool:
        """Whether this alone, of many rows, has nothing but names that occur once."""
        table, cells = self.table, self.rows[row]
        if len(table) < _ROWS_TO_JUDGE or any(
            len(cell) < 3 or is_numeric([cell]) for cell in cells
        ):
            return False
        shaped = len(cells) >= table.widths.max() or (len(cells) == 1 and " " in cells[0])
        if not shaped or not self._is_new(row):
            return False
        commonest = np.maximum.reduceat(self._tally[table.cells], table.offsets[:-1])
        return not (commonest[row + 1 :] == 1).any()

    @cached_property
    def _tally(self) -> Array:
        return np.bincount(self.table.cells)

    def _is_new(self, row: int) -> bool:
        """Whether no text in this row comes again, other than in copies of the row."""
        table, codes = self.table, self.table.codes(row)[:_CELLS_TO_JUDGE]
        texts = zip(codes, self.rows[row], strict=True)
        words = [code for code, text in texts if not is_numeric([text])]
        below = _without_copies(table.after(row + 1), table.codes(row)) if row else None
        if below is None:
            below = _without_copies(table, table.codes(0))
        return not any(word in below.cells for word in words)

    def _is_prose(self, row: int) -> bool:
        return bool(_TITLE.search(" ".join(self.rows[row]))) and self._is_new(row)

    def _is_header(self, row: int, named: Columns) -> bool:
        """Names such as node1, node2 are data if other rows have names like them."""
        cells = self.rows[row]
        shapes = {re.sub(r"\d+", "0", cell) for cell in cells if re.search(r"\D\d", cell)}
        below = (cell for other in self.rows[row + 1 :] if other != cells for cell in other)
        if shapes and any(re.sub(r"\d+", "0", cell) in shapes for cell in below):
            return False
        if all(len(cell) == 1 for cell in cells) and not all(self.numeric[row + 1 :]):
            return False
        return (not named.unknown and named.format in ("groups", "pairs")) or self._is_new(row)

    def _is_pandas_header(self, row: int) -> bool:
        """An unnamed first column that numbers the rows, as pandas and R write it."""
        numbers = [cells[0] for cells in self.rows[row + 1 :]]
        return self.rows[row][0] == "" and bool(numbers) and all(map(str.isdecimal, numbers))
