"""A square table of counts, with or without labels above it and beside it."""

from typing import NamedTuple

import numpy as np

from ..counts import Array, Cooccurrence
from ..limits import DENSE_NODES
from ..support.errors import InputError
from .building import distinct, from_matrix
from .heading import MOST_ROWS_ABOVE
from .source import fault, quoted
from .table import Table
from .words import as_labels, is_numeric

_ROWS_TO_JUDGE = 20
_CELLS_TO_JUDGE = 1000


class Square(NamedTuple):
    body: Table
    titles: Array  # the lines that hold them
    columns: list[str] | None
    rows: list[str] | None


def find(table: Table, *, certain: bool) -> Square | None:
    """Where the matrix lies, if the table is one. If it is `certain` to be, say why it is not."""
    if len(table) <= table.widths.max() + MOST_ROWS_ABOVE:
        for top in range(min(MOST_ROWS_ABOVE, len(table))):
            rest, titles = table.after(top), table.lines[:top]
            if square := _labelled(rest, titles, certain) or _unlabelled(rest, titles, certain):
                return square
            if is_numeric(table.row(top)) or 1 < table.widths[top] == table.widths[-1]:
                break
    if certain:
        shape = f"{len(table):,} rows of up to {table.widths.max():,} cells"
        raise InputError(f"a matrix must be square, but the table has {shape}")
    return None


def mostly_repeats(table: Table) -> bool:
    """Whether the rows hold numbers and repeat them, as a matrix does and edges do not."""
    rows = [table.row(row, _CELLS_TO_JUDGE) for row in range(min(len(table), _ROWS_TO_JUDGE))]
    values = [[cell for cell in row[1:] if cell and is_numeric([cell])] for row in rows]
    values = [[cell for cell in row if cell[-1].isdecimal()] for row in values]
    return 3 * sum(len(set(row)) for row in values) < 2 * sum(map(len, values))


def _labelled(table: Table, titles: Array, certain: bool) -> Square | None:
    n, header = len(table) - 1, table.row(0)
    if n < 1 or len(header) not in (n, n + 1):
        return None
    body, columns = table.after(1), header[-n:]
    rows = body.texts(body.cells[body.offsets[:-1]])
    cornered = len(header) > n
    if set(rows) == set(columns):
        plain = header[0] == "" or not is_numeric(header[:1]) or body.widths.max() > len(header)
        numeric = all(is_numeric(body.row(row)[1:9]) for row in range(min(n, 2)))
        found = certain or (body.widths.max() > 1 and numeric and (plain or n > 5))
    elif cornered:
        found = certain or (
            header[0] == "" and not is_numeric(rows) and is_numeric(body.row(0)[1:])
        )
    else:
        found = False
    if found:
        return Square(body, titles, columns, rows)
    if not cornered and _unlabelled(body, titles, certain):
        return Square(body, titles, columns, None)
    return None


def _unlabelled(table: Table, titles: Array, certain: bool) -> Square | None:
    n = len(table)
    if (table.widths != n).any() or not is_numeric(table.row(0)):
        return None
    grid = table.cells.reshape(n, n)
    hollow = n > 2 and (grid.diagonal() == grid[0, 0]).all() and table.row(0, 1)[0][:1] == "0"
    symmetric = (grid == grid.T).all()
    repeats = n > 2 and any(len(set(row)) < n for row in grid[:_ROWS_TO_JUDGE].tolist())
    if (
        certain
        or (symmetric and (hollow or repeats))
        or (repeats and (hollow or mostly_repeats(table)))
    ):
        return Square(table, titles, None, None)
    return None


def read(square: Square, notes: list[str]) -> Cooccurrence:
    body, n = square.body, len(square.body)
    DENSE_NODES.enforce(n, "the table")
    notes.extend(f"skipped the title on line {line}" for line in square.titles)
    counts = _counts(body, labelled=square.rows is not None)
    if square.columns is None:
        return from_matrix(counts, range(n))
    place = distinct(square.columns, "columns")
    if square.rows is not None and square.rows != square.columns:
        distinct(square.rows, "rows")
        for line, label in zip(body.lines, square.rows, strict=True):
            if label not in place:
                raise fault(line, f"row {quoted(label)} has no column of that name")
        counts = counts[np.argsort([place[label] for label in square.rows])]
    return from_matrix(counts, as_labels(square.columns))


def _counts(body: Table, *, labelled: bool) -> Array:
    """The grid of numbers. The diagonal may hold anything, and one triangle may be left empty."""
    n = len(body)
    if (long := body.widths > n + labelled).any():
        raise fault(body.lines[long.argmax()], f"there are more than {n} counts")
    given = np.arange(n + labelled) < body.widths[:, None]
    wanted = given.copy()
    wanted[:, :labelled] = False
    if len(body.used[1]):
        wanted[given] &= ~body.holds({""})
        if not is_numeric(body.used_words) or not given.all():
            marks = np.zeros_like(given)
            marks[given] = body.holds({"-", "NA", "NaN", "nan", "x", "X"})
            wanted[:, labelled:] &= ~(marks[:, labelled:] & np.eye(n, dtype=bool))
    values = body.keeping(wanted[given]).counts()
    filled = wanted[:, labelled:]
    counts = np.zeros((n, n), values.dtype)
    counts[filled] = values
    if not np.triu(filled, 1).any() or not np.tril(filled, -1).any():
        return counts + counts.T
    return counts
