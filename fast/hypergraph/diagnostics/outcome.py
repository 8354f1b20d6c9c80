"""Checked edges with their planted clique, and the matrices that sum over their d-sets."""

from collections.abc import Set
from functools import reduce
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from fast.counts import Array
from fast.hypergraph.model import binomial, check_edge_size, times
from fast.limits import Limit
from fast.support.arguments import probability, whole_number
from fast.support.errors import InputError
from fast.support.intrinsics import GOLDEN

from .sums import BAND, LEFT_OUT, MEMBER, OUTSIDER, count_pairs

DIAGNOSED_NODES = Limit(2_000, "nodes, each with its own eigenvalue problems")
_LARGEST_MEAN = 1e100  # of a count, so that sums of squares stay finite


class Outcome:
    """One outcome of HPC(n, d, k, p), with d <= k and 0 < p < 1."""

    def __init__(self, edges: ArrayLike, clique: ArrayLike, n: int, p: float) -> None:
        self.n, self.p = whole_number("n", n), probability("p", p)
        DIAGNOSED_NODES.enforce(self.n, "the diagnosis")
        if self.p in (0, 1):
            raise InputError(f"the proof needs p strictly between 0 and 1, got {p}")
        rows = _vertices("edges", edges, 2, self.n)
        self.d = check_edge_size(rows.shape[1], self.n)
        self.in_clique = np.zeros(self.n, bool)
        self.in_clique[_vertices("clique", clique, 1, self.n)] = True
        self.k = int(self.in_clique.sum())
        self.random_edges = self._outside_clique(_ascending_and_distinct(rows))
        self.pair_mean = times(binomial(self.n - 2, self.d - 2), self.p)
        if self.pair_mean > _LARGEST_MEAN:
            raise InputError(f"with n = {n}, d = {self.d} and p = {p} the expected counts overflow")
        self.excess = times(binomial(self.k - 2, self.d - 2), 1 - self.p)  # w_in - w_out
        self.lambda_star = (self.k - 1) * self.excess
        self.u_star = self.in_clique / self.k**0.5
        self.lower = np.zeros((-(-self.n // BAND) * BAND,) * 2)  # the counts of the random edges
        count_pairs(self.random_edges, self.lower)

    def centred_and_noise(self) -> tuple[Array, Array]:
        """M and M - M*."""
        lower, inside = self.lower[: self.n, : self.n], np.outer(self.in_clique, self.in_clique)
        M = lower + lower.T - self.pair_mean + float(binomial(self.k - 2, self.d - 2)) * inside
        noise = M - self.excess * inside
        M.flat[:: self.n + 1] = noise.flat[:: self.n + 1] = 0
        return M, noise

    def offsets_avoiding(self) -> Array:
        """Of M^(-m), for an m that is an outsider and for one that is a member."""
        offsets = np.zeros((2, 3, 3))
        offsets[:, :LEFT_OUT, :LEFT_OUT] = -times(binomial(self.n - 3, self.d - 2), self.p)
        for kind in range(2):
            offsets[kind, MEMBER, MEMBER] += float(binomial(self.k - 2 - kind, self.d - 2))
        return offsets

    def offsets_through(self) -> Array:
        """The same of W^(m): minus p times the d-sets outside the clique through m and a pair."""
        offsets = np.zeros((2, 3, 3))
        for kinds, span in (([OUTSIDER, MEMBER], 3), ([LEFT_OUT], 2)):
            sets, planted = (binomial(size - span, self.d - span) for size in (self.n, self.k))
            offsets[:, :LEFT_OUT, kinds] = -times(sets, self.p)
            offsets[MEMBER, MEMBER, kinds[-1]] = -times(sets - planted, self.p)
        offsets[:, LEFT_OUT] = offsets[:, :, LEFT_OUT]
        return offsets

    def _outside_clique(self, edges: Array) -> Array:
        if self.k < self.d:
            raise InputError(f"the clique needs at least d = {self.d} vertices, got {self.k}")
        inside = reduce(np.logical_and, map(self.in_clique.take, edges.T))
        if missing := binomial(self.k, self.d) - int(np.count_nonzero(inside)):
            raise InputError(f"the clique is not complete: the edges lack {missing} of its d-sets")
        return edges.compress(~inside, axis=0)


def _ascending_and_distinct(edges: Array) -> Array:
    if any((first >= second).any() for first, second in pairwise(edges.T)):
        edges = np.sort(edges, axis=1)
        if (edges[:, 1:] == edges[:, :-1]).any():
            raise InputError("an edge lists one vertex twice")
    # Rows are compared in full only if two of their hashes are equal.
    hashes = np.sort(reduce(lambda code, column: code * GOLDEN + column, edges.T))
    if (hashes[1:] == hashes[:-1]).any() and len(np.unique(edges, axis=0)) < len(edges):
        raise InputError("an edge is listed twice, which the model does not allow")
    return edges


def _vertices(name: str, values: ArrayLike, dimensions: int, n: int) -> Array:
    expected = f"{name} must be a {dimensions}-dimensional array of whole numbers"
    try:
        array = np.asarray(list(values) if isinstance(values, Set) else values)
    except ValueError as error:
        raise InputError(f"{expected}, with rows of one length") from error
    if array.ndim != dimensions or array.dtype.kind not in "iu":
        raise InputError(f"{expected}, got shape {array.shape} and type {array.dtype}")
    if array.size and not 0 <= array.min() <= array.max() < n:
        raise InputError(
            f"{name} must use the vertices 0 to {n - 1}, got {array.min()} to {array.max()}"
        )
    return array.astype(np.uint16, order="C")  # which holds any diagnosed n
