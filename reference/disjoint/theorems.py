"""The hypotheses of Theorems 2.1, 2.2 and 3.1, decided exactly."""

from dataclasses import dataclass
from itertools import product

import networkx as nx
from sympy import Matrix, Rational, eye, ones

from .definiteness import is_definite, is_semidefinite
from .multipliers import Multipliers, fixed_part, multipliers, neighbours_in
from .problem import Cliques, is_feasible, non_edges


@dataclass(frozen=True)
class Conclusion:
    """What a theorem proves. False means "not proven"."""

    optimal: bool
    unique: bool


def failed_kkt_conditions(graph: nx.Graph, X: Matrix, count: int, dual: Multipliers) -> list[str]:
    """The hypotheses of Theorem 2.1 that fail. With none, X is optimal for (9)."""
    e = ones(len(graph), 1)
    free = set(non_edges(graph))
    conditions = {
        "X is feasible": is_feasible(graph, X, count),
        "lambda >= 0": all(entry >= 0 for entry in dual.lam),
        "eta is on non-edges": all(tuple(sorted(at)) in free for at in dual.eta.todok()),
        "(10)": fixed_part(dual.lam, dual.mu) + dual.eta == dual.S,
        "(11)": dual.lam.dot(X * e - e) == 0,
        "(12)": (dual.S * X).trace() == 0,
        "S is semidefinite": is_semidefinite(dual.S),
    }
    return [name for name, holds in conditions.items() if not holds]


def dual_value(dual: Multipliers, count: int) -> Rational:
    """The bound on (9) that the multipliers give, if S is semidefinite."""
    return 2 * sum(dual.lam) + count * dual.mu


def norm_at_most(matrix: Matrix, bound: Rational) -> bool:
    """Whether a symmetric matrix has spectral norm <= bound."""
    return all(is_semidefinite(bound * eye(matrix.rows) + sign * matrix) for sign in (1, -1))


def norm_below(matrix: Matrix, bound: Rational) -> bool:
    """Whether a symmetric matrix has spectral norm < bound."""
    return all(is_definite(bound * eye(matrix.rows) + sign * matrix) for sign in (1, -1))


def no_node_sees_a_clique(graph: nx.Graph, cliques: Cliques) -> bool:
    """Condition (21): no node is adjacent to the whole of a clique that it is not in."""
    return all(neighbours_in(graph, v, C) < len(C) for C in cliques for v in graph if v not in C)


def theorem_2_2(graph: nx.Graph, cliques: Cliques, theta: Rational, gamma: Rational) -> Conclusion:
    """What (20) and (21) prove. Raises UndefinedMultipliers where S~ does not exist."""
    dual = multipliers(graph, cliques, theta, gamma)
    return Conclusion(
        optimal=norm_at_most(dual.S_tilde, dual.mu),
        unique=norm_below(dual.S_tilde, dual.mu) and no_node_sees_a_clique(graph, cliques),
    )


def adversary_constants(graph: nx.Graph, cliques: Cliques) -> tuple[Rational, Rational]:
    """The least delta that meets (28), and the least rho with at most rho r^2 noise edges."""
    outside = [v for v in graph if not any(v in clique for clique in cliques)]
    shares = [
        Rational(neighbours_in(graph, v, clique), min(len(clique), len(own)))
        for clique, own in product(cliques, [*cliques, outside])
        if clique is not own
        for v in own
    ]
    noise = graph.number_of_edges() - sum(len(C) * (len(C) - 1) // 2 for C in cliques)
    return max(shares, default=Rational(0)), Rational(noise, min(map(len, cliques)) ** 2)
