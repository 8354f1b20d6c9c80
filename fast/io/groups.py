"""A table of group and member: each group is an edge."""

from ..counts import Cooccurrence
from ..support.errors import InputError
from .building import from_groups
from .columns import Columns, note_ignored
from .meanings import as_groups, as_nodes
from .table import Table


def read(table: Table, header: Columns | None, notes: list[str]) -> Cooccurrence:
    group, member = _places(header)
    note_ignored(header, (group, member), notes)
    if header is None and table.widest > 2:
        notes.append("ignored all but the first two columns")
    groups, count = as_groups(table.columns([group]))
    if count == len(table) > 1:
        raise InputError(
            f"no group in column {group + 1} has two rows; give each member a row of its own"
        )
    return from_groups(groups, *as_nodes(table.columns([member])))


def _places(header: Columns | None) -> tuple[int, int]:
    if header is None:
        return 0, 1
    if header.format == "groups":
        return header.having("group")[0], header.nodes[0]
    first, second = header.first, header.first + 1
    backwards = header.having("group") == [second] or header.nodes == [first]
    return (second, first) if backwards else (first, second)
