"""The state of a local search."""

from typing import NamedTuple

import numpy as np

from fast.counts import Array
from fast.support.kernels import kernel, subroutine

from .partition import FREE


class Walk(NamedTuple):
    """The present cliques, each a linked list of nodes, and the best that have been seen."""

    owner: Array
    following: Array
    first: Array
    sizes: Array
    best: Array
    tallies: Array  # indexed by the three names below


BEST_COVER, NEXT_SEED, IDLE = range(3)


def new_walk(owner: Array, count: int) -> Walk:
    present, following, best = np.full((3, len(owner)), FREE)
    first, sizes = np.full(count, FREE), np.zeros(count, np.int64)
    walk = Walk(present, following, first, sizes, best, np.zeros(3, np.int64))
    _fill(walk, owner)
    return walk


@kernel
def _fill(walk: Walk, owner: Array) -> None:
    """Take over some cliques. One that is empty gets the sparsest node that can be spared."""
    for v in range(len(owner)):
        if owner[v] != FREE:
            move(walk, v, owner[v])
    v = len(owner)
    for q in range(len(walk.sizes)):
        while not walk.sizes[q]:
            v -= 1
            if walk.owner[v] == FREE or walk.sizes[walk.owner[v]] > 1:
                move(walk, v, q)
    remember(walk)


@subroutine
def move(walk: Walk, v: int, q: int) -> None:
    old = walk.owner[v]
    if old != FREE:
        walk.sizes[old] -= 1
        if walk.first[old] == v:
            walk.first[old] = walk.following[v]
        else:
            before = walk.first[old]
            while walk.following[before] != v:
                before = walk.following[before]
            walk.following[before] = walk.following[v]
    walk.owner[v] = q
    if q != FREE:
        walk.following[v], walk.first[q] = walk.first[q], v
        walk.sizes[q] += 1


@subroutine
def remember(walk: Walk) -> int:
    """Keep the present cliques if they are the best yet. Returns how many nodes they cover."""
    covered = 0
    for size in walk.sizes:
        covered += size
    if covered > walk.tallies[BEST_COVER]:
        walk.tallies[BEST_COVER] = covered
        for v in range(len(walk.owner)):
            walk.best[v] = walk.owner[v]
    return covered
