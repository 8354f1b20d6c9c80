"""`sample_hpc`: check the parameters, choose the cheapest exact route, and plant the clique."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import expm1, log1p
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from fast import limits
from fast.counts import Array, Edges, Matrix
from fast.hypergraph.model import binomial, check_clique_size, check_edge_size, times
from fast.pairs import pair_counts
from fast.support.arguments import Seed, generator, probability, whole_number
from fast.support.branches import branch
from fast.triangle import add_edges, mirrored_sum

from .bits import draw_key
from .listing import edge_blocks, listing_steps
from .scan import scan, scan_steps
from .sorting import sorted_edges
from .walking import all_edges, tossed_edges, walk_steps

_ALWAYS_DENSE_NODES = 128
_SPARSE_SHARE = 0.1
_LISTING_SETUP_STEPS = 20_000


@dataclass(frozen=True, eq=False)
class PlantedHypergraph:
    """A draw's pair counts and its clique's rows, ascending. It also unpacks as that pair."""

    adjacency: Matrix
    clique: tuple[int, ...]

    def __iter__(self) -> Iterator[Any]:
        return iter((self.adjacency, self.clique))


class PlantedEdges(NamedTuple):
    """A draw's edges, one a row, and its clique's rows."""

    edges: Array
    clique: tuple[int, ...]


def sample_hpc(n: int, d: int, k: int, p: float, *, rng: Seed = None) -> PlantedHypergraph:
    """Draw the pair counts of a random d-uniform hypergraph with a planted clique.

    Every d-set inside a uniformly chosen k-set is an edge, and every other d-set is one with
    probability p (Definition 1.2). A seed gives the same draw at any thread count.

    Parameters
    ----------
    n, d, k : int
        Nodes, nodes in an edge (at least 2), and nodes in the clique (0 for none).
    p : float
        The probability of each other edge.
    rng : Generator or int, optional
        Source of randomness.

    Returns
    -------
    PlantedHypergraph
        `adjacency` is a csr_array when n > 128 and under a tenth of the pairs are expected to meet,
        and a NumPy array otherwise.

    Examples
    --------
    >>> adjacency, clique = sample_hpc(6, 3, 6, 0.5)
    >>> int(adjacency[0, 1]), clique
    (4, (0, 1, 2, 3, 4, 5))
    """
    n, d, k, p = _checked(n, d, k, p)
    source = generator(rng)
    in_clique = _choose_clique(n, k, source)
    planted = binomial(k - 2, d - 2)
    limits.COUNT.enforce(max(planted, times(binomial(n - 2, d - 2), p)), "the draw")
    share = 1.0 if p == 1 else -expm1(-times(binomial(n - 2, d - 2), -log1p(-p)))
    share += (k / n) ** 2 if planted else 0
    if branch("sparse_draw", n > _ALWAYS_DENSE_NODES and share < _SPARSE_SHARE):
        limits.PAIRS.enforce(share * n * n / 2, "the draw")
        adjacency: Matrix = _sparse_draw(d, p, in_clique, planted, source)
    else:
        limits.DENSE_NODES.enforce(n, "the draw")
        adjacency = _dense_draw(d, p, in_clique, planted, source)
    return PlantedHypergraph(adjacency, tuple(in_clique.nonzero()[0].tolist()))


def sample_edges(n: int, d: int, k: int, p: float, *, rng: Seed = None) -> PlantedEdges:
    """Draw from the same model as `sample_hpc`, and list the edges rather than count their pairs.

    The edges are ascending rows, sorted, so that their order does not give the clique away.
    """
    n, d, k, p = _checked(n, d, k, p)
    noise = times(binomial(n, d), p)
    limits.DRAWN_MEMBERS.enforce(d * noise, "the draw")
    limits.DRAWN_MEMBERS.enforce(d * binomial(k, d), "the clique")
    source = generator(rng)
    by_listing = listing_steps(noise, d) + _LISTING_SETUP_STEPS
    if p == 1 or branch("walk", walk_steps(n, d) < 2 * by_listing):
        in_clique = source.permutation(n) < k
        edges = tossed_edges(d, p, in_clique, source) if p < 1 else all_edges(np.arange(n), d)
    else:
        in_clique = _choose_clique(n, k, source)
        blocks = [all_edges(in_clique.nonzero()[0], d), *edge_blocks(d, p, in_clique, source)]
        edges = sorted_edges(np.concatenate(blocks), n)
    return PlantedEdges(edges, tuple(in_clique.nonzero()[0].tolist()))


def _checked(n: int, d: int, k: int, p: float) -> tuple[int, int, int, float]:
    n, k, p = whole_number("n", n), whole_number("k", k), probability("p", p)
    limits.NODES.enforce(n, "the draw")
    d = check_edge_size(d, n)
    limits.DRAWN_EDGE_SIZE.enforce(d, "the draw")
    check_clique_size(k, n)
    return n, d, k, p


def _choose_clique(n: int, k: int, rng: np.random.Generator) -> Array:
    in_clique = np.zeros(n, bool)
    if k:
        in_clique[rng.choice(n, k, replace=False, shuffle=False)] = True
    return in_clique


def _count_type(n: int, d: int, p: float, planted: int) -> type:
    """int32 where no count can plausibly reach 2^31: twice the mean is far beyond any draw."""
    return np.int32 if planted + 2 * times(binomial(n - 2, d - 2), p) < 2e9 else np.int64


def _sparse_draw(
    d: int, p: float, in_clique: Array, planted: int, rng: np.random.Generator
) -> csr_array:
    n, clique = len(in_clique), np.flatnonzero(in_clique).astype(np.int32)
    noise = np.concatenate([np.empty((0, d), np.int32), *edge_blocks(d, p, in_clique, rng)])
    counts = pair_counts(Edges.of_rows(noise), n)
    if not planted:
        return counts
    del noise  # the sum below holds the matrix twice, which sets the peak of memory
    block = pair_counts(Edges.of_rows(clique[np.newaxis]), n).astype(_count_type(n, d, p, planted))
    return counts + planted * block


def _dense_draw(
    d: int, p: float, in_clique: Array, planted: int, rng: np.random.Generator
) -> Array:
    n, dtype = len(in_clique), _count_type(len(in_clique), d, p, planted)
    rare = min(p, 1 - p)
    by_listing, by_scan = listing_steps(times(binomial(n, d), rare), d), scan_steps(n, d)
    limits.DRAW_STEPS.enforce(min(by_listing, by_scan), "the draw")
    if branch("scan", by_scan < by_listing + _LISTING_SETUP_STEPS and rare > 0):
        counts = scan(d, p, in_clique, draw_key(rng), dtype)
    else:
        upper: Array = np.zeros((n, n), dtype)
        for edges in map(Edges.of_rows, edge_blocks(d, rare, in_clique, rng)):
            add_edges(edges.offsets, edges.members, upper)
        counts = mirrored_sum([upper])
        if rare < p:  # the edges listed are the absent ones, and none is inside the clique
            np.subtract(binomial(n - 2, d - 2), counts, out=counts)
            planted = 0
    if planted:
        clique = in_clique.nonzero()[0]
        counts[clique[:, np.newaxis], clique] += planted
    counts.flat[:: n + 1] = 0
    return counts
