import math

import networkx as nx
import numpy as np
import pytest

import fast
from fast.disjoint import planted_matrix
from fast.support import forcing


def distance_from_planted(sizes, extra, p):
    adjacency, cliques = fast.sample_disjoint_cliques(sizes, extra=extra, p=p, rng=0)
    solved = fast.solve_relaxation(adjacency, len(sizes))
    planted = planted_matrix(len(solved.X), cliques)
    return solved, np.linalg.norm(solved.X - planted) / np.linalg.norm(planted)


@pytest.mark.parametrize("count", [1, 2])
def test_the_five_cycle(count):
    solved = fast.solve_relaxation(nx.cycle_graph(5), count, tol=1e-9)
    assert solved.status == "converged"
    assert solved.value == pytest.approx(count * math.sqrt(5), rel=1e-8)
    assert count * math.sqrt(5) <= solved.upper_bound


@pytest.mark.parametrize("cap", [1, 2, 3, 5, 8, 20])
def test_the_bound_is_safe_at_any_cap(cap):
    graph = nx.disjoint_union_all(nx.complete_graph(size) for size in (4, 3, 1))
    graph.add_edge(0, 4)
    with forcing(prove_first=False):
        solved = fast.solve_relaxation(graph, 2, tol=1e-12, max_iterations=cap)
    assert (solved.status, solved.iterations) == ("iteration limit", cap)
    assert 7 <= solved.upper_bound <= 8


def test_the_reported_residual_is_that_of_x():
    graph = nx.karate_club_graph()
    solved = fast.solve_relaxation(graph, 4, max_iterations=15)
    X, allowed = solved.X, nx.to_numpy_array(graph) + np.eye(34) > 0
    astray = np.linalg.norm(X[~allowed]) / np.linalg.norm(X)
    assert solved.primal_residual == pytest.approx(max(astray, X.sum(axis=1).max() - 1))
    assert (X.trace(), X.sum()) == pytest.approx((4, solved.value))
    assert np.linalg.eigvalsh(X).min() > -1e-12


@pytest.mark.parametrize(("sizes", "extra"), [([20] * 10, 0), ([18] * 3, 146)])
def test_tight_instances_where_condition_20_fails(sizes, extra):
    solved, distance = distance_from_planted(sizes, extra, 0.5)
    assert (solved.unique, solved.upper_bound, distance) == (True, sum(sizes), 0)


def test_the_iteration_alone_reaches_the_planted_matrix():
    with forcing(prove_first=False):
        solved, distance = distance_from_planted([25] * 3, 25, 0.4)
    assert solved.iterations > 0
    assert distance < 1e-4


def test_cliques_that_are_optimal_but_not_the_only_solution_are_not_returned():
    solved, distance = distance_from_planted([17] * 12, 0, 0.5)
    assert (solved.status, solved.unique) == ("converged", False)
    assert solved.value == pytest.approx(204, rel=1e-5)
    assert solved.iterations < 300
    assert distance > 1e-2


@pytest.mark.parametrize(
    ("graph", "count", "value"),
    [
        (nx.empty_graph(1), 1, 1),
        (nx.empty_graph(4), 2, 2),
        (nx.complete_graph(6), 3, 6),
        (nx.path_graph(5), 5, 5),
    ],
)
def test_extreme_graphs(graph, count, value):
    solved = fast.solve_relaxation(graph, count)
    assert solved.status == "converged"
    assert solved.value == pytest.approx(value, rel=1e-4)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("brock200_1", 27.4566),
        ("brock200_2", 14.2272),
        ("keller4", 14.0122),
        ("p_hat300-1", 10.0680),
        ("hamming6-4", 5.3333),
        ("johnson8-4-4", 14),
        ("c-fat200-1", 12),
        ("gen200_p0.9_44", 44),
    ],
)
def test_dimacs_values(public_data, name, value):
    solved = fast.solve_relaxation(fast.read(public_data / "dimacs" / f"{name}.clq"), 1, tol=1e-4)
    assert solved.value == pytest.approx(value, rel=1e-4)
    assert solved.upper_bound >= value - 1e-4


@pytest.mark.parametrize(
    "options", [{"tol": 0}, {"tol": math.nan}, {"tol": "tight"}, {"max_iterations": 0}]
)
def test_bad_arguments(options):
    with pytest.raises(fast.InputError, match=next(iter(options))):
        fast.solve_relaxation(nx.cycle_graph(5), 1, **options)


def test_a_large_sparse_graph_is_refused_before_it_becomes_dense():
    adjacency = fast.sample_disjoint_cliques([3], extra=50_000, p=0).adjacency
    with pytest.raises(fast.LimitError, match="semidefinite"):
        fast.solve_relaxation(adjacency, 1)
