"""The four formats that are text tables: split the cells, find the header, choose the reader."""

from ..counts import Cooccurrence
from ..support.errors import InputError
from . import edges, groups, matrix, pairs
from .columns import Columns
from .dialect import read_table
from .guessing import ambiguous, guess
from .heading import split_heading
from .source import Source, fault, plain_name, quoted
from .table import Table
from .words import is_numeric

_BY_ROW = {"edges": edges.read, "groups": groups.read, "pairs": pairs.read}
READERS = (*_BY_ROW, "matrix")


def read(source: Source, format: str | None) -> tuple[str, Cooccurrence]:
    table, comment = read_table(source)
    if not len(table):
        raise InputError("the file holds no data")
    if format is None and plain_name(source.path).startswith("hyperedges-"):
        format = "edges"
    if format in (None, "matrix") and (square := matrix.find(table, certain=format is not None)):
        return "matrix", matrix.read(square, source.notes)
    header, body = split_heading(table, comment, source.notes, guessing=format is None)
    if not len(body):
        raise InputError("the file holds a header and no data")
    if (
        header is not None
        and body.widths.max() > len(header.names) > 1
        and header.format != "edges"
    ):
        line = body.lines[(body.widths > len(header.names)).argmax()]
        if format != "edges" and header.format:
            raise fault(line, f"there are more cells than the header's {len(header.names)}")
    format = format or _format(header, body)
    return format, _BY_ROW[format](body, header, source.notes)


def _format(header: Columns | None, body: Table) -> str:
    if header is None:
        return guess(body)
    if header.format is None:
        if len(header.names) > 2 and (header.groups or header.counts):
            raise InputError(
                f"the header {quoted(', '.join(header.names))} does not say which columns to use; "
                "call them group and member, or source, target and count, "
                "or pass --format edges if every cell is a node"
            )
        return guess(body.keeping(body.positions() > 0) if header.names[0] == "" else body)
    if header.format == "edges" and len(header.nodes) == 2:
        for column in header.unknown:
            if is_numeric(body.row(0)[column : column + 1] or ["absent"]):
                evidence = f"column {quoted(header.names[column])} may hold counts"
                raise ambiguous(evidence, "edges", "pairs")
    if header.format == "edges" and header.counts:
        raise InputError(
            f"column {quoted(header.names[header.counts[0]])} holds counts, which only pairs may "
            "have; repeat each edge that often, or pass --format edges to ignore the column"
        )
    return header.format
