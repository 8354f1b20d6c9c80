"""The paper's two planted models: random noise (Section 4) and an adversary's (Section 3)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from fast import limits
from fast.counts import Array, Matrix
from fast.hypergraph.sampling import sample_hpc
from fast.inputs import as_counts
from fast.support.arguments import Seed, generator, probability, whole_number
from fast.support.errors import InputError

from .partition import FREE, Cliques, checked_owners, indicators, members_of, sizes_of


@dataclass(frozen=True, eq=False)
class PlantedGraph:
    """A 0/1 adjacency matrix and the rows of each planted clique. It also unpacks as that pair."""

    adjacency: Matrix
    cliques: tuple[tuple[int, ...], ...]

    def __iter__(self) -> Iterator[Any]:
        return iter((self.adjacency, self.cliques))


@dataclass(frozen=True)
class Hypotheses:
    """How a graph stands against the hypotheses of Theorem 3.1.

    Attributes
    ----------
    delta : float
        The least delta for which (28) holds.
    holds : bool
        Whether that delta meets (29), delta < (1 - delta)^2.
    noise_edges : int
        Edges that lie in no clique.
    rho : float
        `noise_edges` over the square of the smallest clique's size. The theorem also needs rho
        below a constant that the paper does not give, so `holds` alone proves nothing.
    """

    delta: float
    holds: bool
    noise_edges: int
    rho: float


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
    owner = _random_owners(sizes, extra, source)
    if len(owner) == 1:
        return _planted(np.zeros((1, 1), np.int32), owner)
    return _planted(sample_hpc(len(owner), 2, 0, p, rng=source).adjacency, owner)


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
    owner = _random_owners(sizes, extra, source)
    limits.DENSE_NODES.enforce(len(owner), "the draw")
    order = source.permutation(len(owner))
    decoy = _decoy(owner[order], noise_edges, delta)
    position = np.argsort(order)
    return _planted(decoy[np.ix_(position, position)], owner)


def adversarial_hypotheses(data: Any, cliques: Cliques) -> Hypotheses:
    """Measure a graph and its planted cliques against the hypotheses of Theorem 3.1.

    Parameters
    ----------
    data : Cooccurrence, array, sparse array, DataFrame or networkx graph
        Any non-zero count is an edge.
    cliques : iterable of iterables
        Disjoint cliques, in the labels of `data`.
    """
    counts = as_counts(data)
    owner = checked_owners(counts, cliques)
    edges, sizes = csr_array(counts.matrix != 0), _set_sizes(owner)
    links = (edges @ indicators(owner)).tocoo()
    across = links.col != owner[links.row]
    allowed = np.minimum(sizes[links.col], sizes[owner[links.row]])
    shares = set(zip(links.data[across].tolist(), allowed[across].tolist(), strict=True))
    delta = max((Fraction(*share) for share in shares), default=Fraction(0))
    noise_edges = int(edges.nnz - links.data[~across].sum()) // 2
    holds = delta < 1 and delta < (1 - delta) ** 2
    return Hypotheses(float(delta), holds, noise_edges, noise_edges / int(sizes[:-1].min()) ** 2)


def _random_owners(sizes: Iterable[int], extra: int, rng: np.random.Generator) -> Array:
    if not isinstance(sizes, Iterable):
        raise InputError(f"sizes must be a list of clique sizes, got {sizes!r}")
    sizes = [whole_number("a clique's size", size, least=1) for size in sizes]
    if not sizes:
        raise InputError("sizes must hold at least one clique size")
    extra = whole_number("extra", extra)
    limits.NODES.enforce(sum(sizes) + extra, "the draw")
    limits.PAIRS.enforce(sum(size * size for size in sizes) // 2, "the draw")
    return rng.permutation(np.repeat(np.arange(FREE, len(sizes)), [extra, *sizes]))


def _set_sizes(owner: Array) -> Array:
    """The size of each clique and, last so that FREE indexes it, of the other nodes."""
    return np.append(sizes_of(owner), np.count_nonzero(owner == FREE))


def _planted(noise: Matrix, owner: Array) -> PlantedGraph:
    cliques = tuple(map(tuple, members_of(owner)))
    if isinstance(noise, np.ndarray):
        for clique in cliques:
            noise[np.ix_(clique, clique)] = 1
        np.fill_diagonal(noise, 0)
        return PlantedGraph(noise, cliques)
    columns = indicators(owner)
    inside = columns @ columns.T
    inside.data[inside.indices == inside.tocoo().row] = 0
    return PlantedGraph(noise.maximum(inside.sorted_indices()), cliques)


def _decoy(owner: Array, noise_edges: int, delta: float) -> Array:
    n, sizes = len(owner), _set_sizes(owner)
    # room[v, q]: how many more neighbours v may have in clique q. The margin undoes rounding.
    room = (delta * np.minimum.outer(sizes[owner], sizes) + 1e-9).astype(np.int64)
    room[np.arange(n), owner] = 0
    room[:, FREE] = n
    adjacency, left = np.zeros((n, n), np.int32), noise_edges
    for v in range(n):
        for u in np.flatnonzero(room[:v, owner[v]]).tolist():
            if left and room[v, owner[u]]:
                adjacency[u, v] = adjacency[v, u] = 1
                room[v, owner[u]] -= 1
                room[u, owner[v]] -= 1
                left -= 1
        if not left:
            return adjacency
    raise InputError(
        f"with delta = {delta} the adversary has room for {noise_edges - left:,} noise edges, "
        f"not {noise_edges:,}"
    )
