"""The multipliers of Section 2, in rationals. Matrix rows follow ``list(graph)``."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import combinations, product

import networkx as nx
from sympy import Matrix, Rational, diag, eye, ones, zeros
from sympy.matrices.exceptions import NonInvertibleMatrixError

from .problem import Cliques, planted_matrix


class UndefinedMultipliers(ValueError):
    """The construction does not apply to these cliques. Erratum A2 says what that implies."""


@dataclass(frozen=True)
class Block:
    """The block of S~ between cliques C_q (rows) and C_s (columns), and what it is made from."""

    c: Rational
    H: Matrix
    D: Matrix
    F: Matrix
    b: Matrix
    A: Matrix  # the diagonal blocks of the matrix in (13)
    P: Matrix  # its other two blocks
    y: Matrix
    z: Matrix
    S_tilde: Matrix


@dataclass(frozen=True)
class Multipliers:
    """The multipliers in the proof of Theorem 2.2. `blocks` is keyed by (q, s) with q < s."""

    mu: Rational
    lam: Matrix
    eta: Matrix
    S: Matrix
    S_tilde: Matrix
    blocks: dict[tuple[int, int], Block]


def neighbours_in(graph: nx.Graph, v: Hashable, nodes: Sequence[Hashable]) -> int:
    """n_v^q: how many of `nodes` are adjacent to v."""
    return sum(graph.has_edge(v, u) for u in nodes)


def clique_block(graph: nx.Graph, cliques: Cliques, q: int, s: int, theta: Rational) -> Block:
    """Solve (13) for cliques q and s, and form (18)."""
    C_q, C_s = cliques[q], cliques[s]
    r_q, r_s, r_hat = len(C_q), len(C_s), min(map(len, cliques))
    c = Rational(r_hat, 2) * (Rational(1, r_q) + Rational(1, r_s))
    H = Matrix([[int(not graph.has_edge(u, v)) for v in C_s] for u in C_q])
    D, F = diag(*(H * ones(r_s, 1))), diag(*(H.T * ones(r_q, 1)))
    b = c * Matrix(
        [neighbours_in(graph, v, C_s) for v in C_q] + [neighbours_in(graph, v, C_q) for v in C_s]
    )
    A = diag(D + theta * ones(r_q), F + theta * ones(r_s))
    coupling = H - theta * ones(r_q, r_s)
    P = Matrix([[zeros(r_q), coupling], [coupling.T, zeros(r_s)]])
    try:
        solution = (A + P).inv(method="DM") * b
    except NonInvertibleMatrixError:
        raise UndefinedMultipliers(f"system (13) is singular for cliques {q} and {s}") from None
    y, z = solution[:r_q, :], solution[r_q:, :]
    S_tilde = Matrix(r_q, r_s, lambda i, j: y[i] + z[j] if H[i, j] else -c)
    return Block(c, H, D, F, b, A, P, y, z, S_tilde)


def outside_column(graph: nx.Graph, cliques: Cliques, q: int, v: Hashable) -> list[Rational]:
    """The entries of S~ between clique q and a node v that is in no clique."""
    r_q, n_v = len(cliques[q]), neighbours_in(graph, v, cliques[q])
    if n_v == r_q:
        raise UndefinedMultipliers(f"node {v!r} is adjacent to all of clique {q}")
    c = (1 + Rational(min(map(len, cliques)), r_q)) / 2
    return [-c if graph.has_edge(u, v) else c * Rational(n_v, r_q - n_v) for u in cliques[q]]


def multipliers(graph: nx.Graph, cliques: Cliques, theta: Rational, gamma: Rational) -> Multipliers:
    """The paper's multipliers for these cliques.

    The adversarial case has theta = 1 and gamma = 0; the random case 1 - p and p / (1 - p).
    """
    theta, gamma = Rational(theta), Rational(gamma)
    N, r_hat = len(graph), Rational(min(map(len, cliques)))
    size = {v: len(clique) for clique in cliques for v in clique}
    pairs = combinations(range(len(cliques)), 2)
    blocks = {(q, s): clique_block(graph, cliques, q, s, theta) for q, s in pairs}
    S_tilde = _assembled(graph, cliques, blocks, gamma)
    S = S_tilde + r_hat * (eye(N) - planted_matrix(graph, cliques))
    lam = Matrix([(1 - r_hat / size[v]) / 2 if v in size else 0 for v in graph])
    return Multipliers(r_hat, lam, S - fixed_part(lam, r_hat), S, S_tilde, blocks)


def fixed_part(lam: Matrix, mu: Rational) -> Matrix:
    """The right side of (10) without eta."""
    e = ones(lam.rows, 1)
    return -e * e.T + lam * e.T + e * lam.T + mu * eye(lam.rows)


def _assembled(
    graph: nx.Graph, cliques: Cliques, blocks: dict[tuple[int, int], Block], gamma: Rational
) -> Matrix:
    outside = [v for v in graph if not any(v in clique for clique in cliques)]
    entries: dict[tuple[Hashable, Hashable], Rational] = {}
    for (q, s), block in blocks.items():
        entries.update(zip(product(cliques[q], cliques[s]), block.S_tilde, strict=True))
    for (q, clique), v in product(enumerate(cliques), outside):
        column = outside_column(graph, cliques, q, v)
        entries.update(zip(product(clique, [v]), column, strict=True))
    for u, v in product(outside, repeat=2):
        entries[u, v] = -1 if u == v or graph.has_edge(u, v) else gamma
    return Matrix([[entries.get((u, v), entries.get((v, u), 0)) for v in graph] for u in graph])
