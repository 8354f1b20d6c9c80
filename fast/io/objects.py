"""Objects of pandas, networkx, XGI and HyperNetX. None of those libraries is imported here."""

import sys
from itertools import accumulate, chain
from os import PathLike
from typing import Any

import numpy as np

from ..counts import Cooccurrence
from ..labels import look_up, places
from ..projection import cooccurrence
from ..support.errors import InputError
from . import frames
from .graphs import from_graph, from_neighbours


def from_object(data: Any) -> Cooccurrence:
    """Pair counts of a DataFrame, a graph or a hypergraph."""
    if _is(data, "pandas", "DataFrame"):
        return frames.counts(data)
    if (found := from_own_edges(data)) is not None:
        return found
    is_path = isinstance(data, str | PathLike)
    raise InputError(
        "data must be a Cooccurrence, a square NumPy or SciPy array, a pandas DataFrame, "
        f"a networkx graph, or an XGI or HyperNetX hypergraph, got {type(data).__name__}; "
        + ("read a file with fast.read" if is_path else "pass edges through fast.cooccurrence")
    )


def from_own_edges(data: Any) -> Cooccurrence | None:
    """Pair counts of an object's edges; None if it is of none of these libraries."""
    if _is(data, "networkx", "Graph"):
        return _from_networkx(data)
    if _is(data, "pandas", "DataFrame"):
        return frames.from_rows(data)
    if _is(data, "xgi", "Hypergraph") or _is(data, "xgi", "DiHypergraph"):
        return cooccurrence(list(filter(None, data.edges.members())), nodes=list(data.nodes))
    if _is(data, "hypernetx", "Hypergraph"):
        return cooccurrence(
            list(filter(None, data.incidence_dict.values())), nodes=list(data.nodes)
        )
    return None


def _is(data: Any, library: str, kind: str) -> bool:
    """A library that was never imported cannot have made `data`."""
    return isinstance(data, getattr(sys.modules.get(library), kind, ()))


def _from_networkx(graph: Any) -> Cooccurrence:
    if graph.is_directed():
        raise InputError(
            "the graph is directed; pass graph.to_undirected(), "
            "or graph.to_undirected(reciprocal=True) to keep only mutual edges"
        )
    adjacency = dict(graph.adjacency())
    row = places(adjacency)
    if graph.is_multigraph():
        ends = look_up(row, chain.from_iterable(graph.edges()))
        return from_graph(ends, tuple(row), parallel=True)
    offsets = np.fromiter(accumulate(map(len, adjacency.values()), initial=0), np.int32)
    neighbours = look_up(row, chain.from_iterable(adjacency.values()))
    return from_neighbours(offsets, neighbours, tuple(row))
