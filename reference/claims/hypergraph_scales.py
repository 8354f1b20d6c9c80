"""Section 5.2 of the hypergraph paper: the radii of the noise are small beside lambda*."""

from sympy import Rational, binomial, log, oo, sqrt

from reference.hypergraph import closed_forms as forms

from .algebra import REGIMES, C, Regime, crude_count, d, k, n, p, same_powers, tends_under_3_3, x, y
from .claim import Claims
from .evidence import Evidence

CLAIMS = Claims("hypergraph")

LAMBDA = forms.lambda_star(d, k, p)
R1 = sqrt(p * n ** (d - 1)) / LAMBDA
R2 = sqrt(p * k * n ** (d - 2) * log(n)) / LAMBDA
R3 = sqrt(k) * log(n) / LAMBDA


@CLAIMS.statement("Lemma 5.8", "limit")
def lemma_5_8(evidence: Evidence) -> None:
    """Under (3.3), and under (5.22) if p varies, the three ratios R1, R2 and R3 tend to 0.

    Their rewritings in r_n are proven for all parameters. Each ratio tends to 0 in the four
    regimes.
    """
    r = p ** (1 / (2 * (d - 1))) * sqrt(n) / k
    power, exponent = d - Rational(3, 2), (2 * d - 3) / (4 * (d - 1))
    rewritten = {
        R1: r ** (d - 1),
        R2: r**power * p ** (1 / (4 * (d - 1))) * sqrt(log(n)) / n ** Rational(1, 4),
        R3: r**power * log(n) / (p**exponent * n ** ((2 * d - 3) / 4)),
    }
    for number, (ratio, stated) in enumerate(rewritten.items(), start=1):
        same_powers(evidence, f"R{number} in r_n", stated, ratio * LAMBDA / k ** (d - 1))
        tends_under_3_3(evidence, f"R{number}", ratio, 0)
    sparsest = log(n) ** (4 * (d - 1) / (2 * d - 3)) / n ** (d - 1)  # (5.22)
    same_powers(evidence, "the least c_d", log(n), sparsest**exponent * n ** ((2 * d - 3) / 4))
    for regime in REGIMES:
        evidence.tends(f"r_n in {regime}", regime.along(r), n, 0)


def check_threshold_is_small(evidence: Evidence) -> None:
    """t / lambda* <= C R1, and it tends to 0."""
    ratio = forms.threshold(n, d, p, C) / LAMBDA
    evidence.identity("the bound C R1", C * R1, crude_count(evidence, ratio))
    tends_under_3_3(evidence, "t / lambda*", ratio, 0)


@CLAIMS.statement("Lemma 5.10", "limit")
def lemma_5_10(evidence: Evidence) -> None:
    """On E_1, Delta_0 tends to 0.

    E_1 bounds Delta_0 by t / lambda*, which is proven to be at most C R1 and tends to 0.
    """
    check_threshold_is_small(evidence)


@CLAIMS.statement("Corollary 5.19", "limit")
def corollary_5_19(evidence: Evidence) -> None:
    """On E_op, the largest ||W^(m)|| / lambda* tends to 0.

    As Lemma 5.10. The proof's last fraction alone can diverge, but its logarithms cancel.
    """
    check_threshold_is_small(evidence)
    fraction = sqrt(n ** (d - 1) * log(n)) / LAMBDA
    slow = Regime(3, sqrt(n) * log(n) ** Rational(1, 8), Rational(1, 2))
    evidence.tends("the last fraction", slow.along(fraction), n, oo)
    evidence.identity("the proof's product", C * R1, C * sqrt(p) / sqrt(log(n)) * fraction)


@CLAIMS.statement("Definition 5.20", "definition", code=[forms.vector_radius])
def definition_5_20(evidence: Evidence) -> None:
    """The vector Bernstein radius.

    It is proven to cover the level t_m that Lemma A.3 gives in the proof of Claim 5.22.
    """
    deviation = sqrt(p * (1 - p) * binomial(n - 2, d - 2) * log(n))
    level = forms.bernstein_level(x**2 * y**2 / log(n), y, 13 * log(n))  # y is d - 1
    radius = forms.vector_radius(n, d, p).subs(deviation, x).subs(d, y + 1)
    evidence.nonnegative("t_m <= the radius", radius - level, (Rational(26, 3) - sqrt(26)) * x * y)


@CLAIMS.statement("Claim 5.21", "limit")
def claim_5_21(evidence: Evidence) -> None:
    """sqrt(k) times the vector radius over lambda* tends to 0.

    It is proven to be C_vec (sqrt(1 - p) R2 + R3) or less, and tends to 0 in the four regimes.
    """
    ratio = sqrt(k) * forms.vector_radius(n, d, p) / LAMBDA
    bound = Rational(26, 3) * (d - 1) * (sqrt(1 - p) * R2 + R3)
    evidence.identity("the bound", bound, crude_count(evidence, ratio))
    tends_under_3_3(evidence, "the ratio", ratio, 0)


@CLAIMS.statement("Definition 5.28", "definition", code=[forms.row_radius])
def definition_5_28(evidence: Evidence) -> None:
    """The row Bernstein radius R_n(v) = V_n ||v||_2 + K_n ||v||_inf.

    V_n^2 / log n and K_n / log n are proven to be the bounds of Lemma A.10 and of (A.11).
    """
    V_n, K_n = forms.row_radius(n, d, p, 1, 0), forms.row_radius(n, d, p, 0, 1)
    evidence.identity("V_n", p * (1 - p) * (d - 1) * binomial(n - 2, d - 2), V_n**2 / log(n))
    evidence.identity("K_n", d - 1, K_n / log(n))


@CLAIMS.statement("Proposition 5.32", "limit")
def proposition_5_32(evidence: Evidence) -> None:
    """sqrt(k) V_n / lambda* and sqrt(k) K_n / lambda* tend to 0.

    They are proven to be sqrt((d - 1)(1 - p)) R2 or less, and (d - 1) R3. Both tend to 0.
    """
    first = sqrt(k) * forms.row_radius(n, d, p, 1, 0) / LAMBDA
    second = sqrt(k) * forms.row_radius(n, d, p, 0, 1) / LAMBDA
    evidence.identity("V_n", (d - 1) * (1 - p) * R2**2, crude_count(evidence, first) ** 2)
    evidence.identity("K_n", (d - 1) * R3, second)
    tends_under_3_3(evidence, "the ratio of V_n", first, 0)
    tends_under_3_3(evidence, "the ratio of K_n", second, 0)
