"""Sums of (H_e - p) B_e over some d-sets, as operators that kernels can apply.

Such a sum is the pair counts of its random edges, plus an offset that depends only on the kinds of
the pair's two vertices. The counts are a lower triangle or, where edges are few, the edges.
"""

from typing import NamedTuple

from fast.counts import Array
from fast.support.kernels import kernel, subroutine, vector_kernel

OUTSIDER, MEMBER, LEFT_OUT = range(3)
BAND = 4  # rows that a product reads together; a triangle's size is a multiple of it


class EdgeSum(NamedTuple):
    lower: Array  # the counts are this triangle's, plus those of `added`, less those of `removed`
    added: Array
    removed: Array
    kinds: Array  # of each vertex
    offsets: Array  # 3 by 3, by kind


@vector_kernel
def multiply(matrix: EdgeSum, x: Array, out: Array) -> None:
    """out = matrix x. Both vectors are padded with zeros to a multiple of BAND."""
    lower, added, removed, kinds, offsets = matrix
    total = members = left_out = 0.0
    for at in range(len(kinds)):
        total += x[at] if kinds[at] == OUTSIDER else 0.0
        members += x[at] if kinds[at] == MEMBER else 0.0
        left_out += x[at] if kinds[at] == LEFT_OUT else 0.0
    for at in range(len(kinds)):
        kind = kinds[at]
        out[at] = offsets[kind, OUTSIDER] * total + offsets[kind, MEMBER] * members
        out[at] += offsets[kind, LEFT_OUT] * left_out - offsets[kind, kind] * x[at]
    _add_triangle_product(lower, x, out)
    _add_edge_product(added, 1.0, x, out)
    _add_edge_product(removed, -1.0, x, out)


@subroutine
def _add_edge_product(edges: Array, sign: float, x: Array, out: Array) -> None:
    for edge in range(len(edges)):
        total = 0.0
        for place in range(edges.shape[1]):
            total += x[edges[edge, place]]
        for place in range(edges.shape[1]):
            out[edges[edge, place]] += sign * (total - x[edges[edge, place]])


@vector_kernel
def _add_triangle_product(lower: Array, x: Array, out: Array) -> None:
    """Each entry is loaded once, and serves both its row and its column."""
    for a in range(0, len(lower), BAND):
        b, c, d = a + 1, a + 2, a + 3
        x_a, x_b, x_c, x_d = x[a], x[b], x[c], x[d]
        sum_a = sum_b = sum_c = sum_d = 0.0
        for at in range(a + BAND):
            in_a, in_b, in_c, in_d = lower[a, at], lower[b, at], lower[c, at], lower[d, at]
            sum_a += in_a * x[at]
            sum_b += in_b * x[at]
            sum_c += in_c * x[at]
            sum_d += in_d * x[at]
            out[at] += in_a * x_a + in_b * x_b + in_c * x_c + in_d * x_d
        out[a] += sum_a
        out[b] += sum_b
        out[c] += sum_c
        out[d] += sum_d


@kernel
def count_pairs(edges: Array, lower: Array) -> None:
    """Add the pairs of ascending rows to a lower triangle."""
    for edge in range(len(edges)):
        for later in range(1, edges.shape[1]):
            for earlier in range(later):
                lower[edges[edge, later], edges[edge, earlier]] += 1
