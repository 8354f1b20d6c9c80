"""The good events of the hypergraph paper's proof of recovery.

Sampling cannot see a chance of n^-10, and the Bernstein radii are loose. So each claim also checks
the variance behind its radius, against the draws.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from math import comb, sqrt

import numpy as np
from sympy import Max, Rational, Symbol
from sympy import sqrt as exact_sqrt

import fast
from crosscheck.scales import log_rate
from crosscheck.shared import stream
from reference.claims import Claims, Envelope, Evidence
from reference.hypergraph import closed_forms as forms

from .hypergraph_concentration import NOISE_CONSTANT
from .trials import mean, rarely

CLAIMS = Claims("hypergraph")

Summed = Callable[[int, int, np.ndarray], np.ndarray]

FLOAT_SLACK = 1e-9
_N = 2 + Symbol("j", integer=True, nonnegative=True)  # any n >= 2


@dataclass(frozen=True)
class Draw:
    in_clique: np.ndarray
    found: "fast.hypergraph.Diagnostics"

    @property
    def u_star(self) -> np.ndarray:
        return self.in_clique / sqrt(self.in_clique.sum())


@dataclass(frozen=True)
class Model:
    n: int
    d: int
    k: int
    p: float
    usual: int  # draws at effort 1

    def __str__(self) -> str:
        return f"n = {self.n}, d = {self.d}, k = {self.k}, p = {self.p:.2g}"

    def draws(self, evidence: Evidence) -> list[Draw]:
        """Every claim gets the same ones."""
        count = evidence.repeats(self.usual, least=self.usual // 5)
        return [_draw(self, evidence.seed, number) for number in range(count)]


@lru_cache(maxsize=1000)
def _draw(model: Model, seed: int, number: int) -> Draw:
    rng = stream(seed, str(model), number)
    edges, clique = fast.hypergraph.sample_edges(model.n, model.d, model.k, model.p, rng=rng)
    found = fast.hypergraph.diagnose(edges, clique, n=model.n, p=model.p)
    return Draw(np.isin(range(model.n), clique), found)


MODELS = [Model(30, 3, 16, 0.5, usual=60), Model(20, 4, 13, 0.2, usual=60)]
LARGE = Model(160, 3, 64, 0.5, usual=3)
SPARSE = Model(40, 3, 6, 4 * log_rate(40, 3), usual=20)


def check_event(evidence: Evidence, model: Model, event: str, share: str, multiple: int) -> None:
    """The event fails with probability at most multiple / n^10. `share` measures its radius."""
    draws = model.draws(evidence)
    failures = [not draw.found.events(NOISE_CONSTANT)[event] for draw in draws]
    rarely(evidence, f"{event} fails, {model}", failures, multiple / model.n**10)
    radius = NOISE_CONSTANT if share.startswith("C") else 1
    evidence.at_most(event, max(getattr(draw.found, share) for draw in draws), radius)


def check_variance(evidence: Evidence, what: str, ratios: list[np.ndarray]) -> None:
    """Squares over their exact conditional means average 1. Draws are independent; rows are not."""
    low, high = mean(evidence, what, [float(ratio.mean()) for ratio in ratios], new_draws=False)
    evidence.holds(f"{what} lies between {low:.3g} and {high:.3g}, not at 1", low <= 1 <= high)


def outside_variance(model: Model, draw: Draw, vectors: np.ndarray, summed: Summed) -> np.ndarray:
    """For each m and v = vectors[m], p (1 - p) times a sum over the d-sets through m outside S."""
    off_row = vectors * (1 - np.eye(model.n))
    within = off_row * np.outer(draw.in_clique, draw.in_clique)
    return (
        model.p
        * (1 - model.p)
        * (summed(model.n, model.d, off_row) - summed(model.k, model.d, within))
    )


def squared_sums(size: int, d: int, rows: np.ndarray) -> np.ndarray:
    """The sum of a_e^2 over all the d-sets through a vertex, among `size` vertices (Lemma A.10)."""
    on_total, on_squares = (
        float(forms.row_square_sum(size, d, *unit)) for unit in ((1, 0), (0, 1))
    )
    return on_total * rows.sum(axis=1) ** 2 + on_squares * (rows**2).sum(axis=1)


def squared_images(size: int, d: int, rows: np.ndarray) -> np.ndarray:
    """The same sum of ||B_e v||^2, for a v that is zero at the vertex (Lemma 5.16)."""
    return (d - 2) * squared_sums(size, d, rows) + comb(size - 2, d - 2) * (rows**2).sum(axis=1)


@CLAIMS.statement("Claim 5.9", "statistical")
def claim_5_9(evidence: Evidence) -> None:
    """E_1 has probability at least 1 - 2 n^-10.

    It holds on every draw. 4 n^-11 <= 2 n^-10 is proven for n >= 2.
    """
    evidence.nonnegative("4 n^-11 <= 2 n^-10", 2 / _N**10 - 4 / _N**11)
    for model in (*MODELS, LARGE):
        check_event(evidence, model, "E_1", "C_1", 2)


@CLAIMS.statement("Claim 5.18", "statistical", corrected_by="D4")
def claim_5_18(evidence: Evidence) -> None:
    """Under (A.4) with alpha >= 1, E_op has probability at least 1 - 4 n^-10.

    It holds on every draw, dense or sparse.
    """
    for model in (*MODELS, LARGE, SPARSE):
        check_event(evidence, model, "E_op", "C_op", 4)


@CLAIMS.statement("Claim 5.22", "statistical")
def claim_5_22(evidence: Evidence) -> None:
    """E_vec has probability at least 1 - n^-10.

    It holds on every draw. The exact conditional mean of ||W u^(-m)||^2 is within (5.49), and the
    draws average to it. The union bound is proven for n >= 2.
    """
    evidence.nonnegative("n (n + 1) n^-13 <= n^-10", 1 / _N**10 - _N * (_N + 1) / _N**13)
    for model in MODELS:
        check_event(evidence, model, "E_vec", "vec_ratio", 1)
        bound = model.p * (1 - model.p) * (model.d - 1) ** 2 * comb(model.n - 2, model.d - 2)
        ratios = []
        for draw in model.draws(evidence):
            exact = outside_variance(model, draw, draw.found.left_out, squared_images)
            evidence.at_most("(5.49)", exact.max(), bound, FLOAT_SLACK)
            ratios.append(draw.found.W_on_left_out**2 / exact)
        check_variance(evidence, f"||W u^(-m)||^2 over its mean, {model}", ratios)


@CLAIMS.statement("Claim 5.31", "statistical")
def claim_5_31(evidence: Evidence) -> None:
    """E_2(u*) has probability at least 1 - n^-10.

    It holds on every draw, and the rows have the variance (A.12). The constant 8 and the union
    bound are proven.
    """
    evidence.identity("the constant", 8, Max(exact_sqrt(2 * 12), Rational(2, 3) * 12))
    evidence.nonnegative("2 n^-11 <= n^-10", 1 / _N**10 - 2 / _N**11)
    for model in MODELS:
        check_event(evidence, model, "E_2(u*)", "row_ratio", 1)
        ratios = [
            draw.found.row_noise**2 / outside_variance(model, draw, draw.u_star, squared_sums)
            for draw in model.draws(evidence)
        ]
        check_variance(evidence, f"a squared row over its mean, {model}", ratios)


@CLAIMS.statement("Claim 5.36", "statistical")
def claim_5_36(evidence: Evidence) -> None:
    """E_2 for the vectors u^(-m) - u* has probability at least 1 - 2 n^-10.

    It holds on every draw, and row m has the variance (A.12), as it must if u^(-m) is independent
    of it.
    """
    for model in MODELS:
        check_event(evidence, model, "E_2(u^(-m) - u*)", "row_ratio_left_out", 2)
        ratios = []
        for draw in model.draws(evidence):
            exact = outside_variance(model, draw, draw.found.left_out - draw.u_star, squared_sums)
            ratios.append(draw.found.row_noise_left_out**2 / exact)
        check_variance(evidence, f"a squared row over its mean, {model}", ratios)


@CLAIMS.statement("Equation 5.64", "statistical")
def equation_5_64(evidence: Evidence) -> None:
    """The five events hold together, and then alpha_n + beta_n is small beside 1 / sqrt(k).

    At n = 160, where the whole chain from Lemma 5.24 to Lemma 5.39 applies to all vertices at once,
    given the least radii of the draw.
    """
    draws = LARGE.draws(evidence)
    failures = [not all(draw.found.events(NOISE_CONSTANT).values()) for draw in draws]
    rarely(evidence, f"G fails, {LARGE}", failures, 10 / LARGE.n**10)
    for found in (draw.found for draw in draws):
        bounds = _least_radii(LARGE, found)
        evidence.holds("eta_m < 1 for every m", bounds.closed)
        evidence.at_most("Lemma 5.24", bounds.delta, found.delta.min() / found.lambda_star)
        distances = np.linalg.norm(found.left_out - found.u, axis=1)
        evidence.at_most("Lemma 5.27(b)", distances.max(), bounds.to_u)
        evidence.at_most("Lemma 5.38", found.beta_n, bounds.beta(bounds.to_u_star, bounds.to_u))
        evidence.at_most("Lemma 5.39", found.alpha_n, bounds.alpha, FLOAT_SLACK)
        evidence.at_most("Lemma 5.11", found.alpha_n + found.beta_n, 1 / (2 * sqrt(LARGE.k)))


def _least_radii(model: Model, found: "fast.hypergraph.Diagnostics") -> Envelope:
    in_place_of_8 = 8 * max(found.row_ratio, found.row_ratio_left_out)
    radii = [
        forms.planted_norm(model.d, model.k, model.p),
        found.W_norm.max(),
        found.W_on_left_out.max(),
        forms.row_radius(model.n, model.d, model.p, in_place_of_8, 0),
        forms.row_radius(model.n, model.d, model.p, 0, in_place_of_8),
    ]
    return Envelope(
        model.k, found.Delta_0, *(float(radius) / found.lambda_star for radius in radii)
    )
