"""The paper's null model, ER(n, d, p)."""

from dataclasses import dataclass
from math import comb, inf
from typing import NamedTuple

from fast.support.arguments import whole_number
from fast.support.errors import InputError


def binomial(a: int, b: int) -> int:
    """C(a, b), and 0 unless 0 <= b <= a."""
    return comb(a, b) if 0 <= b <= a else 0


def times(count: int, factor: float) -> float:
    """count * factor, for a count that may be too large for a float."""
    numerator, denominator = factor.as_integer_ratio()
    try:
        return count * numerator / denominator
    except OverflowError:
        return inf


class Layer(NamedTuple):
    """All d-sets, each an edge with probability p."""

    d: int
    p: float


@dataclass(frozen=True)
class UniformNull:
    """Independent edges, with all nodes alike. Edges of mixed sizes get a layer for each size."""

    n: int
    layers: tuple[Layer, ...]
    estimated: bool

    @property
    def d(self) -> int | None:
        return self.layers[0].d if len(self.layers) == 1 else None

    @property
    def p(self) -> float | None:
        return self.layers[0].p if len(self.layers) == 1 else None

    @property
    def mean(self) -> float:
        """E[A_ij]."""
        return sum(times(binomial(self.n - 2, d - 2), p) for d, p in self.layers)

    @property
    def variance(self) -> float:
        """Var(A_ij)."""
        return self.covariance(2)

    def covariance(self, vertices: int) -> float:
        """The covariance of two pairs' counts, when the pairs span 2, 3 or 4 vertices."""
        shared = ((binomial(self.n - vertices, d - vertices), p) for d, p in self.layers)
        return sum(times(edges, p * (1 - p)) for edges, p in shared)


def check_edge_size(d: int, n: int) -> int:
    d = whole_number("d", d, least=2)
    if d > n:
        raise InputError(f"d = {d} is more than the n = {n} nodes")
    return d


def check_clique_size(k: int, n: int) -> None:
    if k > n:
        raise InputError(f"k = {k} is more than the n = {n} nodes")
