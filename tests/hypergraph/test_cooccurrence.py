from collections import Counter
from itertools import combinations, permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fast
from fast.support import forcing


def pairs_of(counts):
    entries = counts.matrix.tocoo()
    return {
        (counts.labels[i], counts.labels[j]): int(count)
        for i, j, count in zip(entries.row, entries.col, entries.data, strict=True)
    }


@given(st.lists(st.lists(st.integers(-5, 150), max_size=90), max_size=8), st.booleans())
def test_counts_are_the_edges_through_each_pair(edges, dense):
    with forcing(dense_projection=dense):
        counts = fast.cooccurrence(edges)
    assert pairs_of(counts) == Counter(pair for e in edges for pair in permutations(set(e), 2))
    assert counts.edges.sizes == Counter(len(set(edge)) for edge in edges)


def test_counts_pass_the_range_of_a_narrow_input_type():
    edges = np.array([[0, 1, 2 + i % 250] for i in range(300)], np.uint8)
    assert fast.cooccurrence(edges).matrix[0, 1] == 300


def test_the_diagonal_is_zero():
    matrix = fast.cooccurrence([list("abc"), list("abd")]).matrix
    assert matrix.toarray().tolist() == [[0, 2, 1, 1], [2, 0, 1, 1], [1, 1, 0, 0], [1, 1, 0, 0]]


def test_a_repeated_edge_counts_each_time_and_a_repeated_member_once():
    assert pairs_of(fast.cooccurrence([list("xyz"), list("zyx"), list("xxy")]))["x", "y"] == 3


@pytest.mark.parametrize("nodes", [range(6), np.arange(6), [5, 4, 3, 2, 1, 0], range(5, -1, -1)])
@pytest.mark.parametrize("container", [list, np.array])
def test_declared_nodes_are_kept_in_order(nodes, container):
    counts = fast.cooccurrence(container([[1, 2, 3]]), nodes=nodes)
    assert list(counts.labels) == list(nodes)
    assert counts.matrix.shape == (6, 6)
    assert set(pairs_of(counts)) == set(permutations([1, 2, 3], 2))


def test_generators_mappings_and_no_edges():
    assert fast.cooccurrence(iter(edge) for edge in combinations("abc", 2)).matrix.nnz == 6
    assert pairs_of(fast.cooccurrence({"basket": {"tea", "jam"}}))["jam", "tea"] == 1
    assert fast.cooccurrence([]).matrix.shape == (0, 0)
    assert fast.cooccurrence(np.empty((0, 3), int), nodes=range(2)).matrix.shape == (2, 2)


def test_heavy_tailed_edges_over_many_buckets():
    edges = np.random.default_rng(0).zipf(1.3, size=(60_000, 4)) % 200_000
    counts = fast.cooccurrence(edges)
    expected = Counter(pair for e in edges.tolist() for pair in permutations(set(e), 2))
    assert pairs_of(counts) == expected


def test_the_callers_array_is_left_alone():
    edges = np.array([[2, 1, 0], [1, 1, 0]], np.int32)
    fast.cooccurrence(edges)
    assert edges.tolist() == [[2, 1, 0], [1, 1, 0]]


@pytest.mark.parametrize(
    ("edges", "nodes", "cause"),
    [
        (["abc"], None, "collection of members"),
        ([1, 2], None, "collection of members"),
        ("edges.txt", None, "collection of edges"),
        ([[1, None]], None, "missing value"),
        (np.array([[1.0, np.nan]]), None, "missing value"),
        ([[[1], 2]], None, "hashable"),
        ([[1, 7]], range(5), "7, which is not in nodes"),
        ([[1, 2]], [1, 2, 1], "1 more than once"),
        ([[1, 2]], 5, "range"),
        ([[1, 2]], range(10**12), "limit"),
        ([range(100_000)], None, "100,000 members.*limit"),
    ],
)
def test_bad_edges_are_refused_with_the_cause(edges, nodes, cause):
    with pytest.raises(fast.InputError, match=cause):
        fast.cooccurrence(edges, nodes=nodes)
