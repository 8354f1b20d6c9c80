"""DIMACS graphs: a line `p edge NODES EDGES`, then a line `e U V` for each edge."""

import re

import numpy as np

from ..counts import Cooccurrence
from ..support.errors import InputError
from . import limits
from .building import from_graph
from .source import IGNORED_WEIGHTS, Source, fault, line_at, without_comments
from .splitting import split
from .table import Table

_PROBLEM = re.compile(
    rb"(?i)\s*+p[ \t]+(?:edges?|col|clq|clique)[ \t]+(\d{1,99})[ \t]+(\d{1,99})\s"
)


def read(source: Source) -> Cooccurrence:
    text = without_comments(source.text(), b"cC#%")
    n, declared = _problem(text)
    table = _edge_lines(split(text, " ").after(1), source.notes)
    limits.enforce_declared_nodes(n, len(table))
    ends = table.columns([1, 2])
    written = ends.numbers()
    nodes = written.clip(1, n).astype(np.int32)
    if (outside := (written != nodes) | (n == 0)).any():
        raise ends.fault(outside.argmax(), f"is not a node from 1 to {n}")
    # Some published files count each edge in both directions and list it in one.
    if len(table) < declared != 2 * len(table):
        raise InputError(f"the header promises {declared:,} edges, but there are {len(table):,}")
    graph = from_graph(nodes - 1, range(1, n + 1))
    if declared not in (len(table), graph.matrix.nnz // 2):
        source.notes.append(f"the header says {declared:,} edges")
    return graph


def _problem(text: bytes) -> tuple[int, int]:
    problem = _PROBLEM.match(text)
    if problem is None:
        line = line_at(text, len(text.rstrip()) - len(text.strip()))
        raise fault(line, "expected the DIMACS line 'p edge NODES EDGES'")
    return int(problem[1]), int(problem[2])


def _edge_lines(table: Table, notes: list[str]) -> Table:
    kinds = table.columns([0])
    are_edges = kinds.holds({"e", "E"})
    if not are_edges.all():
        if (unknown := ~are_edges & ~kinds.holds({"n", "N", "v", "d", "x"})).any():
            raise kinds.fault(unknown.argmax(), "does not start a DIMACS comment, edge or node")
        table = table.keeping_rows(are_edges)
        notes.append("ignored node weights")
    if table.widths.max(initial=0) > 3:
        notes.append(IGNORED_WEIGHTS)
    return table
