from itertools import combinations

import numpy as np
import pytest
from scipy.sparse import csr_array, issparse

import fast
from fast.hypergraph import assess, oracle_keeps


def dense(matrix):
    return matrix.toarray() if issparse(matrix) else matrix.copy()


def with_groups(n, d, p, groups, rng):
    """ER(n, d, p), plus each (rows, q): every d-set of those rows with probability q."""
    counts = dense(fast.sample_hpc(n, d, 0, p, rng=rng).adjacency)
    for rows, q in groups:
        counts[np.ix_(rows, rows)] += dense(fast.sample_hpc(len(rows), d, 0, q, rng=rng).adjacency)
    return counts


def test_recovers_where_algorithm_one_cannot():
    draws = [fast.sample_hpc(1000, 3, 36, 0.5, rng=seed) for seed in range(12)]

    def exact(method):
        found = (fast.recover(x.adjacency, 36, d=3, method=method, rng=0).members for x in draws)
        return sum(set(members) == set(x.clique) for members, x in zip(found, draws, strict=True))

    assert exact("auto") >= 10
    assert exact("spectral") <= 3


@pytest.mark.parametrize(
    ("n", "d", "k", "p"),
    [
        (300, 2, 20, 0.5),
        (1500, 2, 6, 0.004),
        (300, 3, 29, 0.5),
        (400, 3, 12, 0.01),
        (30_000, 3, 5, 3e-8),
        (100, 4, 21, 0.5),
        (60, 5, 19, 0.5),
        (100, 5, 11, 1e-3),
        (100, 3, 70, 0.5),
        (100, 3, 10, 0),
    ],
)
def test_exact_whatever_is_given(n, d, k, p):
    draw = fast.sample_hpc(n, d, k, p, rng=0)
    for given in ({"k": k, "d": d, "p": p}, {"k": k}, {"d": d, "p": p}, {"d": d}, {}):
        result = fast.recover(draw.adjacency, rng=0, **given)
        assert set(result.members) == set(draw.clique), given
        (group,) = result.groups
        assert group.significant and group.clique_consistent and group.share_met == 1
        assert set(np.argsort(result.scores)[-k:]) == set(draw.clique)


@pytest.mark.parametrize(("n", "d", "p"), [(200, 2, 0.5), (200, 3, 0.5), (3000, 3, 1e-6)])
def test_noise_has_no_members_unless_k_is_given(n, d, p):
    for seed in range(4):
        noise = fast.sample_hpc(n, d, 0, p, rng=seed).adjacency
        assert fast.recover(noise, rng=seed).members == ()
        assert fast.recover(noise, d=d, p=p, rng=seed).groups == ()
    (group,) = fast.recover(noise, 8, d=d, rng=0).groups
    assert len(group.members) == 8 and not group.significant


def test_cliques_rank_before_a_dense_group_which_is_not_called_one():
    planted = [(range(100, 112), 1), (range(8), 1), (range(500, 525), 0.3)]
    counts = with_groups(1500, 3, 1e-5, planted, np.random.default_rng(0))
    groups = fast.recover(counts, d=3, rng=0).groups
    assert [group.members for group in groups] == [tuple(rows) for rows, _ in planted]
    assert [group.clique_consistent for group in groups] == [True, True, False]
    for group in groups:
        assert group.observed == counts[np.ix_(group.members, group.members)].sum() / 2
        assert group.observed > 3 * group.expected and min(group.scores) > 3


@pytest.mark.parametrize(("n", "p", "k", "q"), [(400, 0.5, 45, 0.5), (1000, 1e-5, 10, 1)])
def test_equal_cliques_are_kept_apart(n, p, k, q):
    planted = [tuple(range(start, start + k)) for start in (0, 100, 200)]
    counts = with_groups(n, 3, p, [(rows, q) for rows in planted], np.random.default_rng(0))
    for size in (None, k):
        assert sorted(g.members for g in fast.recover(counts, size, d=3, rng=0).groups) == planted


def test_a_dense_group_in_dense_noise_is_not_called_a_clique():
    counts = with_groups(400, 3, 0.5, [(range(70), 0.2)], np.random.default_rng(0))
    (group,) = fast.recover(counts, d=3, rng=0).groups
    assert group.members == tuple(range(70)) and not group.clique_consistent


def test_known_edges_tell_a_clique_from_counts_that_allow_one():
    # These ten triples cover every pair of six nodes twice, so doubled they mimic all twenty.
    half = [(0, 1, 2), (0, 1, 3), (0, 2, 4), (0, 3, 5), (0, 4, 5)]
    half += [(1, 2, 5), (1, 3, 4), (1, 4, 5), (2, 3, 4), (2, 3, 5)]
    counts = fast.cooccurrence(2 * half, nodes=range(20))
    assert assess(counts.matrix, range(6), d=3).clique_consistent
    assert not assess(counts, range(6)).clique_consistent


def test_labels_in_any_order():
    edges = [*combinations([900, 7, 55, 12], 3), [3]]
    for ordered in (edges, edges[::-1]):
        result = fast.recover(fast.cooccurrence(ordered), 4)
        assert set(result.members) == {900, 7, 55, 12}
        assert result.labels[result.scores.argmin()] == 3


@pytest.mark.parametrize("d", [2, 3])
def test_tied_cliques_are_never_mixed(d):
    halves = [(0, 2, 4, 6), (1, 3, 5, 7)]
    counts = fast.cooccurrence([edge for half in halves for edge in combinations(half, d)])
    for data in (counts, counts.matrix):
        for seed in range(3):
            assert fast.recover(data, 4, rng=seed).members in halves


def test_storage_type_and_form_of_seed_change_nothing():
    counts = dense(fast.sample_hpc(120, 3, 17, 0.5, rng=0).adjacency)
    first = fast.recover(counts, 17, rng=0)
    for data, seed in [
        (counts.astype(np.uint8), np.int64(0)),
        (counts.astype(float), np.random.default_rng(0)),
        (csr_array(counts), 0),
    ]:
        again = fast.recover(data, 17, rng=seed)
        assert again == first
        np.testing.assert_allclose(again.scores, first.scores, atol=1e-5)


@pytest.mark.parametrize("method", ["auto", "two-vector"])
@pytest.mark.parametrize("counts", [np.zeros((5, 5)), np.ones((5, 5)), np.ones((2, 2))])
def test_featureless_counts(counts, method):
    assert fast.recover(counts, method=method, rng=0).members == ()
    for k in (1, len(counts)):
        assert len(set(fast.recover(counts, k, method=method, rng=0).members)) == k


@pytest.mark.parametrize(("n", "d", "k", "p"), [(200, 3, 35, 0.5), (1500, 3, 9, 2e-6)])
def test_two_vector_needs_neither_k_nor_p(n, d, k, p):
    draw = fast.sample_hpc(n, d, k, p, rng=0)
    for size in (k, None):
        result = fast.recover(draw.adjacency, size, method="two-vector", rng=0)
        assert set(result.members) == set(draw.clique)


def test_oracle_keeps_only_a_clique_that_stands_out():
    strong, weak = (fast.sample_hpc(200, 3, k, 0.5, rng=0) for k in (30, 10))
    assert oracle_keeps(strong.adjacency, strong.clique)
    assert not oracle_keeps(weak.adjacency, weak.clique)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"k": 6}, "more than the n = 5"),
        ({"k": 0}, "at least 1"),
        ({"k": 2.5}, "whole number"),
        ({"d": 6}, "more than the n = 5"),
        ({"d": 3, "p": 1.5}, "probability"),
        ({"method": "best"}, "one of"),
        ({"method": "spectral"}, "needs k"),
    ],
)
def test_bad_options_name_the_cause(options, cause):
    with pytest.raises(fast.InputError, match=cause):
        fast.recover(np.ones((5, 5)), **options)


def test_assess_names_an_unknown_label():
    with pytest.raises(fast.InputError, match="'z' is not a node"):
        assess(fast.cooccurrence([["a", "b"], ["b", "c"]]), ["a", "z"])


@pytest.mark.filterwarnings("error")
def test_counts_that_no_edges_of_size_d_could_give_have_finite_evidence():
    counts = np.zeros((4, 4), int)
    counts[2, 3] = counts[3, 2] = 1000
    (group,) = fast.recover(counts, 2, d=3, rng=0).groups
    assert (group.members, group.expected) == ((2, 3), pytest.approx(1000))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("n", range(4, 50, 3))
def test_one_edge_where_none_is_expected_is_not_split(n):
    counts = fast.cooccurrence([[0, 1, 2]], nodes=range(n))
    assert all(fast.recover(counts, p=0, rng=seed).members == (0, 1, 2) for seed in range(5))
