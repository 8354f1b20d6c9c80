"""Extreme eigenvalues of a symmetric operator, by Lanczos iteration.

Only the ends of the spectrum are wanted, and those converge before the basis loses orthogonality
(Paige), so the basis is never reorthogonalised. A step costs one product and O(n) besides.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import log, sqrt

import numpy as np

from .counts import Array
from .support.branches import branch
from .support.errors import LimitError
from .support.kernels import vector_kernel
from .support.progress import progress_bar
from .tridiagonal import BESIDE, DIAGONAL, WEIGHTS, ritz

Operator = Callable[[Array], Array]

_MOST_STEPS = 20_000
_RESTARTS = 5
_STORED_ENTRIES = 50_000_000
_FIRST_TEST = 5


@dataclass(frozen=True, eq=False)
class Eigenpair:
    """A unit vector, and its residual ||M vector - value vector||."""

    value: float
    vector: Array
    residual: float


def top_eigenpair(apply: Operator, start: Array, *, tol: float = 1e-8) -> Eigenpair:
    """The algebraically largest eigenvalue, with a residual of at most `tol` times the norm."""
    stored = _STORED_ENTRIES // len(start) if branch("stored_basis", True) else 2
    for _ in range(_RESTARTS):
        run = _Run(apply, start, max(2, stored))
        for _ in run.tests():
            value, error = run.ritz(+1)
            if run.has_reached(error, tol / 2 * run.scale):
                break
        start = run.ritz_vector()
        residual = sqrt(_add(apply(start), -value, start))
        if residual <= tol * run.scale:
            return Eigenpair(value, start, residual)
    raise LimitError(f"the top eigenvector did not converge in {_RESTARTS} restarts")


def spectral_norm(apply: Operator, start: Array, *, tol: float = 1e-6) -> float:
    """The largest modulus of an eigenvalue, within `tol` relative and usually within its square."""
    run = _Run(apply, start, 1)
    for _ in run.tests():
        (rival, rival_error), (norm, error) = sorted(map(run.ritz, (+1, -1)))
        # The other end need not converge once it is plain that it cannot overtake.
        if rival_error > (norm - rival) / 10:
            error = max(error, rival_error)
        if run.has_reached(error, tol * norm):
            break
    return abs(norm)


def second_eigenpair(apply: Operator, first: Eigenpair, start: Array) -> Eigenpair:
    """For an operator whose top eigenvalue is also its largest in modulus."""

    def deflated(x: Array) -> Array:
        # Moving the first eigenvalue to its negative puts it at or below every other.
        out = apply(x)
        _add_projection(out, -2 * first.value, first.vector, x)
        return out

    return top_eigenpair(deflated, start)


class _Run:
    """The operator as a tridiagonal matrix, and the first `stored` vectors of that basis."""

    def __init__(self, apply: Operator, start: Array, stored: int) -> None:
        self.apply, self.stored = apply, stored
        self.basis = [_unit(start.astype(float))]
        self.work = np.empty((4, _MOST_STEPS))  # touched only as far as the run goes
        self.size, self.due, self.scale = 0, float(_FIRST_TEST), 0.0  # scale <= the norm

    def tests(self) -> Iterator[None]:
        """Take steps, and yield whenever a test of convergence is worth its cost."""
        apply, basis, work = self.apply, self.basis, self.work
        previous = vector = basis[0]
        with progress_bar("eigenvalues", None) as advance:
            for step in range(_MOST_STEPS):
                following = apply(vector)
                self.scale, spanned = _orthonormalise(
                    following, vector, previous, work, step, self.scale
                )
                previous, vector, self.size = vector, following, step + 1
                if len(basis) < self.stored:
                    basis.append(vector)
                advance(1)
                if spanned or self.size >= self.due:
                    yield
        raise LimitError(f"the eigenvalue did not converge in the limit of {_MOST_STEPS:,} steps")

    def has_reached(self, error: float, goal: float) -> bool:
        """If not, the next test is due when twice the pace so far would get there."""
        if error <= goal:
            return True
        gained = max(1e-9, log(self.scale / error))
        wait = self.size * log(error / max(goal, 1e-300)) / (2 * gained)
        self.due = self.size + min(4 + self.size / 4, wait)
        return False

    def ritz(self, sign: int) -> tuple[float, float]:
        """The top of the spectrum of `sign` times the operator, and its residual."""
        return ritz(self.work, self.size, float(sign), self.scale)

    def ritz_vector(self) -> Array:
        """For the last call of `ritz(+1)`. What was not stored of the basis is generated again."""
        total, basis = np.zeros(len(self.basis[0])), self.basis
        previous = vector = basis[0]
        for step, weight in enumerate(self.work[WEIGHTS, : self.size].tolist()):
            if step < len(basis):
                following = basis[step]
            else:
                following = self.apply(vector)
                _orthonormalise(following, vector, previous, self.work, step - 1, 0.0)
            previous, vector = vector, following
            _add(total, weight, vector)
        return _unit(total)


def _unit(vector: Array) -> Array:
    vector /= sqrt(_add(vector, 0.0, vector))
    return vector


# These stay out of BLAS, whose idle threads spin and would starve the threads of `apply`.
@vector_kernel
def _add(target: Array, weight: float, vector: Array) -> float:
    """target += weight * vector. Returns the squared length of the result."""
    total = 0.0
    for at in range(len(target)):
        target[at] += weight * vector[at]
        total += target[at] * target[at]
    return total


@vector_kernel
def _add_projection(target: Array, weight: float, unit: Array, x: Array) -> None:
    along = 0.0
    for at in range(len(x)):
        along += unit[at] * x[at]
    _add(target, weight * along, unit)


@vector_kernel
def _orthonormalise(
    new: Array, last: Array, previous: Array, work: Array, step: int, scale: float
) -> tuple[float, bool]:
    """Fill a row of the tridiagonal. Gives the new scale, and whether the basis is complete."""
    alpha, beta = 0.0, work[BESIDE, step - 1] if step else 0.0
    for at in range(len(new)):
        new[at] -= beta * previous[at]
        alpha += new[at] * last[at]
    beta = sqrt(_add(new, -alpha, last))
    inverse = 1 / beta if beta else 0.0
    for at in range(len(new)):
        new[at] *= inverse
    work[DIAGONAL, step], work[BESIDE, step] = alpha, beta
    scale = max(scale, max(abs(alpha), beta))
    return scale, beta <= 1e-8 * scale
