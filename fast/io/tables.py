"""The four formats that are text tables: split the cells, find the header, choose the reader."""

from ..counts import Cooccurrence
from ..support.errors import InputError
from . import edges, groups, limits, matrix, pairs
from .dialect import read_table
from .guessing import table_format
from .heading import split_heading
from .source import Source, fault, plain_name
from .table import Table
from .words import is_number

_BY_ROW = {"edges": edges.read, "groups": groups.read, "pairs": pairs.read}
READERS = (*_BY_ROW, "matrix")


def read(source: Source, format: str | None) -> tuple[str, Cooccurrence]:
    table, comment = read_table(source)
    if not len(table):
        raise InputError("the file holds no data")
    table.limit_width(limits.ROW_CELLS, "the edge or row")
    if format is None and plain_name(source.path).startswith("hyperedges-"):  # see datasets.py
        format = "edges"
    if format in (None, "matrix") and (square := matrix.find(table, certain=format is not None)):
        return "matrix", matrix.read(square, source.notes)
    if len(table.fractions.values) and _has_fractional_ids(table):
        table = table.spelled()
    header, body = split_heading(table, comment, format, source.notes)
    if not len(body):
        raise InputError("the file holds a header and no data")
    format = format or table_format(header, body)
    if header and format != "edges" and (long := body.widths > len(header.names)).any():
        cause = f"there are more cells than the header's {len(header.names)}"
        raise fault(body.lines[long.argmax()], cause)
    return format, _BY_ROW[format](body, header, source.notes)


def _has_fractional_ids(table: Table) -> bool:
    """Ids such as 2101.12345 must have equal codes, for the guesses that compare columns."""
    return any("." in cell and is_number(cell) for row in table.head(30, 2) for cell in row)
