"""||M|| for a Gaussian matrix with the null's covariance, at a few microseconds a draw.

The noise has three parts: a constant, row effects, and a remainder that looks alike in every
direction. So in the Lanczos basis that starts at the all-ones vector, M is tridiagonal with
independent entries, of which only the first row differs from the Gaussian orthogonal ensemble
(Dumitriu and Edelman). The ends of the spectrum live in the first 10 n^(1/3) rows.
"""

from collections.abc import Iterator
from math import sqrt

import numpy as np

from fast.counts import Array
from fast.hypergraph.model import UniformNull, binomial, times
from fast.support.kernels import kernel

_LEAST_NODES = 60
_BATCH = 128
_BISECTIONS = 24


def nearly_gaussian(null: UniformNull) -> bool:
    """Whether skew and kurtosis move the edge of the spectrum by a small part of its spread."""
    third, fourth = _free_cumulants(null)
    spread = null.n ** (-2 / 3)
    return null.n >= _LEAST_NODES and abs(third) <= spread / 4 and fourth <= spread / 5


def _free_cumulants(null: UniformNull) -> tuple[float, float]:
    """Of the spectrum of M / sigma. To first order, each adds itself to the upper edge at 2."""
    third = fourth = 0.0
    for d, p in null.layers:
        share = times(binomial(null.n - 2, d - 2), p * (1 - p)) / null.variance
        third += share * (d - 2) * (1 - 2 * p)
        fourth += share * (d * d - 3 * d + 3) * (1 - 6 * p * (1 - p))
    sigma = sqrt(null.n * null.variance)
    return third / sigma, fourth / sigma**2


def gaussian_norms(null: UniformNull, rng: np.random.Generator) -> Iterator[float]:
    n, (same, touching, apart) = null.n, (null.covariance(span) for span in (2, 3, 4))
    # The variances of 1'M1 / n, of a centred row sum over sqrt(n), and of an entry of the rest.
    corner = 2 * (n - 1) / n * (same + 2 * (n - 2) * touching + (n - 2) * (n - 3) / 2 * apart)
    border = (n - 2) / n * (same + (n - 4) * touching - (n - 3) * apart)
    rest = same - corner / (n * (n - 1)) - 2 * border / n
    rest *= 1 + _free_cumulants(null)[1]
    rows = min(n, 20 + int(10 * n ** (1 / 3)))
    diagonal_spread = np.sqrt([0 if null.estimated else corner, *[2 * rest] * (rows - 1)])
    beside_variance = np.array([border, *[rest] * (rows - 2)])
    freedom = n - np.arange(1, rows)
    while True:
        diagonal = diagonal_spread[:, None] * rng.standard_normal((rows, _BATCH))
        squares = beside_variance[:, None] * rng.chisquare(freedom[:, None], (rows - 1, _BATCH))
        ceiling = np.abs(diagonal).max() + 2 * sqrt(squares.max())
        yield from _tridiagonal_norms(diagonal, squares, ceiling).tolist()


@kernel
def _tridiagonal_norms(diagonal: Array, squares: Array, ceiling: float) -> Array:
    """Bisect each column's least t for which both tI - T and tI + T have positive pivots."""
    rows, batch = diagonal.shape
    level, step = np.full(batch, ceiling / 2), ceiling / 4
    upper, lower, least = np.empty(batch), np.empty(batch), np.empty(batch)
    for _ in range(_BISECTIONS):
        for at in range(batch):
            upper[at], lower[at] = level[at] - diagonal[0, at], level[at] + diagonal[0, at]
            least[at] = min(upper[at], lower[at])
        for row in range(1, rows):
            for at in range(batch):
                upper[at] = level[at] - diagonal[row, at] - squares[row - 1, at] / upper[at]
                lower[at] = level[at] + diagonal[row, at] - squares[row - 1, at] / lower[at]
                least[at] = min(least[at], min(upper[at], lower[at]))
        for at in range(batch):
            level[at] += -step if least[at] > 0 else step
        step /= 2
    return level
