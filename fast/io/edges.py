"""One edge on each line."""

import re

import numpy as np

from ..counts import Cooccurrence
from ..projection import project
from ..support.errors import InputError
from . import limits
from .columns import Columns, note_ignored
from .meanings import as_nodes
from .source import fault, quoted
from .table import Table
from .words import MISSING, NUMBER, SHEET_ERROR, is_numeric, whole_numbers

_JOINED_NUMBERS = re.compile(r"[0-9]++(?:[ \t,;|]++[0-9]*+)++")
_JOINTS = re.compile(r" *[,;|\t] *| # .*")


def read(table: Table, header: Columns | None, notes: list[str]) -> Cooccurrence:
    if header is not None:
        table = _node_columns(table, header, notes)
    table = table.spelled()
    if table.used_words:
        table = _without_gaps(table)
    if not len(table):
        raise InputError("the file holds no nodes")
    table.limit_width(limits.EDGE_MEMBERS, "the edge")
    members, labels = as_nodes(table)
    if isinstance(labels[0], str):
        _refuse_leftovers(table)
        _check_text_among_numbers(table, notes)
    return project(table.offsets, members, labels)


def _node_columns(table: Table, header: Columns, notes: list[str]) -> Table:
    every = range(len(header.names))
    wanted = header.nodes if header.format in ("edges", "pairs") else every[header.first :]
    if len(wanted) == len(every):
        return table
    note_ignored(header, wanted, notes)
    return table.keeping(~np.isin(table.positions(), np.setdiff1d(every, wanted)))


def _without_gaps(table: Table) -> Table:
    """Drop empty cells, and the NA or NaN with which short rows are padded."""
    gaps = {""}.intersection(table.used_words)
    marks = MISSING.intersection(table.used_words)
    if marks and (is_numeric(table.used_words) or table.tally(table.holds(marks)).max() > 1):
        gaps |= marks
    return table.keeping(~table.holds(gaps)) if gaps else table


def _refuse_leftovers(table: Table) -> None:
    """Cells that are the remains of some other layout would pass for names."""
    first, *_, last = table.row(0) * 2
    if first[0] + last[-1] in ("[]", "()", "{}") and first[-1] not in "])}":
        raise fault(table.lines[0], "the edge is in brackets; write its members alone")
    joined = "".join(table.used_words)
    if errors := set(re.findall(f"#{SHEET_ERROR}", joined)).intersection(table.used_words):
        raise table.fault(table.holds(errors).argmax(), "is a spreadsheet's error and not a node")
    if any(mark in joined for mark in ",;|\t#"):
        known = {"", *table.used_words}
        parts = ((word, _JOINTS.split(word)) for word in table.used_words)
        if mixed := {word for word, names in parts if names[1:] and known.issuperset(names)}:
            cause = "joins names with another separator than the rest, or has a comment"
            raise table.fault(table.holds(mixed).argmax(), cause)


def _check_text_among_numbers(table: Table, notes: list[str]) -> None:
    some = table.texts(table.cells[:: len(table.cells) // 50 + 1])
    if 2 * sum(map(str.isdecimal, some)) < len(some):
        return
    strays = {word for word in table.used_words if not word.isdecimal()}
    if joined := set(filter(_JOINED_NUMBERS.fullmatch, strays)):
        raise table.fault(table.holds(joined).argmax(), "has another separator than the rest")
    if fractions := {w for w in strays if NUMBER.fullmatch(w) and whole_numbers([w]) is None}:
        cause = "is a fraction among whole ids; if it is the count of a pair, pass --format pairs"
        raise table.fault(table.holds(fractions).argmax(), cause)
    if strays:
        first = table.holds(strays).argmax()
        [word] = table.texts(table.cells[first : first + 1])
        notes.append(f"ids are text because of {quoted(word)} on line {table.line_of(first)}")
