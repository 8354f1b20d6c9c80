"""Grow one large clique among the free nodes: greedily at first, then by tabu search."""

from typing import NamedTuple

import numpy as np

from fast.counts import Array
from fast.hypergraph.sampling.bits import next_word
from fast.support.kernels import subroutine

from .graph import Graph, degree, links_of
from .partition import FREE

_MEMBER = 2**62  # a tabu that never ends
_TENURE = 7
NODE_WORK = 8  # turning to a node costs as much as visiting this many neighbours


class Bench(NamedTuple):
    """Room to grow a clique in, with one entry a node in each array."""

    members: Array
    largest: Array  # the members of the largest clique so far
    links: Array  # how many members a node is adjacent to
    candidates: Array
    degrees: Array  # a candidate's neighbours among the candidates
    tabu: Array  # the value of `work` until which a node may not join
    work: Array  # one entry: neighbours visited so far


def new_bench(n: int) -> Bench:
    return Bench._make([*np.zeros((6, n), np.int64), np.zeros(1, np.int64)])


@subroutine
def pick(dice: Array, choices: int) -> int:
    """A number in range(choices), with a bias too slight to matter to a search."""
    return (np.int64(next_word(dice, 0) >> np.uint64(33)) * choices) >> 31  # type: ignore[return-value]


@subroutine
def grow(graph: Graph, owner: Array, seed: int, patience: int, bench: Bench, dice: Array) -> int:
    """Leave a clique found near `seed` in `bench.largest`, and return its size.

    The search stops after `patience` steps without a gain, or fewer for a small clique.
    """
    size = _greedy(graph, owner, seed, bench)
    record, idle = 0, 0
    while size and idle <= min(patience, record * record):
        idle += 1
        if size > record:
            record, idle = size, 0
            for at in range(size):
                bench.largest[at] = bench.members[at]
        size = _tabu_step(graph, owner, size, bench, dice)
    for v in bench.members[:size]:
        _tell_neighbours(graph, v, -1, bench.links, bench.work)
        bench.tabu[v] = 0
    return record


@subroutine
def _tell_neighbours(graph: Graph, v: int, change: int, tallies: Array, work: Array) -> None:
    for link in links_of(graph, v):
        tallies[graph.neighbours[link]] += change
    work[0] += degree(graph, v) + NODE_WORK


@subroutine
def _greedy(graph: Graph, owner: Array, seed: int, bench: Bench) -> int:
    """Keep adding the candidate that is adjacent to most of the others."""
    candidates, degrees, left = bench.candidates, bench.degrees, 0
    for link in links_of(graph, seed):
        u = graph.neighbours[link]
        if owner[u] == FREE:
            candidates[left], degrees[u] = u, 0
            left += 1
    for u in candidates[:left]:
        _tell_neighbours(graph, u, 1, degrees, bench.work)
    size, chosen = 0, seed
    while chosen != FREE:
        bench.members[size], bench.tabu[chosen] = chosen, _MEMBER
        _tell_neighbours(graph, chosen, 1, bench.links, bench.work)
        size, chosen, kept = size + 1, FREE, 0
        for u in candidates[:left]:
            if bench.links[u] == size:
                candidates[kept] = u
                kept += 1
            else:
                _tell_neighbours(graph, u, -1, degrees, bench.work)
        left = kept
        for u in candidates[:left]:
            if chosen == FREE or degrees[u] > degrees[chosen]:
                chosen = u
    return size


@subroutine
def _tabu_step(graph: Graph, owner: Array, size: int, bench: Bench, dice: Array) -> int:
    """Add a node, or else swap one in, or else drop one. Returns the new size."""
    members, links, work = bench.members, bench.links, bench.work
    most_links, ties = size - 1, 0
    for member in members[: min(size, 2)]:  # whoever misses one member at most sees one of these
        work[0] += degree(graph, member)
        for link in links_of(graph, member):
            u = graph.neighbours[link]
            if links[u] >= most_links and owner[u] == FREE and bench.tabu[u] <= work[0]:
                ties = min(ties, len(links) - 1) if links[u] == most_links else 0
                most_links, bench.candidates[ties] = links[u], u
                ties += 1
    leaving = pick(dice, size)
    if ties:
        members[size] = joining = bench.candidates[pick(dice, ties)]
        bench.tabu[joining] = _MEMBER
        _tell_neighbours(graph, joining, 1, links, work)
        if most_links == size:
            return size + 1
        while links[members[leaving]] == size:
            leaving = (leaving + 1) % size
        size += 1
    v, members[leaving] = members[leaving], members[size - 1]
    _tell_neighbours(graph, v, -1, links, work)
    step_cost = 4 * degree(graph, v) + 2 * NODE_WORK
    bench.tabu[v] = work[0] + step_cost * (_TENURE + pick(dice, ties + 2))
    return size - 1
