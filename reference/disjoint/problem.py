"""Problem (1) by brute force, and the relaxation (9). Matrix rows follow ``list(graph)``."""

from collections.abc import Collection, Hashable, Iterator, Sequence
from itertools import combinations, product

import networkx as nx
from sympy import Matrix, Rational, ones, zeros

from .definiteness import is_semidefinite

Cliques = Sequence[Sequence[Hashable]]
Solution = frozenset[frozenset[Hashable]]


def are_disjoint_cliques(graph: nx.Graph, cliques: Collection[Collection[Hashable]]) -> bool:
    """Whether the sets are feasible for (1): non-empty, disjoint and each complete."""
    members = [v for clique in cliques for v in clique]
    return (
        all(len(clique) > 0 for clique in cliques)
        and len(set(members)) == len(members)
        and all(v in graph for v in members)
        and all(graph.has_edge(u, v) for clique in cliques for u, v in combinations(clique, 2))
    )


def solutions(graph: nx.Graph, count: int) -> Iterator[Solution]:
    """Every set of `count` disjoint non-empty cliques, once each."""

    def choose(candidates: list[frozenset[Hashable]], wanted: int) -> Iterator[Solution]:
        if wanted == 0:
            yield frozenset()
            return
        for position, clique in enumerate(candidates):
            later = [other for other in candidates[position + 1 :] if clique.isdisjoint(other)]
            yield from (rest | {clique} for rest in choose(later, wanted - 1))

    return choose([frozenset(clique) for clique in nx.enumerate_all_cliques(graph)], count)


def covered(cliques: Collection[Collection[Hashable]]) -> int:
    """The objective of (1)."""
    return sum(len(clique) for clique in cliques)


def optimal_solutions(graph: nx.Graph, count: int) -> set[Solution]:
    """Every solution of (1). The time is exponential: this is for about a dozen nodes."""
    if not 1 <= count <= len(graph):
        raise ValueError(f"count must be between 1 and the {len(graph)} nodes, got {count}")
    feasible = list(solutions(graph, count))
    most = max(map(covered, feasible))
    return {solution for solution in feasible if covered(solution) == most}


def optimum(graph: nx.Graph, count: int) -> int:
    """The most nodes that `count` disjoint cliques cover."""
    return covered(optimal_solutions(graph, count).pop())


def planted_matrix(graph: nx.Graph, cliques: Cliques) -> Matrix:
    """X* of (6): the sum of v v' / r over the cliques."""
    row = {v: i for i, v in enumerate(graph)}
    X = zeros(len(graph))
    for clique in cliques:
        for u, v in product(clique, repeat=2):
            X[row[u], row[v]] += Rational(1, len(clique))
    return X


def non_edges(graph: nx.Graph) -> list[tuple[int, int]]:
    """The rows i < j of each pair of non-adjacent nodes."""
    pairs = combinations(enumerate(graph), 2)
    return [(i, j) for (i, u), (j, v) in pairs if not graph.has_edge(u, v)]


def is_feasible(graph: nx.Graph, X: Matrix, count: int) -> bool:
    """Whether X meets the constraints of (9)."""
    return (
        all(total <= 1 for total in X * ones(len(graph), 1))
        and all(X[i, j] == 0 for i, j in non_edges(graph))
        and X.trace() == count
        and is_semidefinite(X)
    )
