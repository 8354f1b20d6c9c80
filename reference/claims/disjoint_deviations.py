"""Section 4 of the disjoint-clique paper: how far the neighbour counts stray, and what it costs."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, product
from math import comb

from sympy import Matrix, Rational, diag, ones

from reference.hypergraph.numerics import Real, mp, norm, real

from .claim import Claims
from .disjoint_cases import CHANCES, random_blocks
from .evidence import Evidence

CLAIMS = Claims("disjoint")

PROBABILITIES = [*CHANCES, Rational(9, 10)]


@cache
def binomial_law(k: int, p: Rational) -> list[Real]:
    """P(S = s) for s = 0..k, each an exact fraction rounded to 50 digits."""
    hit, miss = p.p, p.q - p.p
    return [mp.mpf(comb(k, s) * hit**s * miss ** (k - s)) / p.q**k for s in range(k + 1)]


def deviation_tails(k: int, p: Rational) -> Iterator[tuple[Real, Real]]:
    """Each value a of |S - pk| / sqrt(k) in (0, p sqrt(k)], and the chance of a or more."""
    mean = real(p * k)
    outcomes = sorted(((abs(s - mean), mass) for s, mass in enumerate(binomial_law(k, p))))[::-1]
    tails = accumulate(mass for _, mass in outcomes)
    for (gap, _), tail in zip(outcomes, tails, strict=True):
        if 0 < gap <= mean:
            yield gap / mp.sqrt(k), tail


def chernoff_base(delta: Real) -> Real:
    return mp.exp(delta) / (1 + delta) ** (1 + delta)


@CLAIMS.statement("Theorem 4.3", "exact", corrected_by="A6")
def theorem_4_3(evidence: Evidence) -> None:
    """Chernoff's bounds for S ~ Binomial(k, p), reconstructed: P(S > (1 + delta) pk) is at most
    (e^delta / (1 + delta)^(1 + delta))^pk, and P(|S - pk| > a sqrt(k)) at most 2 exp(-a^2 / (3p))
    for 0 < a < p sqrt(k).

    The exact tails, just below every value that S takes, for k up to 200.
    """
    for k, p in evidence.each(product([1, 2, 7, 40, 200], PROBABILITIES)):
        mean, law = real(p * k), binomial_law(k, p)
        for s, tail in zip(range(k, int(mean), -1), accumulate(reversed(law)), strict=False):
            evidence.at_most("the upper tail", tail / chernoff_base(s / mean - 1) ** mean, 1)
        for a, tail in deviation_tails(k, p):
            evidence.at_most("both tails", tail / (2 * mp.exp(-(a**2) / (3 * real(p)))), 1)


@CLAIMS.statement("Lemma 4.1", "exact")
def lemma_4_1(evidence: Evidence) -> None:
    """Reconstructed: with d_i = n_i^s - p r_s, the sum over C_q of |d_i|^alpha / D_ii is at most
    B r_q r_s^(alpha/2 - 1) for alpha = 1 and 2, except with probability (2/3)^r_q + r_q v_p^r_s.
    The same holds with q and s exchanged.

    The terms are independent, so the lemma follows for every r_q from two facts about one term:
    f_j <= 2/3, and P(n_j > t r_s) <= v_p^r_s. Both are summed over the exact binomial law, for r_s
    up to 200, with the proof's h and B as erratum A6 corrects them.
    """
    for r_s, chance, alpha in evidence.each(product([1, 5, 40, 200], PROBABILITIES, [1, 2])):
        p, law = real(chance), binomial_law(r_s, chance)
        t, h = min(mp.sqrt(p), 2 * p), (1 - mp.sqrt(p)) / (24 * p)
        series = mp.fsum(2 * mp.exp(-(k**2) / (6 * p)) for k in range(1, 30))
        B = mp.log(3 * max(mp.exp(h / (1 - mp.sqrt(p))), series)) / h  # each term of (79) is 1/3
        usual = range(int(t * r_s) + 1)
        terms = [abs(n - p * r_s) ** alpha / (r_s - n) * mp.sqrt(r_s) ** (2 - alpha) for n in usual]
        f_j = mp.fsum(law[n] * mp.exp(h * (terms[n] - B)) for n in usual)
        evidence.at_most("f_j", f_j, mp.mpf(2) / 3)
        v_p = chernoff_base(t / p - 1) ** p
        evidence.at_most("P(n_j > t r_s)", mp.fsum(law[len(usual) :]) / v_p**r_s, 1)


@dataclass(frozen=True)
class Side:
    """y-bar = (omega + upsilon) e + third, or the same parts of z-bar."""

    omega: Rational
    upsilon: Rational
    third: Matrix
    sums: dict[int, Rational]  # of Lemma 4.1, by alpha


def side(H: Matrix, c: Rational, theta: Rational) -> Side:
    """The parts of y-bar. Those of z-bar come from H'."""
    r_q, r_s = H.shape
    D = H * ones(r_s, 1)
    deviations = [(theta * r_s - D_i, D_i) for D_i in D]
    scale = c * (r_s + theta * r_q) / (theta * r_s * (1 + theta * sum(1 / D_i for D_i in D)))
    omega = c * (r_s + theta * r_q) / (theta * (r_q + r_s)) - c
    third = Matrix([scale * d_i / D_i for d_i, D_i in deviations])
    sums = {alpha: sum(abs(d_i) ** alpha / D_i for d_i, D_i in deviations) for alpha in (1, 2)}
    return Side(omega, scale - c - omega, third, sums)


def split_blocks(evidence: Evidence) -> Iterator[tuple[Matrix, Rational, Side, Side]]:
    """H, theta and the parts of y-bar and z-bar, which must add up to A^-1 b."""
    for planted, block in random_blocks(evidence, 16):
        theta = planted.theta
        y, z = side(block.H, block.c, theta), side(block.H.T, block.c, theta)
        whole = Matrix([part.omega + part.upsilon + x for part in (y, z) for x in part.third])
        evidence.equal("A (y-bar; z-bar)", block.b, block.A * whole)
        evidence.equal("omega_1 + omega_2", block.c * planted.gamma, y.omega + z.omega)
        yield block.H, theta, y, z


@CLAIMS.statement("Corollary 4.1", "instance")
def corollary_4_1(evidence: Evidence) -> None:
    """Reconstructed: on the event of Lemma 4.1, |upsilon_1| <= (B / theta) r_q / ((r_q + r_s)
    sqrt(r_s)), and likewise for upsilon_2.

    In rationals on random blocks, each with the least B that Lemma 4.1 allows it.
    """
    for H, theta, y, z in split_blocks(evidence):
        for part in (y, z):
            evidence.at_most("|upsilon|", abs(part.upsilon), part.sums[1] / (theta * sum(H.shape)))


@CLAIMS.statement("Corollary 4.2", "instance")
def corollary_4_2(evidence: Evidence) -> None:
    """Reconstructed: on the event of Lemma 4.1, ||M~_3|| <= (sqrt(B) / theta) (sqrt(r_q) +
    sqrt(r_s)).

    At 50 digits on random blocks, each with the least B that Lemma 4.1 allows it.
    """
    for H, theta, y, z in split_blocks(evidence):
        M_3 = diag(*y.third) * H + H * diag(*z.third)
        bound = sum(mp.sqrt(real(part.sums[2])) for part in (y, z)) / real(theta)
        evidence.at_most("||M~_3||", mp.sqrt(norm(M_3 * M_3.T)), bound)
