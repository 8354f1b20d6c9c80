"""The uniform null for some counts, with d and p as given or as the data show them."""

from math import comb, inf

import numpy as np

from fast.counts import Counts
from fast.hypergraph.model import Layer, UniformNull, binomial, check_edge_size, times
from fast.support.arguments import probability
from fast.support.errors import InputError


def _common_factor(counts: Counts) -> int:
    """Of the row sums, or 0 if they are not whole. If all edges have size d, d - 1 divides it."""
    exact = counts.integral and (counts.largest * counts.n < 2**53 or counts.row_sums.max() < 2**53)
    return int(np.gcd.reduce(counts.row_sums.astype(np.int64))) if exact else 0


def row_sums_allow(counts: Counts, d: int) -> bool:
    """Whether all edges may have size d: no degree is a fraction, or above the edges' number."""
    whole = counts.integral and _common_factor(counts) % (d - 1) == 0
    return whole and bool(d * counts.row_sums.max() <= counts.row_sums.sum() * (1 + 1e-12))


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
    return 2 if counts.largest == 1 and _common_factor(counts) == 1 else None


def size_of_edges(counts: Counts, d: int | None) -> int | None:
    """As `edge_size`, or else by a common factor of varied row sums: likely, but not proven."""
    if (d := edge_size(counts, d)) is not None or counts.edges is not None:
        return d
    factor = _common_factor(counts)
    if not 2 <= factor < np.count_nonzero(counts.row_sums):
        return None
    return factor + 1 if len(set(counts.row_sums[:10_000].tolist())) >= 4 else None


def centre_of(counts: Counts, null: UniformNull | None) -> float:
    """E[A_ij] under the null. Unless p was given it is the mean count, which needs no d."""
    if null is None or null.estimated:
        return float(counts.row_sums.sum()) / max(1, counts.n * (counts.n - 1))
    return null.mean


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


def _sizes_with_pairs(counts: Counts) -> dict[int, int]:
    sizes = {} if counts.edges is None else counts.edges.sizes
    return {size: edges for size, edges in sizes.items() if size >= 2}
