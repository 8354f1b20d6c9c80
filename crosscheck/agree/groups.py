"""The default search and its evidence, against brute force."""

from fractions import Fraction
from itertools import combinations
from math import comb, log
from typing import Any

import fast
from reference import groups
from reference.hypergraph import Hypergraph

from .check import Case, Check
from .routes import route


def _planted(case: Case, n: int, d: int, k: int, p: float, inside: float) -> list[list[int]]:
    """Each d-set with probability p, or `inside` if it lies within 0..k-1. Never none."""
    sets = [list(subset) for subset in combinations(range(n), d)]
    edges = [s for s in sets[1:] if case.rng.random() < (inside if s[-1] < k else p)]
    return [sets[0], *edges]


def _search_instance(case: Case, n: int, k: int, p: float, inside: float) -> tuple[Any, ...]:
    """Both sides' views of a draw, d, and the reference's best sets."""
    d, order = int(case.rng.integers(2, 5)), case.rng.permutation(n).tolist()
    edges = [[order[v] for v in edge] for edge in _planted(case, n, d, k, p, inside)]
    case.instance = {"n": n, "k": k, "p": p, "edges": edges}
    hypergraph = Hypergraph(range(n), edges)
    best = groups.best_sets(hypergraph, k, d, tie=1e-6)
    return hypergraph, fast.cooccurrence(edges, nodes=range(n)), d, best


def best_set(case: Case) -> None:
    k, p = int(case.rng.integers(4, 7)), float(case.rng.choice([0.1, 0.3, 0.5]))
    hypergraph, counts, d, best = _search_instance(case, 10, k, p, case.rng.choice([0.5, 1]))
    group = fast.recover(counts, k, p=p, rng=case.rng).groups[0]
    case.holds(frozenset(group.members) in best, f"fast {group.members}, reference {best}")
    case.equal("observed", groups.total(hypergraph, group.members), group.observed)
    case.equal("clique", groups.is_clique(hypergraph, group.members, d), group.clique_consistent)


def local_search(case: Case) -> None:
    """The searches that large inputs get. They are heuristic, so here there is a clique to find."""
    k, p = int(case.rng.integers(6, 8)), float(case.rng.choice([0.05, 0.2]))
    hypergraph, counts, d, best = _search_instance(case, 12, k, p, 1)
    # They climb on pair counts, whose best set is now and then not the clique.
    best += groups.best_sets(hypergraph, k, d, tie=1e-6, cliques_first=False)
    for dense in (True, False):
        with route(case, dense_search=dense, every_set=False):
            members = fast.recover(counts, k, p=p, rng=case.rng).members
        case.holds(frozenset(members) in best, f"fast {members}, reference {best}")


def scan_pvalue(case: Case) -> None:
    d = int(case.rng.integers(2, 5))
    n = int(case.rng.integers(8, 10)) + 4 * (d == 2)
    k, p = int(case.rng.integers(d + 2, n - 1)), Fraction(1, int(case.rng.choice([4, 10, 50])))
    edges = _planted(case, n, d, k, float(p), case.rng.choice([0.7, 0.9, 1]))
    case.instance = {"n": n, "k": k, "p": p, "edges": edges}
    statistics = groups.scan_statistics(Hypergraph(range(n), edges), range(k), d, p)
    group = fast.hypergraph.assess(fast.cooccurrence(edges, nodes=range(n)), range(k), p=float(p))
    exact = statistics.exact_pvalue()
    case.holds(group.pvalue >= exact * (1 - 1e-9), f"{group.pvalue} is below {float(exact)}")
    case.close("log p-value", log(statistics.bounded_pvalue()), log(group.pvalue), 1e-6)
    case.close("expected", comb(k, 2) * comb(n - 2, d - 2) * p, group.expected, 1e-12)


def fitted_expectations(case: Case) -> None:
    n = int(case.rng.integers(6, 9))
    sizes = case.rng.choice([2, 3, 4], size=case.rng.integers(1, 4), replace=False).tolist()
    weights = case.rng.dirichlet([3] * n)
    # One edge on every set of one size keeps the fitted weights finite.
    edges = [list(subset) for subset in combinations(range(n), sizes[0])]
    for size in case.rng.choice(sizes, 60):
        edges.append(case.rng.choice(n, (size,), replace=False, p=weights).tolist())
    members = case.rng.permutation(n)[: case.rng.integers(2, n)].tolist()
    case.instance = {"edges": edges, "members": members}
    expected = groups.expected_total(groups.fitted_means(Hypergraph(range(n), edges)), members)
    counts = fast.cooccurrence(edges)
    case.close("from edges", expected, fast.hypergraph.assess(counts, members).expected, 1e-7)
    if len(sizes) == 1:
        group = fast.hypergraph.assess(counts.matrix, members, d=sizes[0])
        case.close("from the matrix", expected, group.expected, 1e-7)


CHECKS = [
    Check("groups.best-set", best_set, 30, "up to ties"),
    Check("groups.local-search", local_search, 15, "up to ties"),
    Check("groups.pvalue", scan_pvalue, 30, "1e-6, and above the exact tail"),
    Check("groups.expected", fitted_expectations, 15, "1e-7"),
]
