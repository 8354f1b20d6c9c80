"""DIMACS graphs: a line `p edge NODES EDGES`, then a line `e U V` for each edge."""

import re

import numpy as np

from ..counts import Cooccurrence
from ..support.errors import InputError
from . import limits
from .building import from_graph
from .source import Source, fault, line_at
from .splitting import split

_PROBLEM = re.compile(
    rb"(?i)\s*+(p[ \t]+(?:edges?|col|clq|clique)[ \t]+(\d{1,99})[ \t]+(\d{1,99}))\s"
)
_COMMENT = re.compile(rb"\n[ \t]*+[cC#%].*")


def read(source: Source) -> Cooccurrence:
    text = _without_comments(source.text())
    problem = _PROBLEM.match(text)
    if problem is None:
        line = line_at(text, len(text.rstrip()) - len(text.strip()))
        raise fault(line, "expected the DIMACS line 'p edge NODES EDGES'")
    n, declared = int(problem[2]), int(problem[3])
    table = split(text, " ").after(1)
    kinds = table.columns([0])
    are_edges = kinds.holds({"e", "E"})
    if not are_edges.all():
        if (unknown := ~are_edges & ~kinds.holds({"n", "N", "v", "d", "x"})).any():
            raise kinds.fault(unknown.argmax(), "does not start a DIMACS comment, edge or node")
        table = table.keeping_rows(are_edges)
        source.notes.append("ignored lines that describe nodes")
    limits.enforce_declared_nodes(n, len(table))
    ends = table.columns([1, 2])
    nodes = ends.numbers()
    rows = nodes.clip(1, n).astype(np.int32)
    if (outside := (nodes != rows) | (n == 0)).any():
        raise ends.fault(outside.argmax(), f"is not a node from 1 to {n}")
    if table.widths.max(initial=0) > 3:
        source.notes.append("ignored edge weights")
    # Some published files count each edge in both directions and list it in one.
    if len(table) < declared != 2 * len(table):
        raise InputError(f"the header promises {declared:,} edges, but there are {len(table):,}")
    graph = from_graph(rows - 1, range(1, n + 1))
    if declared not in (len(table), graph.matrix.nnz // 2):
        source.notes.append(f"the header says {declared:,} edges")
    return graph


def _without_comments(text: bytes) -> bytes:
    """Most files have comments only at the top, so the search stops after the last one."""
    end = text.find(b"\n", max(0, *map(text.rfind, b"cC#%")))
    return _COMMENT.sub(b"\n", b"\n" + text[:end])[1:] + text[end:]
