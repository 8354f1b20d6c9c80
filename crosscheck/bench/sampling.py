"""`sample_hpc` beside NumPy scripts and XGI."""

from functools import partial
from itertools import combinations
from math import comb, sqrt
from typing import Any

import numpy as np
from numpy.random import Generator

import fast

from .projection import coo_pairs
from .race import Field, Race


def by_slices(n: int, d: int, p: float, rng: Generator) -> Any:
    """Fix the d - 2 lowest vertices, and draw the graph on the vertices above them at once."""
    counts = np.zeros((n, n), np.int32)
    above_diagonal = np.triu(np.ones((n, n), bool), 1)
    for prefix in combinations(range(n - 2), d - 2):
        rest = prefix[-1] + 1 if prefix else 0
        graph = rng.random((n - rest, n - rest), dtype=np.float32) < p
        graph &= above_diagonal[rest:, rest:]
        counts[rest:, rest:] += graph
        if prefix:
            degrees = graph.sum(0, dtype=np.int32) + graph.sum(1, dtype=np.int32)
            counts[list(prefix), rest:] += degrees
            for pair in combinations(prefix, 2):
                counts[pair] += degrees.sum() // 2
    return counts + counts.T


def by_edges(n: int, d: int, p: float, rng: Generator) -> Any:
    """Draw the edges themselves. Repeats are left in, which favours this rival."""
    distinct_share = np.prod(1 - np.arange(d) / n)
    picks = rng.integers(n, size=(rng.poisson(comb(n, d) * p / distinct_share), d), dtype=np.int32)
    picks.sort(axis=1)
    return coo_pairs(picks[(picks[:, 1:] != picks[:, :-1]).all(axis=1)], n)


def _by_xgi(n: int, d: int, p: float, rng: Generator) -> Any:
    import xgi

    hypergraph = xgi.uniform_erdos_renyi_hypergraph(n, d, p, seed=int(rng.integers(2**31)))
    return xgi.adjacency_matrix(hypergraph, weighted=True)


_RIVALS = {"NumPy slices": by_slices, "NumPy edges": by_edges, "XGI": _by_xgi}


def _field(n: int, d: int, p: float, rival: str, rng: Generator) -> Field:
    def agree(*draws: Any) -> bool:
        mean = comb(n, d) * p
        edges = (draw.sum() / (d * (d - 1)) for draw in draws)
        return all(abs(count - mean) <= 5 * sqrt(mean * (1 - p)) for count in edges)

    return Field(
        lambda: fast.sample_hpc(n, d, 0, p, rng=rng).adjacency,
        {rival: partial(_RIVALS[rival], n, d, p, rng)},
        agree,
    )


def _race(name: str, n: int, d: int, p: float, rival: str, size: str, target: float = 2) -> Race:
    operation = f"sample, n = {n:,}, d = {d}, p = {p:.3g}"
    return Race(f"sample.{name}", operation, partial(_field, n, d, p, rival), target, size)


RACES = [
    _race("tiny", 12, 3, 0.3, "NumPy slices", "small"),
    _race("graph", 3000, 2, 0.3, "NumPy slices", "medium"),
    _race("xgi", 200, 3, 0.5, "XGI", "medium", target=10_000),
    _race("d3", 1000, 3, 0.3, "NumPy slices", "medium", target=30),
    _race("d4", 300, 4, 0.3, "NumPy slices", "large", target=20),
    _race("d5", 60, 5, 0.3, "NumPy slices", "medium"),
    _race("d6", 30, 6, 0.3, "NumPy slices", "small"),
    _race("p-near-0", 1000, 3, 0.001, "NumPy edges", "medium"),
    _race("p-near-1", 500, 3, 0.999, "NumPy slices", "medium"),
    _race("sparse", 10**6, 3, 3e-11, "NumPy edges", "large"),
]
