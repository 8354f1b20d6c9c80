"""The errors in the disjoint-clique paper, and the cautions about it, that need no simulation."""

from dataclasses import replace
from itertools import chain, combinations, product

import networkx as nx
from sympy import Rational, Symbol, sqrt, symbols

from reference.disjoint import (
    UndefinedMultipliers,
    adversary_constants,
    failed_kkt_conditions,
    is_feasible,
    no_node_sees_a_clique,
    norm_at_most,
    planted_matrix,
    semidefinite_rank,
)
from reference.hypergraph.numerics import mp, real

from .claim import Claims
from .disjoint_cases import Planted, every_block
from .disjoint_deviations import PROBABILITIES, binomial_law, chernoff_base, deviation_tails
from .evidence import Evidence

CLAIMS = Claims("disjoint")


@CLAIMS.erratum("A1", "symbolic")
def rounded_up(evidence: Evidence) -> None:
    """Error: the proof of Theorem 3.1 allows delta up to 0.382, but (29) ends before that.

    The proof needs `delta < (1 - delta)^2`, which fails from `(3 - sqrt 5) / 2 = 0.381966...` on.
    At `delta = 0.38198` its series (49) has a ratio above 1.

    Corrected: `delta < (3 - sqrt 5) / 2`. The ledger sketches another argument for the theorem that
    reaches 1/2, and checks it on instances in the gap.

    Proven: the root and the example.
    """
    delta, end = Symbol("delta"), (3 - sqrt(5)) / 2
    evidence.identity("(29)", (end - delta) * (3 - end - delta), (1 - delta) ** 2 - delta)
    allowed = Rational("0.38198")
    evidence.holds("the example is in the gap", end < allowed < Rational("0.382"))
    evidence.holds("it breaks (29)", allowed / (1 - allowed) ** 2 > 1)


def is_defined(planted: Planted) -> bool:
    try:
        planted.dual()
    except UndefinedMultipliers:
        return False
    return True


@CLAIMS.erratum("A2", "exact")
def undefined_multipliers(evidence: Evidence) -> None:
    """Caution: the matrix S~ of Theorem 2.2 need not exist, even when the cliques are optimal.

    System (13) is singular when the non-edges between two cliques do not connect them, a case that
    Section 2.1 assumes away. The cliques may still be optimal, but they can then trade nodes, so
    that they are not the only optimum unless both are single nodes. The triangles 012 and 345 with
    the edges 04, 05, 13 and 23 are an example in which (21) holds.

    The third block divides by zero when a node in no clique is adjacent to a whole clique, a case
    that the paper does not exclude. That node can join the clique, so the cliques are then not
    optimal.

    Corrected: Theorem 2.2 applies where S~ exists. There (21) always holds, so it can be dropped.

    Proven: the examples, and the statements about (13) on every graph of two cliques with up to 2
    and 3 nodes.
    """
    for planted in evidence.each(chain(every_block(1, 2), every_block(2, 2), every_block(2, 3))):
        connected = nx.is_connected(nx.complement(planted.graph))
        evidence.equal("(13) is nonsingular", connected, is_defined(planted))
        evidence.equal("the optimum is unique", connected, planted.rivals() == 0)
        if connected:
            evidence.holds("(21)", no_node_sees_a_clique(planted.graph, planted.cliques))
    split = Planted((3, 3), 0, [(0, 4), (0, 5), (1, 3), (2, 3)])
    evidence.holds("(21) holds", no_node_sees_a_clique(split.graph, split.cliques))
    evidence.holds("(13) is singular", not is_defined(split))
    evidence.equal("other solutions of (1)", 1, split.rivals())
    seen_from_outside = Planted((2,), 1, [(0, 2), (1, 2)])
    evidence.holds("block 3 divides by zero", not is_defined(seen_from_outside))
    evidence.holds("that clique is not optimal", seen_from_outside.rivals() is None)


@CLAIMS.erratum("A3", "exact")
def optimal_is_not_recovered(evidence: Evidence) -> None:
    """Caution: the cliques of Section 5 are always optimal, so Figure 1 is about uniqueness.

    They cover every node, and `Xe <= e` gives `e'Xe <= N`. The paper rightly measures the distance
    from X to X*. A solver that stops at the first optimal X, or compares values, would instead
    report recovery everywhere. On the 4-cycle with k = 2, the mean of the two pairings is optimal,
    and its relative distance from X* is 1/2.

    Corrected: nothing in the paper. To count a recovery, prove that X* is the only optimum, as
    `fast.solve_relaxation(...).unique` does.

    Proven: the example, and that X* has value N on every graph of two cliques with 2 nodes each.
    """
    for planted in evidence.each(every_block(2, 2)):
        evidence.holds("X* is feasible", is_feasible(planted.graph, planted.X_star, 2))
        evidence.equal("its value", len(planted.graph), sum(planted.X_star))
    cycle = Planted((2, 2), 0, [(0, 2), (1, 3)])
    X = (cycle.X_star + planted_matrix(cycle.graph, [(0, 2), (1, 3)])) / 2
    evidence.holds("the mean is optimal", is_feasible(cycle.graph, X, 2) and sum(X) == 4)
    evidence.equal("its distance", Rational(1, 2), (X - cycle.X_star).norm() / cycle.X_star.norm())


@CLAIMS.erratum("A5", "exact")
def one_end_of_the_spectrum(evidence: Evidence) -> None:
    """Caution: (20) bounds both ends of the spectrum of S~, and fixes entries that are free.

    Take k = 1, and a triangle beside K3,3. With gamma = 0, S has the eigenvalue -1 and proves
    nothing. With gamma = 1, S is semidefinite and proves the triangle optimal, although
    `||S~|| = 4 > 3`.

    Corrected: it is enough that the smallest eigenvalue of S~ is at least `-r^`, for any values on
    the non-edges that keep `S X* = 0`. `fast.disjoint_cliques` searches over those values.

    Proven: the example.
    """
    plain = Planted((3,), 6, list(product((3, 4, 5), (6, 7, 8))))
    tuned = replace(plain, gamma=1)
    for planted, failed in evidence.each([(plain, ["S is semidefinite"]), (tuned, [])]):
        dual = planted.dual()
        found = failed_kkt_conditions(planted.graph, planted.X_star, 1, dual)
        evidence.equal("the conditions that fail", failed, found)
        evidence.holds("(20) fails", not norm_at_most(dual.S_tilde, dual.mu))
    evidence.equal("the least eigenvalue of S", -1, min(plain.dual().S.eigenvals()))
    evidence.equal("the largest of S~", 4, max(tuned.dual().S_tilde.eigenvals()))


@CLAIMS.erratum("A6", "exact")
def chernoff_constant(evidence: Evidence) -> None:
    """Error: the second bound of Theorem 4.3, as reconstructed, lacks a factor of 3.

    Our copy lacks the formula, but the proof of Lemma 4.1 points to it. There
    `h <= (1 - sqrt p) / (8p)` adds at most `k^2 / (2p)` to the tail's exponent and leaves
    `-k^2 / (2p)`, so the bound in use is `P(|S - pk| > a sqrt k) <= 2 exp(-a^2 / p)`. That is false
    for small p. With k = 100, p = 1/10 and a = 0.69 the tail is 0.0284, and the bound is 0.0171. By
    the central limit theorem it fails for every p < 1/2 once a and k are large.

    Corrected: `2 exp(-a^2 / (3p))`, and `h <= (1 - sqrt p) / (24p)` in Lemma 4.1. Only the constant
    B changes. For p >= 1/2 the bound in use follows from Hoeffding's inequality.

    Proven: the reconstruction's algebra, the example, and the bound in use at p = 1/2 and 9/10 for
    k = 200.
    """
    p, k = symbols("p k", positive=True)
    added = (1 - sqrt(p)) / (8 * p) * (2 * k) ** 2 / (1 - sqrt(p))  # as k + 1 <= 2k
    evidence.identity("the exponent in use", -(k**2) / p, -(k**2) / (2 * p) - added)
    law = binomial_law(100, Rational(1, 10))
    tail = sum(mass for s, mass in enumerate(law) if abs(s - 10) > 6.9)
    bound = 2 * mp.exp(-10 * mp.mpf("0.69") ** 2)
    evidence.equal("the tail and the bound", [284, 171], [round(10**4 * x) for x in (tail, bound)])
    for chance in evidence.each([Rational(1, 2), Rational(9, 10)]):
        for a, tail in deviation_tails(200, chance):
            evidence.at_most("both tails", tail / (2 * mp.exp(-(a**2) / real(chance))), 1)


@CLAIMS.erratum("A7", "exact")
def single_nodes(evidence: Evidence) -> None:
    """Error: Theorem 3.1, as reconstructed, is false when the smallest clique is a single node.

    Take an edge and two isolated nodes, with k = 2 and the cliques {0, 1} and {2}. There are no
    noise edges, so both conditions that the prose names hold for every delta and rho, but {0, 1}
    and {3} is optimal too. The proof goes wrong where it deletes the isolated nodes. It also ends
    at `||S~|| <= r^`, where uniqueness needs `<`.

    Corrected: assume `r^ >= 2`, and take rho small enough for a strict inequality.

    Proven: the example, by brute force.
    """
    for planted in evidence.each([Planted((2, 1), extra=1)]):
        evidence.equal("delta and rho", (0, 0), adversary_constants(planted.graph, planted.cliques))
        evidence.equal("other solutions of (1)", 1, planted.rivals())


@CLAIMS.erratum("A8", "limit")
def too_many_nodes(evidence: Evidence) -> None:
    """Error: Theorem 4.5 drops the hypothesis `log N <= sqrt n` of Theorem 4.4, which it uses.

    It puts no limit on N. With one clique of size r, p = 1/2 and `r 2^r` other nodes, the chance
    that S~ exists is `(1 - 2^-r)^(r 2^r)`, because no other node may be adjacent to the whole
    clique. That tends to 0, where the theorem promises a bound on S~ with a chance that tends to 1.

    Corrected: assume `log N <= sqrt(r^)`. Recovery is unaffected, since (62) can give (20) only
    when N is of order `(r^)^2` or less.

    Proven: the limit, and the chance by enumeration for r = 2 and two other nodes.
    """
    r = Symbol("r", positive=True)
    across = list(product((0, 1), (2, 3)))
    graphs = [Planted((2,), 2, noise) for size in range(5) for noise in combinations(across, size)]
    share = Rational(sum(map(is_defined, graphs)), len(graphs))
    evidence.equal("the chance that S~ exists", (1 - Rational(1, 2) ** 2) ** 2, share)
    evidence.tends("the chance that S~ exists", (1 - 2**-r) ** (r * 2**r), r, 0)


@CLAIMS.erratum("A9", "exact")
def asides(evidence: Evidence) -> None:
    """Error: three asides are wrong, and no theorem rests on them.

    1. Section 2 calls (9) a relaxation of (5), but `X*/2` has rank k and trace k/2.
    2. Section 3 says that joining any `r^` nodes of the existing cliques into a new clique spoils
       uniqueness. Join 0, 1, 4 and 5 of the cliques 0123 and 4567, and those stay the only optimum.
    3. The proof of Lemma 4.1 has `delta = t/p - 1 = min(p, sqrt p - p)`. The last is `t - p`.

    Corrected: (9) is a relaxation of (1). The new clique is made of nodes in no clique. And
    `delta = min(1, 1/sqrt p - 1)`; the printed delta is smaller, so its v_p is still a bound.

    Proven: the examples, and the comparison of the two v_p at four values of p.
    """
    joined = Planted((4, 4), 0, list(product((0, 1), (4, 5))))
    half = joined.X_star / 2
    evidence.equal("the rank of X*/2", 2, semidefinite_rank(half))
    evidence.holds("it is infeasible for (9)", not is_feasible(joined.graph, half, 2))
    evidence.equal("other solutions of (1)", 0, joined.rivals())
    decoy = Planted((4, 4), 4, list(combinations(range(8, 12), 2)))
    evidence.equal("those with the new clique outside", 2, decoy.rivals())
    for p in evidence.each(map(real, PROBABILITIES)):
        printed, meant = min(p, mp.sqrt(p) - p), min(mp.sqrt(p), 2 * p) / p - 1
        evidence.close("the printed delta", printed, p * meant)
        evidence.holds("its v_p is a bound", chernoff_base(meant) < chernoff_base(printed) < 1)
