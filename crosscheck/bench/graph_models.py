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

_DELTA = 0.25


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


def _adversary_field(sizes: list[int], extra: int, edges: int, rng: Generator) -> Field:
    n, count, set_sizes = sum(sizes) + extra, len(sizes), np.array([*sizes, extra])

    def by_numpy() -> Any:
        """Each node in turn is joined to the earlier ones for which both have room."""
        owner = rng.permutation(np.repeat(np.arange(count + 1), set_sizes))
        room = (_DELTA * np.minimum.outer(set_sizes, set_sizes[owner])).astype(int)
        room[owner, np.arange(n)], room[count] = 0, n
        graph, left = np.zeros((n, n), bool), edges
        for v in range(n):
            willing = room[owner[v], :v].nonzero()[0]
            willing = willing[np.argsort(owner[willing], kind="stable")]
            sets = owner[willing]
            chosen = willing[np.arange(len(sets)) - sets.searchsorted(sets) < room[sets, v]][:left]
            graph[v, chosen] = graph[chosen, v] = True
            room[owner[v], chosen] -= 1
            room[:, v] -= np.bincount(owner[chosen], minlength=count + 1)
            if not (left := left - len(chosen)):
                break
        shuffle = rng.permutation(n)
        graph, owner = graph.take(shuffle, 0).take(shuffle, 1), owner[shuffle].astype(np.int16)
        graph |= (owner[:, None] == owner) & (owner < count)
        np.fill_diagonal(graph, False)
        return graph, [np.flatnonzero(owner == q) for q in range(count)]

    def agree(*draws: Any) -> bool:
        measured = [fast.disjoint.adversarial_hypotheses(*draw) for draw in draws]
        return all(found.noise_edges == edges and found.delta <= _DELTA for found in measured)

    sample = fast.disjoint.sample_adversarial_cliques
    ours = partial(sample, sizes, extra=extra, noise_edges=edges, delta=_DELTA, rng=rng)
    return Field(ours, {"NumPy": by_numpy}, agree)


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


def _adversary(size: str, count: int, each: int, n: int, edges: int) -> Race:
    operation = f"sample {count} cliques of {each}, N = {n:,}, {edges:,} edges by an adversary"
    prepare = partial(_adversary_field, [each] * count, n - count * each, edges)
    return Race(f"sample.adversary.{size}", operation, prepare, size=size)


RACES = [
    _adversary("small", 3, 8, 30, 20),
    _adversary("medium", 5, 50, 300, 2000),
    _adversary("large", 8, 200, 2000, 100_000),
    Race(
        "sample.cliques.tiny",
        "sample three cliques of 8, N = 30, p = 0.3",
        partial(_cliques_field, [8] * 3, 6, 0.3),
        size="small",
    ),
    Race(
        "sample.cliques.small",
        "sample ten cliques of 20, N = 200, p = 0.5",
        partial(_cliques_field, [20] * 10, 0, 0.5),
        size="small",
    ),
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
