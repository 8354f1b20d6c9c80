"""Checked edges with their planted clique, and the dense matrices that sum over their d-sets."""

from collections.abc import Set
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike

from fast.counts import Array
from fast.limits import Limit
from fast.support.arguments import probability, whole_number
from fast.support.errors import InputError

from .model import binomial, check_edge_size, times

DIAGNOSED_NODES = Limit(2_000, "nodes, each with its own dense eigenvalue problems")
_LARGEST_MEAN = 1e100  # of a count, so that sums of squares stay finite


class PlantedEdges:
    """One outcome of HPC(n, d, k, p), with d <= k and 0 < p < 1."""

    def __init__(self, edges: ArrayLike, clique: ArrayLike, n: int, p: float) -> None:
        self.n, self.p = whole_number("n", n), probability("p", p)
        DIAGNOSED_NODES.enforce(self.n, "the diagnosis")
        if self.p in (0, 1):
            raise InputError(f"the proof needs p strictly between 0 and 1, got {p}")
        self.edges = np.sort(_vertices("edges", edges, 2, self.n), axis=1)
        self.d = check_edge_size(self.edges.shape[1], self.n)
        self.in_clique = np.zeros(self.n, bool)
        self.in_clique[_vertices("clique", clique, 1, self.n)] = True
        self.k = int(self.in_clique.sum())
        self._check_outcome()
        self.pair_mean = times(binomial(self.n - 2, self.d - 2), self.p)
        if self.pair_mean > _LARGEST_MEAN:
            raise InputError(f"with n = {n}, d = {self.d} and p = {p} the expected counts overflow")
        self.excess = times(binomial(self.k - 2, self.d - 2), 1 - self.p)  # w_in - w_out
        self.lambda_star = (self.k - 1) * self.excess
        self.u_star = self.in_clique / self.k**0.5
        members = self.edges.ravel()
        ends = np.bincount(members, minlength=self.n).cumsum()
        self._edges_at = np.split(members.argsort(kind="stable") // self.d, ends[:-1])

    def centred(self) -> Array:
        """M."""
        return self._pair_counts(self.edges) - self.pair_mean * _pairs(np.ones(self.n, bool))

    def mean(self) -> Array:
        """M*."""
        return self.excess * _pairs(self.in_clique)

    def through(self, m: int) -> tuple[Array, Array]:
        """B^(m) and P^(m): what all the d-sets through m add to M, and what the clique's do."""
        present = self._pair_counts(self.edges[self._edges_at[m]])
        B = present - self._all_through(m, np.ones(self.n, bool), self.p)
        return B, self._all_through(m, self.in_clique & self.in_clique[m], 1 - self.p)

    def _all_through(self, m: int, among: Array, weight: float) -> Array:
        """The sum of weight B_e over all d-sets e of `among` that hold m."""
        size, pairs = int(among.sum()), _pairs(among)
        total = times(binomial(size - 3, self.d - 3), weight) * pairs
        total[m] = total[:, m] = times(binomial(size - 2, self.d - 2), weight) * pairs[m]
        return total

    def _pair_counts(self, edges: Array) -> Array:
        upper = np.zeros(self.n**2)
        for first, second in combinations(edges.T, 2):
            upper += np.bincount(first * np.int32(self.n) + second, minlength=self.n**2)
        square = upper.reshape(self.n, self.n)
        return square + square.T

    def _check_outcome(self) -> None:
        if (self.edges[:, 1:] == self.edges[:, :-1]).any():
            raise InputError("an edge lists one vertex twice")
        ordered = self.edges[np.lexsort(self.edges.T)]
        if (ordered[1:] == ordered[:-1]).all(axis=1).any():
            raise InputError("an edge is listed twice, which the model does not allow")
        if self.k < self.d:
            raise InputError(f"the clique needs at least d = {self.d} vertices, got {self.k}")
        if missing := binomial(self.k, self.d) - int(self.in_clique[self.edges].all(axis=1).sum()):
            raise InputError(f"the clique is not complete: the edges lack {missing} of its d-sets")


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
    return array.astype(np.int16)  # which holds any diagnosed n, and sorts in linear time


def _pairs(among: Array) -> Array:
    """1 at each pair of distinct vertices of `among`."""
    pairs = np.outer(among, among).astype(float)
    np.fill_diagonal(pairs, 0)
    return pairs
