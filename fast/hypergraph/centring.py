"""M = A - mean (J - I) as an operator, so that sparse counts stay sparse."""

from functools import partial, reduce
from itertools import pairwise
from math import isclose, sqrt

import numpy as np
from scipy.sparse import csr_array

from fast.counts import Array, Counts, Matrix
from fast.eigen import Operator, spectral_norm, top_eigenpair
from fast.support.blas import one_blas_thread
from fast.support.branches import branch
from fast.support.kernels import (
    STEPS_WORTH_A_THREAD,
    in_spans,
    in_threads,
    kernel,
    subroutine,
    vector_kernel,
)

_INT16_MOST = 2**15 - 1
_MOST_BANDS = 16
_DIRECT_NORM_NODES = 40
_DIRECT_VECTOR_NODES = 20


def centred_norm(counts: Counts, mean: float, rng: np.random.Generator, tol: float = 1e-6) -> float:
    """||M||."""
    if branch("iterative", counts.n > _DIRECT_NORM_NODES):
        return spectral_norm(centred(counts, mean), rng.random(counts.n) - 0.5, tol=tol)
    with one_blas_thread():
        return float(np.abs(np.linalg.eigvalsh(_explicit(counts.matrix, mean))).max(initial=0))


def centred_top(counts: Counts, mean: float, rng: np.random.Generator) -> Array:
    """A unit eigenvector for the algebraically largest eigenvalue of M."""
    if branch("iterative", counts.n > _DIRECT_VECTOR_NODES):
        return top_eigenpair(centred(counts, mean), rng.random(counts.n) - 0.5).vector
    with one_blas_thread():
        return np.linalg.eigh(_explicit(counts.matrix, mean))[1][:, -1]


def _explicit(matrix: Matrix, mean: float) -> Array:
    difference = (matrix if isinstance(matrix, np.ndarray) else matrix.toarray()) - float(mean)
    np.fill_diagonal(difference, 0)
    return difference


def centred(counts: Counts, mean: float) -> Operator:
    """x -> (A - mean (J - I)) x, in float64."""
    matrix, n = counts.matrix, counts.n
    same = partial(isclose, rel_tol=1e-14)
    if same(counts.largest, mean) and same(counts.row_sums.min(), mean * (n - 1)):
        return np.zeros_like  # M = 0, where a product would leave nothing but rounding errors
    if not isinstance(matrix, np.ndarray):
        if branch("sparse_product", 12 * matrix.nnz < n * n):
            return _sparse_product(matrix, float(mean))
        matrix = matrix.toarray()
    # A product is bound by memory traffic, and counts less their mean nearly always fit 16 bits.
    if branch("narrow_product", True) and counts.integral and mean < 2**53:
        narrow, shift = np.empty((n, n), np.int16), round(mean)
        bands = _bands(n, n * n)
        if all(in_threads(lambda rows: _narrow(matrix, shift, narrow, *rows), bands, steps=n * n)):
            return _dense_product(narrow, float(mean - shift))
    return _dense_product(matrix, float(mean))


def _sparse_product(matrix: csr_array, mean: float) -> Operator:
    arrays, steps = (matrix.data, matrix.indices, matrix.indptr, mean), matrix.nnz

    def apply(x: Array) -> Array:
        out = np.empty(len(x))
        in_spans(_sparse_rows, (*arrays, x, out), len(x), steps=steps)
        return out

    return apply


def _dense_product(matrix: Array, mean: float) -> Operator:
    """Reads the lower triangle alone."""
    n, steps = len(matrix), matrix.size / 4
    bands = _bands(n, steps)

    def band(x: Array, rows: tuple[int, int]) -> Array:
        out = np.zeros(n)
        _dense_rows(matrix, mean, x, out, *rows)
        return out

    if len(bands) == 1:
        return lambda x: band(x, (0, n))
    return lambda x: reduce(np.add, in_threads(partial(band, x), bands, steps=steps))


def _bands(n: int, steps: float) -> list[tuple[int, int]]:
    """Rows with equal shares of the triangle. Sums round alike with any number of threads."""
    if not branch("threads", steps >= STEPS_WORTH_A_THREAD):
        return [(0, n)]
    bands = min(_MOST_BANDS, 2 + 2 * int(steps / (4 * STEPS_WORTH_A_THREAD)))
    return list(pairwise(round(n * sqrt(band / bands)) for band in range(bands + 1)))


@kernel
def _narrow(matrix: Array, shift: int, narrow: Array, first: int, last: int) -> bool:
    overflow = False
    for row in range(first, last):
        for column in range(row):
            value = narrow[row, column] = matrix[row, column] - shift
            overflow |= (value > _INT16_MOST) | (value < -_INT16_MOST)
    return not overflow


@subroutine
def _total(x: Array) -> float:
    total = 0.0
    for at in range(len(x)):
        total += x[at]
    return total


@vector_kernel
def _dense_rows(matrix: Array, mean: float, x: Array, out: Array, first: int, last: int) -> None:
    """Add what these rows of the triangle give, four at a time to spare loads and stores."""
    total, whole = _total(x), last - (last - first) % 4
    for a in range(first, whole, 4):
        x_a, x_b, x_c, x_d = x[a], x[a + 1], x[a + 2], x[a + 3]
        sum_a = sum_b = sum_c = sum_d = 0.0
        for at in range(a):
            m_a, m_b = np.float64(matrix[a, at]), np.float64(matrix[a + 1, at])
            m_c, m_d = np.float64(matrix[a + 2, at]), np.float64(matrix[a + 3, at])
            sum_a, sum_b = sum_a + m_a * x[at], sum_b + m_b * x[at]
            sum_c, sum_d = sum_c + m_c * x[at], sum_d + m_d * x[at]
            out[at] += m_a * x_a + m_b * x_b + m_c * x_c + m_d * x_d
        out[a], out[a + 1], out[a + 2], out[a + 3] = sum_a, sum_b, sum_c, sum_d
    for row in range(first, last):
        for at in range(row - (row - first) % 4 if row < whole else 0, row):
            out[row] += matrix[row, at] * x[at]
            out[at] += matrix[row, at] * x[row]
        out[row] -= mean * (total - x[row])


@vector_kernel
def _sparse_rows(
    values: Array,
    columns: Array,
    starts: Array,
    mean: float,
    x: Array,
    out: Array,
    first: int,
    last: int,
) -> None:
    total = _total(x)
    for row in range(first, last):
        row_sum = 0.0
        for at in range(np.uint64(starts[row]), np.uint64(starts[row + 1])):
            row_sum += values[at] * x[np.uint32(columns[at])]
        out[row] = row_sum - mean * (total - x[row])
