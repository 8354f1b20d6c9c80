"""Which kind of table is this? Where two readings fit, the user decides."""

from itertools import zip_longest
from operator import lt

import numpy as np

from ..counts import Array
from ..support.errors import InputError
from .columns import Columns
from .matrix import mostly_repeats
from .meanings import as_numbers
from .source import quoted
from .table import Table
from .words import MISSING, is_number, is_numeric, whole_numbers

_SAMPLE_ROWS = 2_000
_FEW_ROWS = 30
_MEANINGS = {
    "edges": "each line is an edge",
    "groups": "a group and one of its members",
    "pairs": "a pair and its count",
}


def table_format(header: Columns | None, body: Table) -> str:
    if header is None:
        return _by_contents(body)
    if header.format is None:
        others = [header.names[at] for at in header.having("group", "count", "aside")]
        if len(header.names) > 1 and any(others):
            raise _ambiguous(
                f"the header {quoted(', '.join(header.names))} does not name a group and a member, "
                "or a source and a target",
                *("edges", "groups", "pairs")[: len(header.names)],
            )
        if header.first and not body.row(0)[0].isdecimal() and is_numeric(body.row(0)[1:]):
            shape = f"{len(body):,} rows and {len(header.names) - 1:,} columns"
            raise InputError(f"a matrix must be square, but the table has {shape}")
        return _by_contents(body.keeping(body.positions() > 0) if header.first else body)
    if header.format == "edges":
        if body.widths.min() > len(header.names):
            raise _ambiguous("every row has more cells than the header", "edges", "pairs")
        _require_no_counts(header, body)
    return header.format


def _ambiguous(evidence: str, *formats: str) -> InputError:
    choices = " or ".join(f"--format {name} ({_MEANINGS[name]})" for name in formats)
    return InputError(f"the table can be read in more than one way, as {evidence}; pass {choices}")


def _doubt(advice: str) -> InputError:
    return InputError(f"{advice}, or pass --format edges if every cell is a node")


def _require_no_counts(header: Columns, body: Table) -> None:
    if counts := header.having("count"):
        raise InputError(
            f"column {quoted(header.names[counts[0]])} holds counts, which only pairs may have; "
            "repeat each edge that often, or pass --format edges to ignore the column"
        )
    first_row = body.row(0)
    for at in header.having("unknown") if len(header.nodes) == 2 else ():
        if at < len(first_row) and is_number(first_row[at]):
            raise _ambiguous(f"column {quoted(header.names[at])} may hold counts", "edges", "pairs")


def _by_contents(table: Table) -> str:
    if len(table) < 2:
        return "edges"
    width = table.widest
    if (grid := table.grid) is not None:
        if width == 2 and (evidence := _like_groups(table, grid)):
            raise _ambiguous(f"it has two columns and {evidence}", "edges", "groups")
        if width == 3 and _are_pairs(table, grid):
            return "pairs"
        if width > 2 and (column := _column_of_times(table, grid)):
            raise _doubt(f"column {column} holds numbers as large as times are; remove it")
    if width > 3 and mostly_repeats(table):
        raise _doubt("the rows repeat their numbers as a matrix's do; make the matrix square")
    if evidence := _unlike_columns(table):
        raise _doubt(f"{evidence}; add a header that says which are the nodes")
    return "edges"


def _spread(grid: Array, rows: int) -> Array:
    return grid[:: len(grid) // rows + 1]


def _sorted_pairs(first: Array, second: Array) -> Array:
    return np.sort(first.astype(np.int64) << 32 | second)


def _distinct(codes: Array) -> int:
    ordered = np.sort(codes, axis=None)
    return 1 + int(np.count_nonzero(ordered[1:] != ordered[:-1]))


def _all_differ(grid: Array) -> bool:
    """Whether no two rows start with the same two cells."""
    pairs = _sorted_pairs(grid[:, 0], grid[:, 1])
    return not np.count_nonzero(pairs[1:] == pairs[:-1])


def _are_apart(grid: Array) -> bool:
    """Whether the first two columns share nothing, though something repeats in one of them."""
    left, right = (set(column) for column in _spread(grid, 1000)[:, :2].T.tolist())
    if not left.isdisjoint(right):
        return False
    in_left, in_right = (np.flatnonzero(np.bincount(grid[:, column])) for column in (0, 1))
    return min(len(in_left), len(in_right)) < len(grid) and not np.isin(in_left, in_right).any()


def _like_groups(table: Table, grid: Array) -> str | None:
    if _are_apart(grid):
        return "no value is in both"
    if len(grid) < 4 or whole_numbers(table.used_words) is None:
        return None
    first, second = as_numbers(table).reshape(-1, 2).T
    if (first < second).all() or (first > second).all():
        return None
    if not (_number_groups(first, second) or _number_groups(second, first)):
        return None
    mirrored = np.array_equal(_sorted_pairs(*grid.T), _sorted_pairs(*grid.T[::-1]))
    return (
        None
        if mirrored and (first != second).all()
        else "one of them counts up as the numbers of groups do"
    )


def _number_groups(groups: Array, members: Array) -> bool:
    """Every number from 0 or 1 up, mostly repeated; and in order, or unlike the other column."""
    least, most = int(groups.min()), int(groups.max())
    if least not in (0, 1) or 2 * (most - least + 1) > len(groups):
        return False
    in_order = (groups[1:] >= groups[:-1]).all()
    alike = 0.8 * most <= members.max() <= 1.25 * most
    return bool((in_order or not alike) and np.bincount(groups.astype(np.int64))[least:].all())


def _are_pairs(table: Table, grid: Array) -> bool:
    """Whether three columns are pairs with counts, and not triples."""
    few = _spread(grid, _FEW_ROWS)
    ends, thirds = table.texts(few[:, :2].reshape(-1)), table.texts(few[:, 2])
    numbers = list(filter(is_number, thirds))
    if 2 * len(numbers) <= len(thirds):
        return False
    named = not any(map(is_number, ends))
    fractions = not all(map(str.isdecimal, numbers)) and whole_numbers(numbers) is None
    if named or (fractions and whole_numbers(ends)):
        if len(grid) > 3 and _are_apart(grid):
            raise _ambiguous("its first two columns share no value", "pairs", "groups")
        if not fractions and not _all_differ(grid):
            raise _ambiguous("its third column holds numbers but pairs repeat", "edges", "pairs")
        return True
    if _like_counts(table, _spread(grid, _SAMPLE_ROWS)) and _all_differ(grid):
        raise _ambiguous("no pair repeats and the third column looks like counts", "edges", "pairs")
    return False


def _like_counts(table: Table, sample: Array) -> bool:
    """Whether the third column behaves unlike the other two."""
    if not _all_differ(sample):
        return False
    rows, nodes, thirds = len(sample), _distinct(sample[:, :2]), _distinct(sample[:, 2])
    if nodes + thirds == _distinct(sample):  # the third column shares nothing with the others
        return rows >= nodes or 2 * thirds < rows
    doubled = np.count_nonzero((sample[:, 2] == sample[:, 0]) | (sample[:, 2] == sample[:, 1]))
    few_values = rows > 5 and all(2 * thirds <= _distinct(sample[:, at]) for at in (0, 1))
    if 5 * doubled >= rows or few_values:
        return True
    few = _spread(sample, _FEW_ROWS).reshape(-1)
    values = whole_numbers(table.texts(few)) if rows >= 10 else None
    if values and all(map(lt, values[::3], values[1::3])):
        return not all(map(lt, values[1::3], values[2::3]))  # the pairs ascend, but not the triples
    return rows > 5 * nodes  # random triples this many would repeat a pair a dozen times


def _unlike_columns(table: Table) -> str | None:
    """The nodes of an edge are all of a kind, so no column should stand out from the others."""
    top = table.texts(table.cells[: table.offsets[min(len(table), 5)]][:_SAMPLE_ROWS])
    if is_numeric(top) or not (top[0].endswith(":") or any(map(is_number, top))):
        return None
    rows = table.head(_FEW_ROWS, _FEW_ROWS)
    if all(row[0].endswith(":") for row in rows):
        return "column 1 seems to name the rows"
    numbers, names = [], []
    for at, column in enumerate(zip_longest(*rows, fillvalue=""), 1):
        cells = [cell for cell in column if cell and cell not in MISSING]
        if len(cells) >= max(3, len(rows) / 2):
            share = sum(map(is_number, cells)) / len(cells)
            numbers += [at] * (share > 0.8)
            names += [at] * (share < 0.2)
    if numbers and names:
        return f"column {numbers[0]} holds numbers and column {names[0]} holds names"
    return None


def _column_of_times(table: Table, grid: Array) -> int | None:
    """The first or last column, counted from 1, if it holds numbers the size of Unix times."""
    for column in (0, grid.shape[1] - 1):
        if len(table.texts(grid[:1, column])[0]) > 8:
            few = _spread(grid, _FEW_ROWS)
            times, ids = (whole_numbers(table.texts(few[:, at])) for at in (column, 1))
            if times and ids and min(times) > max(10**8, 100 * max(ids)):
                return column + 1
    return None
