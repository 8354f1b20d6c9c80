"""Sections 3 and 4 of the disjoint-clique paper, at sizes that need `fast`.

The paper names no constants. Each one here is derived in its claim, from the leading term.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from math import ceil, sqrt
from typing import Any

import numpy as np
from numpy.linalg import norm, solve
from numpy.random import Generator
from sympy import Rational, Symbol, symbols

import fast
from fast.disjoint import adversarial_hypotheses, paper_multipliers, sample_adversarial_cliques
from reference.claims import Claims, Evidence

from .trials import generator, mostly, trials

CLAIMS = Claims("disjoint")

CHANCES = [0.2, 0.5]


def sigma(p: float) -> float:
    return sqrt(p / (1 - p))


@dataclass(frozen=True)
class Draw:
    """A graph of Section 4's model and its S~, with the rows in the order C_1, ..., C_k+1."""

    adjacency: Any
    S_tilde: Any


def draw(sizes: Sequence[int], extra: int, p: float, rng: Generator) -> Draw:
    adjacency, cliques = fast.sample_disjoint_cliques(sizes, extra=extra, p=p, rng=rng)
    S_tilde = paper_multipliers(adjacency, cliques, gamma=sigma(p) ** 2).S_tilde
    members = np.concatenate(cliques)
    order = np.concatenate([members, np.setdiff1d(np.arange(len(S_tilde)), members)])
    return Draw(adjacency[np.ix_(order, order)], S_tilde[np.ix_(order, order)])


def law_P(rows: int, columns: int, p: float, rng: Generator) -> Any:
    """Independent entries: 1 with probability p, and otherwise -p / (1 - p)."""
    return np.where(rng.random((rows, columns)) < p, 1, -(sigma(p) ** 2))


@CLAIMS.statement("Theorem 3.1", "instance", corrected_by="A7")
def theorem_3_1(evidence: Evidence) -> None:
    """Reconstructed: if (28) holds with a small delta and there are R <= rho (r^)^2 noise edges,
    the cliques are the only optimum of (9) and (1), provided that r^ >= 2.

    The paper gives no rho, so we derive one. In (13), ||A^-1/2 P A^-1/2|| <= delta / (1 - delta),
    so the squares of S~ off its diagonal sum to at most 2R / (1 - 2 delta), and any rho < (1 - 2
    delta) / 8 gives ||S~|| < r^. That sum, the norm and the solver's answer are checked in floating
    point on graphs in which an adversary spends all those edges on one decoy, and the sum on
    noisier random graphs too.
    """
    rng = generator(evidence)
    for _ in evidence.each(range(evidence.repeats(30, least=3))):
        sizes = rng.integers(12, 30, size=rng.integers(1, 4)).tolist()
        delta, extra = rng.choice([0.2, 0.3, 0.38198, 0.45]), int(rng.integers(12, 30))
        R = ceil((1 - 2 * delta) / 8 * min(sizes) ** 2) - 1
        graph, cliques = sample_adversarial_cliques(
            sizes, extra=extra, noise_edges=R, delta=delta, rng=rng
        )
        _check_squares(evidence, graph, cliques)
        _check_squares(evidence, *fast.sample_disjoint_cliques(sizes, extra=extra, p=0.05, rng=rng))
        ratio = paper_multipliers(graph, cliques, gamma=0).ratio
        evidence.at_most("||S~|| / r^", ratio, 1, slack=-1e-9)
        found = fast.disjoint_cliques(graph, len(sizes), rng=rng)
        same = set(map(frozenset, found.cliques)) == set(map(frozenset, cliques))
        evidence.holds("the solver proves them the only optimum", same and found.unique)


def _check_squares(evidence: Evidence, graph: Any, cliques: Any) -> None:
    met = adversarial_hypotheses(graph, cliques)
    if met.delta < 1 / 2:
        S_tilde = paper_multipliers(graph, cliques, gamma=0).S_tilde
        squares = norm(S_tilde) ** 2 - norm(S_tilde.diagonal()) ** 2
        bound = 2 * met.noise_edges / (1 - 2 * met.delta)
        evidence.at_most("the squares", squares, bound, slack=1e-9)


@CLAIMS.statement("Theorem 4.1", "statistical")
def theorem_4_1(evidence: Evidence) -> None:
    """Geman, reconstructed: a yn by n matrix with the law P has norm at most c sqrt(n), with high
    probability.

    At n = 100 and y = 1/2 or 2, the norm is mostly within 10% of Geman's limit,
    sigma (1 + sqrt(y)) sqrt(n). The rate of the probability is not checked.
    """

    def near_the_limit(rows: int, p: float, rng: Generator) -> object:
        return abs(norm(law_P(rows, 100, p, rng), 2) / (sigma(p) * (sqrt(rows) + 10)) - 1) < 0.1

    for rows, p in zip((50, 200), CHANCES, strict=True):
        outcomes = trials(evidence, 100, partial(near_the_limit, rows, p))
        mostly(evidence, f"near the limit at y = {rows / 100}, p = {p}", outcomes)


@CLAIMS.statement("Theorem 4.2", "statistical")
def theorem_4_2(evidence: Evidence) -> None:
    """Furedi and Komlos, reconstructed: a symmetric n by n matrix with the law P has norm at most
    3 sigma sqrt(n), with high probability.

    Simulated at n = 100. The rate of the probability is not checked.
    """

    def within(p: float, rng: Generator) -> object:
        lower = np.tril(law_P(100, 100, p, rng))
        return norm(lower + np.tril(lower, -1).T, 2) <= 3 * sigma(p) * sqrt(100)

    for p in CHANCES:
        mostly(evidence, f"the bound at p = {p}", trials(evidence, 100, partial(within, p)))


@CLAIMS.statement("Theorem 4.4", "statistical")
def theorem_4_4(evidence: Evidence) -> None:
    """Reconstructed: if log N <= sqrt(n), recentring each column of an n by N matrix with the law P
    moves it by at most c N in squared Frobenius norm, with high probability.

    A column moves by exactly (n_j - pn)^2 / ((1 - p)^2 (n - n_j)), whose mean is near p / (1 -
    p)^2. Simulated with c twice that, on the block of S~ between a clique of 60 and 100 other
    nodes. The rate of the probability is not checked.
    """
    n, n_j, q = symbols("n n_j p")
    moved = (n - n_j) * (n_j / (n - n_j) - q / (1 - q)) ** 2
    evidence.identity("one column", (n_j - q * n) ** 2 / ((1 - q) ** 2 * (n - n_j)), moved)

    def within(p: float, rng: Generator) -> object:
        graph = draw([60], 100, p, rng)
        A = np.where(graph.adjacency[:60, 60:], 1, -(sigma(p) ** 2))
        return norm(A + graph.S_tilde[:60, 60:]) ** 2 <= 2 * p / (1 - p) ** 2 * 100

    for p in CHANCES:
        mostly(evidence, f"the bound at p = {p}", trials(evidence, 40, partial(within, p)))


@CLAIMS.statement("Theorem 4.5", "statistical", corrected_by="A8")
def theorem_4_5(evidence: Evidence) -> None:
    """Reconstructed: if each r_q <= (r^)^(3/2) and log N <= sqrt(r^) then, with high
    probability, (62) ||S~|| <=
    beta_1 sqrt(sum of r_s^2) sqrt(sum of 1 / r_q) + beta_2 sqrt(N).

    Simulated at N = 145 in a stronger form, with beta_1 = 0 and Theorem 4.2's beta_2 = 3 sigma. The
    first term has the order that the paper states in each of its three examples. The rate of the
    probability is not checked.
    """

    def within(sizes: list[int], p: float, rng: Generator) -> object:
        return norm(draw(sizes, 145 - sum(sizes), p, rng).S_tilde, 2) <= 3 * sigma(p) * sqrt(145)

    for sizes, p in product(([25], [25, 30, 50]), CHANCES):
        outcomes = trials(evidence, 30, partial(within, sizes, p))
        mostly(evidence, f"the bound for cliques of {sizes} at p = {p}", outcomes)
    N = Symbol("N", positive=True)
    sixth = N ** Rational(1, 6)
    examples = [  # how many cliques there are of each size, and the order of the first term
        ({sixth**3: 1}, N ** Rational(1, 4)),
        ({sixth**4: sixth**2}, sixth**4),
        ({sixth**4: 1, sixth**3: sixth}, sixth**3),
    ]
    for many, order in examples:
        square = sum(many[r] * r**2 for r in many) * sum(many[r] / r for r in many)
        evidence.tends("the first term over its order", square / order**2, N, 1)


@CLAIMS.statement("Theorem 4.6", "statistical")
def theorem_4_6(evidence: Evidence) -> None:
    """Reconstructed: if r_q <= r_s <= r_q^(3/2), their block of S~ has norm at most
    B r_s / sqrt(r_q), with high probability.

    The block's leading term M~_1 has norm near c sigma (sqrt(r_q) + sqrt(r_s)), so B = 3 sigma
    should do. Simulated at both ends of the range. The rate of the probability is not checked.
    """

    def within(r_s: int, p: float, rng: Generator) -> object:
        block = draw([25, r_s], 0, p, rng).S_tilde[:25, 25:]
        return norm(block, 2) <= 3 * sigma(p) * r_s / sqrt(25)

    for r_s, p in product((25, 125), CHANCES):
        outcomes = trials(evidence, 30, partial(within, r_s, p))
        mostly(evidence, f"the bound at r_s = {r_s}, p = {p}", outcomes)


@CLAIMS.statement("Lemma 4.2", "statistical")
def lemma_4_2(evidence: Evidence) -> None:
    """Reconstructed: ||Q_1 b|| <= B sqrt(r_s / r_q), and ||Q_2 b|| is at most that times
    1 + sqrt(r_s) / r_q, with high probability.

    The two leading terms are at most sigma^3 / 2 and sigma^2 / (theta sqrt(r_q)) times
    sqrt(r_s / r_q). Simulated at r_q = 25 with B twice their sum, at both ends of the range of
    Theorem 4.6. The rate of the probability is not checked.
    """

    def within(r_s: int, p: float, rng: Generator) -> object:
        B = sigma(p) ** 3 + 2 * sigma(p) ** 2 / ((1 - p) * sqrt(25))
        Q_b, bound = _correction(rng.random((25, r_s)) >= p, 1 - p), B * sqrt(r_s / 25)
        return norm(Q_b[:25]) <= bound and norm(Q_b[25:]) <= bound * (1 + sqrt(r_s) / 25)

    for r_s, p in product((25, 125), CHANCES):
        outcomes = trials(evidence, 400, partial(within, r_s, p))
        mostly(evidence, f"both bounds at r_s = {r_s}, p = {p}", outcomes)


def _correction(H: Any, theta: float) -> Any:
    """Q b = (A + P)^-1 b - A^-1 b, for the non-edges H between cliques with r^ = r_q."""
    r_q, r_s = H.shape
    D, F, blank = H.sum(axis=1), H.sum(axis=0), np.zeros(H.shape)
    b = (1 + r_q / r_s) / 2 * np.concatenate([r_s - D, r_q - F])
    A = np.block([[np.diag(D) + theta, blank], [blank.T, np.diag(F) + theta]])
    P = np.block([[np.zeros((r_q, r_q)), H - theta], [H.T - theta, np.zeros((r_s, r_s))]])
    return solve(A + P, b) - solve(A, b)
