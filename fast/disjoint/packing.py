"""The best cliques found so far, and how long to look for better ones."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass

import numpy as np

from fast.counts import Array
from fast.hypergraph.sampling.bits import draw_key, start_stream

from .branching import SMALL_NEIGHBOURHOOD
from .clock import Clock
from .exchange import exchange
from .graph import Graph
from .growth import NODE_WORK, new_bench
from .moves import advance, has_close_rival
from .partition import FREE, members_of, sizes_of
from .walk import BEST_COVER, Walk, new_walk

_STALL_WORK = 600_000_000  # in neighbours visited, as are the next two
_TOTAL_WORK = 1_200_000_000
_SLICE_WORK = 20_000_000
_LARGEST_TABLE = 4_000_000
_CROWDED_DENSITY = 0.25


@dataclass(frozen=True)
class Effort:
    """How long a search may go without a gain."""

    readings: int  # of the whole graph
    patience: int  # tabu steps on one clique


GLANCE = Effort(readings=8, patience=4)
STEADY = Effort(readings=256, patience=50)
THOROUGH = Effort(readings=32_768, patience=1000)


class Packing:
    """`count` disjoint non-empty cliques, which only ever get better."""

    def __init__(self, graph: Graph, count: int, rng: np.random.Generator, clock: Clock) -> None:
        self.graph, self.count, self.clock = graph, count, clock
        self.n = len(graph.rows)
        self._dice, self._bench = start_stream(draw_key(rng), 0), new_bench(self.n)
        self._reading = len(graph.neighbours) + NODE_WORK * self.n
        self._exhausted_at = 0  # the cover at which the most thorough search last gave up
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

    def as_rows(self) -> list[list[int]]:
        """The cliques in the caller's rows, each ascending, and the largest first."""
        by_row = np.empty_like(self.owner)
        by_row[self.graph.rows] = self.owner
        return sorted(members_of(by_row), key=lambda clique: (-len(clique), clique[0]))

    def core_size(self) -> int:
        """The length of the prefix that holds every clique as large as our smallest."""
        return int(np.flatnonzero(self.graph.earlier >= self.sizes.min() - 1)[-1]) + 1

    def is_crowded(self) -> bool:
        """Whether the core is so dense that a search may well cost more than a factorisation."""
        if self.graph.degeneracy <= SMALL_NEIGHBOURHOOD:
            return False
        size = self.core_size()
        return bool(2 * self.graph.earlier[:size].sum() > _CROWDED_DENSITY * size**2)

    def has_close_rival(self) -> bool:
        """Whether moving one node shows that these cliques are not the only best ones."""
        return has_close_rival(self.graph, self.owner, self.sizes)

    def improve(self, effort: Effort, goal: int) -> None:
        """Search until the gains dry up, or `goal` nodes are covered."""
        if self.covered > self._exhausted_at:
            self._run(self._walk, effort, goal)
        if effort is THOROUGH:
            self._exhausted_at = self.covered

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

    def with_tie(self) -> "Packing | None":
        """These cliques and one more of the smallest one's size, if a glance finds it."""
        smallest = int(self.sizes.min())
        goal = self.covered + smallest
        if goal > self.n or not self.clock.allows():
            return None
        larger = copy(self)
        larger.count += 1
        larger._walk = new_walk(self.owner, larger.count)
        larger.improve(GLANCE, goal)
        return larger if larger.covered == goal and larger.sizes.min() == smallest else None

    def _run(self, walk: Walk, effort: Effort, goal: int) -> None:
        """Search in pieces, until a stall of the effort's length or 16 such lengths in all."""
        work, reading = self._bench.work, self._reading
        least = GLANCE.readings * reading
        stall = max(least, min(min(effort.readings, 4 * self.n**2) * reading, _STALL_WORK))
        end = work[0] + max(16 * least, min(16 * stall, _TOTAL_WORK))
        piece, last_gain = min(max(stall // 16, least), _SLICE_WORK), work[0]
        while walk.tallies[BEST_COVER] < goal and work[0] < min(end, last_gain + stall):
            before = walk.tallies[BEST_COVER]
            swapping = 0 if effort is GLANCE else int(piece * self._exchange_share(before))
            if swapping:
                exchange(self.graph, walk, self._dice, swapping)
                work[0] += swapping
            advance(self.graph, walk, self._bench, self._dice, effort.patience, piece - swapping)
            last_gain = work[0] if walk.tallies[BEST_COVER] > before else last_gain
            if not self.clock.allows():
                break

    def _exchange_share(self, covered: int) -> float:
        """The fewer nodes are free, the less room to grow a clique in, and the cheaper a swap."""
        free = self.n - covered
        if 4 * free * self.count > self._reading or self.n * self.count > _LARGEST_TABLE:
            return 0.0
        return max(0.0, 1 - 2 * free / self.n)
