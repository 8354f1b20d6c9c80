"""M = A - mean (J - I) as an operator, so that sparse counts stay sparse."""

from collections.abc import Callable
from functools import partial
from math import isclose

import numpy as np

from fast.counts import Array, Counts, Matrix
from fast.eigen import Operator, spectral_norm, top_eigenpair
from fast.support.blas import one_blas_thread
from fast.support.branches import branch
from fast.support.kernels import in_threads, kernel, thread_spans, vector_kernel

_INT16_MOST = 2**15 - 1
_DIRECT_NORM_NODES = 110
_DIRECT_VECTOR_NODES = 50


def centred_norm(counts: Counts, mean: float, rng: np.random.Generator, tol: float = 1e-6) -> float:
    """||M||."""
    if branch("iterative", counts.n > _DIRECT_NORM_NODES):
        return spectral_norm(centred(counts, mean), rng.uniform(-1, 1, counts.n), tol=tol)
    with one_blas_thread():
        return float(np.abs(np.linalg.eigvalsh(_explicit(counts.matrix, mean))).max(initial=0))


def centred_top(counts: Counts, mean: float, rng: np.random.Generator) -> Array:
    """A unit eigenvector for the algebraically largest eigenvalue of M."""
    if branch("iterative", counts.n > _DIRECT_VECTOR_NODES):
        return top_eigenpair(centred(counts, mean), rng.uniform(-1, 1, counts.n)).vector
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
        if branch("sparse_product", 6 * matrix.nnz < n * n):
            fill = partial(_sparse_rows, matrix.data, matrix.indices, matrix.indptr, float(mean))
            return _by_rows(fill, n, matrix.nnz)
        matrix = matrix.toarray()
    # A product is bound by memory traffic, and counts less their mean nearly always fit 16 bits.
    if branch("narrow_product", True) and counts.integral and mean < 2**53:
        narrow, shift = np.empty((n, n), np.int16), round(mean)
        fits = in_threads(
            lambda rows: _narrow(matrix, shift, *rows, narrow),
            thread_spans(n, steps=n * n),
            steps=n * n,
        )
        if all(fits):
            return _dense_product(narrow, mean - shift)
    return _dense_product(matrix, mean)


def _dense_product(matrix: Array, mean: float) -> Operator:
    return _by_rows(
        partial(_dense_rows, matrix, float(mean)), -(-len(matrix) // 4), matrix.size / 5
    )


def _by_rows(fill: Callable[[Array, int, int, Array], None], rows: int, steps: float) -> Operator:
    """The operator whose result `fill(x, first, last, out)` writes, a span of rows at a time."""
    pieces = thread_spans(rows, steps=steps)

    def apply(x: Array) -> Array:
        out = np.empty(len(x))
        if len(pieces) == 1:
            fill(x, 0, rows, out)
        else:
            in_threads(lambda piece: fill(x, *piece, out), pieces, steps=steps)
        return out

    return apply


@kernel
def _narrow(matrix: Array, shift: int, first: int, last: int, narrow: Array) -> bool:
    overflow = False
    for row in range(np.uint64(first), np.uint64(last)):
        for column in range(np.uint64(len(matrix))):
            value = matrix[row, column] - shift if row != column else 0
            narrow[row, column] = value
            overflow |= (value > _INT16_MOST) | (value < -_INT16_MOST)
    return not overflow


@vector_kernel
def _total(x: Array) -> float:
    total = 0.0
    for at in range(len(x)):
        total += x[at]
    return total


@vector_kernel
def _dense_rows(matrix: Array, mean: float, x: Array, first: int, last: int, out: Array) -> None:
    """Rows 4 first to 4 last, four at a time so that each entry of x is loaded once for them."""
    total, end = _total(x), len(x) - 1
    for a in range(4 * first, 4 * last, 4):
        b, c, d = min(a + 1, end), min(a + 2, end), min(a + 3, end)
        sum_a = sum_b = sum_c = sum_d = 0.0
        for column in range(len(x)):
            sum_a += matrix[a, column] * x[column]
            sum_b += matrix[b, column] * x[column]
            sum_c += matrix[c, column] * x[column]
            sum_d += matrix[d, column] * x[column]
        for row, row_sum in ((a, sum_a), (b, sum_b), (c, sum_c), (d, sum_d)):
            out[row] = row_sum - mean * (total - x[row])


@kernel
def _sparse_rows(
    values: Array,
    columns: Array,
    starts: Array,
    mean: float,
    x: Array,
    first: int,
    last: int,
    out: Array,
) -> None:
    total = _total(x)
    for row in range(first, last):
        row_sum = 0.0
        for at in range(np.uint64(starts[row]), np.uint64(starts[row + 1])):
            row_sum += values[at] * x[np.uint32(columns[at])]
        out[row] = row_sum - mean * (total - x[row])
