"""DIMACS graphs: a line `p edge NODES EDGES`, then a line `e U V` for each edge."""

import re

from ..counts import Cooccurrence
from ..limits import NODES
from ..support.errors import InputError
from . import limits
from .entries import Entry, Layout, read_entries
from .graphs import from_graph
from .lines import Line
from .source import IGNORED_WEIGHTS, Source, quoted

_PROBLEM = re.compile(r"(?ai)p (?:edges?|col|clq|clique) (\d{1,99}) (\d{1,99})")
_COMMENTS = "cC#%"
_IGNORED_NODES = "ignored node weights"


def read(source: Source) -> Cooccurrence:
    header = Line(source, 0).or_next(_COMMENTS)
    if (problem := _PROBLEM.fullmatch(" ".join(header.words[:4]))) is None:
        raise header.fault("expected the DIMACS line 'p edge NODES EDGES'")
    n, declared = map(int, problem.groups())
    NODES.enforce(n, "the header")
    ends, _, weighted = read_entries(
        source, header.stop, Layout(ord("e"), n), lambda line: _edge(line, n, source.notes)
    )
    limits.enforce_declared_nodes(n, len(ends))
    # Some published files count each edge in both directions and list it in one.
    if len(ends) < declared != 2 * len(ends):
        raise InputError(f"the header promises {declared:,} edges, but there are {len(ends):,}")
    if weighted:
        source.notes.append(IGNORED_WEIGHTS)
    graph = from_graph(ends, range(1, n + 1))
    if declared not in (len(ends), graph.matrix.nnz // 2):
        source.notes.append(f"the header says {declared:,} edges")
    return graph


def _edge(line: Line, n: int, notes: list[str]) -> Entry | None:
    kind = line.words[0]
    if kind in ("e", "E"):
        return line.row(1, n), line.row(2, n), 1
    if kind in ("n", "N", "v", "d", "x"):
        if _IGNORED_NODES not in notes:
            notes.append(_IGNORED_NODES)
    elif not line.is_empty(_COMMENTS):
        raise line.fault(f"{quoted(kind)} does not start a DIMACS comment, edge or node")
    return None
