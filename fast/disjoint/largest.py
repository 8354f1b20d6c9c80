"""The maximum clique by a short branch and bound, which settles most small or sparse graphs."""

import numpy as np

from fast.counts import Array
from fast.support.branches import branch
from fast.support.kernels import kernel

from .branching import SMALL_NEIGHBOURHOOD, heaviest_at, new_frame
from .graph import Graph
from .partition import FREE
from .proof import Proof

_SHORT_STEPS = 1_000_000  # about ten milliseconds; a large graph gets a step for each neighbour


def by_short_search(graph: Graph) -> tuple[list[int], Proof] | None:
    """The rows of a largest clique and the proof, unless the search is long."""
    if not branch("search_first", graph.degeneracy <= SMALL_NEIGHBOURHOOD):
        return None
    # As loose arguments, the graph reaches a kernel a microsecond sooner.
    rows, lam, unique = _largest(*graph, max(_SHORT_STEPS, len(graph.neighbours)))
    clique = sorted(rows.tolist())
    return (clique, Proof("search", 1, lam, len(clique) - unique, unique)) if clique else None


@kernel
def _largest(
    starts: Array, neighbours: Array, earlier: Array, rows: Array, degeneracy: int, steps: int
) -> tuple[Array, Array, bool]:
    """The clique's rows, or none if the steps run out; lambda, all zero; and whether none ties."""
    graph = Graph(starts, neighbours, earlier, rows, degeneracy)
    n, frame = len(rows), new_frame(graph)
    lists = np.empty((5, n), np.int64)
    ones, owner, exempt, clique, rival = lists[0], lists[1], lists[2], lists[3], lists[4]
    size, frame.steps[0] = 0, steps
    for v in range(n):
        ones[v], owner[v], clique[v] = 1, FREE, v
        size += earlier[v] == v == size  # the densest nodes make a good first clique
    last = size - 1
    for root in range(size, n):
        if earlier[root] >= size and frame.steps[0] >= 0:
            size, gained = heaviest_at(graph, frame, root, ones, size, owner, exempt, clique)
            last = root if gained else last
    exempt[0], found, unique = size, np.empty(size, np.int64), True
    for at in range(size):
        owner[clique[at]], found[at] = 0, rows[clique[at]]
    for root in range(last, n):  # no clique of this size ends sooner
        if unique and earlier[root] >= size - 1 and frame.steps[0] >= 0:
            unique = not heaviest_at(graph, frame, root, ones, size - 1, owner, exempt, rival)[1]
    return found[: size if frame.steps[0] >= 0 else 0], np.zeros(n, np.int64), unique
