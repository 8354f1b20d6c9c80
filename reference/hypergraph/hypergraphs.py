"""Explicit hypergraphs, and their adjacency matrix (1.1)."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from itertools import permutations
from typing import Any

import networkx as nx
from sympy import ImmutableMatrix

Edge = frozenset[Any]


class Hypergraph:
    """Vertices and hyperedges of any sizes, held as their bipartite incidence graph.

    A hyperedge that is listed twice counts twice; a vertex listed twice in a hyperedge, once.
    Vertices keep the order of `vertices`, and then that of their first appearance.
    """

    def __init__(self, vertices: Iterable[Hashable], edges: Iterable[Iterable[Hashable]]) -> None:
        self.incidence = nx.Graph()
        self.incidence.add_nodes_from(("vertex", vertex) for vertex in vertices)
        for number, edge in enumerate(edges):
            self.incidence.add_node(("edge", number))
            self.incidence.add_edges_from((("edge", number), ("vertex", v)) for v in edge)

    @property
    def vertices(self) -> list[Hashable]:
        return [label for side, label in self.incidence if side == "vertex"]

    @property
    def edges(self) -> list[Edge]:
        return [
            frozenset(label for _, label in self.incidence[node])
            for node in self.incidence
            if node[0] == "edge"
        ]

    def degree(self, vertex: Hashable) -> int:
        return len(self.incidence["vertex", vertex])

    def __repr__(self) -> str:
        return f"Hypergraph({self.vertices}, {[set(edge) for edge in self.edges]})"


def adjacency(hypergraph: Hypergraph) -> ImmutableMatrix:
    """A of (1.1): A[i, j] counts the hyperedges that hold both i and j, and A[i, i] = 0."""
    incidence = hypergraph.incidence
    nodes = [("vertex", vertex) for vertex in hypergraph.vertices]

    def shared_edges(i: int, j: int) -> int:
        return 0 if i == j else len(set(nx.common_neighbors(incidence, nodes[i], nodes[j])))

    return ImmutableMatrix(len(nodes), len(nodes), shared_edges)


def comembership_sum(n: int, weights: Mapping[Edge, Any]) -> ImmutableMatrix:
    """The sum of weights[e] B_e on the vertices 0..n-1, where B_e marks the pairs inside e."""
    entries: Counter[tuple[int, ...]] = Counter()
    for edge, weight in weights.items():
        for pair in permutations(edge, 2):
            entries[pair] += weight
    return ImmutableMatrix(n, n, lambda i, j: entries[i, j])
