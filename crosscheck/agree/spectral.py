"""The norm of M, the test (3.1), its p-value and Algorithm 1, on every route through `fast`."""

from functools import cache, partial
from itertools import combinations
from math import comb
from random import Random
from typing import Any

import numpy as np
from scipy.sparse import csr_array

import fast
from reference.hypergraph import HPC, adjacency, algorithm_1, centred, norm, rejects

from .check import Case, Check
from .frequencies import BINOMIAL, compare_frequency
from .routes import route

NORM_TOLERANCE = 1e-9
VECTOR_TOLERANCE = 1e-6

_ROUTES: dict[str, tuple[Any, dict[str, bool]]] = {
    "direct": (np.array, {"iterative": False}),
    "direct.sparse": (csr_array, {"iterative": False}),
    "lanczos.narrow": (np.array, {"iterative": True, "narrow_product": True}),
    "lanczos.wide": (np.array, {"iterative": True, "narrow_product": False, "threads": True}),
    "lanczos.sparse": (csr_array, {"iterative": True, "sparse_product": True, "threads": True}),
}


def _instance(case: Case) -> tuple[Any, Any, int, float | None]:
    """A as a sympy matrix and as an array with a stray diagonal, d, and p or None."""
    n = int(case.rng.integers(3, 9))
    d, k = int(case.rng.integers(2, min(n, 5) + 1)), int(case.rng.integers(n + 1))
    p = int(case.rng.integers(9)) / 8
    exact = adjacency(HPC(n, d, k, p).draw(Random(int(case.rng.integers(2**62)))))
    if len({exact[i, j] for i, j in combinations(range(n), 2)}) == 1:  # may need no route at all
        return _instance(case)
    plain = np.array(exact.tolist(), dtype=int) + np.diag(case.rng.integers(2, size=n))
    case.instance = (plain.tolist(), d, given := p if case.number % 2 else None)
    return exact, plain, d, given


def _test(container: Any, choices: dict[str, bool], case: Case) -> None:
    exact, plain, d, p = _instance(case)
    constant = int(case.rng.integers(1, 9)) / 4
    with route(case, **choices):
        test = fast.detect(container(plain), d=d, p=p, constant=constant, rng=case.rng)
    case.close("||M||", norm(centred(exact, d, p)), test.statistic, NORM_TOLERANCE)
    case.equal(f"(3.1) with C = {constant}", rejects(exact, d, p, constant), test.detected)


def _algorithm(container: Any, choices: dict[str, bool], case: Case) -> None:
    exact, plain, d, p = _instance(case)
    k = int(case.rng.integers(1, len(plain) + 1))
    if choices["iterative"]:
        choices = choices | {"stored_basis": case.number % 4 < 2}
    with route(case, **choices):
        found = fast.recover(container(plain), k, d=d, p=p, method="spectral", rng=case.rng)
    selection = algorithm_1(exact, k, d, p)
    if selection.simple:
        for row, magnitude in enumerate(selection.magnitudes):
            case.close(f"|u_{row}|", magnitude, found.scores[row], VECTOR_TOLERANCE)
        members: Any = found.members
        case.holds(selection.allows(members), f"k = {k}: fast {members}, reference {selection}")


@cache
def _null_norms(n: int, d: int, p: float) -> list[tuple[float, float, Any]]:
    law = HPC(n, d, 0, p).law().items()
    return sorted(
        ((float(norm(centred(a, d, p))), float(chance), a.tolist()) for a, chance in law),
        key=lambda outcome: outcome[0],
    )


def _pvalue(case: Case) -> None:
    """The simulated norms pass the observed one as often as the enumerated law says."""
    n, d, p = [(4, 3, 0.25), (4, 2, 0.5), (5, 4, 0.375)][case.number % 3]
    outcomes = _null_norms(n, d, p)
    observed, _, matrix = outcomes[-1 - case.rng.integers(len(outcomes) // 2)]
    case.instance = (matrix, d, p)
    tail = min(1, sum(chance for value, chance, _ in outcomes if value >= observed - 1e-12))
    counts = np.array(matrix, dtype=int)
    tests = [fast.detect(counts, d=d, p=p, method="spectral", rng=case.rng) for _ in range(6)]
    draws = np.concatenate([test.null_statistics for test in tests])
    compare_frequency(case, "the null's tail", int((draws >= observed).sum()), len(draws), tail)
    for test in tests:
        beyond = sum(draw >= test.statistic for draw in test.null_statistics)
        least = beyond / len(test.null_statistics)
        case.holds(
            test.pvalue is not None and test.pvalue >= least, "p-value below its draws' share"
        )
        case.equal("verdict", test.statistic > test.threshold, test.detected)


def _gaussian(case: Case) -> None:
    """The Gaussian model's threshold against real draws of the null, whose norms LAPACK gives."""
    n, d, p = [(60, 3, 0.5), (60, 4, 0.3), (70, 2, 0.5)][case.number % 3]
    case.instance = (n, d, p)
    mean, draws = comb(n - 2, d - 2) * p * (1 - np.eye(n)), 400
    matrices = [fast.sample_hpc(n, d, 0, p, rng=case.rng).adjacency for _ in range(draws)]
    norms = np.abs(np.linalg.eigvalsh(np.array(matrices) - mean)).max(axis=1)
    with route(case, gaussian_null=True):
        extreme = matrices[norms.argmax()]
        test = fast.detect(extreme, d=d, p=p, alpha=0.005, method="spectral", rng=case.rng)
    beyond = int((norms > np.quantile(test.null_statistics, 0.8)).sum())
    compare_frequency(case, "real norms beyond the Gaussian model's top fifth", beyond, draws, 0.2)


CHECKS = [
    *(
        Check(f"{what}.{name}", partial(compare, *way), 24, agreement)
        for what, compare, agreement in (
            ("norm", _test, f"{NORM_TOLERANCE:g}; (3.1) exactly"),
            ("algorithm1", _algorithm, f"{VECTOR_TOLERANCE:g}; sets up to ties"),
        )
        for name, way in _ROUTES.items()
    ),
    Check("pvalue.simulated", _pvalue, 6, BINOMIAL),
    Check("pvalue.gaussian", _gaussian, 3, BINOMIAL),
]
