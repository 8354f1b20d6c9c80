"""The centred matrix M, the test (3.1) and Algorithm 1. Vertices are row numbers."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from sympy import ImmutableMatrix, Rational, eye, ones

from .closed_forms import choose, threshold, w_out
from .numerics import TIE, Real, eigensystem


def estimate_p(adjacency: ImmutableMatrix, d: int) -> Rational:
    """The share of the d-sets that are edges. Each edge adds d (d - 1) to the sum of A."""
    return Rational(sum(adjacency), d * (d - 1)) / choose(adjacency.rows, d)


def centred(adjacency: ImmutableMatrix, d: int, p: Any = None) -> ImmutableMatrix:
    """M = A - E_0[A], with p estimated if it is not given. The diagonal stays zero."""
    n = adjacency.rows
    p = estimate_p(adjacency, d) if p is None else Rational(p)
    return ImmutableMatrix(adjacency - w_out(n, d, p) * (ones(n) - eye(n)))


def rejects(adjacency: ImmutableMatrix, d: int, p: Any, constant: Any) -> bool:
    """The test (3.1), decided in rationals: ||M|| > t unless t^2 I - M^2 is semidefinite."""
    n = adjacency.rows
    p = estimate_p(adjacency, d) if p is None else Rational(p)
    excess = centred(adjacency, d, p) ** 2 - threshold(n, d, p, Rational(constant)) ** 2 * eye(n)
    # A polynomial with real roots has a positive one exactly when a coefficient is negative.
    return any(coefficient < 0 for coefficient in excess.charpoly().all_coeffs())


@dataclass(frozen=True)
class Selection:
    """Every output of Algorithm 1: all of `certain`, and enough of `tied` to make k.

    If the largest eigenvalue is not `simple`, this describes one of its many eigenvectors.
    """

    k: int
    certain: frozenset[int]
    tied: frozenset[int]
    eigenvalue: Real
    magnitudes: list[Real]
    simple: bool

    def allows(self, members: Iterable[int]) -> bool:
        """Whether some way to break the ties returns `members`."""
        chosen = frozenset(members)
        return len(chosen) == self.k and self.certain <= chosen <= self.certain | self.tied


def algorithm_1(adjacency: ImmutableMatrix, k: int, d: int, p: Any = None) -> Selection:
    """The k largest entries of |u|, for u the eigenvector of M's largest eigenvalue."""
    if not 1 <= k <= adjacency.rows:
        raise ValueError(f"k must be between 1 and n = {adjacency.rows}, got {k}")
    system = eigensystem(centred(adjacency, d, p))
    magnitudes = [abs(entry) for entry in system.vectors[0]]
    cut = sorted(magnitudes)[-k]
    certain = frozenset(i for i, size in enumerate(magnitudes) if size > cut + TIE)
    tied = frozenset(i for i, size in enumerate(magnitudes) if abs(size - cut) <= TIE)
    if len(certain | tied) == k:
        certain, tied = certain | tied, frozenset()
    return Selection(k, certain, tied, system.values[0], magnitudes, system.simple)
