"""Section 2 of the disjoint-clique paper: the relaxation, its multipliers and Theorem 2.2."""

from typing import Any

from sympy import (
    Identity,
    Matrix,
    MatrixSymbol,
    Rational,
    Symbol,
    diag,
    eye,
    ones,
    rem,
    symbols,
)

from reference.disjoint import (
    dual_value,
    failed_kkt_conditions,
    fixed_part,
    is_feasible,
    is_semidefinite,
    semidefinite_rank,
    theorem_2_2,
)

from .claim import Claims
from .disjoint_cases import Planted, random_blocks, small_graphs, with_multipliers
from .evidence import Evidence

CLAIMS = Claims("disjoint")

r_hat, r_q, r_s, theta = symbols("r_hat r_q r_s theta", positive=True)


def lam(r: Any, least: Any = r_hat) -> Any:
    """The multiplier of a row in a clique of size r. It is 0 for a node in no clique."""
    return (1 - least / r) / 2


def unknowns(name: str, rows: int, columns: int = 1) -> Matrix:
    return Matrix(rows, columns, symbols(f"{name}:{rows * columns}", real=True))


@CLAIMS.statement("Equation 6", "instance")
def equation_6(evidence: Evidence) -> None:
    """X*, the sum of v v' / r over k disjoint cliques, is feasible for (5) and (9), and its value
    is the number of nodes that they cover.

    In rationals, on random graphs.
    """
    for planted in evidence.each(small_graphs(evidence, 30)):
        X = planted.X_star
        evidence.holds("X* is feasible", is_feasible(planted.graph, X, planted.count))
        evidence.equal("its rank", planted.count, semidefinite_rank(X))
        evidence.equal("its value", sum(planted.sizes), sum(X))


@CLAIMS.statement("Theorem 2.1", "symbolic")
def theorem_2_1(evidence: Evidence) -> None:
    """A feasible X* is optimal for (9) if some multipliers meet (10), (11) and (12).

    For symbolic X and multipliers, the dual value exceeds e'Xe by <S, X> + 2 lambda'(e - Xe). Both
    terms are non-negative for a feasible X, and (11) and (12) make them 0 at X*. The identity is a
    sum over nodes and pairs, so a path on three nodes has every kind of term.
    """
    e, multiplier, (mu, eta) = ones(3, 1), unknowns("lambda", 3), symbols("mu eta")
    a, b, c, ab, bc = unknowns("x", 5)
    X = Matrix([[a, ab, 0], [ab, b, bc], [0, bc, c]])
    S = fixed_part(multiplier, mu) + Matrix([[0, 0, eta], [0, 0, 0], [eta, 0, 0]])
    gap = 2 * e.dot(multiplier) + X.trace() * mu - e.dot(X * e)
    evidence.identity("the gap", (S * X).trace() + 2 * multiplier.dot(e - X * e), gap)
    # Semidefinite matrices are sums of terms u u'.
    u, v = unknowns("u", 3), unknowns("v", 3)
    evidence.nonnegative("<S, X>", (u * u.T * v * v.T).trace(), u.dot(v) ** 2)


@CLAIMS.statement("Equation 10", "symbolic")
def stationarity(evidence: Evidence) -> None:
    """Stationarity: S of (25) equals -ee' + lambda e' + e lambda' + mu I on the edges and the
    diagonal, where eta is 0.

    One identity for each kind of entry, in symbolic clique sizes. The multipliers in the code meet
    (10) exactly on random graphs.
    """
    fixed = fixed_part(Matrix([lam(r_q), lam(r_q), lam(r_s), 0, 0]), r_hat)
    evidence.identity("the diagonal in a clique", r_hat * (1 - 1 / r_q), fixed[0, 0])
    evidence.identity("an edge in a clique", -r_hat / r_q, fixed[0, 1])
    evidence.identity("an edge between cliques", -r_hat / 2 * (1 / r_q + 1 / r_s), fixed[0, 2])
    evidence.identity("an edge from a clique to C_k+1", -(1 + r_hat / r_q) / 2, fixed[0, 3])
    evidence.identity("the diagonal in C_k+1", r_hat - 1, fixed[3, 3])
    evidence.identity("an edge in C_k+1", -1, fixed[3, 4])
    for planted, dual in with_multipliers(evidence, small_graphs(evidence, 20)):
        eta = dual.S - fixed_part(dual.lam, dual.mu)
        for i, j in [*planted.graph.edges, *((v, v) for v in planted.graph)]:
            evidence.equal(f"eta[{i}, {j}]", 0, eta[i, j])


@CLAIMS.statement("Equation 12", "symbolic")
def slackness(evidence: Evidence) -> None:
    """S X* = 0, lambda >= 0, and the dual value 2 e'lambda + k mu is the number of nodes covered.

    In symbolic sizes, a row of S sums to 0 over its own clique, as does a row of C_k+1 over any
    clique, and each clique adds its own size to the dual value. The sum over another clique is,
    term by term, the residual of (14). The multipliers in the code agree on random graphs.
    """
    c, n, excess = symbols("c n excess", nonnegative=True)
    evidence.identity("a row in its own clique", 0, r_hat - r_q * (r_hat / r_q))
    evidence.identity("a row of C_k+1", 0, -c * n + (r_q - n) * c * n / (r_q - n))
    H, y_i, z = unknowns("h", 1, 3), Symbol("y_i"), unknowns("z", 3)
    row = sum(h * (y_i + z_j) - c * (1 - h) for h, z_j in zip(H, z, strict=True))
    evidence.identity("a row of another clique", sum(H) * y_i + H.dot(z) - c * (3 - sum(H)), row)
    evidence.nonnegative("lambda", lam(r_hat + excess))
    evidence.identity("a clique's part of the dual value", r_q, 2 * r_q * lam(r_q) + r_hat)
    for planted, dual in with_multipliers(evidence, small_graphs(evidence, 20)):
        least = Rational(min(planted.sizes))
        stated = [lam(r, least) for r in planted.sizes for _ in range(r)] + [0] * planted.extra
        evidence.equal("lambda", stated, list(dual.lam))
        evidence.holds("S X* = 0", (dual.S * planted.X_star).is_zero_matrix)
        evidence.equal("the dual value", sum(planted.sizes), dual_value(dual, planted.count))


@CLAIMS.statement("Equation 13", "symbolic")
def equation_13(evidence: Evidence) -> None:
    """Where (13) is nonsingular its solution has e'y = e'z, so it does not depend on theta and
    gives the block of S~ zero row and column sums.

    For symbolic H, (e; -e)' times the system is theta (r_q + r_s) (e'y - e'z) = 0. H cancels entry
    by entry, so that size 2 by 3 stands for all. On
    random blocks the solution meets the system with theta = 0, which is semidefinite.
    """
    H, y, z, c = unknowns("h", 2, 3), unknowns("y", 2), unknowns("z", 3), Symbol("c")
    J, w = ones(2, 3), Matrix([1, 1, -1, -1, -1])
    upper = (diag(*(H * ones(3, 1))) + theta * ones(2)) * y + (H - theta * J) * z
    lower = (H - theta * J).T * y + (diag(*(H.T * ones(2, 1))) + theta * ones(3)) * z
    b = c * Matrix([(J - H) * ones(3, 1), (J - H).T * ones(2, 1)])
    evidence.identity("the left side", 5 * theta * (sum(y) - sum(z)), w.dot(Matrix([upper, lower])))
    evidence.identity("the right side", 0, w.dot(b))
    for _, block in random_blocks(evidence, 10):
        plain = Matrix([[block.D, block.H], [block.H.T, block.F]])
        evidence.holds("the system with theta = 0 is semidefinite", is_semidefinite(plain))
        evidence.equal("e'y - e'z", 0, sum(block.y) - sum(block.z))
        evidence.equal("(14)", block.b, plain * Matrix([block.y, block.z]))


@CLAIMS.statement("Lemma 2.1", "symbolic")
def lemma_2_1(evidence: Evidence) -> None:
    """Sherman-Morrison, reconstructed: if t = v'A^-1 u is not -1, then A + uv' has the inverse
    A^-1 (I - W / (1 + t)), where W = u v'A^-1.

    For matrices of symbolic size A + uv' = (I + W) A, and the product is I modulo the relation
    W^2 = t W, which is associativity. Then (16) and (17), which apply it, on random blocks.
    """
    n = Symbol("n", integer=True, positive=True)
    A, u, v = MatrixSymbol("A", n, n), MatrixSymbol("u", n, 1), MatrixSymbol("v", n, 1)
    W = u * v.T * A.I
    evidence.identity("A + uv'", A + u * v.T, (Identity(n) + W) * A)
    w, t = symbols("W t")
    evidence.identity("the product", 1, rem((1 + w) * (1 - w / (1 + t)), w**2 - t * w, w))
    for planted, block in random_blocks(evidence, 6):
        inverses = []
        for D in (block.D, block.F):
            W = planted.theta * ones(D.rows) * D.inv()
            inverses.append(D.inv() * (eye(D.rows) - W / (1 + W.trace())))
        evidence.equal("(16) and (17)", eye(block.A.rows), block.A * diag(*inverses))


@CLAIMS.statement("Theorem 2.2", "instance")
def optimal_and_unique(evidence: Evidence) -> None:
    """If S~ exists and ||S~|| <= r^ then the cliques are optimal for (9) and (1). If ||S~|| < r^
    and (21) holds, they are the only optimum.

    On random graphs, with the norm decided exactly: the conditions of Theorem 2.1 hold, S has rank
    N - k in the strict case, and brute force agrees. Two equal cliques with k = 1 are on the
    boundary.
    """
    twins = Planted((3,), extra=3, noise=[(3, 4), (3, 5), (4, 5)])
    for planted, dual in with_multipliers(evidence, [twins, *small_graphs(evidence, 50)]):
        graph, count = planted.graph, planted.count
        proven = theorem_2_2(graph, planted.cliques, planted.theta, planted.gamma)
        if proven.optimal:
            failed = failed_kkt_conditions(graph, planted.X_star, count, dual)
            evidence.equal("the conditions that fail", [], failed)
            evidence.holds("the cliques solve (1)", planted.rivals() is not None)
        if proven.unique:
            evidence.equal("the rank of S", len(graph) - count, semidefinite_rank(dual.S))
            evidence.equal("other solutions of (1)", 0, planted.rivals())
