"""The hypergraph paper to the letter: the norm test (3.1) and Algorithm 1."""

from dataclasses import dataclass
from math import sqrt

import numpy as np

from fast.counts import Array, Counts
from fast.hypergraph.centring import centred_norm, centred_top
from fast.hypergraph.fitting import centre_of, uniform_null
from fast.hypergraph.leaders import leaders
from fast.hypergraph.model import UniformNull
from fast.hypergraph.norm_null import calibrate


@dataclass(frozen=True)
class SpectralTest:
    detected: bool
    pvalue: float | None
    statistic: float
    threshold: float
    p: float | None
    basis: str
    null_statistics: tuple[float, ...]


def spectral_test(
    counts: Counts,
    *,
    d: int | None,
    p: float | None,
    alpha: float,
    constant: float | None,
    rng: np.random.Generator,
) -> SpectralTest:
    """Compare ||M|| with its null law or, given the paper's constant C, with C sqrt(n N p)."""
    null = uniform_null(counts, d, p)
    mean = centre_of(counts, null)
    norm = centred_norm(counts, mean, rng)
    if constant is not None:
        threshold = constant * sqrt(counts.n * mean)
        # Small cases meet the threshold exactly, and rounding must not turn that into a rejection.
        above = norm > threshold * (1 + 1e-12)
        return SpectralTest(above, None, norm, threshold, null.p, "constant", ())
    found = calibrate(norm, null, alpha, rng)
    return SpectralTest(
        found.pvalue <= alpha, found.pvalue, norm, found.threshold, null.p, found.basis, found.draws
    )


def algorithm_one(
    counts: Counts, k: int, null: UniformNull | None, rng: np.random.Generator
) -> tuple[Array, Array]:
    """The rows of the k largest |u_i|, ascending, and every |u_i|, for M's top eigenvector u."""
    scores = np.abs(centred_top(counts, centre_of(counts, null), rng))
    rows = leaders(scores, k)
    rows.sort()
    return rows, scores
