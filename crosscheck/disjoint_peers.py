"""The disjoint-clique problem as users solve it without this library."""

from typing import Any

import networkx as nx
import numpy as np
from scipy.sparse import coo_array


def relaxation_by_cvxpy(
    adjacency: Any, count: int, solver: str, *, scale: int = 1, **settings: Any
) -> float:
    """The value that a general solver reports for program (9), with `scale` X as the variable."""
    import cvxpy

    X = cvxpy.Variable(adjacency.shape, PSD=True)
    rows, columns = np.nonzero(np.triu(adjacency == 0, 1))
    constraints = [cvxpy.sum(X, axis=1) <= scale, cvxpy.trace(X) == scale * count]
    if len(rows):
        constraints.append(X[rows, columns] == 0)
    problem = cvxpy.Problem(cvxpy.Maximize(cvxpy.sum(X) / scale), constraints)
    return float(problem.solve(solver, **settings))


def optimum_by_milp(graph: nx.Graph, count: int) -> int:
    """The most nodes that `count` maximal cliques cover. Overlaps can always be trimmed away."""
    from scipy.optimize import Bounds, LinearConstraint, milp

    row = {v: i for i, v in enumerate(graph)}
    cliques = list(nx.find_cliques(graph))
    n, m = len(row), len(cliques)
    # A node is covered only if one of its cliques is chosen, and the last row counts the cliques.
    entries = [(row[v], c, -1) for c, clique in enumerate(cliques) for v in clique]
    entries += [(i, m + i, 1) for i in range(n)] + [(n, c, 1) for c in range(m)]
    rows, columns, values = zip(*entries, strict=True)
    solution = milp(
        c=[0] * m + [-1] * n,
        constraints=LinearConstraint(coo_array((values, (rows, columns))), ub=[0] * n + [count]),
        integrality=[1] * m + [0] * n,
        bounds=Bounds(0, 1),
    )
    return round(-solution.fun)
