"""A solution of the relaxation, in words."""

from typing import TYPE_CHECKING

from .labels import Names, bound, counted
from .summary import Fact, Summary

if TYPE_CHECKING:
    from fast.disjoint import Relaxation


def headline(result: "Relaxation") -> str:
    return f"The relaxation is about {result.value:.6g}, and at most {bound(result.upper_bound)}"


def summary(result: "Relaxation", names: Names) -> Summary:
    accuracy = f"primal residual {result.primal_residual:.1e}, gap {result.gap:.1e}"
    facts = [
        Fact("status", f"{result.status} after {counted(result.iterations, 'iteration')}"),
        Fact("accuracy", accuracy),
        Fact("unique", "proven" if result.unique else "not proven"),
    ]
    return Summary(headline(result), facts)
