"""Known edges, sorted by size: which repeat, and whether a set holds all of its d-sets."""

from dataclasses import dataclass
from math import comb, lgamma, log

import numpy as np
from scipy.sparse import csr_array, vstack

from fast.counts import Array, Cooccurrence, Counts, Edges, Matrix
from fast.inputs import as_counts
from fast.pairs import pair_counts
from fast.support.kernels import kernel

_BURSTS = 3
_DENSE_ENTRIES = 10_000_000


@dataclass(frozen=True, eq=False)
class Layer:
    """The distinct edges of one size, one to a row, and how often each occurs."""

    edges: Array
    copies: Array

    @property
    def size(self) -> int:
        return self.edges.shape[1]

    def degrees(self, n: int) -> Array:
        degrees = np.zeros(n)
        _add_degrees(self.edges, self.copies, degrees)
        return degrees

    def once(self) -> "Layer":
        return Layer(self.edges, np.ones_like(self.copies))

    def is_complete_on(self, rows: Array, n: int) -> bool:
        needed = comb(len(rows), self.size)
        if not 0 < needed <= len(self.edges):
            return False
        inside = np.zeros(n, bool)
        inside[rows] = True
        return int(inside[self.edges[inside[self.edges[:, 0]]]].all(axis=1).sum()) == needed


def split_by_size(edges: Edges, n: int) -> list[Layer]:
    """One layer for each size from 2 up."""
    # An edge is told by the sum of its members' keys; two edges collide with a chance of 2^-64.
    keys = np.random.default_rng(0).integers(2**64, size=n, dtype=np.uint64)
    lengths = np.diff(edges.offsets)
    layers = []
    for size in (size for size in edges.sizes if size >= 2):
        members = edges.members
        if len(edges.sizes) > 1:
            members = members[edges.offsets[:-1][lengths == size, None] + np.arange(size)]
        layers.append(_distinct(members.reshape(-1, size), keys))
    return layers


def _distinct(members: Array, keys: Array) -> Layer:
    sums = np.empty(len(members), np.uint64)
    _sum_keys(members, keys, sums)
    ordered = np.sort(sums)
    if (ordered[1:] != ordered[:-1]).all():
        return Layer(members, np.ones(len(members), np.int64))
    _, first, copies = np.unique(sums, return_index=True, return_counts=True)
    return Layer(members[first], copies)


def degrees_by_size(layers: list[Layer], n: int) -> Matrix:
    """Each node's degree in each layer: dense, unless both are many."""
    columns = (layer.degrees(n) for layer in layers)
    if n * len(layers) <= _DENSE_ENTRIES:
        return np.column_stack(list(columns))
    return csr_array(vstack([csr_array(column[None, :]) for column in columns]).T)


def comes_in_bursts(layers: list[Layer], n: int) -> bool:
    """Whether several edges repeat more often than independent draws would."""
    if all(layer.copies.max() == 1 for layer in layers):
        return False
    degrees = degrees_by_size(layers, n).sum(axis=1)
    shares, bursts = degrees / degrees.sum(), 0
    rare = -log(sum(len(layer.edges) for layer in layers))
    for layer in layers:
        repeated = layer.copies > 1
        copies = layer.copies[repeated]
        log_means = np.log(shares[layer.edges[repeated]]).sum(axis=1)
        log_means += log(layer.copies.sum()) + lgamma(layer.size + 1)
        log_factorials = np.log(np.arange(1, layer.copies.max() + 1)).cumsum()[copies - 1]
        bursts += int(np.count_nonzero((copies - 1) * log_means - log_factorials < rare))
    return bursts >= _BURSTS


def fills(layers: list[Layer], n: int, part: int) -> bool:
    """Whether most edges have a size at which over one in `part` of all sets is an edge."""
    full = [layer for layer in layers if part * len(layer.edges) > comb(n, layer.size)]
    return 2 * sum(x.copies.sum() for x in full) > sum(x.copies.sum() for x in layers)


def counted_once(layers: list[Layer], n: int) -> Counts:
    """The pair counts of the distinct edges of these layers."""
    lengths = np.repeat([layer.size for layer in layers], [len(layer.edges) for layer in layers])
    members = np.concatenate([layer.edges.ravel() for layer in layers])
    edges = Edges(np.concatenate([[0], lengths.cumsum()]), members)
    return as_counts(Cooccurrence(pair_counts(edges, n), range(n), edges))


@kernel
def _sum_keys(edges: Array, keys: Array, sums: Array) -> None:
    for edge in range(len(edges)):
        total = np.uint64(0)
        for at in range(edges.shape[1]):
            total += keys[np.uint32(edges[edge, at])]
        sums[edge] = total


@kernel
def _add_degrees(edges: Array, copies: Array, degrees: Array) -> None:
    for edge in range(len(edges)):
        for at in range(edges.shape[1]):
            degrees[np.uint32(edges[edge, at])] += copies[edge]
