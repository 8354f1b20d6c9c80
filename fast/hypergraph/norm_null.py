"""The law of ||M|| under the uniform null, which the paper leaves open. See docs/spectral.md."""

from collections.abc import Iterator
from math import log, sqrt

import numpy as np

from fast.counts import Edges, Matrix
from fast.hypergraph.centring import centred_norm
from fast.hypergraph.evidence.chernoff import pvalue_of
from fast.hypergraph.fitting import centre_of
from fast.hypergraph.model import UniformNull, binomial, times
from fast.hypergraph.norm_gaussian import gaussian_norms, nearly_gaussian
from fast.hypergraph.sampling import sample_edges, sample_hpc
from fast.hypergraph.sequential import Calibration, draws_needed, simulate
from fast.inputs import as_counts
from fast.pairs import pair_counts
from fast.support.branches import branch

_FEW_EDGES = 1000


def calibrate(
    norm: float, null: UniformNull, alpha: float, rng: np.random.Generator
) -> Calibration:
    """The p-value of an observed ||M||, by the cheapest route that is accurate for it."""
    if not null.variance:  # the null allows one matrix alone
        return Calibration(float(norm <= 1e-9 * null.mean), 1e-9 * null.mean, "exact")
    if branch("gaussian_null", nearly_gaussian(null)):
        most, norms, basis = draws_needed(alpha, 50), gaussian_norms(null, rng), "gaussian"
    else:
        most, norms, basis = (
            draws_needed(alpha, _exceedances(null)),
            _norms(null, rng),
            "simulation",
        )
    bound = _bernstein(norm, null, alpha)
    # The bound answers where it is smaller than any p-value that the simulation could give.
    if not most or bound.pvalue <= 1 / (most + 1):
        return bound
    return simulate(norm, norms, alpha, most, basis)


def _exceedances(null: UniformNull) -> int:
    """Fewer where a draw is costly. The level holds for any number; only the p-value is coarser."""
    entries = null.n**2 * min(1.0, null.mean)
    return 10 if entries < 1e5 else 5 if entries < 3e6 else 2


def _bernstein(norm: float, null: UniformNull, alpha: float) -> Calibration:
    """Lemma A.2 for the sum of (H_e - p) B_e.

    It takes p for p (1 - p), and d for ||B_e|| = d - 1, so that it also holds given the number of
    edges, which is what an estimate of p amounts to.
    """
    largest = max(d for d, _ in null.layers)
    means = ((layer.d, UniformNull(null.n, (layer,), False).mean) for layer in null.layers)
    variance = (null.n - 1) * sum((d - 1) * mean for d, mean in means)
    exponent = log(2 * null.n) - norm**2 / (2 * variance + 2 * largest * norm / 3)
    level = log(2 * null.n) - log(alpha)
    linear = largest * level / 3
    threshold = linear + sqrt(linear**2 + 2 * variance * level)
    return Calibration(pvalue_of(-exponent), threshold, "bound")


def _norms(null: UniformNull, rng: np.random.Generator) -> Iterator[float]:
    while True:
        first, *others = (_draw(null, d, p, rng) for d, p in null.layers)
        counts = as_counts(sum(others, first))
        yield centred_norm(counts, centre_of(counts, null), rng, tol=1e-4)


def _draw(null: UniformNull, d: int, p: float, rng: np.random.Generator) -> Matrix:
    """With p estimated from few edges, draw just as many: their number would blur the norm."""
    edges = times(binomial(null.n, d), p)
    if not null.estimated or not 1 <= edges <= _FEW_EDGES:
        return sample_hpc(null.n, d, 0, p, rng=rng).adjacency
    generous = min(1.0, p * (1 + 3 / sqrt(edges)))
    while len(pool := sample_edges(null.n, d, 0, generous, rng=rng).edges) < round(edges):
        pass
    return pair_counts(Edges.of_rows(rng.permutation(pool)[: round(edges)]), null.n)
