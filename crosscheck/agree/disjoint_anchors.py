"""Disjoint cliques against answers known in advance: the models, odd cycles and eigenvalues."""

from math import comb, cos, pi

import networkx as nx
import numpy as np
from sympy import Matrix

import fast
from fast.support import forcing
from reference.disjoint import adversary_constants, are_disjoint_cliques, semidefinite_rank

from .check import Case, Check
from .frequencies import BINOMIAL, compare_frequency


def _random_model(case: Case) -> None:
    sizes = case.rng.integers(1, 30, size=case.rng.integers(1, 4)).tolist()
    extra, p = int(case.rng.integers(20, 150)), float(case.rng.choice([0.05, 0.3, 0.8]))
    case.instance = (sizes, extra, p)
    with forcing(pair_by_pair=case.number % 2 == 1):
        matrix, cliques = fast.sample_disjoint_cliques(sizes, extra=extra, p=p, rng=case.rng)
    graph = nx.Graph(matrix)
    case.equal("sizes", sizes, [len(clique) for clique in cliques])
    case.holds(are_disjoint_cliques(graph, cliques), f"not cliques: {cliques}")
    planted = sum(comb(size, 2) for size in sizes)
    noise, pairs = graph.number_of_edges() - planted, comb(sum(sizes) + extra, 2) - planted
    compare_frequency(case, "edges outside the cliques", noise, pairs, p)


def _adversary(case: Case) -> None:
    sizes, noise = case.rng.integers(6, 20, size=3).tolist(), int(case.rng.integers(1, 30))
    delta, extra = float(case.rng.choice([0.25, 0.375])), int(case.rng.integers(8, 12))
    case.instance = (sizes, extra, noise, delta)
    matrix, cliques = fast.disjoint.sample_adversarial_cliques(
        sizes, extra=extra, noise_edges=noise, delta=delta, rng=case.rng
    )
    used, rho = adversary_constants(nx.Graph(matrix), cliques)
    case.holds(used <= delta, f"(28) needs delta = {used}")
    case.equal("noise edges", noise, rho * min(sizes) ** 2)


def _odd_cycle(case: Case) -> None:
    """By symmetry the optimum is `count` times Lovasz's 1 + sec(pi / n), unless that passes n."""
    n = 2 * int(case.rng.integers(2, 9)) + 1
    count = int(case.rng.integers(1, n // 2 + 2))
    case.instance = (n, count)
    value = min(n, count * (1 + 1 / cos(pi / n)))
    solved = fast.solve_relaxation(nx.cycle_graph(n), count)
    case.close("value", value, solved.value, 1e-4)
    case.close("bound", value, solved.upper_bound, 1e-4)
    graph = nx.disjoint_union(nx.cycle_graph(n), nx.complete_graph(4))
    capped = fast.solve_relaxation(graph, 2, max_iterations=1 + case.number)
    case.holds(capped.upper_bound >= 6, f"the bound {capped.upper_bound} is below a cover of 6")


def _semidefinite(case: Case) -> None:
    """The exact test against LAPACK, on matrices that are singular, or one entry from it."""
    factor = case.rng.integers(-1, 2, size=case.rng.integers(1, (6, 4)))
    matrix, (i, j) = factor @ factor.T, case.rng.integers(len(factor), size=2)
    matrix[i, j] = matrix[j, i] = matrix[i, j] + case.rng.integers(-1, 2)
    case.instance = matrix.tolist()
    values = np.linalg.eigvalsh(matrix)
    rank = int((values > 1e-9).sum()) if values[0] > -1e-9 else None
    case.equal("rank", semidefinite_rank(Matrix(matrix)), rank)


CHECKS = [
    Check("disjoint.model", _random_model, 12, BINOMIAL),
    Check("disjoint.adversary", _adversary, 30, "exact"),
    Check("disjoint.cycles", _odd_cycle, 12, "1e-4"),
    Check("disjoint.semidefinite", _semidefinite, 300, "exact"),
]
