"""One end of the spectrum of the tridiagonal matrix that a Lanczos iteration builds."""

from math import sqrt

from .counts import Array
from .support.kernels import kernel, subroutine

DIAGONAL, BESIDE, WEIGHTS, _PIVOTS = range(4)  # the rows of `work`
_ROUNDING = 1e-15


@kernel
def ritz(work: Array, size: int, sign: float, scale: float) -> tuple[float, float]:
    """The top eigenvalue of `sign` times the matrix, and its residual in the iteration.

    No entry is above `scale`. For a positive sign, the eigenvector is left in `work[WEIGHTS]`.
    """
    unit = 1 / scale if scale else 0.0
    top = _top_of_tridiagonal(work[DIAGONAL], work[BESIDE], size, sign * unit, work[_PIVOTS])
    _ritz_weights(work[BESIDE], size, unit, work[_PIVOTS], work[WEIGHTS])
    return top * scale, work[BESIDE, size - 1] * work[WEIGHTS, size - 1]


@subroutine
def _top_of_tridiagonal(
    diagonal: Array, beside: Array, size: int, unit: float, pivots: Array
) -> float:
    """The top eigenvalue of T = unit * the matrix, by Laguerre's method, which descends to it.

    Leaves the inverted pivots of x - T, for an x just above the eigenvalue.
    """
    x = 3.5  # no entry of T is above 1
    while True:
        first = second = slope = bend = inverse = 0.0  # of log det (x - T), and of one pivot
        for at in range(size):
            pull = (beside[at - 1] * unit) ** 2 * inverse if at else 0.0
            pivots[at] = inverse = 1 / max(x - diagonal[at] * unit - pull, _ROUNDING)
            slope, bend = (1 + pull * slope) * inverse, pull * (bend - 2 * slope**2) * inverse
            first += slope
            second += slope**2 - bend
        step = size / (first + sqrt(max(0.0, (size - 1) * (size * second - first**2))))
        if not step > 8 * _ROUNDING:
            return x - step
        x -= step - 4 * _ROUNDING


@subroutine
def _ritz_weights(beside: Array, size: int, unit: float, pivots: Array, weights: Array) -> None:
    """Two inverse iterations. Every term is positive, so even the tiny last weight is accurate."""
    for at in range(size):
        weights[at] = at == 0
    for _ in range(2):
        for at in range(1, size):
            weights[at] += beside[at - 1] * unit * pivots[at - 1] * weights[at - 1]
        following = squares = 0.0
        for at in range(size - 1, -1, -1):
            weights[at] = following = (weights[at] + beside[at] * unit * following) * pivots[at]
            squares += following**2
        for at in range(size):
            weights[at] /= sqrt(squares)
