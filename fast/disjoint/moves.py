"""Local search over all the cliques at once.

It alternates two kinds of move. One dissolves a clique and grows another in its place. The other
sweeps over the nodes, and moves each into a clique where that uncovers no more than it covers.
"""

import numpy as np

from fast.counts import Array
from fast.support.kernels import kernel, subroutine

from .graph import Graph, degree, links_of
from .growth import NODE_WORK, Bench, grow, pick
from .partition import FREE
from .walk import BEST_COVER, IDLE, NEXT_SEED, Walk, move, remember

_WINDOW = 128  # the smallest clique is sought among this many
_IDLE_SWEEPS = 4  # before a move that loses a node


@kernel
def advance(graph: Graph, walk: Walk, bench: Bench, dice: Array, patience: int, work: int) -> None:
    """Search until about `work` more neighbours have been visited, half by each kind of move."""
    sweep_work = len(graph.neighbours) + NODE_WORK * len(walk.owner)
    links, touched = np.zeros(len(walk.sizes) + 1, np.int64), np.empty(len(walk.owner), np.int64)
    end, covered = bench.work[0] + work, remember(walk)
    while bench.work[0] < end:
        turn_ends = bench.work[0] + sweep_work
        while bench.work[0] < turn_ends:
            q, seed = _dissolve(graph, walk, dice)
            _replace(walk, q, bench.largest, grow(graph, walk.owner, seed, patience, bench, dice))
        # The further the walk has fallen below its best, the longer it waits to fall again.
        before, covered = covered, remember(walk)
        wait = _IDLE_SWEEPS << min(2 * (walk.tallies[BEST_COVER] - covered), 40)
        _sweep(graph, walk, dice, walk.tallies[IDLE] >= wait, links, touched)
        bench.work[0] += sweep_work
        covered = remember(walk)
        walk.tallies[IDLE] = walk.tallies[IDLE] + 1 if covered == before else 0


@subroutine
def _dissolve(graph: Graph, walk: Walk, dice: Array) -> tuple[int, int]:
    """Free the nodes of a clique, mostly a smallest one. Returns it, and a seed for another."""
    count, sizes = len(walk.sizes), walk.sizes
    q = start = pick(dice, count)
    if pick(dice, 4):
        for other in range(start - min(count, _WINDOW) + 1, start):  # a negative index wraps round
            q = other % count if sizes[other] < sizes[q] else q
    v = seed = walk.first[q]
    while v != FREE:
        walk.owner[v], v = FREE, walk.following[v]
    for _ in range(_WINDOW):
        v = walk.tallies[NEXT_SEED]
        walk.tallies[NEXT_SEED] = v + 1 if v + 1 < len(walk.owner) else 0
        if walk.owner[v] == FREE and degree(graph, v) >= sizes[q] - 1:
            return q, v
    return q, seed


@subroutine
def _replace(walk: Walk, q: int, members: Array, size: int) -> None:
    """Make the first members the dissolved clique q, or restore it if it was larger."""
    if size >= walk.sizes[q]:
        walk.first[q], walk.sizes[q] = FREE, 0
        for at in range(size):
            move(walk, members[at], q)
    v = walk.first[q]
    while v != FREE:
        walk.owner[v], v = q, walk.following[v]


@subroutine
def _count_links(graph: Graph, owner: Array, v: int, links: Array, touched: Array) -> int:
    """Add v's neighbours in each set to `links`, and list the sets met. The last set is FREE's."""
    met = 0
    for link in links_of(graph, v):
        q = owner[graph.neighbours[link]]
        if not links[q]:
            touched[met] = q
            met += 1
        links[q] += 1
    return met


@subroutine
def _sweep(
    graph: Graph, walk: Walk, dice: Array, may_lose: bool, links: Array, touched: Array
) -> None:
    n, owner, sizes = len(walk.owner), walk.owner, walk.sizes
    start = pick(dice, n)
    for turn in range(start, start + n):
        v = turn - n if turn >= n else turn
        own, target, fewest, ties = owner[v], FREE, 2, 0
        for q in touched[: _count_links(graph, owner, v, links, touched)]:
            if q != FREE and q != own and sizes[q] - links[q] <= fewest:
                ties = ties + 1 if sizes[q] - links[q] == fewest else 1
                if ties == 1 or not pick(dice, ties):
                    target, fewest = q, sizes[q] - links[q]
            links[q] = 0
        if target == FREE or (own != FREE and sizes[own] == 1):
            continue
        gain = (own == FREE) - fewest
        # A covered node drifts towards larger cliques, so that the parts of a split one merge.
        eager = own == FREE or sizes[target] >= sizes[own]
        if gain > 0 or (gain == 0 and pick(dice, 8) < (6 if eager else 2)):
            _force_in(graph, walk, v, target)
            may_lose &= gain == 0
        elif gain == -1 and may_lose:
            _force_in(graph, walk, v, target)
            may_lose = False


@subroutine
def _force_in(graph: Graph, walk: Walk, v: int, q: int) -> None:
    """Move v to clique q, and free the members that are not adjacent to it."""
    member, neighbours = walk.first[q], graph.neighbours
    while member != FREE:
        low, high = graph.starts[v], graph.starts[v + 1] - 1
        while low < high:
            middle = (low + high) // 2
            low, high = (middle + 1, high) if neighbours[middle] < member else (low, middle)
        following = walk.following[member]
        if neighbours[low] != member:
            move(walk, member, FREE)
        member = following
    move(walk, v, q)


@kernel
def has_close_rival(graph: Graph, owner: Array, sizes: Array) -> bool:
    """Whether a node sees all of another clique, or a free node sees all of one but a node.

    Either gives other cliques that cover as many nodes, unless every node is a clique by itself.
    """
    links, touched = np.zeros(len(sizes) + 1, np.int64), np.empty(len(owner), np.int64)
    for v in range(len(owner)):
        for q in touched[: _count_links(graph, owner, v, links, touched)]:
            if q != FREE and q != owner[v] and links[q] + (owner[v] == FREE) >= sizes[q]:
                return True
            links[q] = 0
    return False
