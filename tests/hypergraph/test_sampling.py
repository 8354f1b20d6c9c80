import tracemalloc
from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb

import numba
import numpy as np
import pytest
from scipy.stats import chisquare

import fast
from fast.hypergraph import sample_edges
from fast.hypergraph.sampling import bits
from fast.support import forcing


def edge_count(counts, d):
    return int(counts.sum()) // (d * (d - 1))


def test_the_number_of_edges_is_binomial():
    rng = np.random.default_rng(0)
    edges = [edge_count(fast.sample_hpc(7, 3, 0, 0.2, rng=rng).adjacency, 3) for _ in range(4000)]
    assert np.mean(edges) == pytest.approx(7, abs=0.17)
    assert np.var(edges) == pytest.approx(5.6, abs=0.6)


def test_all_triples_are_equally_likely():
    rng = np.random.default_rng(0)
    seen = Counter(
        tuple(edge)
        for _ in range(1000)
        for edge in sample_edges(7, 3, 0, 0.2, rng=rng).edges.tolist()
    )
    assert len(seen) == 35
    assert chisquare(list(seen.values())).pvalue > 1e-4


def test_the_ends_of_the_range_of_p():
    assert len({fast.sample_hpc(4, 3, 0, 0.5, rng=s).adjacency.tobytes() for s in range(300)}) == 16
    assert edge_count(fast.sample_hpc(4, 3, 0, 1).adjacency, 3) == 4
    assert edge_count(fast.sample_hpc(4, 3, 0, 0).adjacency, 3) == 0
    assert len(sample_edges(4, 3, 3, 1).edges) == 4
    assert len(sample_edges(9, 3, 5, 0).edges) == 10


@pytest.mark.parametrize(("n", "d"), [(200, 15), (10**5, 40)])
def test_more_d_sets_than_an_integer_holds(n, d):
    draws = [fast.sample_hpc(n, d, 0, 20 / comb(n, d), rng=seed).adjacency for seed in range(30)]
    assert np.mean([edge_count(draw, d) for draw in draws]) == pytest.approx(20, abs=4)


def test_counts_beyond_32_bits():
    assert fast.sample_hpc(100, 10, 0, 1).adjacency[0, 1] == comb(98, 8)
    counts, clique = fast.sample_hpc(1000, 10, 100, 0)
    assert counts[clique[0], clique[1]] == comb(98, 8)


def test_every_kind_of_seed_repeats_and_leaves_global_state_alone():
    before = np.random.get_state()[1].copy()
    draws = [
        fast.sample_hpc(20, 3, 5, 0.3, rng=s) for s in (0, np.int64(0), np.random.default_rng(0))
    ]
    assert len({(draw.adjacency.tobytes(), draw.clique) for draw in draws}) == 1
    assert np.array_equal(before, np.random.get_state()[1])


@pytest.mark.parametrize("model", [(400, 3, 20, 0.3), (70, 4, 9, 0.5), (50_000, 3, 9, 5e-8)])
def test_a_seed_gives_the_same_draw_at_any_thread_count(model, monkeypatch):
    draws = []
    for threads in (1, 2, 5):
        monkeypatch.setattr(numba.config, "NUMBA_NUM_THREADS", threads)
        with forcing(threads=threads > 1):
            draws.append(fast.sample_hpc(*model, rng=1).adjacency)
    assert all(abs(draw - draws[0]).sum() == 0 for draw in draws)


def test_a_dense_draw_never_lists_its_edges():
    fast.sample_hpc(30, 4, 0, 0.3)
    tracemalloc.start()
    counts = fast.sample_hpc(200, 4, 0, 0.3).adjacency
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert edge_count(counts, 4) > 10**7
    assert peak < 10**7


def test_each_lane_is_numpys_sfc64():
    state = bits.start_stream(bits.draw_key(np.random.default_rng(0)), 3)
    twin = np.random.SFC64()
    twin.state = twin.state | {"state": {"state": state[5 :: bits.LANES].copy()}}
    next_word = numba.njit(bits.next_word)
    assert [next_word(state, 5) for _ in range(20)] == twin.random_raw(20).tolist()


@pytest.mark.parametrize("p", [0.5, 0.3, 1e-300, 1 - 2**-53])
def test_the_digits_are_exactly_p(p):
    digits = bits.binary_digits(p)
    assert sum(Fraction(bool(digit), 2 ** (at + 1)) for at, digit in enumerate(digits)) == p


def test_digits_past_the_shared_ones_count():
    p = 3 / 2**13
    with forcing(sparse_draw=False, scan=True):
        edges = edge_count(fast.sample_hpc(700, 3, 0, p, rng=0).adjacency, 3)
    assert edges == pytest.approx(comb(700, 3) * p, rel=0.03)


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        ((5, 3, 6, 0.5), "k = 6 is more than"),
        ((5, 6, 0, 0.5), "d = 6 is more than"),
        ((5, 1, 0, 0.5), "d must be at least 2"),
        ((5, 3, -1, 0.5), "k must be at least 0"),
        ((5.0, 3, 0, 0.5), "n must be a whole number"),
        ((5, 3, 0, 1.5), "p must be a probability"),
        ((5, 3, 0, float("nan")), "p must be a probability"),
        ((10**12, 3, 0, 0.5), "limit"),
        ((10**6, 3, 0, 0.5), "dense matrix.*limit"),
        ((5000, 5, 0, 0.5), "steps.*limit"),
        ((10**7, 2, 0, 0.01), "pairs.*limit"),
        ((5000, 900, 0, 0.5), "limit"),
    ],
)
def test_bad_parameters_are_refused_with_the_cause(model, cause):
    with pytest.raises(fast.InputError, match=cause):
        fast.sample_hpc(*model)


@pytest.mark.parametrize(
    "route", [{"walk": True}, {"walk": False}, {"walk": False, "whole_keys": False}]
)
@pytest.mark.parametrize(("n", "d", "k"), [(200, 2, 70), (70, 3, 66), (14, 6, 9), (20, 18, 19)])
def test_edges_are_distinct_and_sorted_and_hold_the_clique(route, n, d, k):
    with forcing(**route):
        edges, clique = sample_edges(n, d, k, 0.2, rng=0)
    rows = list(map(tuple, edges.tolist()))
    assert rows == sorted(set(rows)) and (np.diff(edges) > 0).all() and edges.max() < n
    assert len(clique) == k and set(combinations(clique, d)) < set(rows)
