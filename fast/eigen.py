"""Extreme eigenvalues of a symmetric operator, by Lanczos iteration.

Only the ends of the spectrum are wanted, and those converge before the basis loses orthogonality
(Paige), so the basis is never reorthogonalised. A step costs one product and O(n) besides.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from math import sqrt

import numpy as np

from .counts import Array
from .support.branches import branch
from .support.errors import LimitError
from .support.kernels import vector_kernel
from .support.progress import progress_bar

Operator = Callable[[Array], Array]

_MOST_STEPS = 20_000
_RESTARTS = 5
_STORED_ENTRIES = 50_000_000
_CHECK_EVERY_STEP_FROM = 3000


@dataclass(frozen=True, eq=False)
class Eigenpair:
    """A unit vector, and its residual ||M vector - value vector||."""

    value: float
    vector: Array
    residual: float


def top_eigenpair(apply: Operator, start: Array, *, tol: float = 1e-8) -> Eigenpair:
    """The algebraically largest eigenvalue, with a residual of at most `tol` times the norm."""
    stored = _STORED_ENTRIES // len(start) if branch("stored_basis", True) else 1
    for _ in range(_RESTARTS):
        basis: list[Array] = []
        tridiagonal = _Tridiagonal()
        for vector, due in tridiagonal.grow(apply, start):
            if len(basis) < stored:
                basis.append(vector)
            if due and tridiagonal.ritz(top=True)[1] <= tol / 2 * tridiagonal.scale:
                break
        value, _, weights = tridiagonal.ritz(top=True)
        # A basis too large to keep is generated again.
        again = (step[0] for step in islice(_lanczos(apply, start), len(weights)))
        total, vectors = np.zeros(len(start)), basis if stored >= len(weights) else again
        for weight, vector in zip(weights.tolist(), vectors, strict=True):
            _add(total, weight, vector)
        start = total / sqrt(_dot(total, total))
        residual = sqrt(_add(apply(start), -value, start))
        if residual <= tol * tridiagonal.scale:
            return Eigenpair(value, start, residual)
    raise LimitError(f"the top eigenvector did not converge in {_RESTARTS} restarts")


def spectral_norm(apply: Operator, start: Array, *, tol: float = 1e-6) -> float:
    """The largest modulus of an eigenvalue, within `tol` relative and usually within its square."""
    tridiagonal = _Tridiagonal()
    for _, due in tridiagonal.grow(apply, start):
        if due:
            ends = (tridiagonal.ritz(top=top)[:2] for top in (True, False))
            (norm, error), (rival, rival_error) = sorted(
                ((abs(v), e) for v, e in ends), reverse=True
            )
            # The other end need not converge once it is plain that it cannot overtake.
            if error <= tol * norm and rival_error <= max(tol * norm, (norm - rival) / 10):
                break
    return norm


class _Tridiagonal:
    """The operator, seen in the Lanczos basis."""

    def __init__(self) -> None:
        self.diagonal: list[float] = []
        self.beside: list[float] = []
        self.scale = 0.0  # at most the operator's norm

    def grow(self, apply: Operator, start: Array) -> Iterator[tuple[Array, bool]]:
        """Yield each basis vector, and whether a test of convergence is worth its cost."""
        next_test = 0
        with progress_bar("eigenvalues", None) as advance:
            for step, (vector, alpha, beta) in enumerate(
                islice(_lanczos(apply, start), _MOST_STEPS)
            ):
                self.diagonal.append(alpha)
                self.beside.append(beta)
                self.scale = max(self.scale, abs(alpha), beta)
                due = step >= next_test or beta <= 1e-8 * self.scale
                if step >= next_test:
                    next_test = (
                        step + step // 16 + (1 if len(start) >= _CHECK_EVERY_STEP_FROM else 6)
                    )
                advance(1)
                yield vector, due
        raise LimitError(f"the eigenvalue did not converge in the limit of {_MOST_STEPS:,} steps")

    def ritz(self, *, top: bool) -> tuple[float, float, Array]:
        """One end of the spectrum: the value, its residual, and its weights in the basis."""
        from scipy.linalg.lapack import dstebz, dstein

        size = len(self.diagonal)
        if size == 1:
            return self.diagonal[0], self.beside[0], np.ones(1)
        diagonal, beside = np.array(self.diagonal), np.array(self.beside[:-1])
        rank = size if top else 1
        _, values, blocks, splits, _ = dstebz(diagonal, beside, 2, 0, 0, rank, rank, 0, "B")
        weights = dstein(diagonal, beside, values[:1], blocks, splits)[0][:, 0]
        return float(values[0]), abs(self.beside[-1] * float(weights[-1])), weights


def _lanczos(apply: Operator, start: Array) -> Iterator[tuple[Array, float, float]]:
    vector = start / sqrt(_dot(start, start))
    previous, beta = vector, 0.0
    while True:
        following = apply(vector)
        alpha, beta = _orthonormalise(following, vector, previous, beta)
        yield vector, alpha, beta
        previous, vector = vector, following


# These stay out of BLAS, whose idle threads spin and would starve the threads of `apply`.
@vector_kernel
def _dot(left: Array, right: Array) -> float:
    total = 0.0
    for at in range(len(left)):
        total += left[at] * right[at]
    return total


@vector_kernel
def _add(target: Array, weight: float, vector: Array) -> float:
    """target += weight * vector. Returns the squared length of the result."""
    total = 0.0
    for at in range(len(target)):
        target[at] += weight * vector[at]
        total += target[at] * target[at]
    return total


@vector_kernel
def _orthonormalise(new: Array, last: Array, previous: Array, beta: float) -> tuple[float, float]:
    _add(new, -beta, previous)
    alpha = _dot(new, last)
    length = sqrt(_add(new, -alpha, last))
    inverse = 1 / length if length else 0.0
    for at in range(len(new)):
        new[at] *= inverse
    return alpha, length
