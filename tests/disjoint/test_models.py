import networkx as nx
import numpy as np
import pytest
from scipy.sparse import csr_array, issparse
from sympy import Matrix, Rational

import fast
from fast.disjoint import (
    UndefinedMultipliers,
    adversarial_hypotheses,
    paper_multipliers,
    planted_matrix,
    sample_adversarial_cliques,
)
from reference import disjoint as exact


@pytest.mark.parametrize(("p", "sparse"), [(0, True), (0.05, True), (0.5, False), (1, False)])
def test_random_model(p, sparse):
    adjacency, cliques = fast.sample_disjoint_cliques([30, 1, 20], extra=249, p=p, rng=0)
    assert issparse(adjacency) == sparse
    assert [len(clique) for clique in cliques] == [30, 1, 20]
    A, inside = csr_array(adjacency).toarray(), planted_matrix(300, cliques) > 0
    assert (A == A.T).all() and not A.diagonal().any() and A.max() == 1
    assert A[np.triu(inside, 1)].all()
    noise = A[np.triu(~inside, 1)]
    assert abs(noise.mean() - p) <= 4 * np.sqrt(p * (1 - p) / len(noise))


def test_the_cliques_fall_anywhere():
    draws = (fast.sample_disjoint_cliques([2], extra=2, p=0, rng=seed) for seed in range(100))
    assert len({draw.cliques for draw in draws}) == 6


@pytest.mark.parametrize(
    ("sizes", "options"),
    [
        ([], {}),
        (5, {}),
        ([0], {}),
        ([2.5], {}),
        ([2], {"extra": -1}),
        ([2], {"p": 2}),
        ([10**9], {}),
    ],
)
def test_bad_draws(sizes, options):
    with pytest.raises(fast.InputError):
        fast.sample_disjoint_cliques(sizes, **{"p": 0.5, **options})


def test_the_adversary_keeps_to_its_limits():
    draw = sample_adversarial_cliques([20, 30, 25], extra=15, noise_edges=300, delta=0.3, rng=0)
    measured = adversarial_hypotheses(*draw)
    assert (measured.noise_edges, measured.rho, measured.holds) == (300, 0.75, True)
    assert measured.delta == 0.3


def test_the_adversary_can_run_out_of_room():
    with pytest.raises(fast.InputError, match="room for 0 noise edges"):
        sample_adversarial_cliques([3, 3], noise_edges=1, delta=0.3)


def test_condition_29_fails_above_the_golden_section():
    draw = sample_adversarial_cliques([10, 10], noise_edges=20, delta=0.4, rng=0)
    assert not adversarial_hypotheses(*draw).holds


@pytest.mark.parametrize(
    ("cliques", "cause"),
    [
        ([[0, 2]], "not a clique"),
        ([[0], [0]], "twice"),
        ([[9]], "not in the graph"),
        ([[-1]], "not in the graph"),
        ([[0.5]], "not in the graph"),
        ([[2**70]], "not in the graph"),
        ([[]], "empty"),
        ([], "at least one"),
        ([0, 1], "list of lists"),
        ([[[0]]], "list of lists"),
    ],
)
@pytest.mark.parametrize("data", [nx.path_graph(4), nx.to_numpy_array(nx.path_graph(4))])
def test_cliques_are_checked(data, cliques, cause):
    with pytest.raises(fast.InputError, match=cause):
        paper_multipliers(data, cliques, gamma=0)


def test_hypotheses_take_any_count_as_an_edge_and_use_the_callers_labels():
    A, cliques = sample_adversarial_cliques([9, 7], extra=8, noise_edges=12, delta=0.3, rng=0)
    measured = adversarial_hypotheses(A, cliques)
    assert adversarial_hypotheses(3 * A, map(np.array, cliques)) == measured
    named = fast.Cooccurrence(csr_array(A / 2), [f"v{row}" for row in range(24)])
    assert adversarial_hypotheses(named, [{f"v{v}" for v in C} for C in cliques]) == measured


def test_the_adversary_draws_alike_in_slices(monkeypatch):
    options = {"extra": 15, "noise_edges": 300, "delta": 0.3, "rng": 0}
    whole = sample_adversarial_cliques([20, 30, 25], **options)
    monkeypatch.setattr("fast.disjoint.sampling._SLICE_PAIRS", 500)
    assert (sample_adversarial_cliques([20, 30, 25], **options).adjacency == whole.adjacency).all()


@pytest.mark.parametrize("graph", [nx.complete_graph(4), nx.cycle_graph(4)])
def test_undefined_multipliers(graph):
    with pytest.raises(UndefinedMultipliers):
        paper_multipliers(graph, [[0, 1], [2, 3]], gamma=0)
    with pytest.raises(exact.UndefinedMultipliers):
        exact.multipliers(graph, [[0, 1], [2, 3]], 1, 0)


@pytest.mark.parametrize(("sizes", "holds"), [([100] * 3, True), ([20] * 10, False)])
def test_condition_20(sizes, holds):
    draw = fast.sample_disjoint_cliques(sizes, p=0.5, rng=0)
    assert (paper_multipliers(*draw, gamma=1).ratio <= 1) == holds


def test_the_exact_multipliers_meet_theorem_2_1():
    adjacency, cliques = sample_adversarial_cliques(
        [7, 9], extra=4, noise_edges=6, delta=0.3, rng=0
    )
    graph = nx.Graph(adjacency)
    dual, X = exact.multipliers(graph, cliques, 1, 0), exact.planted_matrix(graph, cliques)
    assert exact.failed_kkt_conditions(graph, X, 2, dual) == []
    assert exact.dual_value(dual, 2) == 16
    assert exact.theorem_2_2(graph, cliques, 1, 0) == exact.Conclusion(optimal=True, unique=True)
    assert exact.failed_kkt_conditions(graph, X / 2, 2, dual) == ["X is feasible", "(11)"]


def test_theorem_2_2_at_equality_proves_optimal_but_not_unique():
    graph = nx.disjoint_union(nx.complete_graph(3), nx.complete_graph(3))
    assert exact.theorem_2_2(graph, [[0, 1, 2]], 1, 0) == exact.Conclusion(True, False)


@pytest.mark.parametrize(
    ("rows", "rank"),
    [
        ([[1, 1], [1, 1]], 1),
        ([[0, 0], [0, 2]], 1),
        ([[2, 1], [1, 2]], 2),
        ([[0, 1], [1, 5]], None),
        ([[1, 1], [1, 1 - Rational(1, 10**30)]], None),
        ([[1, 1], [0, 1]], None),
    ],
)
def test_semidefinite_rank(rows, rank):
    assert exact.semidefinite_rank(Matrix(rows)) == rank
