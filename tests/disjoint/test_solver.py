import math
import pickle
import tracemalloc

import networkx as nx
import numpy as np
import pytest
from scipy.sparse import csr_array

import fast
from fast.support import forcing
from reference.disjoint import are_disjoint_cliques


def cliques_of(*sizes):
    return nx.disjoint_union_all(nx.complete_graph(size) for size in sizes)


def planted(sizes, extra, p):
    return fast.sample_disjoint_cliques(sizes, extra=extra, p=p, rng=0)


def with_edges(graph, *edges):
    graph.add_edges_from(edges)
    return graph


@pytest.mark.parametrize("route", [{}, {"search_first": False, "multipliers_first": True}])
@pytest.mark.parametrize(
    ("graph", "count", "covered", "unique"),
    [
        (with_edges(cliques_of(4, 3, 1), (0, 4)), 2, 7, True),
        (with_edges(cliques_of(4), (4, 0), (4, 1), (5, 2), (5, 3)), 2, 6, True),
        (nx.cycle_graph(5), 1, 2, False),
        (nx.cycle_graph(5), 2, 4, False),
        (cliques_of(3, 3), 1, 3, False),
        (nx.empty_graph(4), 2, 2, False),
        (nx.empty_graph(1), 1, 1, True),
        (cliques_of(3), 2, 3, False),
        (cliques_of(3), 3, 3, True),
        (nx.path_graph(4), 2, 4, True),
        (nx.cycle_graph(4), 2, 4, False),
    ],
)
def test_small_graphs(solve, route, graph, count, covered, unique):
    with forcing(**route):
        found = solve(graph, count)
    assert (found.covered, found.optimal, found.unique) == (covered, True, unique)


@pytest.mark.parametrize(("n", "p"), [(20, 0.2), (40, 0.7), (90, 0.4), (400, 0.02)])
def test_the_short_search_settles_a_maximum_clique(solve, n, p):
    for seed in range(8):
        graph = nx.gnp_random_graph(n, p, seed)
        sizes = [len(clique) for clique in nx.find_cliques(graph)]
        found = solve(graph, 1, time_limit=0)
        assert (found.covered, found.upper_bound) == (max(sizes), max(sizes))
        assert found.unique == (sizes.count(max(sizes)) == 1)


@pytest.mark.parametrize("steps", [0, 300, 3000, 10_000, 30_000])
def test_a_short_search_that_runs_out_claims_nothing(solve, monkeypatch, steps):
    graph = nx.gnp_random_graph(60, 0.7, 0)
    monkeypatch.setattr("fast.disjoint.largest._SHORT_STEPS", steps)
    assert solve(graph, 1).covered == nx.max_weight_clique(graph, None)[1]


def test_the_short_search_spans_several_words(solve):
    adjacency, cliques = planted([70], 130, 0.7)
    with forcing(search_first=True):
        found = solve(adjacency, 1)
    assert (found.cliques, found.unique, found.certificate.method) == (cliques, True, "search")


@pytest.mark.parametrize(("size", "count", "p"), [(5, 40, 0.2), (10, 20, 0.5), (20, 10, 0.8)])
def test_a_full_cover_is_found_among_cliques_no_larger_than_the_noise_has(size, count, p):
    adjacency = planted([size] * count, 0, p).adjacency
    found = fast.disjoint_cliques(adjacency, count, rng=0)
    assert are_disjoint_cliques(nx.Graph(adjacency), found.cliques)
    assert (len(found.cliques), found.covered) == (count, size * count)


def test_a_fractional_bound_proves_optimality(solve):
    with forcing(search=False):
        found = solve(nx.cycle_graph(5), 2)
    assert (found.covered, found.optimal, found.certificate.method) == (4, True, "relaxation")
    assert 2 * math.sqrt(5) <= found.upper_bound < 5


def test_a_gap_is_reported(solve):
    found = solve(nx.disjoint_union(nx.cycle_graph(5), nx.cycle_graph(5)), 5)
    assert (found.covered, found.optimal, found.unique, found.upper_bound) == (9, False, False, 10)


@pytest.mark.parametrize(
    ("sizes", "extra", "p", "method"),
    [
        ([60] * 3, 60, 0.5, "the paper's multipliers"),
        ([20] * 10, 0, 0.5, "improved multipliers"),
        ([18] * 3, 146, 0.5, "improved multipliers"),
        ([17] * 12, 0, 0.5, "search"),
        ([5] * 60, 100, 0.01, "search"),
        ([120, 20, 20], 80, 0.4, None),
        ([90, 90], 20, 0.9, None),
    ],
)
def test_planted_cliques_are_found_and_proven_unique(solve, sizes, extra, p, method):
    adjacency, cliques = planted(sizes, extra, p)
    found = solve(adjacency, len(sizes))
    assert set(found.cliques) == set(cliques)
    assert found.unique
    assert method in (None, found.certificate.method)


def test_fewer_cliques_than_were_planted(solve):
    found = solve(planted([50] * 4, 40, 0.5).adjacency, 2)
    assert (found.covered, found.optimal, found.unique) == (100, True, False)
    assert found.certificate.method == "the paper's multipliers"


def test_the_multipliers_take_over_from_a_search_that_is_too_long(solve):
    with forcing(multipliers_first=False):
        found = solve(planted([90] * 4, 0, 0.85).adjacency, 4)
    assert (found.unique, found.certificate.method) == (True, "the paper's multipliers")


def test_only_the_core_of_a_sparse_graph_is_factored(solve):
    found = solve(planted([80, 70], 3000, 0.002).adjacency, 2)
    assert found.unique
    assert len(found.certificate.to_dict()["factor"]) == 150


def test_the_relaxation_bounds_a_graph_with_nothing_planted(solve):
    adjacency = planted([1], 79, 0.5).adjacency
    with forcing(search_first=False, search=False):
        found = solve(adjacency, 1)
    assert found.covered == nx.max_weight_clique(nx.Graph(adjacency), None)[1]
    assert found.upper_bound == pytest.approx(fast.solve_relaxation(adjacency, 1).value, abs=1)


@pytest.mark.parametrize(
    ("draw", "most_mb"),
    [(([100] * 3, 0, 0), 20), (([80] * 50, 0, 1e-3), 40), (([30] * 10, 99_700, 1e-4), 200)],
)
def test_memory(draw, most_mb):
    adjacency, cliques = planted(*draw)
    fast.disjoint_cliques(adjacency, len(cliques))  # so that imports are not counted
    tracemalloc.start()
    found = fast.disjoint_cliques(adjacency, len(cliques), rng=0)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (set(found.cliques), found.unique) == (set(cliques), True)
    assert peak < most_mb * 1e6


def test_no_time_still_gives_cliques_and_a_safe_bound(solve):
    found = solve(planted([1], 299, 0.5).adjacency, 3, time_limit=0)
    assert (found.optimal, found.certificate.method) == (False, "colouring")


def test_the_limit_stops_a_long_search(monkeypatch):
    ticks = iter(range(10**9))
    monkeypatch.setattr("fast.disjoint.clock.perf_counter", lambda: next(ticks))
    found = fast.disjoint_cliques(planted([1], 399, 0.5).adjacency, 3, time_limit=10, rng=0)
    assert not found.optimal
    assert next(ticks) < 25


def test_a_seed_repeats_the_answer():
    adjacency = planted([1], 59, 0.3).adjacency
    seeds = (0, np.int64(0), np.random.default_rng(0))
    answers = [fast.disjoint_cliques(adjacency, 6, rng=seed) for seed in seeds]
    assert len({(found.cliques, found.upper_bound) for found in answers}) == 1


def test_any_count_is_an_edge_and_the_input_is_untouched():
    adjacency, cliques = planted([6, 5], 9, 0.1)
    weights = np.add.outer(np.arange(20), np.arange(20)) / 50 * adjacency + np.eye(20)
    kept = weights.copy()
    for data in (weights, csr_array(weights), adjacency.astype(bool)):
        found = fast.disjoint_cliques(data, 2)
        assert found.cliques == cliques
        assert (found.adjacency.toarray() == adjacency).all()
    assert (weights == kept).all()


def test_results_use_the_callers_labels_and_can_be_pickled(solve):
    graph = nx.Graph([("x", (1, 2)), ((1, 2), 900), (900, "x"), (900, "y"), ("y", 7)])
    found = pickle.loads(pickle.dumps(solve(graph, 2)))
    assert list(map(set, found.cliques)) == [{"x", (1, 2), 900}, {"y", 7}]


@pytest.mark.parametrize(
    ("count", "options", "cause"),
    [
        (4, {}, "more than the graph's 3 nodes"),
        (0, {}, "at least 1"),
        (1.0, {}, "whole number"),
        (1, {"time_limit": -1}, "time_limit"),
        (1, {"time_limit": math.nan}, "time_limit"),
        (1, {"rng": "seed"}, "seed"),
        (1, {"rng": -1}, "seed"),
    ],
)
def test_bad_arguments(count, options, cause):
    with pytest.raises(fast.InputError, match=cause):
        fast.disjoint_cliques(cliques_of(3), count, **options)


@pytest.mark.parametrize(
    ("name", "optima"),
    [
        ("graphs/karate.mtx", {1: 5, 2: 9, 4: 15}),
        ("graphs/football.gml", {1: 9, 2: 18, 4: 34, 12: 82}),
        ("dimacs/brock200_2.clq", {1: 12}),
        ("dimacs/keller4.clq", {1: 11}),
        ("dimacs/p_hat300-1.clq", {1: 8}),
        ("dimacs/hamming6-4.clq", {1: 4}),
        ("dimacs/johnson8-4-4.clq", {1: 14}),
        ("dimacs/c-fat200-1.clq", {1: 12}),
    ],
)
def test_public_optima_are_proven(solve, public_data, name, optima):
    data = fast.read(public_data / name)
    for count, optimum in optima.items():
        found = solve(data, count)
        assert (found.covered, found.optimal) == (optimum, True)


@pytest.mark.parametrize(
    ("name", "clique_number", "relaxation"),
    [("brock200_1", 21, 27.4566), ("gen200_p0.9_44", 44, 44)],
)
def test_the_hardest_public_graphs(public_data, name, clique_number, relaxation):
    found = fast.disjoint_cliques(fast.read(public_data / "dimacs" / f"{name}.clq"), 1, rng=0)
    assert found.covered == clique_number <= found.upper_bound < math.floor(relaxation) + 1
