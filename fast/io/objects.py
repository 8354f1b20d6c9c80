"""Objects of pandas, networkx, XGI and HyperNetX. None of those libraries is imported here."""

import sys
from collections.abc import Collection, Hashable
from itertools import chain
from os import PathLike
from typing import Any

import numpy as np

from ..counts import Cooccurrence
from ..projection import cooccurrence
from ..support.errors import InputError
from . import frames
from .building import from_graph

Parts = tuple[Collection[Collection[Hashable]], list[Hashable] | None]


def from_object(data: Any) -> Cooccurrence:
    """Pair counts of a DataFrame, a graph or a hypergraph."""
    if _is(data, "pandas", "DataFrame"):
        return frames.counts(data)
    if _is(data, "networkx", "Graph"):
        return _from_networkx(data)
    if (parts := edges_and_nodes(data)) is not None:
        return cooccurrence(parts[0], nodes=parts[1])
    is_path = isinstance(data, str | PathLike)
    raise InputError(
        "data must be a Cooccurrence, a square NumPy or SciPy array, a pandas DataFrame, "
        f"a networkx graph, or an XGI or HyperNetX hypergraph, got {type(data).__name__}; "
        + ("read a file with fast.read" if is_path else "pass edges through fast.cooccurrence")
    )


def edges_and_nodes(data: Any) -> Parts | None:
    """The edges of an object, and its nodes if it lists them; None for any other kind of object."""
    if _is(data, "pandas", "DataFrame"):
        return frames.edges(data), None
    if _is(data, "networkx", "Graph"):
        _require_undirected(data)
        return [edge for edge in data.edges() if edge[0] != edge[1]], list(data)
    if _is(data, "xgi", "Hypergraph") or _is(data, "xgi", "DiHypergraph"):
        return list(filter(None, data.edges.members())), list(data.nodes)
    if _is(data, "hypernetx", "Hypergraph"):
        return list(filter(None, data.incidence_dict.values())), list(data.nodes)
    return None


def _is(data: Any, library: str, kind: str) -> bool:
    """A library that was never imported cannot have made `data`."""
    return isinstance(data, getattr(sys.modules.get(library), kind, ()))


def _require_undirected(graph: Any) -> None:
    if graph.is_directed():
        raise InputError(
            "the graph is directed; pass graph.to_undirected(), "
            "or graph.to_undirected(reciprocal=True) to keep only mutual edges"
        )


def _from_networkx(graph: Any) -> Cooccurrence:
    _require_undirected(graph)
    row = {node: at for at, node in enumerate(graph)}
    if graph.is_multigraph():
        ends = np.fromiter(map(row.__getitem__, chain.from_iterable(graph.edges())), np.int32)
        return from_graph(ends, tuple(row), parallel=True)
    neighbours = dict(graph.adjacency())
    rows = np.repeat([row[node] for node in neighbours], list(map(len, neighbours.values())))
    others = np.fromiter(map(row.__getitem__, chain.from_iterable(neighbours.values())), np.int32)
    once = rows < others
    ends = np.column_stack([rows[once], others[once]]).astype(np.int32)
    return from_graph(ends, tuple(row), parallel=True)
