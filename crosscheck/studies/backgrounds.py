"""Hypergraphs with unequal degrees and no group. None is drawn from the model that `fast` fits."""

from collections.abc import Callable
from itertools import combinations
from typing import Any

import numpy as np
from numpy.random import Generator

EdgeList = list[list[int]]


def weighted_edges(weights: Any, sizes: Any, rng: Generator) -> EdgeList:
    """Each edge draws members one by one in proportion to weight, skipping those it has."""
    cumulative = np.cumsum(weights) / np.sum(weights)
    edges = []
    for size, count in zip(*np.unique(sizes, return_counts=True), strict=True):
        members = np.full((count, size), -1)
        for column in range(size):
            todo = np.arange(count)
            while len(todo):
                members[todo, column] = np.searchsorted(cumulative, rng.random(len(todo)))
                todo = todo[(members[todo, :column] == members[todo, column, None]).any(axis=1)]
        edges += members.tolist()
    return edges


def _zipf(n: int, exponent: float) -> Any:
    return np.arange(1, n + 1) ** -exponent


def _one_size(n: int, d: int, edges: int, exponent: float) -> Callable[[Generator], EdgeList]:
    return lambda rng: weighted_edges(_zipf(n, exponent), np.full(edges, d), rng)


def _baskets(rng: Generator) -> EdgeList:
    return weighted_edges(1 / np.arange(4, 174), np.minimum(rng.geometric(0.23, 10_000), 40), rng)


def _committees(rng: Generator) -> EdgeList:
    return weighted_edges(rng.lognormal(0, 0.8, 280), rng.integers(4, 32, 320), rng)


def _sparse_mixed(rng: Generator) -> EdgeList:
    return weighted_edges(1 + rng.pareto(1.5, 2000), 2 + rng.poisson(1.2, 3000), rng)


def _few_large(rng: Generator) -> EdgeList:
    sizes = [*rng.integers(2, 5, 1500), *rng.integers(40, 120, 5)]
    return weighted_edges(rng.lognormal(0, 1, 400), sizes, rng)


def _bursts(sizes: tuple[int, int]) -> Callable[[Generator], EdgeList]:
    def draw(rng: Generator) -> EdgeList:
        edges = weighted_edges(_zipf(300, 0.7), rng.integers(*sizes, 1500, endpoint=True), rng)
        return [edge for edge in edges for _ in range(min(rng.zipf(2.2), 200))]

    return draw


def _logistic(n: int, d: int) -> Callable[[Generator], EdgeList]:
    def draw(rng: Generator) -> EdgeList:
        sets = np.array(list(combinations(range(n), d)))
        log_odds = rng.normal(-0.3, 1, n)[sets].sum(axis=1)
        return sets[rng.logistic(size=len(sets)) < log_odds].tolist()

    return draw


BACKGROUNDS: dict[str, Callable[[Generator], EdgeList]] = {
    "pairs, Zipf 0.8": _one_size(1000, 2, 4000, 0.8),
    "triples, Zipf 1": _one_size(200, 3, 10_000, 1.0),
    "sparse triples, Zipf 0.6": _one_size(2000, 3, 2000, 0.6),
    "5-sets, Zipf 1": _one_size(60, 5, 3000, 1.0),
    "dense graph": _logistic(200, 2),
    "dense triples": _logistic(50, 3),
    "baskets of 1 to 40": _baskets,
    "committees of 4 to 31": _committees,
    "sparse, mixed sizes": _sparse_mixed,
    "five edges of 40 to 120": _few_large,
    "triples in bursts": _bursts((3, 3)),
    "2 to 8 members in bursts": _bursts((2, 8)),
}
