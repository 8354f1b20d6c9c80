"""The best cliques found so far, and how long to look for better ones."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from fast.counts import Array
from fast.hypergraph.sampling.bits import draw_key, start_stream

from .clock import Clock
from .graph import Graph
from .growth import new_bench
from .moves import BEST_COVER, Walk, advance, has_close_rival, new_walk
from .partition import FREE, sizes_of

_STALL_WORK = 400_000_000  # in neighbours visited, as are the next two
_TOTAL_WORK = 800_000_000
_SLICE_WORK = 10_000_000


@dataclass(frozen=True)
class Effort:
    """How many passes, and how many tabu steps on one clique, may go by without a gain."""

    passes: int
    patience: int


GLANCE = Effort(passes=4, patience=4)
STEADY = Effort(passes=128, patience=50)
THOROUGH = Effort(passes=16_384, patience=1000)


class Packing:
    """`count` disjoint non-empty cliques, which only ever get better."""

    def __init__(self, graph: Graph, count: int, rng: np.random.Generator, clock: Clock) -> None:
        self.graph, self.count, self.clock = graph, count, clock
        self.n = len(graph.rows)
        self._dice, self._bench = start_stream(draw_key(rng), 0), new_bench(self.n)
        self._walk = new_walk(np.full(self.n, FREE), count)

    @property
    def owner(self) -> Array:
        return self._walk.best

    @property
    def covered(self) -> int:
        return int(self._walk.tallies[BEST_COVER])

    @property
    def sizes(self) -> Array:
        return sizes_of(self.owner)

    def has_close_rival(self) -> bool:
        """Whether moving one node shows that these cliques are not the only best ones."""
        return has_close_rival(self.graph, self.owner, self.sizes)

    def improve(self, effort: Effort, goal: int) -> None:
        """Search until the gains dry up, or `goal` nodes are covered."""
        self._run(self._walk, effort, goal)

    def offer(self, node_sets: Iterable[list[int]], least: float, goal: int) -> None:
        """Start afresh from cliques that may overlap, best first, and keep the result if better.

        Each is stripped of the nodes already taken, and passed over if under `least` remain.
        """
        owner, taken = [FREE] * self.n, 0
        for nodes in node_sets:
            free = [v for v in nodes if owner[v] == FREE]
            if len(free) >= max(least, 1):
                for v in free:
                    owner[v] = taken
                taken += 1
            if taken == self.count:
                break
        walk = new_walk(np.array(owner), self.count)
        self._run(walk, GLANCE, goal)
        if walk.tallies[BEST_COVER] > self.covered:
            self._walk = walk

    def _run(self, walk: Walk, effort: Effort, goal: int) -> None:
        reading = len(self.graph.neighbours) + 8 * self.n
        stall = max(GLANCE.passes, min(effort.passes, self.n**2, _STALL_WORK // reading))
        most = max(16 * GLANCE.passes, min(16 * stall, _TOTAL_WORK // reading))
        passes = max(1, min(max(stall // 16, 4), _SLICE_WORK // reading))
        idle = 0
        for _ in range(most // passes):
            before = walk.tallies[BEST_COVER]
            if before >= goal:
                return
            advance(self.graph, walk, self._bench, self._dice, effort.patience, passes)
            idle = idle + passes if walk.tallies[BEST_COVER] == before else 0
            if idle >= stall or not self.clock.allows():
                return
