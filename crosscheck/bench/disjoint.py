"""Disjoint cliques with a proof, beside cvxpy, an integer programme and networkx.

The race on the football graph is listed only when PLANTEDCLIQUE_DATA names the data's folder.
"""

import os
from collections.abc import Callable
from functools import partial
from math import isclose
from operator import eq
from pathlib import Path
from time import perf_counter
from typing import Any

import networkx as nx
import numpy as np
from numpy.random import Generator

import fast
from crosscheck.disjoint_peers import optimum_by_milp, relaxation_by_cvxpy

from .race import Field, Race

DATA = os.environ.get("PLANTEDCLIQUE_DATA", "")
_SCS_SECONDS = 40
_FIND = "networkx find_cliques"


def _proven(data: Any, count: int) -> int | None:
    found = fast.disjoint_cliques(data, count, rng=0)
    return found.covered if found.optimal else None


def _by_find_cliques(graph: nx.Graph, _: int) -> int:
    return max(map(len, nx.find_cliques(graph)))


def random_graphs(graphs: int, n: int, p: float, rng: Generator) -> list[nx.Graph]:
    return [nx.gnp_random_graph(n, p, seed) for seed in rng.integers(2**31, size=graphs).tolist()]


def _against_scs(sizes: list[int], extra: int, p: float, rescaled: bool, rng: Generator) -> Field:
    adjacency = fast.sample_disjoint_cliques(sizes, extra=extra, p=p, rng=rng).adjacency
    scale, eps = (adjacency.shape[0], 1e-4) if rescaled else (1, 1e-6)
    settings: dict[str, Any] = {"scale": scale, "eps": eps, "time_limit_secs": _SCS_SECONDS}

    def scs() -> float:
        """A run that is stopped is credited with the planted value, so the ratio is a floor."""
        start = perf_counter()
        value = relaxation_by_cvxpy(adjacency, len(sizes), "SCS", **settings)
        return sum(sizes) if perf_counter() - start >= _SCS_SECONDS else value

    return Field(
        partial(_proven, adjacency, len(sizes)),
        {"cvxpy with SCS at " + ("1e-4, X rescaled" if rescaled else "1e-6"): scs},
        lambda covered, value: covered is not None and isclose(covered, value, rel_tol=1e-3),
    )


def _against_cholesky(rng: Generator) -> Field:
    from scipy.linalg import cholesky

    adjacency = fast.sample_disjoint_cliques([250] * 12, extra=2000, p=0.5, rng=rng).adjacency
    definite = (adjacency + 5000 * np.eye(5000)).T
    rivals = {"one Cholesky": lambda: cholesky(definite, check_finite=False).shape}
    return Field(partial(_proven, adjacency, 12), rivals, lambda covered, _: covered == 3000)


def _combinatorial(graphs: list[nx.Graph], counts: list[int]) -> Field:
    """Each side starts from its own kind of graph."""
    matrices = [
        nx.to_numpy_array(graph) if len(graph) < 200 else nx.to_scipy_sparse_array(graph)
        for graph in graphs
    ]

    def each(solve: Callable[[Any, int], Any], inputs: list[Any]) -> Callable[[], list[Any]]:
        return lambda: [solve(data, count) for data in inputs for count in counts]

    rivals = {"milp over maximal cliques": each(optimum_by_milp, graphs)}
    if counts == [1]:
        rivals = {
            _FIND: each(_by_find_cliques, graphs),
            "networkx max_weight_clique": each(
                lambda g, _: nx.max_weight_clique(g, None)[1], graphs
            ),
        }
    return Field(each(_proven, matrices), rivals, eq)


def _planted(sizes: list[int], extra: int, p: float, rng: Generator) -> Field:
    adjacency = fast.sample_disjoint_cliques(sizes, extra=extra, p=p, rng=rng).adjacency
    return _combinatorial([nx.Graph(adjacency)], [len(sizes)])


def _random(graphs: int, n: int, p: float, count: int, rng: Generator) -> Field:
    return _combinatorial(random_graphs(graphs, n, p, rng), [count])


def _karate(_: Generator) -> Field:
    return _combinatorial([nx.karate_club_graph()], [1, 2, 4])


def _football(_: Generator) -> Field:
    graph = nx.Graph(fast.read(Path(DATA, "graphs", "football.gml")).matrix)
    return _combinatorial([graph], [1, 2, 4, 12])


def _largest(graph: nx.Graph, as_networkx: bool) -> Field:
    """max_weight_clique is left out, as it takes time of order n^2 on a sparse graph."""
    data = graph if as_networkx else nx.to_scipy_sparse_array(graph)
    return Field(partial(_proven, data, 1), {_FIND: partial(_by_find_cliques, graph, 1)}, eq)


def _club(_: Generator) -> Field:
    return _largest(nx.karate_club_graph(), True)


def _power_law(n: int, as_networkx: bool, rng: Generator) -> Field:
    return _largest(nx.powerlaw_cluster_graph(n, 4, 0.5, int(rng.integers(2**31))), as_networkx)


def _race(
    name: str, operation: str, field: Callable[..., Field], *args: Any, **options: Any
) -> Race:
    return Race(f"cliques.{name}", operation, partial(field, *args), **options)


_large, _small = partial(_race, size="large"), partial(_race, size="small")

RACES = [
    _large("ten100", "ten of 100, N = 1000", _against_scs, [100] * 10, 0, 0.5, False, target=100),
    _large("five80", "five of 80, N = 1000", _against_scs, [80] * 5, 600, 0.5, False, target=100),
    _large("four30", "four of 30, N = 500", _against_scs, [30] * 4, 380, 0.5, False, target=20),
    _large("n5000", "twelve of 250, N = 5000", _against_cholesky, target=1 / 20),
    # Each of these two gives SCS the form that it solves sooner.
    _race("unequal", "80, 25 and 15, N = 160", _against_scs, [80, 25, 15], 40, 0.3, False),
    _race("dense", "two of 70, N = 160, p = 0.9", _against_scs, [70, 70], 20, 0.9, True),
    _race("many", "100 of 5, N = 1000, p = 0.02", _planted, [5] * 100, 500, 0.02),
    _race("sparse", "ten of 12, N = 3000, p = 0.001", _planted, [12] * 10, 2880, 0.001),
    _race("unplanted", "one clique in G(150, 1/2)", _random, 1, 150, 0.5, 1),
    _small("tiny.three", "three cliques in 100 G(12, 0.4)", _random, 100, 12, 0.4, 3),
    _small("tiny.one", "one clique in 100 G(12, 0.4)", _random, 100, 12, 0.4, 1),
    _small("karate", "karate: 1, 2 and 4 cliques", _karate),
    _small("one.n30.sparse", "one clique in 20 G(30, 0.1)", _random, 20, 30, 0.1, 1),
    _small("one.n30.dense", "one clique in 20 G(30, 0.8)", _random, 20, 30, 0.8, 1),
    _race("one.n100", "one clique in 3 G(100, 0.3)", _random, 3, 100, 0.3, 1),
    _small("one.karate", "one clique in karate, from networkx", _club),
    _race(
        "one.networkx", "one clique, power law, N = 2,000, from networkx", _power_law, 2000, True
    ),
    _large("one.power-law", "one clique, power law, N = 30,000", _power_law, 30_000, False),
]
if DATA:
    RACES.append(_small("football", "football: 1, 2, 4 and 12 cliques", _football))
