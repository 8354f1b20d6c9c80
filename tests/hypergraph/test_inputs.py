import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import coo_array, csc_matrix, csr_array, lil_array

import fast
from fast.inputs import as_counts
from fast.support import forcing

CONTAINERS = [np.array, np.asfortranarray, csr_array, csc_matrix, coo_array, lil_array]
ENTRY_POINTS = [
    lambda data, **options: fast.detect(data, method="spectral", **options),
    lambda data, **options: fast.recover(data, 2, method="spectral", **options),
    fast.detect,
    fast.recover,
]


def norm(data):
    return fast.detect(data, d=2, p=0.5, constant=1, rng=0).statistic


@pytest.mark.parametrize("container", CONTAINERS)
@pytest.mark.parametrize("dtype", [bool, np.uint8, np.int64, np.uint64, np.float32])
def test_every_container_and_type_gives_the_same_statistic(container, dtype):
    graph = fast.sample_hpc(300, 2, 280, 0.5, rng=0).adjacency
    assert norm(container(graph.astype(dtype))) == pytest.approx(norm(graph.astype(float)))


def test_repeated_entries_of_a_narrow_type_do_not_wrap():
    rows = np.tile([0, 1], 300)
    assert as_counts(coo_array((np.ones(600, np.uint8), (rows, 1 - rows)))).largest == 300


@pytest.mark.parametrize("container", [np.array, csr_array])
def test_a_diagonal_is_ignored_and_left_in_place(container):
    graph = fast.sample_hpc(20, 2, 0, 0.5, rng=0).adjacency
    data = container(graph + 7 * np.eye(20, dtype=np.int32))
    assert norm(data) == pytest.approx(norm(graph))
    assert data.trace() == 140


@given(st.integers(0, 2**32), st.sampled_from([np.array, csr_array]), st.sampled_from([1, 0.1]))
def test_the_check_of_symmetry_is_the_transpose(seed, container, unit):
    rng = np.random.default_rng(seed)
    matrix = rng.integers(3, size=(rng.integers(2, 5),) * 2) * unit
    symmetric = matrix + matrix.T
    assert as_counts(container(symmetric)).row_sums == pytest.approx(
        symmetric.sum(axis=1) - symmetric.diagonal()
    )
    if not np.array_equal(matrix, matrix.T):
        with pytest.raises(fast.InputError, match="not symmetric"):
            as_counts(container(matrix))


@pytest.mark.parametrize("threads", [False, True])
@pytest.mark.parametrize("container", [np.array, csr_array])
@pytest.mark.parametrize("unit", [np.int32(1), 2**40, 1.0, 0.3])
def test_the_survey_matches_numpy(unit, container, threads):
    rng = np.random.default_rng(0)
    for n in (1, 2, 7, 70):
        upper = np.triu(
            rng.integers(50, size=(n, n), dtype=np.int32) * (rng.random((n, n)) < 0.4), 1
        )
        matrix = (upper + upper.T) * np.asarray(unit)
        with forcing(threads=threads):
            counts = as_counts(container(matrix))
        assert (counts.largest, counts.entries) == (matrix.max(), np.count_nonzero(matrix))
        assert counts.integral == (matrix % 1 == 0).all()


@pytest.mark.parametrize("threads", [False, True])
@pytest.mark.parametrize("container", [np.array, csr_array])
@pytest.mark.parametrize("dtype", [np.int32, np.int64, np.float64])
def test_a_cycle_of_single_bits_breaks_symmetry(dtype, container, threads):
    """Around a cycle, each row still sums to its column."""
    for bit in range(8 * np.dtype(dtype).itemsize - 2):
        matrix = 1 - np.eye(21, dtype=dtype)
        matrix.view(f"i{matrix.itemsize}")[[0, 9, 20], [9, 20, 0]] ^= 1 << bit
        with forcing(threads=threads), pytest.raises(fast.InputError, match="not symmetric"):
            as_counts(container(matrix))


def test_rows_are_found_for_labels_of_any_equal_type():
    counts = as_counts(fast.Cooccurrence(csr_array((5, 5)), range(3, 8)))
    for labels in ([7, 4], np.array([4, 7, 4]), [np.int8(4), 7.0]):
        assert counts.rows_of(labels).tolist() == [1, 4]
    with pytest.raises(fast.InputError, match="2 is not a node"):
        counts.rows_of([2, 4])


def test_negative_zero_is_zero():
    assert as_counts(np.array([[0, -0.0], [0.0, 0]])).largest == 0


@pytest.mark.parametrize("entry_point", ENTRY_POINTS)
@pytest.mark.parametrize("container", [np.array, csr_array])
@pytest.mark.parametrize(
    ("matrix", "options", "cause"),
    [
        ([[0, 1], [2, 0]], {}, r"not symmetric: entry \(0, 1\) is 1"),
        ([[0, -1], [-1, 0]], {}, "negative"),
        ([[0, np.nan], [np.nan, 0]], {}, "NaN"),
        ([[0, np.inf], [np.inf, 0]], {}, "infinite"),
        ([[0, 1, 1], [1, 0, 1]], {}, "square"),
        ([[0, 1j], [1j, 0]], {}, "real numbers"),
        ([[0, 1], [1, 0]], {"d": 3}, "d = 3 is more than"),
        ([[0, 1], [1, 0]], {"d": 2, "p": 1.5}, "p must be a probability"),
        ([[0, 1], [1, 0]], {"d": 2, "p": -0.1}, "p must be a probability"),
        ([[0, 1], [1, 0]], {"rng": -1}, "seed"),
    ],
)
def test_bad_input_is_refused_with_the_cause(entry_point, container, matrix, options, cause):
    with pytest.raises(fast.InputError, match=cause):
        entry_point(container(np.array(matrix)), **options)


def test_k_above_n_is_refused():
    with pytest.raises(fast.InputError, match="k = 3"):
        fast.recover(np.ones((2, 2)), 3, method="spectral")


def test_d_must_match_the_known_edges():
    with pytest.raises(fast.InputError, match="edges have 3 members"):
        fast.detect(fast.cooccurrence([[0, 1, 2], [1, 2, 3]]), d=2)
