"""Tabu search for cliques that cover most nodes: PartialCol, of Blöchliger and Zufferey.

A step puts a free node into the clique where it has the fewest non-neighbours, and frees those. A
table of every node's neighbours in every clique makes it far cheaper than a sweep of the graph.
"""

import numpy as np

from fast.counts import Array
from fast.support.kernels import kernel, subroutine

from .graph import Graph, degree, links_of
from .growth import NODE_WORK, pick
from .partition import FREE
from .walk import BEST_COVER, Walk, move, remember

_BARRED = np.int32(2**30)
_LANES = 4  # entries of the table that are scanned for the cost of visiting one neighbour


@kernel
def exchange(graph: Graph, walk: Walk, dice: Array, work: int) -> None:
    """Search until about `work` neighbours have been visited."""
    n, count, sizes = len(walk.owner), len(walk.sizes), walk.sizes
    links, barred_until = np.zeros((n, count), np.int32), np.zeros((n, count), np.int32)
    free, left, step = np.empty(n, np.int64), 0, 0
    for v in range(n):
        free[left] = v
        left += walk.owner[v] == FREE
        if walk.owner[v] != FREE:
            _tell(graph, links, v, walk.owner[v], 1)
    while left and work > 0:
        step += 1
        work -= left * (count // _LANES + NODE_WORK)
        chosen, fewest, ties = 0, _BARRED, 0
        for at in range(left):
            v, least = free[at], _BARRED
            for q in range(count):
                gaps = np.int32(sizes[q] - links[v, q]) if barred_until[v, q] < step else _BARRED
                least = min(least, gaps)
            if least <= fewest:
                ties, fewest = ties + 1 if least == fewest else 1, least
                chosen = at if not pick(dice, ties) else chosen
        if fewest == _BARRED:
            continue
        v, target, ties = free[chosen], 0, 0
        for q in range(count):
            if sizes[q] - links[v, q] == fewest and barred_until[v, q] < step:
                ties += 1
                target = q if not pick(dice, ties) else target
        left -= 1
        free[chosen], staying, member = free[left], left, walk.first[target]
        work -= _tell(graph, links, v, target, 1)
        while member != FREE:
            free[left] = member
            left += links[member, target] < sizes[target]
            member = walk.following[member]
        move(walk, v, target)
        for at in range(staying, left):
            move(walk, free[at], FREE)
            work -= _tell(graph, links, free[at], target, -1)
            barred_until[free[at], target] = step + 3 * left // 5 + pick(dice, 10)
        if n - left > walk.tallies[BEST_COVER]:
            remember(walk)


@subroutine
def _tell(graph: Graph, links: Array, v: int, q: int, change: int) -> int:
    """Record that v joins or leaves clique q. Returns the work."""
    for link in links_of(graph, v):
        links[graph.neighbours[link], q] += change
    return degree(graph, v) + NODE_WORK
