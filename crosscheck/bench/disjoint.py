"""Disjoint cliques with a proof, beside cvxpy, an integer programme and networkx.

The races on DIMACS and football graphs are listed only when PLANTEDCLIQUE_DATA names their folder.
"""

import os
from collections.abc import Callable
from functools import partial
from math import isclose
from pathlib import Path
from time import perf_counter
from typing import Any

import networkx as nx
import numpy as np
from numpy.random import Generator

import fast
from crosscheck.disjoint_peers import optimum_by_milp, relaxation_by_cvxpy

from .race import Field, Race

_DATA = os.environ.get("PLANTEDCLIQUE_DATA", "")
_SCS_SECONDS = 40

# The loosest power of ten at which SCS's value is right to 1e-4, for program (9) as it is printed
# and for the same with n X as the variable, which suits SCS far better.
_SCS_SETTINGS = {
    "brock200_1": (1e-5, 1e-4),
    "brock200_2": (1e-5, 1e-3),
    "c-fat200-1": (1e-4, 1e-5),
    "gen200_p0.9_44": (1e-4, 1e-4),
    "hamming6-4": (1e-2, 1e-2),
    "johnson8-4-4": (1e-3, 1e-2),
    "keller4": (1e-5, 1e-4),
    "p_hat300-1": (1e-5, 1e-5),
}


def _proven(data: Any, count: int) -> int | None:
    found = fast.disjoint_cliques(data, count, rng=0)
    return found.covered if found.optimal else None


def _same(ours: Any, theirs: Any) -> bool:
    return bool(ours == theirs)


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
            "networkx find_cliques": each(lambda g, _: max(map(len, nx.find_cliques(g))), graphs),
            "networkx max_weight_clique": each(
                lambda g, _: nx.max_weight_clique(g, None)[1], graphs
            ),
        }
    return Field(each(_proven, matrices), rivals, _same)


def _planted(sizes: list[int], extra: int, p: float, rng: Generator) -> Field:
    adjacency = fast.sample_disjoint_cliques(sizes, extra=extra, p=p, rng=rng).adjacency
    return _combinatorial([nx.Graph(adjacency)], [len(sizes)])


def _random(graphs: int, n: int, p: float, count: int, rng: Generator) -> Field:
    seeds = rng.integers(2**31, size=graphs).tolist()
    return _combinatorial([nx.gnp_random_graph(n, p, seed) for seed in seeds], [count])


def _karate(_: Generator) -> Field:
    return _combinatorial([nx.karate_club_graph()], [1, 2, 4])


def _football(_: Generator) -> Field:
    graph = nx.Graph(fast.read(Path(_DATA, "graphs", "football.gml")).matrix)
    return _combinatorial([graph], [1, 2, 4, 12])


def _dimacs(names: list[str], rescaled: bool, _: Generator) -> Field:
    graphs = {n: fast.read(Path(_DATA, "dimacs", f"{n}.clq")).matrix.toarray() for n in names}

    def scs() -> list[float]:
        return [
            relaxation_by_cvxpy(
                graph,
                1,
                "SCS",
                scale=len(graph) if rescaled else 1,
                eps=_SCS_SETTINGS[name][rescaled],
            )
            for name, graph in graphs.items()
        ]

    return Field(
        lambda: [fast.solve_relaxation(graph, 1, tol=1e-4).value for graph in graphs.values()],
        {"cvxpy with SCS" + (", X rescaled" if rescaled else ""): scs},
        lambda ours, theirs: bool(np.allclose(ours, theirs, rtol=2e-4)),
    )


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
]
if _DATA:
    RACES.append(_small("football", "football: 1, 2, 4 and 12 cliques", _football))
    # The target for these eight is a geometric mean of 10.
    RACES += [
        _large(f"dimacs.{n}", "relaxation to 1e-4", _dimacs, [n], False) for n in _SCS_SETTINGS
    ]
    RACES.append(_large("rescaled", "all eight relaxations", _dimacs, list(_SCS_SETTINGS), True))
