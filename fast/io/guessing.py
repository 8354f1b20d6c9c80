"""Which kind of table is this, when no header says? Where two readings fit, the user decides."""

import numpy as np

from ..counts import Array
from ..support.errors import InputError
from .matrix import mostly_repeats
from .table import Table
from .words import is_numeric, whole_numbers

_SAMPLE_ROWS = 5_000
_MEANINGS = {
    "edges": "an edge on each line",
    "groups": "a group and one of its members",
    "pairs": "a pair and its count",
}


def ambiguous(evidence: str, *formats: str) -> InputError:
    choices = " or ".join(f"--format {name} ({_MEANINGS[name]})" for name in formats)
    return InputError(f"{evidence}, so it can be read in two ways; pass {choices}")


def guess(table: Table) -> str:
    width = int(table.widths.max())
    if table.widths.min() == width:
        grid = table.cells.reshape(-1, width)
        if width == 2 and (evidence := _like_groups(table, grid)):
            raise ambiguous(f"the table has two columns and {evidence}", "edges", "groups")
        if width == 3:
            return _triples_or_pairs(table, grid)
    if width > 3 and len(table) > 1 and mostly_repeats(table):
        raise InputError(
            "the rows repeat their values as those of a matrix do, but the table is not square; "
            "pass --format edges if each line is an edge"
        )
    return "edges"


def _sample(grid: Array) -> Array:
    return grid[:: len(grid) // _SAMPLE_ROWS + 1]


def _distinct(codes: Array) -> Array:
    return np.flatnonzero(np.bincount(codes))


def _keys(first: Array, second: Array) -> Array:
    return np.sort(first.astype(np.int64) << 32 | second)


def _all_differ(grid: Array) -> bool:
    """Whether no two rows start with the same two cells."""
    return bool(np.diff(_keys(grid[:, 0], grid[:, 1])).all())


def _are_apart(grid: Array) -> bool:
    """Whether the first two columns share nothing, though something repeats in one of them."""
    if not set(grid[:100, 0].tolist()).isdisjoint(grid[:100, 1].tolist()):
        return False
    left, right = _distinct(grid[:, 0]), _distinct(grid[:, 1])
    return min(len(left), len(right)) < len(grid) and not np.isin(left, right).any()


def _like_groups(table: Table, grid: Array) -> str | None:
    if _are_apart(grid):
        return "no value is in both"
    if whole_numbers(table.texts(table.used[1])) is None:
        return None
    first, second = table.numbers().reshape(-1, 2).T
    if len(grid) < 6 or (first <= second).all() or (first >= second).all():
        return None
    for groups, members in ((first, second), (second, first)):
        if _number_groups(groups, members):
            mirrored = np.array_equal(_keys(*grid.T), _keys(*grid.T[::-1]))
            return None if mirrored else "one of them counts up as the numbers of groups do"
    return None


def _number_groups(groups: Array, members: Array) -> bool:
    """Every number from 0 or 1 up, mostly repeated; and in order, or unlike the other column."""
    least, most = groups.min(), groups.max()
    if least not in (0, 1) or 2 * (most - least + 1) > len(groups):
        return False
    in_order = (groups[1:] >= groups[:-1]).all()
    alike = 0.8 * most <= members.max() <= 1.25 * most
    return bool((in_order or not alike) and np.bincount(groups)[least:].all())


def _triples_or_pairs(table: Table, grid: Array) -> str:
    sample = _sample(grid)
    thirds = table.texts(np.unique(sample[:, 2]))
    if 2 * sum(is_numeric([third]) for third in thirds[:100]) <= len(thirds[:100]):
        return "edges"
    ends = table.texts(np.unique(sample[:100, :2]))
    named = not any(is_numeric([end]) for end in ends)
    if named or (whole_numbers(ends) and any("." in third for third in thirds)):
        if named or whole_numbers(thirds) is None:
            if _are_apart(grid) and len(grid) > 3:
                evidence = "the third column holds numbers and the first two share no value"
                raise ambiguous(evidence, "pairs", "groups")
            return "pairs"
    if _like_counts(table, sample) and _all_differ(grid):
        raise ambiguous("no pair repeats and the third column looks like counts", "edges", "pairs")
    if _like_times(ends, thirds):
        raise ambiguous("the third column is far larger than the others", "edges", "pairs")
    return "edges"


def _like_counts(table: Table, sample: Array) -> bool:
    """Whether the third column behaves unlike the other two."""
    if len(sample) < 2 or not _all_differ(sample):
        return False
    first, second, third = (set(column) for column in sample.T.tolist())
    nodes, rows = first | second, len(sample)
    if third.isdisjoint(nodes):
        return 2 < rows >= len(nodes) or 2 * len(third) <= rows
    doubled = np.count_nonzero((sample[:, 2] == sample[:, 0]) | (sample[:, 2] == sample[:, 1]))
    few_values = 2 * len(third) <= min(len(first), len(second))
    # Random triples this many would repeat a pair some ten times over.
    crowded = rows > 5 * len(nodes)
    return (
        5 * doubled >= rows or (few_values and rows > 5) or (crowded and not _ascend(table, sample))
    )


def _ascend(table: Table, sample: Array) -> bool:
    values = whole_numbers(table.texts(sample.reshape(-1))) or []
    return all(a < b < c for a, b, c in zip(values[::3], values[1::3], values[2::3], strict=True))


def _like_times(ends: list[str], thirds: list[str]) -> bool:
    nodes, values = whole_numbers(ends), whole_numbers(thirds)
    return bool(nodes and values and min(values) > max(10**8, 100 * max(nodes)))
