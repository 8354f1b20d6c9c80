"""A square table of counts, with or without labels above it and beside it."""

from operator import lt
from typing import NamedTuple

import numpy as np

from ..counts import Array, Cooccurrence
from ..limits import DENSE_NODES
from ..support.errors import InputError
from .building import distinct, from_matrix
from .columns import columns
from .heading import MOST_ROWS_ABOVE
from .meanings import as_weights
from .source import fault, quoted
from .table import Table
from .words import NUMBER, as_labels, is_number, is_numeric, whole_numbers

_ROWS_TO_JUDGE = 20
_CELLS_TO_JUDGE = 200
_DIAGONAL = frozenset({"-", "x", "X", "NA", "NaN", "nan"})
_GAPS = _DIAGONAL | {""}


class Square(NamedTuple):
    body: Table
    titles: Array  # the lines that hold them
    columns: list[str] | None
    rows: list[str] | None


def find(table: Table, *, certain: bool) -> Square | None:
    """Where the matrix lies, if the table is one. If it is `certain` to be, say why it is not."""
    if len(table) <= table.widest + MOST_ROWS_ABOVE:
        table = _without_spare_columns(table)
        for top in range(min(MOST_ROWS_ABOVE, len(table))):
            rest, titles = table.after(top), table.lines[:top]
            if square := _labelled(rest, titles, certain) or _unlabelled(rest, titles, certain):
                return square
            if is_numeric(table.row(top)) or 1 < table.widths[top] == table.widths[-1]:
                break
    if certain:
        shape = f"{len(table):,} rows of up to {table.widest:,} cells"
        raise InputError(f"a matrix must be square, but the table has {shape}")
    return None


def mostly_repeats(table: Table) -> bool:
    """Whether the rows hold numbers and repeat them, as a matrix does and edges do not."""
    rows = table.head(_ROWS_TO_JUDGE, _CELLS_TO_JUDGE)
    numbers = [list(filter(NUMBER.fullmatch, row)) for row in rows]
    return 3 * sum(len(set(row)) for row in numbers) < 2 * sum(map(len, numbers))


def _without_spare_columns(table: Table) -> Table:
    """Drop the empty columns that make a table too wide to be square."""
    if table.widest <= len(table) or "" not in table.words:
        return table
    positions = table.positions()
    filled = np.bincount(positions[~table.holds({""})], minlength=table.widest) > 0
    return table.keeping(filled[positions])


def _labelled(table: Table, titles: Array, certain: bool) -> Square | None:
    n = len(table) - 1
    if n < 1 or table.widths[0] not in (n, n + 1):
        return None
    header, body = table.row(0), table.after(1)
    above, rows = header[-n:], body.texts(body.cells[body.offsets[:-1]])
    if len(header) > n and header[0] and is_numeric(header) and not _are_ids(above, rows):
        return None
    spelling = {row.casefold(): row for row in rows}
    if len(spelling) == n:
        above = [spelling.get(label.casefold(), label) for label in above]
    counts = body.row(0, _CELLS_TO_JUDGE)[1:] + body.row(n - 1, _CELLS_TO_JUDGE)[1:]
    numeric = 2 * sum(is_number(count) or count in _GAPS for count in counts) > len(counts)
    if len(header) == n and body.widest <= n:  # labels above, and none beside
        names_roles = not certain and n < 5 and columns(header).format in ("groups", "pairs")
        fits = not names_roles and _unlabelled(body, titles, certain)
        return Square(body, titles, above, None) if fits else None
    sure = set(rows) == set(above)
    if not sure:
        sure, certain = header[0] == "" and not is_numeric(rows), certain and len(header) > n
    return Square(body, titles, above, rows) if certain or (sure and numeric) else None


def _are_ids(above: list[str], beside: list[str]) -> bool:
    """Whether numbers around a number in the corner are labels.

    That they match is no sign, as the first row and column of any symmetric matrix do.
    """
    ids = whole_numbers(above) if len(above) > 5 and set(above) == set(beside) else None
    return ids is not None and all(map(lt, ids, ids[1:]))


def _unlabelled(table: Table, titles: Array, certain: bool) -> Square | None:
    n, grid = len(table), table.grid
    if grid is None or grid.shape != (n, n) or not is_numeric(table.row(0)):
        return None
    diagonal = table.texts(grid.diagonal())
    hollow = _DIAGONAL.issuperset(diagonal) or whole_numbers(diagonal) == [0] * n
    rows = table.head(_ROWS_TO_JUDGE, _CELLS_TO_JUDGE)
    repeats = any(len(set(row)) < len(row) for row in rows)
    corner = [tuple(row[: len(rows)]) for row in rows]
    symmetric = corner == list(zip(*corner, strict=True))
    signs = hollow + repeats + symmetric + mostly_repeats(table)
    return Square(table, titles, None, None) if certain or (n > 2 and signs > 1) else None


def read(square: Square, notes: list[str]) -> Cooccurrence:
    body, n = square.body, len(square.body)
    DENSE_NODES.enforce(n, "the table")
    notes.extend(f"skipped the title on line {line}" for line in square.titles)
    counts = _counts(body, labelled=square.rows is not None)
    if square.columns is None:
        return from_matrix(counts, range(n))
    if "" in square.columns:
        raise InputError("a column of the matrix has no label")
    place = distinct(square.columns, "columns")
    if square.rows is not None and square.rows != square.columns:
        distinct(square.rows, "rows")
        for line, label in zip(body.lines, square.rows, strict=True):
            if label not in place:
                raise fault(line, f"row {quoted(label)} has no column of that name")
        counts = counts[np.argsort([place[label] for label in square.rows])]
    return from_matrix(counts, as_labels(square.columns))


def _counts(body: Table, *, labelled: bool) -> Array:
    """The grid of numbers. An empty cell is 0, and an empty triangle mirrors the other."""
    n = len(body)
    if (long := body.widths > n + labelled).any():
        raise fault(body.lines[long.argmax()], f"there are more than {n} counts")
    given = np.arange(n + labelled) < body.widths[:, None]
    wanted = given.copy()
    if not _GAPS.isdisjoint(body.used_words):
        marks = np.zeros_like(given)
        marks[given], wanted[given] = body.holds(_DIAGONAL), ~body.holds({""})
        wanted &= ~(marks & np.eye(n, n + labelled, labelled, dtype=bool))
    wanted[:, :labelled] = False
    values, filled = as_weights(body.keeping(wanted[given])), wanted[:, labelled:]
    if filled.all():
        return values.reshape(n, n)
    counts = np.zeros((n, n), values.dtype)
    counts[filled] = values
    has_both_triangles = np.triu(filled, 1).any() and np.tril(filled, -1).any()
    return counts if has_both_triangles else counts + counts.T
