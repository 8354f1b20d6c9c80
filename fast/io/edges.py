"""One edge on each line."""

import re

import numpy as np

from ..counts import Cooccurrence
from ..projection import project
from ..support.errors import InputError
from . import limits
from .columns import Columns, note_ignored
from .source import fault, quoted
from .table import Table
from .words import MISSING, NUMBER, is_numeric, whole_numbers

_JOINED_NUMBERS = re.compile(r"[0-9]+(?:[ \t,;|]+[0-9]+)+[,;|]*|[0-9]+[,;|]")


def read(table: Table, header: Columns | None, notes: list[str]) -> Cooccurrence:
    if header is not None:
        table = _node_columns(table, header, notes)
    if len(table.used[1]):
        table = _without_gaps(table)
        _check_words(table, notes)
    widest = table.widths.argmax()
    limits.EDGE_MEMBERS.enforce(table.widths[widest], f"line {table.lines[widest]}: the edge")
    return project(table.offsets, *table.nodes())


def _node_columns(table: Table, header: Columns, notes: list[str]) -> Table:
    others = [0] if header.names[0] == "" else []
    if header.format in ("edges", "pairs"):
        others = [at for at in range(len(header.names)) if at not in header.nodes]
    if not others:
        return table
    note_ignored(header, [at for at in range(len(header.names)) if at not in others], notes)
    return _filled(table.keeping(~np.isin(table.positions(), others)))


def _filled(table: Table) -> Table:
    if not len(table):
        raise InputError("the file holds no nodes")
    return table


def _without_gaps(table: Table) -> Table:
    """Drop empty cells, and the NA or NaN with which short rows are padded."""
    words = table.texts(table.used[1])
    gaps = {""}.intersection(words)
    if marks := MISSING.intersection(words):
        marked = table.holds(marks)
        padded = (np.add.reduceat(marked, table.offsets[:-1], dtype=np.int64) > 1).any()
        if padded or is_numeric(words):
            gaps |= marks
    return _filled(table.keeping(~table.holds(gaps))) if gaps else table


def _check_words(table: Table, notes: list[str]) -> None:
    """Refuse cells that are the remains of some other layout and would pass for names."""
    first = table.row(0)
    if len(first) > 1 and first[0][0] + first[-1].rstrip(",")[-1:] in ("[]", "()", "{}"):
        if first[0][-1] not in "])}":
            raise fault(table.lines[0], "the edge is in brackets; write its members alone")
    numbers, words = len(table.used[0]), table.texts(table.used[1])
    if whole_numbers(words) is not None or not (numbers or any(map(NUMBER.fullmatch, words[:99]))):
        return
    strays = {word for word in words if not word.isdecimal()}
    held = table.holds(strays)
    if not strays or 2 * np.count_nonzero(held) > len(held):
        return
    if joined := set(filter(_JOINED_NUMBERS.fullmatch, strays)):
        raise table.fault(table.holds(joined).argmax(), "has another separator than the rest")
    if all(map(NUMBER.fullmatch, strays)):
        fractions = {word for word in strays if whole_numbers([word]) is None}
        cause = "is a fraction among whole ids; if it is a pair's count, pass --format pairs"
        if fractions:
            raise table.fault(table.holds(fractions).argmax(), cause)
    [word] = table.texts(table.cells[held][:1])
    notes.append(f"ids are text because of {quoted(word)} on line {table.line_of(held.argmax())}")
