"""Section A.3 of the hypergraph paper: the norm of the noise, over any fixed family of d-sets."""

from collections.abc import Callable
from functools import partial
from itertools import combinations

import numpy as np
from numpy.random import Generator
from scipy.sparse import csr_array

import fast
from crosscheck.scales import log_rate, norm_unit, null_level
from reference.claims import Claims, Evidence
from reference.hypergraph import closed_forms as forms

from .hypergraph_theorems import DENSE
from .trials import generator, mean, rarely

CLAIMS = Claims("hypergraph")

# C_{alpha,d}. It must serve at n = 20 too, where one draw in a few thousand exceeds 3.
NOISE_CONSTANT = 5


def spectral_norm(matrix: np.ndarray) -> float:
    return float(abs(np.linalg.eigvalsh(matrix)).max())


def check_noise(
    evidence: Evidence,
    what: str,
    model: tuple[int, int, float],
    noise: Callable[[Generator], np.ndarray],
) -> None:
    """(A.5), for matrices whose diagonal is still to be cleared."""
    n, d, p = model
    rng, unit = generator(evidence), norm_unit(n, d, p)
    matrices = (noise(rng) for _ in range(evidence.repeats(40, least=10)))
    ratios = [spectral_norm(matrix - np.diag(matrix.diagonal())) / unit for matrix in matrices]
    name = f"{what}, n = {n}, d = {d}, p = {p:.2g}"
    rarely(evidence, f"(A.5) fails, {name}", [r > NOISE_CONSTANT for r in ratios], 4 / n**11)
    evidence.at_most("(A.5)", max(ratios), NOISE_CONSTANT)
    low, _ = mean(evidence, f"the norm over sqrt(n N p), {name}", ratios, new_draws=False)
    evidence.at_most("the mean norm", low, 1.1 * null_level(d))


def masked_noise(n: int, d_sets: np.ndarray, p: float, rng: Generator) -> np.ndarray:
    """The sum of (X_e - E X_e) B_e, where X_e is Ber(p) times a weight between 1/2 and 1."""
    count, d = d_sets.shape
    deviations = rng.binomial(1, p, (count, 1)) * rng.uniform(0.5, 1, (count, 1)) - 0.75 * p
    incidence = csr_array(
        (np.ones(count * d), d_sets.ravel(), np.arange(count + 1) * d), (count, n)
    )
    return (incidence.T @ (incidence * deviations)).toarray()


def planted_noise(n: int, d: int, k: int, p: float, rng: Generator) -> np.ndarray:
    """A - E_S[A]."""
    adjacency, clique = fast.sample_hpc(n, d, k, p, rng=rng)
    inside = np.isin(range(n), clique)
    means = float(forms.w_in(n, d, k, p)), float(forms.w_out(n, d, p))
    return adjacency - np.where(np.outer(inside, inside), *means)


@CLAIMS.statement("Lemma A.4", "statistical")
def lemma_a_4(evidence: Evidence) -> None:
    """Under (A.4), the noise of any fixed family of d-sets has norm at most C sqrt(n N p).

    One C serves on every draw: for all d-sets, a star and a block, with X_e not only 0 or 1, at p =
    1/2 and at the boundary of (A.4) with alpha = 4. The mean norm stays near the null level or
    below.
    """
    for n, d in ((100, 2), (40, 3), (20, 4)):
        d_sets = np.array(list(combinations(range(n), d)))
        families = {
            "all": d_sets,
            "star": d_sets[d_sets[:, 0] == 0],
            "block": d_sets[d_sets[:, -1] < n // 2],
        }
        for name, family in families.items():
            for p in (0.5, 4 * log_rate(n, d)):
                check_noise(evidence, name, (n, d, p), partial(masked_noise, n, family, p))


@CLAIMS.statement("Corollary A.5", "statistical")
def corollary_a_5(evidence: Evidence) -> None:
    """Under (A.4), ||A - E_S[A]|| <= C sqrt(n N p) with probability 1 - 4 n^-11.

    It holds on every draw, with half of the vertices in the clique. The mean norm stays near the
    null level or below.
    """
    for n, d, p in DENSE:
        check_noise(evidence, "k = n / 2", (n, d, p), partial(planted_noise, n, d, n // 2, p))
