"""Program (9) by Douglas-Rachford splitting, which is ADMM with one matrix of state.

One side projects onto {X semidefinite, tr X = count}: an eigendecomposition and a simplex. The
other projects onto {X zero on non-edges, X e <= e}, whose multipliers are the paper's lambda.
"""

from dataclasses import dataclass
from math import sqrt

import numpy as np

from fast.counts import Array
from fast.support.kernels import vector_kernel

from .acceleration import Accelerator
from .layout import centring_weight
from .linear import eigensystem, eigenvalues, inner, norm, recomposed

_RELAXATION = 1.6
_SINGLE_PRECISION_ABOVE = 2e-5  # in relative length of the step
_REBALANCE_EVERY = 5
_PENALTY_RANGE = 100


@dataclass(frozen=True, eq=False)
class Dual:
    """Feasible multipliers: S = mu I - M is semidefinite."""

    lam: Array
    mu: float
    M: Array
    bound: float


class Splitting:
    """The iteration. After each `step`, X is semidefinite with the right trace.

    `value` is then its sum, and `residual` the worse of its share on the non-edges and its largest
    row sum's excess over 1.
    """

    def __init__(self, support: Array, count: int) -> None:
        n = len(support)
        self.support, self.count, self.iterations = support, count, 0
        self._penalty = self._first_penalty = 4 * min(2 * sqrt(n), n / count) * sqrt(n / count)
        # The start is the centred adjacency matrix, so the first X is the spectral estimate.
        self._M = np.where(support, 1.0, -centring_weight(support))
        self._point = self._M / self._penalty
        self._lam = np.zeros(n)
        self._precision: type = np.float32
        self._accelerator = Accelerator(n * n)
        self._next_rebalance = _REBALANCE_EVERY
        self._lengths: list[float] = []

    def step(self) -> None:
        values, vectors = eigensystem(self._point, self._precision)
        dropped, slack = _onto_simplex(values, self.count)
        self.X = recomposed(values[dropped:], vectors[:, dropped:])
        step, self._M, self.value, size, length, self.residual = _project(
            self._point, self.X, self.count, self.support, self._lam, self._penalty
        )
        self._lengths.append(length / size)
        self.iterations += 1
        if self._lengths[-1] < _SINGLE_PRECISION_ABOVE:
            self._precision = np.float64
        if self._is_unwinding():
            self._restart(self.X, self._first_penalty / _PENALTY_RANGE)
        elif penalty := self._better_penalty(slack / size):
            self._restart(self.X + (self._point - self.X) * (self._penalty / penalty), penalty)
        else:
            self._point = self._accelerator.following(self._point, step, length)

    def _restart(self, point: Array, penalty: float) -> None:
        self._point, self._penalty = point, penalty
        self._accelerator.forget()
        self._lengths.clear()

    def _is_unwinding(self) -> bool:
        """Whether X is at a standstill while S creeps to 0, its value when every node is covered.

        That takes thousands of iterations where X* is nearly the only solution, so we jump there.
        """
        stalled = len(self._lengths) > 10 and self._lengths[-1] > 0.9 * self._lengths[-6]
        return stalled and self.value > len(self.X)

    def _better_penalty(self, ratio: float) -> float | None:
        """A penalty that gives X and S equal weight in the state. It is sought less and less."""
        if self.iterations < self._next_rebalance:
            return None
        self._next_rebalance += max(_REBALANCE_EVERY, self.iterations // 4)
        least, most = self._first_penalty / _PENALTY_RANGE, self._first_penalty * _PENALTY_RANGE
        ratio = min(max(ratio, 0.25, least / self._penalty), 4, most / self._penalty)
        return None if 1 / 1.5 < ratio < 1.5 else self._penalty * ratio

    def attainable(self) -> float:
        """`value`, less what it owes to first order to the constraints that X breaks."""
        return min(self.value, inner(self._M, self.X) + 2 * float(self._lam.sum()))

    def gap(self, bound: float) -> float:
        """The spread of `value`, `attainable` and a bound, relative to the bound."""
        return (max(bound, self.value) - min(bound, self.attainable())) / bound

    def dual(self) -> Dual:
        """The present multipliers, made feasible by the choice of mu."""
        n, eps = len(self._M), np.finfo(np.float64).eps
        # The allowance is far above the error in forming M and in LAPACK's eigenvalues.
        mu = float(eigenvalues(self._M)[-1] + 8 * n * eps * (norm(self._M) + n))
        return Dual(self._lam.copy(), mu, self._M, 2 * float(self._lam.sum()) + self.count * mu)


@vector_kernel
def _onto_simplex(ascending: Array, total: int) -> tuple[int, float]:
    """Shift the values so that the positive ones sum to `total`. Counts and measures the others."""
    n, level, top = len(ascending), -np.inf, 0.0
    for kept in range(1, n + 1):
        top += ascending[n - kept]
        level = max(level, (top - total) / kept)
    dropped, squares = 0, 0.0
    for at in range(n):
        ascending[at] -= level
        if ascending[at] <= 0:
            dropped, squares = dropped + 1, squares + ascending[at] * ascending[at]
    return dropped, sqrt(squares)


@vector_kernel
def _project(
    point: Array, X: Array, count: int, support: Array, lam: Array, penalty: float
) -> tuple[Array, Array, float, float, float, float]:
    """Give X the exact trace, and project the reflected point onto the linear constraints.

    It updates lam. It returns the relaxed step from X to that projection, the matrix
    M = ee' - lam e' - e lam' - eta, X's sum and norm, the plain step's norm, and X's residual.
    """
    n, trace = len(X), 0.0
    for i in range(n):
        trace += X[i, i]
    excess, degree, stretch = np.empty(n), np.empty(n), count / trace
    value = fullest = squares = astray = length = 0.0
    for i in range(n):
        total = entries = row_sum = 0.0
        for j in range(n):
            X[i, j] = x = X[i, j] * stretch
            row_sum, squares = row_sum + x, squares + x * x
            astray += 0.0 if support[i, j] else x * x
            total += 2 * x - point[i, j] if support[i, j] else 0.0
            entries += 1.0 if support[i, j] else 0.0
        excess[i], degree[i] = penalty * (total - 1) + entries, entries
        value, fullest = value + row_sum, max(fullest, row_sum)
    _settle(lam, support, excess, degree)
    step, M = np.empty((n, n)), np.empty((n, n))
    for i in range(n):
        for j in range(n):
            fixed, reflected = 1 - lam[i] - lam[j], 2 * X[i, j] - point[i, j]
            M[i, j] = fixed if support[i, j] else -penalty * reflected
            plain = (reflected + fixed / penalty if support[i, j] else 0.0) - X[i, j]
            step[i, j], length = _RELAXATION * plain, length + plain * plain
    return step, M, value, sqrt(squares), sqrt(length), max(sqrt(astray / squares), fullest - 1)


@vector_kernel
def _settle(lam: Array, support: Array, excess: Array, degree: Array) -> None:
    """Gauss-Seidel for the lam >= 0 that takes each row's excess away."""
    first = 0.0
    for _ in range(50):
        change = 0.0
        for i in range(len(lam)):
            taken = degree[i] * lam[i]
            for j in range(len(lam)):
                taken += lam[j] if support[i, j] else 0.0
            new = max(0.0, lam[i] + (excess[i] - taken) / (degree[i] + 1))
            change, lam[i] = max(change, abs(new - lam[i])), new
        first = max(first, change)
        if change <= 1e-4 * first:
            return
