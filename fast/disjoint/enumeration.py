"""Find the cliques that weigh more than a ceiling, or show that there are none.

Each node in turn is searched with its earlier neighbours, by branch and bound on bit sets. The
checker repeats this search with the same colouring, so it takes no more steps than we do.
"""

from typing import NamedTuple

import numpy as np

from fast.counts import Array
from fast.support.intrinsics import popcount
from fast.support.kernels import kernel, subroutine

from .clock import Clock
from .graph import Graph, earlier_links

_SLICE_STEPS = 2_000_000
_ONE = np.uint64(1)
_ENTRIES_A_STEP = 8  # reading a neighbourhood is this much cheaper than colouring it


class Heavy(NamedTuple):
    """Clique c is ``members[offsets[c]:offsets[c + 1]]``."""

    offsets: Array
    members: Array


class _Frame(NamedTuple):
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
    steps: Array  # one entry


def _new_frame(n: int, most: int) -> _Frame:
    nodes, weights, residue, colour, clique, carried, untried = np.empty((7, most), np.int64)
    adjacent, uncoloured, candidates = np.empty((3, most, (most + 63) // 64), np.uint64)
    order, bounds = np.empty((2, most, most), np.int64)  # only the rows reached are touched
    neighbourhood = np.zeros(n, np.int64), nodes, weights, adjacent
    by_depth = clique, carried, candidates, order, bounds, untried
    return _Frame(*neighbourhood, residue, colour, uncoloured, *by_depth, np.zeros(1, np.int64))


class Enumeration:
    """Searches of one graph."""

    def __init__(self, graph: Graph, clock: Clock) -> None:
        self.graph, self.clock = graph, clock
        self.cut_short = False  # whether the last search ran out of steps or time
        self.step_limit = 10_000_000 + 5 * len(graph.neighbours)  # the certificate format's
        self._frame = _new_frame(len(graph.rows), int(graph.earlier.max()) + 2)

    @property
    def steps(self) -> int:
        """Over all the searches so far."""
        return int(self._frame.steps[0])

    def heavy(self, weights: Array, ceiling: int, owner: Array, exempt: Array) -> Heavy | None:
        """The heaviest clique that ends at each node, where it is over the ceiling.

        That node's weight is lowered by the excess, so that afterwards no clique is over. Clique q
        of `owner` is passed over if `exempt[q]` is its size. None if steps or time run out.
        """
        n, limit = len(weights), self.steps + self.step_limit
        room = n + len(self.graph.neighbours) // 2
        found = Heavy(np.zeros(n + 1, np.int64), np.empty(room, np.int64))
        root = total = 0
        while root < n:
            root, total = _search_roots(
                self.graph, self._frame, weights, ceiling, owner, exempt, found, root, total, limit
            )
            self.cut_short = self.steps > limit or (root < n and not self.clock.allows())
            if self.cut_short:
                return None
        return Heavy(found.offsets[: total + 1], found.members[: found.offsets[total]])


@kernel
def _search_roots(
    graph: Graph,
    frame: _Frame,
    weights: Array,
    ceiling: int,
    owner: Array,
    exempt: Array,
    found: Heavy,
    root: int,
    total: int,
    limit: int,
) -> tuple[int, int]:
    """Search from `root` on for a while. Returns the next root, and the cliques found in all."""
    pause = min(limit, frame.steps[0] + _SLICE_STEPS)
    while root < len(weights) and frame.steps[0] <= pause:
        size, whole = 0, weights[root]
        for link in earlier_links(graph, root):
            u = graph.neighbours[link]
            if weights[u] > 0:
                frame.nodes[size], frame.weights[size] = u, weights[u]
                size, whole = size + 1, whole + weights[u]
        if weights[root] > 0 and whole > ceiling:
            _read_neighbourhood(graph, frame, size)
            frame.clique[0], frame.carried[0] = root, weights[root]
            into = found.members[found.offsets[total] :]
            heaviest, length = _branch(frame, size, ceiling, owner, exempt, into, limit)
            if length:
                weights[root] -= heaviest - ceiling
                found.offsets[total + 1] = found.offsets[total] + length
                total += 1
        root += 1
    return root, total


@subroutine
def _read_neighbourhood(graph: Graph, frame: _Frame, size: int) -> None:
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
    frame.steps[0] += entries // _ENTRIES_A_STEP


@subroutine
def _branch(
    frame: _Frame, size: int, heaviest: int, owner: Array, exempt: Array, into: Array, limit: int
) -> tuple[int, int]:
    """Write the heaviest clique that beats `heaviest` to `into`. Returns its weight and size."""
    words, depth, length, arrived = (size + 63) >> 6, 0, 0, True
    clique, candidates, carried = frame.clique, frame.candidates, frame.carried
    while depth >= 0 and frame.steps[0] <= limit:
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
def _is_exempt(clique: Array, size: int, owner: Array, exempt: Array) -> bool:
    q, inside = owner[clique[0]], 0
    for at in range(size):
        inside += owner[clique[at]] == q
    return q >= 0 and exempt[q] == size and inside == size


@subroutine
def _colour(frame: _Frame, depth: int, words: int) -> int:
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
    frame.steps[0] += steps
    return listed
