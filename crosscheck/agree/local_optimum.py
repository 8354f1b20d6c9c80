"""The default search on noise, where there is no planted set to lead it to the answer."""

from itertools import product

import networkx as nx

import fast

from .check import Case, Check


def _no_better_swap(case: Case) -> None:
    """In a regular graph every pair expects the same, so the search maximises the edges inside."""
    degree, k = int(case.rng.integers(4, 13)), int(case.rng.integers(10, 20))
    graph = nx.random_regular_graph(degree, 40, seed=int(case.rng.integers(2**31)))
    case.instance = {"edges": list(graph.edges), "k": k}
    members = set(fast.recover(graph, k, d=2, rng=case.rng).members)
    for old, new in product(members, set(graph) - members):
        gain = len(members.intersection(graph[new]) - {old}) - len(members.intersection(graph[old]))
        case.holds(gain <= 0, f"swapping {old} for {new} in {members} gains {gain} edges")


CHECKS = [Check("groups.swaps", _no_better_swap, 120, "exact")]
