"""Branch and bound on bit sets, for the heaviest clique among a node and its earlier neighbours.

The checker repeats this search with the same colouring, so it takes no more steps than we do.
"""

from typing import NamedTuple

import numpy as np
from numba.extending import register_jitable

from fast.counts import Array
from fast.support.intrinsics import popcount
from fast.support.kernels import subroutine

from .graph import Graph, earlier_links

SMALL_NEIGHBOURHOOD = 64  # it fits in one word, and a search of it is seldom long
_ONE = np.uint64(1)
_ENTRIES_A_STEP = 8  # reading a neighbourhood is this much cheaper than colouring it


class Frame(NamedTuple):
    """One neighbourhood, numbered from 0, and the state of the search at each depth."""

    place: Array  # for each node of the graph, its number here plus one, or zero
    nodes: Array
    weights: Array
    adjacent: Array  # a bit set for each node
    residue: Array  # while colouring: each node's weight that is left,
    colour: Array  # the nodes of the present colour,
    uncoloured: Array  # and two bit sets: nodes with weight left, and those this colour may take
    clique: Array  # for each depth: the node added, in the graph's numbering,
    carried: Array  # the weight so far,
    candidates: Array  # the bit set of nodes that may join,
    order: Array  # those nodes as `_colour` lists them,
    bounds: Array
    untried: Array  # and how many are still to be tried
    steps: Array  # one entry: how many may still be taken


@register_jitable
def new_frame(graph: Graph) -> Frame:
    """Room to search a graph in. Python and kernels both call this."""
    most = graph.degeneracy + 2
    lists, words = np.empty((7, most), np.int64), (most + 63) >> 6
    return Frame(
        place=np.zeros(len(graph.rows), np.int64),
        nodes=lists[0],
        weights=lists[1],
        adjacent=np.empty((most, words), np.uint64),
        residue=lists[2],
        colour=lists[3],
        uncoloured=np.empty((2, words), np.uint64),
        clique=lists[4],
        carried=lists[5],
        candidates=np.empty((most, words), np.uint64),
        order=np.empty((most, most), np.int64),  # only the rows reached are touched
        bounds=np.empty((most, most), np.int64),
        untried=lists[6],
        steps=np.zeros(1, np.int64),
    )


@subroutine
def heaviest_at(
    graph: Graph,
    frame: Frame,
    root: int,
    weights: Array,
    ceiling: int,
    owner: Array,
    exempt: Array,
    into: Array,
) -> tuple[int, int]:
    """Write the heaviest clique that ends at `root` to `into`. Returns its weight and size.

    The size is 0 if none is over the ceiling. Clique q of `owner` is passed over if `exempt[q]` is
    its size. The search was cut short if it leaves `frame.steps[0]` negative.
    """
    size = _read_neighbourhood(graph, frame, root, weights)
    frame.clique[0], frame.carried[0], heaviest = root, weights[root], ceiling
    words, depth, length, arrived = (size + 63) >> 6, 0, 0, True
    clique, candidates, carried = frame.clique, frame.candidates, frame.carried
    while depth >= 0 and frame.steps[0] >= 0:
        if arrived:
            if carried[depth] > heaviest and not _is_exempt(clique, depth + 1, owner, exempt):
                heaviest, length = carried[depth], depth + 1
                for at in range(length):
                    into[at] = clique[at]
            frame.untried[depth] = _colour(frame, depth, words)
        last = frame.untried[depth] - 1
        arrived = last >= 0 and carried[depth] + frame.bounds[depth, last] > heaviest
        if arrived:
            i, frame.untried[depth] = frame.order[depth, last], last
            candidates[depth, i >> 6] ^= _ONE << np.uint64(i & 63)
            for word in range(words):
                candidates[depth + 1, word] = candidates[depth, word] & frame.adjacent[i, word]
            clique[depth + 1], carried[depth + 1] = (
                frame.nodes[i],
                carried[depth] + frame.weights[i],
            )
        depth += 1 if arrived else -1
    return heaviest, length


@subroutine
def _read_neighbourhood(graph: Graph, frame: Frame, root: int, weights: Array) -> int:
    """Put the earlier neighbours that have weight into the frame, and return how many."""
    size = 0
    for link in earlier_links(graph, root):
        u = graph.neighbours[link]
        frame.nodes[size], frame.weights[size] = u, weights[u]
        size += weights[u] > 0
    words, entries = (size + 63) >> 6, 0
    for word in range(words):
        frame.candidates[0, word] = 0
    for i in range(size):
        frame.candidates[0, i >> 6] |= _ONE << np.uint64(i & 63)
        frame.place[frame.nodes[i]] = i + 1
        for word in range(words):
            frame.adjacent[i, word] = 0
        shared = 0  # `colour` is idle, and gathers the neighbours without a branch
        for link in earlier_links(graph, frame.nodes[i]):
            frame.colour[shared] = j = frame.place[graph.neighbours[link]] - 1
            shared += j >= 0
        for at in range(shared):
            j = frame.colour[at]
            frame.adjacent[i, j >> 6] |= _ONE << np.uint64(j & 63)
            frame.adjacent[j, i >> 6] |= _ONE << np.uint64(i & 63)
        entries += graph.earlier[frame.nodes[i]]
    for i in range(size):
        frame.place[frame.nodes[i]] = 0
    frame.steps[0] -= entries // _ENTRIES_A_STEP
    return size


@subroutine
def _is_exempt(clique: Array, size: int, owner: Array, exempt: Array) -> bool:
    q, inside = owner[clique[0]], 0
    for at in range(size):
        inside += owner[clique[at]] == q
    return q >= 0 and exempt[q] == size and inside == size


@subroutine
def _colour(frame: Frame, depth: int, words: int) -> int:
    """Order the candidates so that no clique among the first j + 1 weighs over `bounds[j]`.

    Each colour is an independent set. It takes the least weight left in it from all its nodes.
    """
    uncoloured, residue, listed, bound = frame.uncoloured, frame.residue, 0, 0
    left = steps = 0
    for word in range(words):
        uncoloured[0, word] = frame.candidates[depth, word]
        left += popcount(uncoloured[0, word])
    for i in range(min(64 * words, len(residue))):
        residue[i] = frame.weights[i]
    while listed < left:
        size, least = 0, 2**62
        for word in range(words):
            uncoloured[1, word] = uncoloured[0, word]
        for word in range(words):
            bits = uncoloured[1, word]
            while bits:
                frame.colour[size] = i = 64 * word + popcount(~bits & (bits - _ONE))
                size, least = size + 1, min(least, residue[i])
                bits &= (bits - _ONE) & ~frame.adjacent[i, word]
                for later in range(word + 1, words):
                    uncoloured[1, later] &= ~frame.adjacent[i, later]
        bound, steps = bound + least, steps + size
        for at in range(size):
            i = frame.colour[at]
            residue[i] -= least
            if not residue[i]:
                uncoloured[0, i >> 6] ^= _ONE << np.uint64(i & 63)
                frame.order[depth, listed], frame.bounds[depth, listed] = i, bound
                listed += 1
    frame.steps[0] -= steps
    return listed
