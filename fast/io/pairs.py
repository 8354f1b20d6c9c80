"""A table of pairs with counts."""

from ..counts import Cooccurrence
from .building import from_pairs
from .columns import Columns, note_ignored
from .meanings import as_nodes, as_weights
from .table import Table


def read(table: Table, header: Columns | None, notes: list[str]) -> Cooccurrence:
    *ends, count = _places(header)
    note_ignored(header, (*ends, count), notes)
    if header is None and table.widest > 3:
        notes.append("ignored all but the first three columns")
    rows, labels = as_nodes(table.columns(ends))
    return from_pairs(rows, as_weights(table.columns([count])), labels)


def _places(header: Columns | None) -> list[int]:
    if header is None:
        return [0, 1, 2]
    if len(header.nodes) == 2 and (counts := header.having("count") or header.having("unknown")):
        return [*header.nodes, counts[0]]
    return list(range(header.first, header.first + 3))
