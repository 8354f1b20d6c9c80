"""Section 5 of the disjoint-clique paper: how condition (20) compares with recovery."""

from statistics import median

from numpy import allclose
from numpy.linalg import norm

import fast
from fast.disjoint import paper_multipliers, planted_matrix
from reference.claims import Claims, Evidence

from .trials import FEWEST_TRIALS, frequency, generator, mostly

CLAIMS = Claims("disjoint")


@CLAIMS.erratum("A4", "statistical")
def far_from_necessary(evidence: Evidence) -> None:
    """Caution: condition (20) is far from necessary, as Section 5 of the paper suspects.

    At N = 200 and p = 1/2, `||S~|| / r^` is about 1.6 both for three cliques of 18 and for ten
    cliques of 20. Yet X* is the only solution of the relaxation on most draws of each. Twelve
    cliques of 17, at N = 204, are not recovered: the solver converges to another optimum.

    Corrected: nothing in the paper. A failure of (20) says nothing about recovery.

    Simulated: the first two, where each recovery counted has a proof of uniqueness. The third is
    seen in floating point, on a few draws.
    """
    rng = generator(evidence)
    for sizes in ([18] * 3, [20] * 10):
        ratios, recovered = [], []
        for _ in range(evidence.repeats(FEWEST_TRIALS, FEWEST_TRIALS)):
            graph, cliques = fast.sample_disjoint_cliques(
                sizes, extra=200 - sum(sizes), p=0.5, rng=rng
            )
            ratios.append(paper_multipliers(graph, cliques, gamma=1).ratio)
            solved = fast.solve_relaxation(graph, len(sizes), max_iterations=1)
            recovered.append(solved.unique and allclose(solved.X, planted_matrix(200, cliques)))
        name = f"{len(sizes)} cliques of {sizes[0]}"
        evidence.note(f"{name}: the median of ||S~|| / r^ is {median(ratios):.2f}")
        mostly(evidence, f"(20) fails for {name}", [ratio > 1 for ratio in ratios])
        low, _ = frequency(evidence, f"{name} are recovered", recovered)
        evidence.holds(f"{name} are recovered with a chance above 1/10", low > 0.1)
    for _ in evidence.each(range(evidence.repeats(2))):
        graph, cliques = fast.sample_disjoint_cliques([17] * 12, p=0.5, rng=rng)
        solved, X_star = fast.solve_relaxation(graph, 12, tol=1e-4), planted_matrix(204, cliques)
        evidence.equal("the status", "converged", solved.status)
        evidence.holds("another optimum", norm(solved.X - X_star) > 0.01 * norm(X_star))
