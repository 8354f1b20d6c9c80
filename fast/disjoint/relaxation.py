"""`solve_relaxation`: the paper's semidefinite program (9)."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from math import inf
from typing import Any

import numpy as np

from fast import limits
from fast.counts import Array
from fast.inputs import as_counts
from fast.report import Reported
from fast.support.arguments import real_number, whole_number
from fast.support.branches import branch
from fast.support.errors import InputError
from fast.support.progress import progress_bar

from .clock import Clock
from .given import planted_matrix
from .graph import Graph, checked_count, graph_of, support_of
from .layout import Layout
from .linear import threads_for
from .margin import find_margin
from .packing import GLANCE, STEADY, Packing
from .partition import clique_by_clique
from .pricing import has_heavy_rival
from .splitting import Splitting


@dataclass(frozen=True, eq=False)
class Relaxation(Reported):
    """A solution of program (9).

    Attributes
    ----------
    X : ndarray of shape (n, n)
        Semidefinite, with trace `count`. It meets the other constraints to `primal_residual`.
    value : float
        The sum of X. It is an estimate, which can fall on either side of the optimum.
    upper_bound : float
        Never below the optimum, whatever the status.
    status : str
        "converged" if `primal_residual` and `gap` are at most `tol`, or else "iteration limit".
    unique : bool
        X is the matrix X* of some cliques, and is proven to be the only solution.
    iterations : int
        Iterations of the splitting method. There are none when `unique`.
    primal_residual : float
        The larger of ``||X on the non-edges|| / ||X||`` and the largest row sum's excess over 1.
    gap : float
        The distance from `value` to `upper_bound`, relative to the bound. It also counts the part
        of `value` that X owes to its residual.
    labels : sequence
        The node in each row of X.
    """

    topic = "relaxation"

    X: Array = field(repr=False)
    value: float
    upper_bound: float
    status: str
    unique: bool
    iterations: int
    primal_residual: float
    gap: float
    labels: Sequence[Hashable] = field(repr=False)


def solve_relaxation(
    data: Any, count: int, *, tol: float = 1e-5, max_iterations: int = 10_000
) -> Relaxation:
    """Solve the Ames-Vavasis relaxation of the problem of `count` disjoint cliques.

    It maximises the sum of a semidefinite X with trace `count`, row sums of at most 1, and zeros on
    the non-edges. An iteration takes time of order n^3, and memory of order n^2.

    Parameters
    ----------
    data : Cooccurrence, array, sparse array, DataFrame or networkx graph
        Any non-zero count is an edge.
    count : int
        The number of cliques, from 1 to the number of nodes.
    tol : float
        The largest `primal_residual` and `gap` that count as converged.
    max_iterations : int
        When to stop regardless.

    Examples
    --------
    >>> import networkx as nx
    >>> round(solve_relaxation(nx.cycle_graph(5), 1).value, 3)
    2.236
    """
    counts, tol = as_counts(data), real_number("tol", tol)
    count = checked_count(count, counts.n)
    max_iterations = whole_number("max_iterations", max_iterations, least=1)
    if not 0 < tol < 1:
        raise InputError(f"tol must be above 0 and below 1, got {tol}")
    limits.RELAXED_NODES.enforce(counts.n, "the relaxation")
    graph = graph_of(counts)
    with threads_for(counts.n):
        packing = _only_solution(graph, count) if branch("prove_first", True) else None
        if packing is not None:
            X, value = planted_matrix(counts.n, packing.as_rows()), float(packing.covered)
            return Relaxation(X, value, value, "converged", True, 0, 0.0, 0.0, counts.labels)
        splitting = Splitting(support_of(graph, graph.rows.argsort()), count)
        return _iterate(splitting, tol, max_iterations, counts.labels)


def _only_solution(graph: Graph, count: int) -> Packing | None:
    """Cliques whose X* is the one solution of (9), if a short search finds such."""
    clock = Clock(inf)
    with clock.shown_as("multipliers"):
        packing, tried = Packing(graph, count, np.random.default_rng(0), clock), 0
        for effort in (GLANCE, STEADY):
            packing.improve(effort, goal=packing.n)
            if packing.covered > tried and _may_have_margin(packing):
                support = support_of(graph, clique_by_clique(packing.owner))
                if find_margin(Layout(support, packing.sizes), clock) is not None:
                    return packing
            tried = packing.covered
    return None


def _may_have_margin(packing: Packing) -> bool:
    """Rule out a margin of exactly zero, which `find_margin` is slow to tell from a small one."""
    if packing.has_close_rival():
        return False
    return not (packing.with_tie() if packing.is_crowded() else has_heavy_rival(packing))


def _iterate(
    splitting: Splitting, tol: float, max_iterations: int, labels: Sequence[Hashable]
) -> Relaxation:
    bound, next_bound = float(len(labels)), 0
    with progress_bar("iterations", None) as advance:
        while True:
            splitting.step()
            advance(1)
            done, residual = splitting.iterations, splitting.residual
            if done < max_iterations and residual > tol:
                continue
            wanted = splitting.gap(bound) > tol
            if wanted and (done >= next_bound or done == max_iterations):
                bound, next_bound = min(bound, splitting.dual().bound), done + 3 + done // 20
            gap = splitting.gap(bound)
            if max(residual, gap) <= tol or done == max_iterations:
                break
    status = "converged" if max(residual, gap) <= tol else "iteration limit"
    X, value = splitting.X, splitting.value
    return Relaxation(X, value, bound, status, False, done, residual, gap, labels)
