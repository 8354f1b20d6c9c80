"""The clique sizes that the hypergraph paper's theorems ask for."""

from sympy import Rational

import fast
from reference.hypergraph import closed_forms as forms

from .check import Case, Check


def compare_sizes(case: Case) -> None:
    d = int(case.rng.integers(2, 9))
    n = d + int(10 ** case.rng.uniform(0, 12))
    p, constant = Rational(int(case.rng.integers(1, 16)), 16), int(case.rng.integers(1, 9))
    case.instance = (n, d, p, constant)
    for form, kappa in (({}, forms.proof_kappa), ({"form": "printed"}, forms.printed_kappa)):
        found = fast.hypergraph.detectable_size(n, d, float(p), constant=constant, **form)
        case.equal(f"k0 by {kappa.__name__}", forms.k0(n, kappa(d, p, constant)), found)
    scale = fast.hypergraph.recovery_scale(n, d, float(p))
    case.close("(3.3)", forms.recovery_scale(n, d, p), scale, 1e-9)


CHECKS = [Check("theorem-sizes", compare_sizes, cases=60, agreement="k0 exact, (3.3) to 1e-9")]
