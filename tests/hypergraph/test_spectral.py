from itertools import combinations
from math import comb, cos, log, pi

import networkx as nx
import numpy as np
import pytest
from scipy.sparse import issparse
from scipy.stats import binom

import fast
from fast.eigen import second_eigenpair, spectral_norm, top_eigenpair
from fast.hypergraph.centring import centred
from fast.hypergraph.sequential import simulate
from fast.inputs import as_counts
from fast.support import forcing


def spectral_test(data, **options):
    return fast.detect(data, method="spectral", **options)


def test_members_are_labels_in_any_input_order():
    edges = [*combinations([900, 7, 55, 12], 3), [3]]
    for ordered in (edges, edges[::-1]):
        found = fast.recover(fast.cooccurrence(ordered), 4, p=0, method="spectral")
        assert set(found.members) == {900, 7, 55, 12}


@pytest.mark.parametrize("n", [5, 300])
def test_nothing_is_detected_without_noise(n):
    for counts in (np.zeros((n, n)), fast.sample_hpc(n, 3, 0, 1).adjacency):
        test = spectral_test(counts, d=3)
        assert (test.statistic, test.detected, test.pvalue) == (0, False, 1)


def test_equal_fractional_counts_do_not_iterate_on_rounding_errors():
    assert len(fast.recover(np.full((200, 200), 0.1), 3, method="spectral").members) == 3


def test_a_slowly_converging_cycle():
    cycle = nx.to_scipy_sparse_array(nx.cycle_graph(500))
    assert spectral_test(cycle, d=2, p=0).statistic == pytest.approx(2, abs=1e-9)
    start, mean = np.random.default_rng(0).standard_normal(500), 2 / 499
    pair = top_eigenpair(lambda x: cycle @ x - mean * (x.sum() - x), start)
    assert pair.value == pytest.approx(2 * cos(2 * pi / 500) + mean, abs=1e-9)


def test_an_iteration_that_runs_out_raises(monkeypatch):
    monkeypatch.setattr("fast.eigen._MOST_STEPS", 20)
    with pytest.raises(fast.LimitError, match="did not converge"):
        spectral_norm(lambda x: np.arange(1000.0) * x, np.ones(1000))


def test_the_top_eigenvalue_is_the_algebraic_one():
    bipartite = nx.to_numpy_array(nx.complete_bipartite_graph(3, 3))
    start = np.random.default_rng(0).standard_normal(6)
    assert top_eigenpair(lambda x: bipartite @ x, start).value == pytest.approx(3)


@pytest.mark.parametrize("model", [(400, 3, 0, 0.5), (150, 5, 0, 0.5), (600, 3, 0, 1e-4)])
def test_lanczos_matches_lapack_on_noise(model):
    n, d, _, p = model
    counts = fast.sample_hpc(*model, rng=0).adjacency
    centred = counts - comb(n - 2, d - 2) * p * (1 - np.eye(n))
    values, vectors = np.linalg.eigh(centred)
    assert fast.detect(counts, d=d, p=p, constant=1, rng=0).statistic == pytest.approx(
        abs(values).max(), rel=1e-8
    )
    scores = fast.recover(counts, 5, d=d, p=p, method="spectral", rng=0).scores
    assert scores == pytest.approx(abs(vectors[:, -1]), abs=1e-6)


@pytest.mark.parametrize("stored", [True, False])
@pytest.mark.parametrize("unit", [1e-30, 1.0, 1e30])
@pytest.mark.parametrize("seed", range(8))
def test_lanczos_finds_the_ends_of_repeated_and_clustered_spectra(seed, unit, stored):
    rng = np.random.default_rng(seed)
    n = int(rng.integers(2, 90))
    values = np.sort(rng.integers(-3, 4, n) + (seed % 2) * 1e-3 * rng.random(n))
    basis = np.linalg.qr(rng.standard_normal((n, n)))[0]
    matrix, start = unit * (basis * values) @ basis.T, rng.standard_normal(n)
    with forcing(stored_basis=stored):
        pair = top_eigenpair(matrix.dot, start)
    assert pair.value / unit == pytest.approx(values[-1], abs=1e-7)
    assert np.linalg.norm(matrix @ pair.vector - pair.value * pair.vector) <= 4e-8 * unit
    assert spectral_norm(matrix.dot, start) / unit == pytest.approx(abs(values).max(), abs=1e-5)


def test_the_second_eigenvalue_may_be_negative():
    complete, rng = 1 - np.eye(30), np.random.default_rng(0)
    first = top_eigenpair(complete.dot, rng.random(30))
    assert second_eigenpair(complete.dot, first, rng.random(30)).value == pytest.approx(-1)


@pytest.mark.parametrize("threads", [False, True])
@pytest.mark.parametrize("largest", [3, 10**6])
def test_the_dense_product_is_right_at_every_remainder_of_rows(largest, threads):
    rng = np.random.default_rng(0)
    for n in range(2, 40):
        upper, x = np.triu(rng.integers(largest, size=(n, n)), 1), rng.random(n)
        with forcing(threads=threads):
            product = centred(as_counts(upper + upper.T), 1.25)(x)
        assert product == pytest.approx((upper + upper.T - 1.25 * (1 - np.eye(n))) @ x)


def test_a_sparse_draw_with_a_million_nodes_is_detected_and_recovered():
    n = 10**6
    counts, clique = fast.sample_hpc(n, 3, 15, n / comb(n, 3), rng=0)
    assert issparse(counts)
    assert fast.recover(counts, 15, method="spectral", rng=0).members == clique
    test = spectral_test(counts, d=3, rng=0)
    assert (test.detected, test.basis) == (True, "bound")


@pytest.mark.parametrize("known", [True, False])
@pytest.mark.parametrize(
    ("n", "d", "p"), [(60, 2, 0.5), (80, 3, 0.5), (60, 4, 0.5), (20, 3, log(20) / 20 / 18)]
)
def test_false_alarms_match_the_level(n, d, p, known):
    rng, trials, alpha = np.random.default_rng(0), 200, 0.2
    draws = (fast.sample_hpc(n, d, 0, p, rng=rng).adjacency for _ in range(trials))
    options = {"d": d, "p": p if known else None, "alpha": alpha, "rng": rng}
    alarms = sum(spectral_test(draw, **options).detected for draw in draws)
    assert binom.ppf(1e-4, trials, alpha / 2) <= alarms <= binom.isf(1e-4, trials, alpha)


def test_mixed_sizes_need_no_d():
    pairs, triples = (fast.hypergraph.sample_edges(40, d, 0, 0.1, rng=d).edges for d in (2, 3))
    noise = [*pairs.tolist(), *triples.tolist()]
    assert not spectral_test(fast.cooccurrence(noise), alpha=0.01, rng=0).detected
    planted = fast.cooccurrence([*noise, *combinations(range(10), 3)])
    assert spectral_test(planted, alpha=0.01, rng=0).detected


def test_bare_counts_need_d_unless_they_can_only_be_a_graph():
    assert spectral_test(fast.sample_hpc(20, 2, 0, 0.5, rng=0).adjacency, rng=0).d == 2
    with pytest.raises(fast.InputError, match="give d"):
        spectral_test(fast.sample_hpc(20, 3, 0, 0.5, rng=0).adjacency)


def test_a_level_below_what_simulation_resolves_uses_the_bound():
    counts = fast.sample_hpc(100, 3, 40, 0.5, rng=0).adjacency
    test = spectral_test(counts, d=3, p=0.5, alpha=1e-9)
    assert (test.detected, test.basis) == (True, "bound")


def test_sequential_pvalues_are_valid_at_every_level():
    rng = np.random.default_rng(0)
    results = [simulate(x, iter(rng.random(99)), 0.05, 99, "") for x in rng.random(4000)]
    for level in (0.01, 0.05, 0.25, 0.5):
        hits = sum(result.pvalue <= level for result in results)
        assert binom.ppf(1e-4, 4000, level) <= hits <= binom.isf(1e-4, 4000, level)
    assert np.mean([len(result.draws) for result in results]) < 25
