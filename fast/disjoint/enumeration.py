"""Find the cliques that weigh more than a ceiling, or show that there are none."""

from typing import NamedTuple

import numpy as np

from fast.counts import Array
from fast.support.kernels import kernel

from .branching import Frame, heaviest_at, new_frame
from .clock import Clock
from .graph import Graph, earlier_links

_SLICE_STEPS = 2_000_000


class Heavy(NamedTuple):
    """Clique c is ``members[offsets[c]:offsets[c + 1]]``."""

    offsets: Array
    members: Array


class Enumeration:
    """Searches of one graph."""

    def __init__(self, graph: Graph, clock: Clock) -> None:
        self.graph, self.clock = graph, clock
        self.cut_short = False  # whether the last search ran out of steps or time
        self.step_limit = 10_000_000 + 5 * len(graph.neighbours)  # the certificate format's
        self.steps = 0  # over all the searches so far

    def heavy(self, weights: Array, ceiling: int, owner: Array, exempt: Array) -> Heavy | None:
        """The heaviest clique that ends at each node, where it is over the ceiling.

        That node's weight is lowered by the excess, so that afterwards no clique is over. Clique q
        of `owner` is passed over if `exempt[q]` is its size. None if steps or time run out.
        """
        n, frame = len(weights), new_frame(self.graph)
        frame.steps[0], self.cut_short = self.step_limit, False
        room = n + len(self.graph.neighbours) // 2
        found = Heavy(np.zeros(n + 1, np.int64), np.empty(room, np.int64))
        root = total = 0
        while root < n and not self.cut_short:
            root, total = _search_roots(
                self.graph, frame, weights, ceiling, owner, exempt, found, root, total
            )
            self.cut_short = frame.steps[0] < 0 or (root < n and not self.clock.allows())
        self.steps += self.step_limit - int(frame.steps[0])
        if self.cut_short:
            return None
        return Heavy(found.offsets[: total + 1], found.members[: found.offsets[total]])


@kernel
def _search_roots(
    graph: Graph,
    frame: Frame,
    weights: Array,
    ceiling: int,
    owner: Array,
    exempt: Array,
    found: Heavy,
    root: int,
    total: int,
) -> tuple[int, int]:
    """Search from `root` on for a while. Returns the next root, and the cliques found in all."""
    pause = max(0, frame.steps[0] - _SLICE_STEPS)
    while root < len(weights) and frame.steps[0] >= pause:
        whole = weights[root]
        for link in earlier_links(graph, root):
            whole += max(weights[graph.neighbours[link]], 0)
        if weights[root] > 0 and whole > ceiling:
            into = found.members[found.offsets[total] :]
            heaviest, size = heaviest_at(graph, frame, root, weights, ceiling, owner, exempt, into)
            if size:
                weights[root] -= heaviest - ceiling
                found.offsets[total + 1] = found.offsets[total] + size
                total += 1
        root += 1
    return root, total
