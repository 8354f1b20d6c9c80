"""Definiteness of a rational matrix, decided exactly."""

from fractions import Fraction

from sympy import Matrix


def semidefinite_rank(matrix: Matrix) -> int | None:
    """The rank of a symmetric positive semidefinite matrix, and None for any other matrix."""
    if matrix != matrix.T:
        return None
    rows = [[Fraction(entry.p, entry.q) for entry in row] for row in matrix.tolist()]
    rank = 0
    while rows:
        (pivot, *top), *below = rows
        if pivot < 0 or (pivot == 0 and any(top)):
            return None
        rank += pivot > 0
        multiples = [entry / pivot for entry in top] if pivot else top
        rows = [[x - row[0] * m for x, m in zip(row[1:], multiples, strict=True)] for row in below]
    return rank


def is_semidefinite(matrix: Matrix) -> bool:
    return semidefinite_rank(matrix) is not None


def is_definite(matrix: Matrix) -> bool:
    return semidefinite_rank(matrix) == matrix.rows
