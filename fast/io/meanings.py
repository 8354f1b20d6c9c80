"""What the cells of a table stand for: nodes, groups, numbers or counts."""

from collections.abc import Hashable

import numpy as np

from ..counts import Array
from ..labels import look_up, places, renumbered
from .table import Table
from .words import NUMBER, THOUSANDS, whole_numbers


def as_nodes(table: Table) -> tuple[Array, tuple[Hashable, ...]]:
    """Each cell's place among the sorted labels, and those labels."""
    table = table.spelled()
    numbers, words = table.used[0], table.used_words
    if not words:
        return _recoded(table, numbers, np.arange(len(numbers))), tuple(numbers.tolist())
    _require_one_line_each(table)
    whole = whole_numbers(words)
    values = numbers.tolist() + whole if whole else table.texts(numbers) + words
    labels = sorted(set(values) if whole else values)
    rows = look_up(places(labels), values)
    return _recoded(table, np.concatenate(table.used), rows), tuple(labels)


def as_groups(table: Table) -> tuple[Array, int]:
    """As `as_nodes`, but in any order and with only the number of labels, which is quicker."""
    table = table.spelled()
    if not all(map(str.isdecimal, table.used_words)) and whole_numbers(table.used_words):
        rows, labels = as_nodes(table)  # 7 and 7.0 are one
        return rows, len(labels)
    _require_one_line_each(table)
    codes = np.concatenate(table.used)
    return _recoded(table, codes, np.arange(len(codes))), len(codes)


def _require_one_line_each(table: Table) -> None:
    if "\n" in "".join(table.used_words):
        broken = table.holds({word for word in table.used_words if "\n" in word}).argmax()
        raise table.fault(broken, "holds a line break; is a closing quote missing?")


def _recoded(table: Table, codes: Array, rows: Array) -> Array:
    place = np.empty(table.top, np.int32)
    place[codes] = rows
    return renumbered(table.cells, place)


def as_numbers(table: Table) -> Array:
    """The value of each cell: integers if all are whole, and otherwise floats."""
    highest = table.cells.max(initial=-1)
    if highest < table.base:
        return table.cells
    if wrong := {word for word in table.used_words if not NUMBER.fullmatch(word)}:
        raise table.fault(table.holds(wrong).argmax(), "is not a number")
    (small, others), parsed = table.used, np.array(list(map(float, table.used_words)))
    whole = highest < table.top and ((parsed == np.floor(parsed)) & (abs(parsed) <= 2**53)).all()
    values = table.by_code(np.int64 if whole else float)
    values[small], values[others], values[table.top :] = small, parsed, table.fractions.values
    return renumbered(table.cells, values)


def as_weights(table: Table) -> Array:
    """The value of each cell, which must be a count: finite and not negative."""
    values = as_numbers(table)
    if values is table.cells:
        return values
    if (wrong := (values < 0) | np.isinf(values)).any():
        raise table.fault(wrong.argmax(), "is not a count: it is negative or infinite")
    dotted = {word for word in table.used_words if not word.isdecimal()}
    undotted = len(dotted) < sum(map(len, table.used))
    long_fractions = table.cells.max() >= table.top
    if dotted and undotted and not long_fractions and all(map(THOUSANDS.fullmatch, dotted)):
        cause = "may be a fraction or thousands; remove the point, or add a fourth decimal"
        raise table.fault(table.holds(dotted).argmax(), cause)
    return values
