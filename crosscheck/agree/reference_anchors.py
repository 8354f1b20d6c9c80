"""The parts of the hypergraph reference that the other checks take on trust."""

from fractions import Fraction
from random import Random

import numpy as np

from reference.hypergraph import HPC, adjacency, algorithm_1, centred

from .check import Case, Check
from .frequencies import BINOMIAL, compare_frequency

_DRAWS = 40


def _draws(case: Case) -> None:
    """A biased draw would narrow the instances of many checks, and fail none of them."""
    p = Fraction(int(case.rng.integers(1, 8)), 8)
    model, rng = HPC(8, 3, 4, p), Random(int(case.rng.integers(2**62)))
    case.instance = model
    noise = sum(len(model.draw(rng).edges) - len(model.inside) for _ in range(_DRAWS))
    compare_frequency(
        case, "edges outside the clique", noise, _DRAWS * len(model.outside), float(p)
    )


def _top_eigenvalue(case: Case) -> None:
    """Comparisons of eigenvectors are skipped unless the reference calls this one simple."""
    p = Fraction(int(case.rng.integers(1, 8)), 8)
    A = adjacency(HPC(6, 3, 0, "1/2").draw(Random(int(case.rng.integers(2**62)))))
    case.instance = (A.tolist(), p)
    *_, second, top = np.linalg.eigvalsh(np.array(centred(A, 3, p), float))
    selection = algorithm_1(A, 3, 3, p)
    case.close("the largest eigenvalue", selection.eigenvalue, top, 1e-9)
    case.equal("it is simple", selection.simple, top - second > 1e-9)


CHECKS = [
    Check("reference.draws", _draws, 6, BINOMIAL),
    Check("reference.eigenvalue", _top_eigenvalue, 20, "1e-9"),
]
