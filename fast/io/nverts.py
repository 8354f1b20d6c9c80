"""Benson's pair of files: the size of each simplex in one, and all their members in the other."""

import numpy as np

from ..counts import Cooccurrence
from ..support.errors import InputError
from .building import from_edges
from .datasets import half_of_pair
from .dialect import read_table
from .meanings import as_nodes, as_numbers
from .source import Source, naming
from .table import Table
from .words import is_numeric


def read(source: Source) -> Cooccurrence:
    sizes, members = _numbers(source, "nverts"), _numbers(source, "simplices")
    counts = as_numbers(sizes)
    if (wrong := (counts < 1) | (counts % 1 != 0)).any():
        raise sizes.fault(wrong.argmax(), "in the nverts file is not the size of a simplex")
    if (total := counts.sum(dtype=float)) != len(members.cells):
        raise InputError(
            f"the sizes in the nverts file add up to {total:,.0f}, "
            f"but the simplices file has {len(members.cells):,} entries"
        )
    return from_edges(np.concatenate([[0], np.cumsum(counts)]), *as_nodes(members))


def _numbers(source: Source, which: str) -> Table:
    path = half_of_pair(source.path, which)
    if path is None:
        raise InputError(
            f"NAME-nverts.txt and NAME-simplices.txt go together; found no {which} file"
        )
    with naming(f"in the {which} file"):
        table, _ = read_table(source if path == source.path else source.beside(path))
        if not len(table):
            raise InputError("there is no data")
        if len(table) > 1 and not is_numeric(table.row(0)) and is_numeric(table.row(1)):
            source.notes.append(f"skipped the header of the {which} file")
            table = table.after(1)
        if which == "nverts":
            as_numbers(table)
        return table
