"""The errata of the hypergraph paper that rest on simulation."""

from functools import partial
from math import comb, factorial, inf, sqrt

import numpy as np
import sympy
from numpy.random import Generator

import fast
from crosscheck.scales import log_rate, null_level, sigma
from reference.claims import Claims, Evidence

from .hypergraph_concentration import planted_noise, spectral_norm
from .hypergraph_theorems import CONSTANT, accepts
from .trials import FEWEST_TRIALS, generator, mean, mostly, trials

CLAIMS = Claims("hypergraph")


def gaussian_noise(n: int, d: int, rng: Generator) -> np.ndarray:
    """A Gaussian matrix with the covariance of M / sigma: pairs, row effects and a constant."""
    pairs, rows, constant = (sqrt(comb(n - 4, d - j)) if j <= d else 0 for j in (2, 3, 4))
    effects = rows * rng.standard_normal(n)
    full = pairs * rng.standard_normal((n, n)) + np.add.outer(effects, effects)
    upper = np.triu(full + constant * rng.standard_normal(), 1)
    return (upper + upper.T) / sqrt(n * comb(n - 2, d - 2))


def exceeds(n: int, d: int, theta: float, tau: float, rng: Generator) -> bool:
    """Whether the Gaussian model rejects at t = tau sigma, given a spike lambda* = theta sigma."""
    k, matrix = round(sqrt(n)), gaussian_noise(n, d, rng)
    matrix[:k, :k] += theta * (1 - np.eye(k)) / (k - 1)
    return spectral_norm(matrix) > tau


@CLAIMS.erratum("D1 simulated", "statistical")
def no_constant_works(evidence: Evidence) -> None:
    """Predicted, not proven: for d >= 6, no constant makes Theorem 3.1 true as printed.

    Measure in units of `sigma = sqrt(n N p (1-p))`. The threshold is `tau = C / sqrt(1-p)`, and the
    spike at the printed boundary is `theta = 2 tau / sqrt((d-2)!)`. Under the null the norm tends
    to `rho = sqrt(d-2) + 1/sqrt(d-2)` for d >= 3, so the size vanishes only if `tau > rho`. The
    usual formula for a spiked matrix puts the norm at the larger of rho and, if theta > 1,
    `theta + 1/theta`.

    Corrected: as in D1. At d = 5 the printed condition serves only for `2.309 < tau < 2.583`, so C
    would have to depend on p. At d >= 6, `theta + 1/theta < tau`, and no tau serves.

    Proven: only those two steps of algebra. The formula for the norm is a prediction.

    Simulated: on hypergraphs with n = 50, d = 5, p = 1/2 and C = 3, the test misses at the printed
    k0 and not at the proof's. Their null norm agrees with that of a Gaussian matrix of the same
    covariance. In that model, at n = 300 and d = 6, tau = 2 rejects the null, and tau = 3.2, 4 and
    6 each miss the printed spike and find the proof's.
    """
    _prove_the_windows(evidence)
    _simulate_hypergraphs(evidence)
    n, d = 300, 6
    mostly(evidence, "false alarm at tau = 2", trials(evidence, 20, partial(exceeds, n, d, 0, 2)))
    for tau in (3.2, 4, 6):
        printed = trials(
            evidence, 20, partial(exceeds, n, d, 2 * tau / sqrt(factorial(d - 2)), tau)
        )
        mostly(evidence, f"miss at tau = {tau}, as printed", [not found for found in printed])
        corrected = trials(evidence, 20, partial(exceeds, n, d, 2 * tau, tau))
        mostly(evidence, f"detection at tau = {tau}, as proven", corrected)


def _prove_the_windows(evidence: Evidence) -> None:
    above_1, above_2 = sympy.symbols("a b", positive=True)
    theta, tau_over_theta = 1 + above_1, 2 + above_2
    evidence.holds("tau / theta exceeds 2 from d = 6 on", factorial(6 - 2) > 4**2)
    evidence.nonnegative("theta + 1/theta <= tau", tau_over_theta * theta - theta - 1 / theta)
    tau = sympy.Symbol("tau", positive=True)
    theta = 2 * tau / sympy.sqrt(factorial(5 - 2))
    window = null_level(5), *sympy.solve(theta + 1 / theta - tau)
    evidence.equal("the window at d = 5", [2.309, 2.583], [round(float(end), 3) for end in window])


def _simulate_hypergraphs(evidence: Evidence) -> None:
    n, d, p = 50, 5, 0.5
    for form, missed in (("printed", True), ("proof", False)):
        k0 = fast.hypergraph.detectable_size(n, d, p, constant=CONSTANT, form=form)
        outcomes = trials(evidence, 40, partial(accepts, n, d, k0, p))
        verb = "miss" if missed else "detection"
        mostly(
            evidence, f"{verb} at the {form} k0 = {k0}", [outcome == missed for outcome in outcomes]
        )
    rng, unit = generator(evidence), sigma(n, d, p)
    gaps = []
    for _ in range(evidence.repeats(100, least=20)):
        noise = planted_noise(n, d, 0, p, rng) * (1 - np.eye(n))
        gaps.append(spectral_norm(noise) / unit - spectral_norm(gaussian_noise(n, d, rng)))
    low, high = mean(evidence, "the null norm less that of the Gaussian model", gaps)
    evidence.holds("the Gaussian model has the null's norm", low <= 0 <= high)


def longest_row(n: int, p: float, rng: Generator) -> float:
    """The largest row norm of M over sqrt(n N p), under the null at d = 3."""
    adjacency, _ = fast.sample_hpc(n, 3, 0, p, rng=rng)
    mu = (n - 2) * p
    squares = (adjacency * adjacency).sum(axis=1) - 2 * mu * adjacency.sum(axis=1) + (n - 1) * mu**2
    return sqrt(squares.max() / (n * mu))


@CLAIMS.erratum("D4", "statistical")
def constant_depends_on_alpha(evidence: Evidence) -> None:
    """In the sparse regime the constant depends on alpha.

    Corollary 3.3 keeps the C_d of Theorem 3.1, and Claim 5.18 pairs any alpha with C_{1,d}. But at
    `p = alpha log n / (n N)` the largest degree is of order `log n / log(1/alpha)`. The norm of row
    m of M is a lower bound on both `||M||` and `||W^(m)||`, and over `sqrt(n N p)` it has no bound
    as alpha falls.

    Corrected: C_{alpha,d} in Corollary 3.3, and alpha >= 1 in Claim 5.18.

    Simulated: null draws at n = 20,000 and d = 3. The ratio exceeds 2, 4 and 12 at alpha = 0.1,
    0.01 and 0.001, and stays below 3 at alpha = 1. Its growth without bound is not proven here.
    """
    n, rng = 20_000, generator(evidence)
    for alpha, low, high in ((1, 1, 3), (0.1, 2, inf), (0.01, 4, inf), (0.001, 12, inf)):
        draws = range(evidence.repeats(20, FEWEST_TRIALS))
        ratios = [longest_row(n, alpha * log_rate(n, 3), rng) for _ in draws]
        mostly(
            evidence,
            f"ratio in ({low}, {high}) at alpha = {alpha}",
            [low < r < high for r in ratios],
        )
