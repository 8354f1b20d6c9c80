"""The paper's two planted models: random noise (Section 4) and an adversary's (Section 3)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Any

import numpy as np

from fast import limits
from fast.counts import Array, Edges, Matrix
from fast.hypergraph.sampling import sample_hpc
from fast.pairs import pair_counts
from fast.support.arguments import Seed, generator, probability, whole_number
from fast.support.branches import branch
from fast.support.errors import InputError
from fast.support.kernels import kernel

from .partition import FREE, clique_by_clique

_FEW_NODES = 64
_SLICE_PAIRS = 20_000_000


@dataclass(frozen=True, eq=False)
class PlantedGraph:
    """A 0/1 adjacency matrix and the rows of each planted clique. It also unpacks as that pair."""

    adjacency: Matrix
    cliques: tuple[tuple[int, ...], ...]

    def __iter__(self) -> Iterator[Any]:
        return iter((self.adjacency, self.cliques))


def sample_disjoint_cliques(
    sizes: Iterable[int], *, extra: int = 0, p: float, rng: Seed = None
) -> PlantedGraph:
    """Plant disjoint cliques on random nodes, and add each other edge with probability p.

    Parameters
    ----------
    sizes : iterable of int
        The size of each clique.
    extra : int
        Nodes in no clique.
    p : float
        The probability of each edge outside the cliques.
    rng : Generator or int, optional
        Source of randomness.

    Returns
    -------
    PlantedGraph
        `cliques` is in the order of `sizes`. `adjacency` is a csr_array when there are over 128
        nodes and p < 0.1, and a NumPy array otherwise.

    Examples
    --------
    >>> adjacency, cliques = sample_disjoint_cliques([3, 2], extra=1, p=0)
    >>> adjacency.shape, int(adjacency.sum()) // 2, [len(clique) for clique in cliques]
    ((6, 6), 4, [3, 2])
    """
    source, p = generator(rng), probability("p", p)
    sizes, owner = _random_owners(sizes, extra, source)
    n = len(owner)
    if n == 1 or branch("pair_by_pair", n <= _FEW_NODES):
        return _planted(_edges_below(source.random(n * (n - 1) // 2), p, n), sizes, owner)
    return _planted(sample_hpc(n, 2, 0, p, rng=source).adjacency, sizes, owner)


def sample_adversarial_cliques(
    sizes: Iterable[int], *, extra: int = 0, noise_edges: int, delta: float, rng: Seed = None
) -> PlantedGraph:
    """Plant disjoint cliques, and let an adversary build the densest decoy that (28) allows.

    The adversary takes the nodes in a random order, and joins each to as many of the earlier ones
    as it may, until its edges are spent.

    Parameters
    ----------
    sizes, extra, rng
        As in `sample_disjoint_cliques`.
    noise_edges : int
        How many edges the adversary adds. It is an error if (28) stops it sooner.
    delta : float
        No node gets more than delta * min(r, size of its own set) neighbours in a clique of size r.
        The nodes in no clique count as one set. Theorem 3.1 needs delta < 0.381966.

    Returns
    -------
    PlantedGraph
        `adjacency` is a NumPy array.
    """
    source, delta = generator(rng), probability("delta", delta)
    noise_edges = whole_number("noise_edges", noise_edges)
    sizes, owner = _random_owners(sizes, extra, source)
    n, left = len(owner), noise_edges
    limits.DENSE_NODES.enforce(n, "the draw")
    order, set_sizes = source.permutation(n), np.array([*sizes, n - sum(sizes)])
    adjacency, links = np.zeros((n, n), np.int32), np.zeros((len(set_sizes), n), np.int32)
    for first in range(0, n, turns := _SLICE_PAIRS // n):
        so_far = order[: first + turns]
        left = _join(adjacency, links, so_far, owner[so_far], set_sizes, delta, first, left)
    if left:
        raise InputError(
            f"with delta = {delta} the adversary has room for {noise_edges - left:,} noise edges, "
            f"not {noise_edges:,}"
        )
    return _planted(adjacency, sizes, owner)


def _random_owners(
    sizes: Iterable[int], extra: int, rng: np.random.Generator
) -> tuple[list[int], Array]:
    """The checked sizes, and each node's clique."""
    if not isinstance(sizes, Iterable):
        raise InputError(f"sizes must be a list of clique sizes, got {sizes!r}")
    sizes = [whole_number("a clique's size", size, least=1) for size in sizes]
    if not sizes:
        raise InputError("sizes must hold at least one clique size")
    extra = whole_number("extra", extra)
    limits.NODES.enforce(sum(sizes) + extra, "the draw")
    limits.PAIRS.enforce(sum([size * size for size in sizes]) // 2, "the draw")
    owner = np.arange(FREE, len(sizes)).repeat([extra, *sizes])
    rng.shuffle(owner)
    return sizes, owner


def _planted(noise: Matrix, sizes: list[int], owner: Array) -> PlantedGraph:
    bounds = [0, *accumulate(sizes)]
    members = clique_by_clique(owner)[: bounds[-1]]
    listed = tuple(members.tolist())
    cliques = tuple([listed[start:stop] for start, stop in pairwise(bounds)])
    if isinstance(noise, np.ndarray):
        _complete(noise, members, owner)
        return PlantedGraph(noise, cliques)
    inside = pair_counts(Edges(np.array(bounds), members.astype(np.int32)), len(owner))
    return PlantedGraph(noise.maximum(inside), cliques)


@kernel
def _edges_below(uniforms: Array, p: float, n: int) -> Array:
    adjacency, at = np.zeros((n, n), np.int32), 0
    for v in range(n):
        for u in range(v):
            adjacency[v, u] = adjacency[u, v] = uniforms[at] < p
            at += 1
    return adjacency


@kernel
def _complete(adjacency: Array, members: Array, owner: Array) -> None:
    """Join each two members of a clique. They are listed clique by clique."""
    start = stop = 0
    for v in members:
        if owner[v] != owner[members[start]] or not stop:
            start = stop
            while stop < len(members) and owner[members[stop]] == owner[v]:
                stop += 1
        for u in members[start:stop]:
            adjacency[v, np.uint64(u)] = u != v


@kernel
def _join(
    adjacency: Array,
    links: Array,
    nodes: Array,
    owner: Array,
    sizes: Array,
    delta: float,
    first: int,
    left: int,
) -> int:
    """Give the nodes from `first` on their turns, and return how many edges are left to add.

    The node of turn t is nodes[t], in the set owner[t], with links[q, t] neighbours in set q.
    """
    for t in range(first, len(nodes)):
        if not left:
            break
        q = owner[t]
        for earlier in range(t):
            s = owner[earlier]
            most = int(delta * min(sizes[q], sizes[s]) + 1e-9)  # the margin undoes rounding
            fits = (q == FREE or links[q, earlier] < most) and (s == FREE or links[s, t] < most)
            if fits and left and (s != q or q == FREE):
                adjacency[nodes[t], nodes[earlier]] = adjacency[nodes[earlier], nodes[t]] = 1
                links[q, earlier] += 1
                links[s, t] += 1
                left -= 1
    return left
