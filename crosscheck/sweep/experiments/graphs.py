"""What the disjoint-clique experiments share: three ways to recover planted cliques."""

from collections.abc import Callable
from math import inf, sqrt
from typing import TYPE_CHECKING, TypedDict

import fast
from crosscheck.sweep import drawing, estimates
from crosscheck.sweep.experiment import Record
from crosscheck.sweep.summary import Finding

if TYPE_CHECKING:
    from numpy.random import Generator

    from fast.disjoint import PlantedGraph

RECOVERED_WITHIN = 1e-4  # the paper's test
_DOUBTFUL_WITHIN = 1e-2
_TOLERANCES = (1e-5, 1e-8)
_MOST_ITERATIONS = 1000


class Outcome(TypedDict):
    distance: float  # ||X - X0|| / ||X0||
    converged: bool
    iterations: int
    ratio: float | None  # ||S~|| over the smallest size, where the paper's multipliers exist
    found: bool  # disjoint_cliques returned the planted cliques
    rival: bool  # it returned others that cover as many nodes, so X0 is not the only solution


def attempt(planted: "PlantedGraph", gamma: float, rng: "Generator") -> Outcome:
    from numpy.linalg import norm

    graph, cliques = planted
    X0 = fast.disjoint.planted_matrix(graph.shape[0], cliques)
    for tol in _TOLERANCES:
        solved = fast.solve_relaxation(
            graph, len(cliques), tol=tol, max_iterations=_MOST_ITERATIONS
        )
        distance = float(norm(solved.X - X0)) / sqrt(len(cliques))
        # A near miss may be the solver's error rather than the relaxation's.
        if solved.status != "converged" or not RECOVERED_WITHIN <= distance < _DOUBTFUL_WITHIN:
            break
    try:
        ratio = fast.disjoint.paper_multipliers(graph, cliques, gamma=gamma).ratio
    except fast.disjoint.UndefinedMultipliers:
        ratio = None
    best = fast.disjoint_cliques(graph, len(cliques), time_limit=inf, rng=rng)
    found = set(best.cliques) == set(cliques)
    return {
        "distance": distance,
        "converged": solved.status == "converged",
        "iterations": solved.iterations,
        "ratio": ratio,
        "found": found,
        "rival": not found and best.covered >= sum(map(len, cliques)),
    }


def relaxation_recovers(record: Record) -> bool | None:
    """None if the solver stopped at its cap, and nothing else settles it."""
    if record["converged"]:
        return bool(record["distance"] < RECOVERED_WITHIN)
    return True if condition_holds(record) else False if record["rival"] else None


def condition_holds(record: Record) -> bool:
    """(20), strictly. The multipliers exist only under (21), so X0 is then the only solution."""
    return record["ratio"] is not None and record["ratio"] < 1


WAYS: dict[str, Callable[[Record], bool | None]] = {
    "condition_20": condition_holds,
    "relaxation": relaxation_recovers,
    "disjoint_cliques": lambda record: record["found"],
}
STYLES = {
    "condition_20": {"color": drawing.YARDSTICK, "label": "condition (20) holds"},
    "relaxation": {"color": drawing.PAPER, "label": "the relaxation recovers"},
    "disjoint_cliques": {"color": drawing.OURS, "label": "disjoint_cliques recovers"},
}


def rates(group: list[Record]) -> Record:
    undecided = sum(relaxation_recovers(record) is None for record in group)
    found = {way: estimates.rate(map(test, group)) for way, test in WAYS.items()}
    return {**found, "undecided": undecided}


def theorem_2_2(records: list[Record]) -> Finding:
    solved = [record for record in records if record["converged"]]
    covered = [relaxation_recovers(record) for record in solved if condition_holds(record)]
    return Finding(
        "Theorem 2.2: where condition (20) holds strictly, the relaxation recovers the cliques.",
        f"It did in {covered.count(True)} of {len(covered)} such trials, and in "
        f"{sum(bool(relaxation_recovers(x)) for x in solved) - covered.count(True)} others.",
        all(covered) if covered else None,
    )
