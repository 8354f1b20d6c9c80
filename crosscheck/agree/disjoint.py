"""Disjoint cliques: answers, proofs, multipliers and the relaxation, on small random graphs."""

import copy
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from itertools import combinations
from typing import Any

import networkx as nx
import numpy as np
from scipy.sparse import csr_array

import fast
import reference.disjoint as exact
from crosscheck.disjoint_peers import optimum_by_milp, relaxation_by_cvxpy
from fast.support import forcing

from .check import Case, Check, Mismatch

# Small graphs are settled by search, so the other ways to a proof have to be forced.
_ROUTES: list[dict[str, bool]] = [
    {},
    {"search_first": False},
    {"search_first": False, "multipliers_first": True},
    {"search_first": False, "search": False},
]


def _planted(
    case: Case, sizes: list[int], extra: int, p: float
) -> tuple[nx.Graph, list[list[int]]]:
    """Drawn here, so that the instance owes nothing to either side."""
    n = sum(sizes) + extra
    parts = np.split(case.rng.permutation(n), np.cumsum(sizes, dtype=int))
    cliques = [part.tolist() for part in parts[:-1]]
    graph = nx.empty_graph(n)
    graph.add_edges_from(pair for pair in combinations(range(n), 2) if case.rng.random() < p)
    graph.add_edges_from(pair for clique in cliques for pair in combinations(clique, 2))
    case.instance = {"nodes": n, "edges": list(graph.edges), "planted": cliques}
    return graph, cliques


def _small(case: Case, most: int) -> tuple[nx.Graph, int]:
    """Half are plain random graphs. The others have planted cliques, and often one best answer."""
    n = int(case.rng.integers(1, most + 1))
    sizes = case.rng.integers(1, most // 2 + 1, size=3 * int(case.rng.integers(2)))
    sizes = sizes[np.cumsum(sizes) <= n]
    p = case.rng.random() * (0.4 if len(sizes) else 1)
    graph, _ = _planted(case, sizes.tolist(), n - int(sizes.sum()), p)
    count = len(sizes) or int(case.rng.integers(1, case.rng.integers(1, n + 1) + 1))
    case.instance = (case.instance, {"count": count})
    return graph, count


def _matrix(graph: nx.Graph) -> Any:
    return nx.to_numpy_array(graph, dtype=np.int32)


def _either_matrix(case: Case, graph: nx.Graph) -> Any:
    return csr_array(_matrix(graph)) if case.rng.integers(2) else _matrix(graph)


def _solved(case: Case, graph: nx.Graph, count: int) -> Any:
    matrix = _either_matrix(case, graph)
    with forcing(**_ROUTES[case.number % len(_ROUTES)]):
        return fast.disjoint_cliques(matrix, count, rng=case.rng)


def _compare_proof(case: Case, graph: nx.Graph, count: int, found: Any, optimum: int) -> None:
    case.holds(exact.are_disjoint_cliques(graph, found.cliques), f"not cliques: {found.cliques}")
    case.equal("cliques", count, len(found.cliques))
    case.equal("covered", exact.covered(found.cliques), found.covered)
    case.holds(found.upper_bound >= optimum, f"the bound {found.upper_bound} is below {optimum}")
    case.holds(not found.optimal or found.covered == optimum, "wrongly called optimal")
    try:
        proven = exact.verify(graph, found.certificate.to_dict())
    except exact.Rejected as rejection:
        raise Mismatch(f"the checker rejects: {rejection}") from None
    case.equal("verdicts", (proven.optimal, proven.unique), (found.optimal, found.unique))
    case.holds(0 <= Fraction(found.upper_bound) - proven.upper_bound < 1e-9, "another bound")


def compare_with_brute_force(case: Case) -> None:
    graph, count = _small(case, 8)
    found, best = _solved(case, graph, count), exact.optimal_solutions(graph, count)
    optimum = exact.covered(next(iter(best)))
    _compare_proof(case, graph, count, found, optimum)
    case.equal("optimum", optimum, found.covered)
    case.holds(not found.unique or len(best) == 1, f"called unique, but {len(best)} are optimal")


def compare_with_milp(case: Case) -> None:
    graph, count = _small(case, 24)
    found, optimum = _solved(case, graph, count), optimum_by_milp(graph, count)
    _compare_proof(case, graph, count, found, optimum)
    case.equal("optimum", optimum, found.covered)


def compare_largest(case: Case) -> None:
    """For one clique, the short search decides uniqueness as well as the optimum."""
    graph, _ = _planted(case, [], int(case.rng.integers(1, 25)), case.rng.random())
    sizes = [len(clique) for clique in nx.find_cliques(graph)]
    found = fast.disjoint_cliques(_either_matrix(case, graph), 1)
    _compare_proof(case, graph, 1, found, max(sizes))
    case.equal("optimum", max(sizes), found.covered)
    case.equal("unique", sizes.count(max(sizes)) == 1, found.unique)


def _or_none(undefined: type[Exception], build: Callable[[], Any]) -> Any:
    try:
        return build()
    except undefined:
        return None


def compare_multipliers(case: Case) -> None:
    sizes = case.rng.integers(2, 7, size=case.rng.integers(1, 4)).tolist()
    p = Fraction(int(case.rng.integers(1, 5)), 10)
    graph, cliques = _planted(case, sizes, int(case.rng.integers(4)), float(p))
    theta, gamma = (1 - p, p / (1 - p)) if case.number % 2 else (1, 0)
    matrix, ours = _either_matrix(case, graph), fast.disjoint
    hypotheses = ours.adversarial_hypotheses(matrix, cliques)
    delta, rho = exact.adversary_constants(graph, cliques)
    case.close("delta", delta, hypotheses.delta, 1e-15)
    case.close("rho", rho, hypotheses.rho, 1e-15)
    theirs = _or_none(
        exact.UndefinedMultipliers, lambda: exact.multipliers(graph, cliques, theta, gamma)
    )
    with forcing(lanczos=bool(case.rng.integers(2)), threads=bool(case.rng.integers(2))):
        built = _or_none(
            ours.UndefinedMultipliers,
            lambda: ours.paper_multipliers(matrix, cliques, gamma=float(gamma)),
        )
    case.equal("the multipliers exist", theirs is not None, built is not None)
    if theirs is None:
        return
    expected = [theirs.mu, *theirs.lam, *theirs.S_tilde]
    for entry, value in zip(expected, [built.mu, *built.lam, *built.S_tilde.flat], strict=True):
        case.close("a multiplier", entry, value, 1e-9)
    conclusion = exact.theorem_2_2(graph, cliques, theta, gamma)
    case.close("ratio", np.linalg.norm(built.S_tilde, 2) / built.mu, built.ratio, 1e-6)
    if abs(built.ratio - 1) > 1e-9:
        case.equal("condition (20)", conclusion.optimal, built.ratio < 1)
    if conclusion.unique:
        found = _solved(case, graph, len(cliques))
        case.equal("unique by Theorem 2.2", True, found.unique)
        case.equal("the cliques", set(map(frozenset, cliques)), set(map(frozenset, found.cliques)))


def compare_relaxation(case: Case) -> None:
    graph, count = _small(case, 12)
    matrix = _matrix(graph)
    value = relaxation_by_cvxpy(matrix, count, "CLARABEL")
    with forcing(prove_first=case.number % 3 > 0):
        solved = fast.solve_relaxation(matrix, count)
        capped = fast.solve_relaxation(matrix, count, max_iterations=1 + case.number % 7)
    case.equal("status", "converged", solved.status)
    case.close("value", value, solved.value, 1e-4)
    case.close("bound", value, solved.upper_bound, 1e-4)
    case.holds(capped.upper_bound >= value - 1e-6, f"the bound {capped.upper_bound} is unsafe")
    if solved.unique:
        with forcing(prove_first=False):
            X = fast.solve_relaxation(matrix, count, tol=1e-7).X
        case.holds(np.linalg.norm(X - solved.X) < 1e-4, "the iteration finds another solution")


def _forged(certificate: dict[str, Any], rng: np.random.Generator) -> dict[str, Any]:
    """Change a few numbers, and claim more than before."""
    forged = copy.deepcopy(certificate)
    for _ in range(rng.integers(3)):
        numbers = [forged["lambda"], forged["colours"], forged["lifts"], *forged["factor"]]
        row = numbers[rng.integers(len(numbers))]
        if row:
            at = rng.integers(len(row))
            row[at] = int(row[at] * rng.choice([0, 0.5, 2]))
    forged["mu"] = max(0, int(forged["mu"] * rng.choice([0.5, 0.9, 1, 1])) - int(rng.integers(3)))
    if rng.integers(2) and len(forged["cliques"][0]) > 1:
        forged["cliques"][0].pop()
        forged["covered"] -= 1
    if rng.integers(2) and not forged["unique"]:
        forged["unique"] = True
        forged["lifts"] = [forged["scale"] // 8] * (forged["count"] if forged["factor"] else 0)
    forged["optimal"] = True
    return forged


def compare_forgeries(case: Case) -> None:
    """A forgery may happen to be a proof. Whatever the checker accepts must be true."""
    graph, count = _small(case, 7)
    certificate = _solved(case, graph, count).certificate.to_dict()
    best = exact.optimal_solutions(graph, count)
    for forged in (_forged(certificate, case.rng) for _ in range(10)):
        proven = _or_none(exact.Rejected, partial(exact.verify, graph, forged))
        cliques = frozenset(frozenset(map(int, clique)) for clique in forged["cliques"])
        true = proven is None or (best == {cliques} if proven.unique else cliques in best)
        case.holds(true, f"the checker accepts a false claim: {forged}")


CHECKS = [
    Check("disjoint.optimum", compare_with_brute_force, 2000, "exact"),
    Check("disjoint.largest", compare_largest, 600, "exact"),
    Check("disjoint.milp", compare_with_milp, 60, "exact"),
    Check("disjoint.multipliers", compare_multipliers, 40, "1e-9; ratio 1e-6"),
    Check("disjoint.relaxation", compare_relaxation, 40, "1e-4", needs="cvxpy"),
    Check("disjoint.forgeries", compare_forgeries, 300, "exact"),
]
