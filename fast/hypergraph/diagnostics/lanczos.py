"""Eigenvalues of an `EdgeSum` from the top down, each as exact as a dense solver's.

`fast.eigen` finds one eigenvalue of a huge operator. Here there are thousands of small problems, so
the whole iteration is compiled, and its basis is kept orthogonal, also to the eigenvectors already
found. A new start then finds the next eigenvalue, even if that equals the last.
"""

from math import sqrt

from fast.counts import Array
from fast.support.kernels import vector_kernel
from fast.tridiagonal import BESIDE, DIAGONAL, WEIGHTS, ritz

from .sums import EdgeSum, multiply

_STEPS_BETWEEN_TESTS = 4


@vector_kernel
def next_eigenvalue(
    matrix: EdgeSum, basis: Array, known: int, noise: Array, work: Array, tol: float, ends: int
) -> float:
    """The largest eigenvalue orthogonal to basis[:known]. Its vector is left in basis[known].

    With `ends` = 2 it is the largest modulus, and the vector means nothing. The residual is at most
    `tol` times the norm. `noise` holds 2n random numbers, and `work` has four rows of n.
    """
    n, value, scale = len(matrix.kinds), 0.0, 1e-300
    diagonal, beside, weights = work[DIAGONAL], work[BESIDE], work[WEIGHTS]
    for at in range(n):
        basis[known, at] = noise[known + at]
    for _ in range(2):
        _orthonormalise(basis, known)
    for last in range(known, n):
        size = last + 1 - known
        multiply(matrix, basis[last], basis[last + 1])
        alpha = _project_out(basis, last + 1, last)
        if size > 1:
            _project_out(basis, last + 1, last - 1)
        beta = _orthonormalise(basis, last + 1)
        diagonal[size - 1], beside[size - 1] = alpha, beta
        scale = max(scale, max(abs(alpha), beta))
        if size % _STEPS_BETWEEN_TESTS and beta > tol * scale and last < n - 1:
            continue
        value, residual = -scale, 0.0
        for end in range(ends):
            top, error = ritz(work, size, 1.0 - 2 * end, scale)
            value, residual = max(value, top) if end else top, max(residual, error)
        if residual <= tol * scale or last == n - 1:
            break
    for at in range(n):
        basis[known, at] *= weights[0]
    for step in range(1, size):
        for at in range(n):
            basis[known, at] += weights[step] * basis[known + step, at]
    return value


@vector_kernel
def _project_out(basis: Array, row: int, earlier: int) -> float:
    product = 0.0
    for at in range(basis.shape[1]):
        product += basis[row, at] * basis[earlier, at]
    for at in range(basis.shape[1]):
        basis[row, at] -= product * basis[earlier, at]
    return product


@vector_kernel
def _orthonormalise(basis: Array, row: int) -> float:
    """Against all earlier rows. Returns the length that was left."""
    for earlier in range(row):
        _project_out(basis, row, earlier)
    squares = 0.0
    for at in range(basis.shape[1]):
        squares += basis[row, at] ** 2
    inverse = 1 / sqrt(squares) if squares else 0.0
    for at in range(basis.shape[1]):
        basis[row, at] *= inverse
    return sqrt(squares)
