"""The rules behind a verdict: the threshold, early stopping, Bernstein's bound and the level."""

from itertools import combinations
from math import exp

import numpy as np
from numpy.linalg import norm

import fast
from reference.hypergraph import closed_forms

from .check import Case, Check
from .frequencies import BINOMIAL, compare_frequency

_NULL_DRAWS = 40


def _threshold(case: Case) -> None:
    """Few norms fall near the threshold, so verdicts alone would miss a small error in it."""
    n, d = int(case.rng.integers(5, 30)), int(case.rng.integers(2, 6))
    p, constant = case.rng.uniform(0.01, 1, size=2).tolist()
    case.instance = (n, d, p, constant)
    test = fast.detect(np.zeros((n, n)), d=d, p=p, constant=constant, rng=case.rng)
    case.close("t of (3.1)", closed_forms.threshold(n, d, p, constant), test.threshold, 1e-12)


def _sequential(case: Case) -> None:
    """Besag and Clifford: b / m if the last draw stopped the run, and else (b + 1) / (m + 1)."""
    n, d, k = 20, 3, int(case.rng.choice([0, 9, 10, 11]))
    counts = fast.sample_hpc(n, d, k, 0.5, rng=case.rng).adjacency
    case.instance = counts.tolist()
    test = fast.detect(counts, d=d, p=0.5, method="spectral", rng=case.rng)
    if beyond := [draw >= test.statistic for draw in test.null_statistics]:
        stopped = beyond[-1] and not test.detected
        case.close(
            "p-value", np.mean(beyond if stopped else [*beyond, True]), test.pvalue or 0, 1e-12
        )


def _bernstein(case: Case) -> None:
    """The bound is no smaller than Lemma A.2 allows, with V and K summed from the d-sets."""
    n, d = int(case.rng.integers(8, 14)), int(case.rng.integers(2, 5))
    k, p = int(case.rng.integers(d + 1, n + 1)), (1 / 64, 1 / 4)[case.number % 2]
    counts = fast.sample_hpc(n, d, k, p, rng=case.rng).adjacency
    case.instance = (counts.tolist(), d, p)
    indicators = (np.bincount(list(edge), minlength=n) for edge in combinations(range(n), d))
    B = [np.outer(v, v) - np.diag(v) for v in indicators]
    V, K = p * (1 - p) * norm(sum(B_e @ B_e for B_e in B), 2), (1 - p) * norm(B[0], 2)
    # No simulation can reach so small a level.
    test = fast.detect(counts, d=d, p=p, alpha=1e-6, method="spectral", rng=case.rng)
    case.equal("basis", "bound", test.basis)
    for t, claimed in ((test.statistic, test.pvalue or 0), (test.threshold, test.alpha)):
        lemma = min(1, 2 * n * exp(-(t**2) / (2 * V + 2 * K * t / 3)))
        case.holds(claimed >= lemma, f"at {t:.4g} the lemma gives {lemma:.3g}, not {claimed:.3g}")


def _level(case: Case) -> None:
    """The default test keeps its level on noise, under the uniform null and the degree null."""
    n, d, p = [(60, 2, 0.5), (40, 3, 0.1)][case.number // 2 % 2]
    given, alpha = p if case.number % 2 else None, 0.05
    case.instance = {"n": n, "d": d, "p": p, "given": given}
    draws = (fast.sample_hpc(n, d, 0, p, rng=case.rng).adjacency for _ in range(_NULL_DRAWS))
    alarms = sum(fast.detect(A, d=d, p=given, alpha=alpha, rng=case.rng).detected for A in draws)
    # A test may be cautious, so only an excess counts.
    compare_frequency(case, "false alarms", alarms, _NULL_DRAWS, min(alpha, alarms / _NULL_DRAWS))


CHECKS = [
    Check("threshold", _threshold, 20, "1e-12"),
    Check("pvalue.sequential", _sequential, 16, "1e-12"),
    Check("pvalue.bernstein", _bernstein, 24, "at least Lemma A.2"),
    Check("pvalue.level", _level, 4, BINOMIAL),
]
