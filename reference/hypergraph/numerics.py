"""Eigenvalues and norms at 50 digits, for the quantities that have no closed form."""

from dataclasses import dataclass
from typing import Any, TypeAlias

import mpmath
from sympy import ImmutableMatrix, sympify

Real: TypeAlias = Any  # mp.mpf
Vector: TypeAlias = Any  # mp.matrix with one column

mp = mpmath.mp.clone()  # a context of our own, so that the caller's precision is untouched
mp.dps = 50
TIE = mp.mpf(10) ** -30  # numbers closer than this are taken as equal


@dataclass(frozen=True)
class Eigensystem:
    """Eigenvalues in decreasing order, and their unit eigenvectors."""

    values: list[Real]
    vectors: list[Vector]

    @property
    def simple(self) -> bool:
        """Whether the largest eigenvalue has multiplicity one."""
        return len(self.values) == 1 or self.values[0] - self.values[1] > TIE


def real(value: Any) -> Real:
    return mp.mpf(sympify(value).evalf(mp.dps))


def numeric(matrix: ImmutableMatrix) -> Any:
    return mp.matrix([[mp.mpf(entry.p) / entry.q for entry in row] for row in matrix.tolist()])


def eigensystem(matrix: ImmutableMatrix) -> Eigensystem:
    values, vectors = mp.eigsy(numeric(matrix))
    decreasing = range(matrix.rows)[::-1]
    return Eigensystem([values[i] for i in decreasing], [vectors[:, i] for i in decreasing])


def spectrum(matrix: ImmutableMatrix) -> list[Real]:
    """The eigenvalues of a symmetric rational matrix, in decreasing order."""
    return sorted(mp.eigsy(numeric(matrix), eigvals_only=True), reverse=True)


def norm(matrix: ImmutableMatrix) -> Real:
    """The spectral norm of a symmetric rational matrix: its largest eigenvalue in modulus."""
    return max(map(abs, spectrum(matrix)))


def two_to_infinity_norm(matrix: ImmutableMatrix) -> Real:
    """The largest Euclidean norm of a row."""
    return mp.sqrt(real(max(sum(entry**2 for entry in row) for row in matrix.tolist())))


def length(vector: Vector) -> Real:
    return mp.norm(vector, 2)


def sup_norm(vector: Vector) -> Real:
    return mp.norm(vector, mp.inf)


def dot(left: Vector, right: Vector) -> Real:
    return mp.fdot(left, right)


def aligned(vector: Vector, target: Vector) -> Vector:
    """Whichever of `vector` and its negative has a non-negative product with `target`."""
    return vector if dot(vector, target) >= 0 else -vector
