"""The samplers that list edges or plant several cliques, beside NumPy and networkx."""

from functools import partial
from itertools import combinations
from math import comb, sqrt
from typing import Any

import networkx as nx
import numpy as np
from numpy.random import Generator

import fast

from .race import Field, Race


def _cliques_field(sizes: list[int], extra: int, p: float, rng: Generator) -> Field:
    n = sum(sizes) + extra
    cliques = np.split(rng.permutation(n), np.cumsum(sizes))[:-1]

    def by_numpy() -> Any:
        upper = np.triu(rng.random((n, n), dtype=np.float32) < p, 1)
        graph = upper | upper.T
        for clique in cliques:
            graph[np.ix_(clique, clique)] = True
        np.fill_diagonal(graph, False)
        return graph

    def by_networkx() -> Any:
        graph = nx.fast_gnp_random_graph(n, p, seed=int(rng.integers(2**31)))
        for clique in cliques:
            graph.add_edges_from(combinations(clique.tolist(), 2))
        return nx.to_scipy_sparse_array(graph)

    return Field(
        lambda: fast.sample_disjoint_cliques(sizes, extra=extra, p=p, rng=rng).adjacency,
        {"NumPy": by_numpy} if p > 0.1 else {"networkx": by_networkx},
        lambda ours, theirs: _alike(ours.sum() / 2, theirs.sum() / 2),
    )


def _edges_field(n: int, d: int, p: float, rng: Generator) -> Field:
    def by_numpy() -> int:
        picks = rng.integers(n, size=(rng.binomial(comb(n, d), p), d))
        return len(np.unique(np.sort(picks, axis=1), axis=0))

    return Field(
        lambda: len(fast.hypergraph.sample_edges(n, d, 0, p, rng=rng).edges),
        {"NumPy": by_numpy},
        _alike,
    )


def _alike(edges: float, other: float) -> bool:
    """Within five standard errors of a difference of two counts."""
    return abs(edges - other) <= 5 * sqrt(edges + other)


RACES = [
    Race(
        "sample.cliques.dense",
        "sample ten cliques of 100, N = 2,000, p = 0.3",
        partial(_cliques_field, [100] * 10, 1000, 0.3),
    ),
    Race(
        "sample.cliques.sparse",
        "sample ten cliques of 30, N = 50,000, p = 0.0001",
        partial(_cliques_field, [30] * 10, 49_700, 1e-4),
    ),
    Race(
        "sample.edges",
        "list 50,000 triples of 10,000 nodes",
        partial(_edges_field, 10_000, 3, 3e-7),
    ),
]
