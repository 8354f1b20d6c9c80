"""The paper's null model, ER(n, d, p), with d and p as given or as the data show them."""

from dataclasses import dataclass
from math import comb, inf
from typing import NamedTuple

import numpy as np

from fast.counts import Counts
from fast.support.arguments import probability, whole_number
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


def common_factor(counts: Counts) -> int:
    """Of the row sums, or 0 if they are not whole. If all edges have size d, d - 1 divides it."""
    exact = counts.integral and counts.row_sums.max(initial=0) < 2**53
    return int(np.gcd.reduce(counts.row_sums.astype(np.int64))) if exact else 0


def edge_size(counts: Counts, d: int | None) -> int | None:
    """The size of every edge, as given or as the data prove it. None if mixed or unknown."""
    sizes = [counts.stated_d] if counts.stated_d else list(_sizes_with_pairs(counts))
    if d is not None:
        d = check_edge_size(d, counts.n)
        if len(sizes) == 1 and sizes != [d]:
            raise InputError(f"d = {d}, but the edges have {sizes[0]} members each")
        return d
    if sizes or counts.edges is not None:
        return check_edge_size(sizes[0], counts.n) if len(sizes) == 1 else None
    # A row sums to d - 1 times a degree, so rows with no common factor leave only d = 2.
    return 2 if counts.largest == 1 and common_factor(counts) == 1 else None


def null_mean(counts: Counts, d: int | None, p: float | None) -> float:
    """E[A_ij] under the null. Without p it is the mean count, which needs no d."""
    edge_size(counts, d)
    if p is None:
        return float(counts.row_sums.sum()) / max(1, counts.n * (counts.n - 1))
    return 0.0 if probability("p", p) == 0 else uniform_null(counts, d, p).mean


def uniform_null(counts: Counts, d: int | None, p: float | None) -> UniformNull:
    """The null for these counts. Without p, it expects as many edges as there are."""
    n, d = counts.n, edge_size(counts, d)
    if p is not None:
        p = probability("p", p)
    if d is None and not counts.largest and not p:
        return UniformNull(n, (), estimated=p is None)
    if d is None and counts.edges is None:
        raise InputError("pair counts do not show how large the edges are: give d (2 for a graph)")
    if p is not None:
        if d is None:
            raise InputError("p is the probability of an edge of one size: give d, or leave p out")
        if times(binomial(n - 2, d - 2), p) == inf:
            raise InputError(f"with n = {n}, d = {d} and p = {p} the expected counts overflow")
        return UniformNull(n, (Layer(d, p),), estimated=False)
    totals = _sizes_with_pairs(counts) if d is None else {d: counts.row_sums.sum() / (d * (d - 1))}
    layers = tuple(_estimated_layer(n, size, float(edges)) for size, edges in totals.items())
    return UniformNull(n, layers, estimated=True)


def _sizes_with_pairs(counts: Counts) -> dict[int, int]:
    sizes = {} if counts.edges is None else counts.edges.sizes
    return {size: edges for size, edges in sizes.items() if size >= 2}


def _estimated_layer(n: int, d: int, edges: float) -> Layer:
    numerator, denominator = edges.as_integer_ratio()
    p = numerator / (denominator * comb(n, d))
    if p > 1:
        raise InputError(
            f"the counts need {edges:,.0f} edges of size {d}, but {n} nodes have only "
            f"{comb(n, d):,}: the uniform null has no repeats; check d, or use the degree null"
        )
    if edges and not p:
        raise InputError(f"edges of {d} among {n} nodes are too rare to estimate p as a float")
    return Layer(d, p)
