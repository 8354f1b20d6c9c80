"""Ames and Vavasis, "Convex optimization for the planted k-disjoint-clique problem"."""

from .checker import Proven, Rejected, verify
from .definiteness import is_definite, is_semidefinite, semidefinite_rank
from .multipliers import (
    Block,
    Multipliers,
    UndefinedMultipliers,
    clique_block,
    fixed_part,
    multipliers,
    neighbours_in,
)
from .problem import (
    are_disjoint_cliques,
    covered,
    is_feasible,
    optimal_solutions,
    optimum,
    planted_matrix,
    solutions,
)
from .theorems import (
    Conclusion,
    adversary_constants,
    dual_value,
    failed_kkt_conditions,
    no_node_sees_a_clique,
    norm_at_most,
    norm_below,
    theorem_2_2,
)

__all__ = [
    "Block",
    "Conclusion",
    "Multipliers",
    "Proven",
    "Rejected",
    "UndefinedMultipliers",
    "adversary_constants",
    "are_disjoint_cliques",
    "clique_block",
    "covered",
    "dual_value",
    "failed_kkt_conditions",
    "fixed_part",
    "is_definite",
    "is_feasible",
    "is_semidefinite",
    "multipliers",
    "neighbours_in",
    "no_node_sees_a_clique",
    "norm_at_most",
    "norm_below",
    "optimal_solutions",
    "optimum",
    "planted_matrix",
    "semidefinite_rank",
    "solutions",
    "theorem_2_2",
    "verify",
]
