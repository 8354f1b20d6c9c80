"""`solve_relaxation` beside cvxpy.

The races on DIMACS graphs are listed only when PLANTEDCLIQUE_DATA names their folder.
"""

from functools import partial
from pathlib import Path
from typing import Any

import networkx as nx
import numpy as np
from numpy.random import Generator

import fast
from crosscheck.disjoint_peers import relaxation_by_cvxpy

from .disjoint import DATA, random_graphs
from .race import Field, Race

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


def _values(graphs: list[Any], count: int) -> list[float]:
    return [fast.solve_relaxation(graph, count, tol=1e-4).value for graph in graphs]


def _by_scs(graph: Any, count: int, rescaled: bool, eps: float) -> float:
    return relaxation_by_cvxpy(graph, count, "SCS", scale=len(graph) if rescaled else 1, eps=eps)


def _dimacs(names: list[str], rescaled: bool, _: Generator) -> Field:
    graphs = {n: fast.read(Path(DATA, "dimacs", f"{n}.clq")).matrix.toarray() for n in names}

    def scs() -> list[float]:
        return [_by_scs(graphs[n], 1, rescaled, _SCS_SETTINGS[n][rescaled]) for n in names]

    return Field(
        partial(_values, list(graphs.values()), 1),
        {"cvxpy with SCS" + (", X rescaled" if rescaled else ""): scs},
        partial(np.allclose, rtol=2e-4),
    )


def _field(graphs: list[Any], count: int) -> Field:
    """SCS runs at our tolerance, which leaves its values further from the optimum than ours."""
    rivals = {
        "cvxpy with SCS, X rescaled": lambda: [_by_scs(g, count, True, 1e-4) for g in graphs],
    }
    if len(graphs[0]) < 50:  # on larger graphs these two are slower
        rivals["cvxpy with SCS"] = lambda: [_by_scs(g, count, False, 1e-4) for g in graphs]
        rivals["cvxpy with Clarabel"] = lambda: [
            relaxation_by_cvxpy(g, count, "CLARABEL") for g in graphs
        ]
    return Field(partial(_values, graphs, count), rivals, partial(np.allclose, rtol=5e-3))


def _random(graphs: int, n: int, p: float, count: int, rng: Generator) -> Field:
    return _field(list(map(nx.to_numpy_array, random_graphs(graphs, n, p, rng))), count)


def _karate(_: Generator) -> Field:
    return _field([nx.to_numpy_array(nx.karate_club_graph(), weight=None)], 4)


def _race(name: str, graphs: int, n: int, p: float, count: int, size: str) -> Race:
    operation = f"relaxation to 1e-4, count = {count}, {graphs} G({n}, {p})"
    return Race(f"relax.{name}", operation, partial(_random, graphs, n, p, count), size=size)


RACES = [
    _race("tiny.one", 20, 12, 0.4, 1, "small"),
    _race("tiny.three", 20, 12, 0.4, 3, "small"),
    Race("relax.karate", "relaxation to 1e-4, count = 4, karate", _karate),
    _race("n150", 1, 150, 0.2, 10, "large"),
]
if DATA:
    _large = partial(Race, size="large")
    # The target for these eight is a geometric mean of 10.
    RACES += [
        _large(f"cliques.dimacs.{n}", "relaxation to 1e-4", partial(_dimacs, [n], False))
        for n in _SCS_SETTINGS
    ]
    _all = partial(_dimacs, list(_SCS_SETTINGS), True)
    RACES.append(_large("cliques.rescaled", "all eight relaxations", _all))
