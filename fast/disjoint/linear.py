"""Dense symmetric linear algebra.

Everything goes through SciPy's BLAS. NumPy ships another, and the two thread pools starve each
other when a loop alternates between them. A symmetric matrix is passed as its transpose, which is
in Fortran order and so is not copied.
"""

from contextlib import AbstractContextManager, nullcontext
from math import sqrt

import numpy as np

from fast.counts import Array
from fast.support.blas import one_blas_thread

_THREADS_FROM = 1500
_HISTORY = 10
_HISTORY_ENTRIES = 50_000_000


def threads_for(size: int) -> AbstractContextManager[object]:
    """One BLAS thread for matrices too small to repay more."""
    import scipy.linalg  # noqa: F401  (its BLAS must be loaded before it can be limited)

    return one_blas_thread() if size < _THREADS_FROM else nullcontext()


def inner(left: Array, right: Array) -> float:
    return float(np.einsum("ij,ij->", left, right))


def norm(matrix: Array) -> float:
    """The Frobenius norm."""
    return sqrt(inner(matrix, matrix))


def eigenvalues(matrix: Array) -> Array:
    """All of them, ascending."""
    from scipy.linalg import eigvalsh

    return eigvalsh(matrix.T, check_finite=False, driver="evd")


def eigensystem(matrix: Array, precision: type) -> tuple[Array, Array]:
    """The eigenvalues, ascending, and their vectors as columns."""
    from scipy.linalg import eigh

    copy: Array = matrix.astype(precision).T
    values, vectors = eigh(copy, overwrite_a=True, check_finite=False, driver="evd")
    return values.astype(np.float64), vectors


def recomposed(values: Array, vectors: Array) -> Array:
    """The semidefinite matrix with the positive ones of these eigenvalues."""
    from scipy.linalg.blas import dgemm

    kept = values > 0
    root = vectors[:, kept] * np.sqrt(values[kept])
    return dgemm(1.0, root, root, trans_b=True).T


def cholesky(matrix: Array) -> Array | None:
    """The lower factor, written over `matrix`. None unless the matrix is positive definite."""
    from scipy.linalg.lapack import dpotrf

    upper, failed = dpotrf(matrix.T, overwrite_a=True)
    return None if failed else upper.T


def gram(lower: Array) -> Array:
    """The lower triangle of L L' for a lower triangular L, in a third of the usual work."""
    from scipy.linalg.lapack import dlauum

    # LAPACK forms only L' L, which is L L' with rows and columns reversed.
    reversed_factor = lower[::-1, ::-1].astype(np.float64, order="C").T
    return dlauum(reversed_factor, lower=True, overwrite_c=True)[0].T[::-1, ::-1]


class Accelerator:
    """Anderson acceleration of the iteration point <- point + step(point)."""

    def __init__(self, size: int) -> None:
        depth = max(2, min(_HISTORY, _HISTORY_ENTRIES // size))
        self._step_changes = np.empty((size, depth), np.float32, order="F")
        self._image_changes = np.empty_like(self._step_changes)
        self._products = np.empty((depth, depth))
        self.forget()

    def forget(self) -> None:
        self._last: tuple[Array, Array, float] | None = None
        self._stored = 0

    def following(self, point: Array, step: Array) -> Array:
        """The next point: the mixture of the recent images whose steps best cancel."""
        image, length, last = point + step, norm(step), self._last
        if last is not None and self._stored and length > 2 * last[2]:
            self.forget()  # the last mixture did harm, so take the plain step that it replaced
            return last[0]
        self._last = image, step, length
        if last is None:
            return image
        slot = self._stored % len(self._products)
        self._image_changes[:, slot] = (image - last[0]).ravel()
        self._step_changes[:, slot] = (step - last[1]).ravel()
        self._stored += 1
        return image - self._correction(step.ravel(), slot).reshape(image.shape)

    def _correction(self, step: Array, newest: int) -> Array:
        from scipy.linalg.blas import sgemv
        from scipy.linalg.lapack import dposv

        used = min(self._stored, len(self._products))
        changes, products = self._step_changes[:, :used], self._products[:used, :used]
        products[newest] = products[:, newest] = sgemv(1, changes, changes[:, newest], trans=1)
        # The ridge keeps the mixture near the plain step where the steps hardly change.
        ridge = 1e-6 * (products.trace() + float(np.einsum("i,i->", step, step))) + 1e-30
        weights = dposv(products + ridge * np.eye(used), sgemv(1, changes, step, trans=1))[1]
        return sgemv(1, self._image_changes[:, :used], weights)
