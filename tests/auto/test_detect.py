from math import log10

import numpy as np
import pytest

import fast
from crosscheck.studies.backgrounds import BACKGROUNDS, weighted_edges


def test_power_where_the_norm_has_little():
    draws = [fast.sample_hpc(1000, 3, 33, 0.5, rng=seed) for seed in range(10)]
    assert sum(fast.detect(draw.adjacency, rng=0).detected for draw in draws) >= 8


@pytest.mark.parametrize("options", [{}, {"p": 1e-8}, {"null": "uniform"}])
def test_a_strong_signal_needs_no_simulation(options):
    draw = fast.sample_hpc(50_000, 3, 7, 1e-8, rng=0)
    result = fast.detect(draw.adjacency, d=3, rng=0, **options)
    assert result.detected and result.basis == "bound" and 0 < result.pvalue < 1e-30
    assert set(result.members) == set(draw.clique)
    assert result.statistic == pytest.approx(-log10(result.pvalue))
    assert result.null == ("uniform" if options else "degree")


def test_level_under_the_uniform_null_is_spent_but_not_passed():
    draws = (fast.sample_hpc(64, 3, 0, 0.5, rng=seed).adjacency for seed in range(150))
    results = [
        fast.detect(counts, d=3, p=0.5, alpha=0.2, rng=at) for at, counts in enumerate(draws)
    ]
    assert 12 <= sum(result.detected for result in results) <= 45  # 30, within 3 deviations
    assert all(
        result.detected == (result.statistic >= result.threshold - 1e-12) for result in results
    )


@pytest.mark.parametrize("name", BACKGROUNDS)
def test_unequal_degrees_are_not_a_group(name):
    counts = fast.cooccurrence(BACKGROUNDS[name](np.random.default_rng(0)))
    known = fast.detect(counts, alpha=0.01, rng=0)
    assert not known.detected
    assert not fast.detect(counts.matrix, d=known.d, alpha=0.01, rng=0).detected


def test_the_uniform_null_does_reject_unequal_degrees():
    counts = fast.cooccurrence(BACKGROUNDS["sparse triples, Zipf 0.6"](np.random.default_rng(0)))
    assert fast.detect(counts, null="uniform", rng=0).detected


def test_large_edges_on_nodes_of_their_own_are_not_a_group():
    small = weighted_edges(np.ones(200), np.full(600, 3), np.random.default_rng(0))
    counts = fast.cooccurrence([*small, range(200, 240), range(240, 265)])
    assert not fast.detect(counts, rng=0).detected
    assert fast.recover(counts.matrix, rng=0).members == ()


@pytest.mark.parametrize("null", ["degree", "uniform"])
@pytest.mark.parametrize("p", [0, 1])
def test_empty_and_complete_hypergraphs(p, null):
    result = fast.detect(fast.sample_hpc(7, 3, 0, p).adjacency, d=3, null=null, rng=0)
    assert (result.detected, result.statistic, result.pvalue) == (False, 0, 1)


def test_narrow_integers_give_the_statistic_of_their_float_copy():
    graph = fast.sample_hpc(100, 2, 25, 0.5, rng=0).adjacency
    results = {fast.detect(graph.astype(kind), rng=0) for kind in (bool, np.uint8, float)}
    assert len(results) == 1 and results.pop().detected


def test_a_constant_asks_for_the_papers_test():
    result = fast.detect(fast.sample_hpc(60, 3, 25, 0.5, rng=0).adjacency, d=3, constant=2)
    assert (result.method, result.null, result.pvalue) == ("spectral", "uniform", None)
    assert result.detected


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"alpha": 0}, "alpha"),
        ({"alpha": float("nan")}, "alpha"),
        ({"constant": -1}, "constant"),
        ({"null": "none"}, "one of"),
        ({"null": "degree", "p": 0.5}, "p belongs"),
        ({"null": "degree", "method": "spectral"}, "uniform null only"),
        ({"p": 0.5}, "give d"),
    ],
)
def test_bad_options_name_the_cause(options, cause):
    with pytest.raises(fast.InputError, match=cause):
        fast.detect(np.full((5, 5), 2), **options)
