"""`cooccurrence` on DataFrames and networkx graphs, which every method reads in the same way."""

from collections.abc import Callable
from functools import partial
from typing import Any

import networkx as nx
import numpy as np
from numpy.random import Generator

import fast

from .files import PANDAS, alike, triples
from .projection import coo_pairs
from .race import Field, Race
from .reading import factorized, groups_by_scipy


def _graph(edges: Any) -> Any:
    return nx.Graph(edges[:, :2].tolist())


def _frame_of_edges(edges: Any) -> Any:
    import pandas

    return pandas.DataFrame(edges, columns=["node1", "node2", "node3"])


def _frame_of_groups(edges: Any) -> Any:
    import pandas

    names = np.array([f"user{node}" for node in range(edges.max() + 1)], object)
    return pandas.DataFrame({"group": np.arange(edges.size) // 3, "member": names[edges.ravel()]})


_KINDS: dict[str, tuple[Callable[[Any], Any], str, Callable[[Any], Any]]] = {
    "networkx": (_graph, "networkx", partial(nx.to_scipy_sparse_array, weight=None)),
    "frame.edges": (_frame_of_edges, PANDAS, lambda frame: coo_pairs(*factorized(frame))),
    "frame.groups": (_frame_of_groups, PANDAS, groups_by_scipy),
}


def _field(kind: str, n: int, m: int, rng: Generator) -> Field:
    build, rival, script = _KINDS[kind]
    data = build(triples(n, m, rng))
    return Field(lambda: fast.cooccurrence(data).matrix, {rival: partial(script, data)}, alike)


RACES = [
    Race(
        f"project.{kind}.{size}",
        f"project {what}, about {m:,} edges of {n:,} nodes",
        partial(_field, kind, n, m),
        size=size,
    )
    for kind, what, most in (
        ("networkx", "a networkx graph", 100_000),
        ("frame.edges", "a DataFrame of triples", 500_000),
        ("frame.groups", "a DataFrame of groups and names", 500_000),
    )
    for size, n, m in (("small", 30, 100), ("medium", 20_000, most))
]
