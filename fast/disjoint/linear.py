"""Dense symmetric linear algebra.

Everything goes through SciPy's BLAS. NumPy ships another, and the two thread pools starve each
other when a loop alternates between them. A symmetric matrix is passed as its transpose, which is
in Fortran order and so is not copied.
"""

from contextlib import AbstractContextManager, nullcontext
from math import sqrt

import numpy as np
import scipy  # which loads `linalg` on first use

from fast.counts import Array
from fast.support.blas import one_blas_thread

_THREADS_FROM = 1500
_BLOCK = 66  # columns of workspace, with which LAPACK works by blocks


def threads_for(size: int) -> AbstractContextManager[object]:
    """One BLAS thread for matrices too small to repay more."""
    import scipy.linalg  # noqa: F401  (its BLAS must be loaded before it can be limited)

    return one_blas_thread() if size < _THREADS_FROM else nullcontext()


def inner(left: Array, right: Array) -> float:
    return float(scipy.linalg.blas.ddot(left.ravel(), right.ravel()))


def norm(matrix: Array) -> float:
    """The Frobenius norm."""
    return sqrt(inner(matrix, matrix))


def times(matrix: Array, vector: Array) -> Array:
    """The product, for which only half of the matrix is read."""
    return scipy.linalg.blas.dsymv(1.0, matrix.T, vector)


def eigenvalues(matrix: Array) -> Array:
    """All of them, ascending."""
    room = _BLOCK * len(matrix)
    return _converged(*scipy.linalg.lapack.dsyevd(matrix.T, False, lower=True, lwork=room))[0]


def eigensystem(matrix: Array, precision: type) -> tuple[Array, Array]:
    """The eigenvalues, ascending, and their vectors as columns."""
    lapack = scipy.linalg.lapack  # on a small matrix, `eigh` spends longer choosing than solving
    solve = lapack.ssyevd if precision is np.float32 else lapack.dsyevd
    return _converged(*solve(matrix.astype(precision).T, lower=True, overwrite_a=True))


def _converged(values: Array, vectors: Array, failed: int) -> tuple[Array, Array]:
    if failed:
        raise np.linalg.LinAlgError("the eigenvalues did not converge")
    return values.astype(np.float64), vectors


def recomposed(values: Array, vectors: Array) -> Array:
    """The semidefinite matrix with these eigenvalues, which are not negative, and vectors."""
    root = vectors * np.sqrt(values)
    return scipy.linalg.blas.dgemm(1.0, root, root, trans_b=True).T


def cholesky(matrix: Array) -> Array | None:
    """The lower factor, written over `matrix`. None unless the matrix is positive definite."""
    upper, failed = scipy.linalg.lapack.dpotrf(matrix.T, overwrite_a=True)
    return None if failed else upper.T


def gram(lower: Array) -> Array:
    """The lower triangle of L L' for a lower triangular L, in a third of the usual work."""
    # LAPACK forms only L' L, which is L L' with rows and columns reversed.
    reversed_factor = lower[::-1, ::-1].astype(np.float64, order="C").T
    product = scipy.linalg.lapack.dlauum(reversed_factor, lower=True, overwrite_c=True)[0]
    return product.T[::-1, ::-1]
