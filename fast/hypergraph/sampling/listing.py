"""Sparse draws: list the edges that occur, at a cost that does not depend on C(n, d).

Give every d-set a Poisson number of copies with mean -log(1 - p). It then has a copy with chance
exactly p, independently of the others. So the edges under each highest vertex are a Poisson number
of uniform picks, with repeats dropped. No binomial variable over C(n, d) trials is needed.
"""

from collections.abc import Iterator
from math import log, log1p

import numpy as np

from fast.counts import Array
from fast.support.intrinsics import GOLDEN
from fast.support.kernels import in_threads, kernel, thread_count
from fast.support.progress import progress_bar

from .bits import NONE, ONE, below, draw_key, start_stream

_MEMBERS_PER_STREAM = 1 << 20


def listing_steps(edges: float, d: int) -> float:
    """The cost of listing and counting so many edges, in steps of about a nanosecond."""
    return edges * (10 + 2 * d * d)


def edge_blocks(d: int, p: float, in_clique: Array, rng: np.random.Generator) -> Iterator[Array]:
    """Blocks of ascending rows, which together are the edges that are not inside the clique."""
    if p == 0:
        return
    picks, key = rng.poisson(_mean_picks(len(in_clique), d, p)), draw_key(rng)
    running = np.cumsum(picks)
    per_stream = max(1, _MEMBERS_PER_STREAM // d)
    cuts = [0, *np.searchsorted(running, range(per_stream, running[-1], per_stream)), len(picks)]
    streams = range(len(cuts) - 1)

    def block(stream: int) -> Array:
        first, last = cuts[stream], cuts[stream + 1]
        edges = np.empty((picks[first:last].sum(), d), np.int32)
        seen = np.empty(4 * picks[first:last].max(initial=0), np.int64)
        state = start_stream(key, stream)
        return edges[: _pick(state, first + d - 1, picks[first:last], in_clique, seen, edges)]

    with progress_bar("sampling", len(streams)) as advance:
        for first in streams[:: thread_count()]:
            together = streams[first : first + thread_count()]
            yield from in_threads(block, together, steps=listing_steps(running[-1], d))
            advance(len(together))


def _mean_picks(n: int, d: int, p: float) -> Array:
    """-log(1 - p) C(v, d - 1) for v = d - 1, ..., n - 1, in logarithms since C may overflow."""
    growth = np.log1p((d - 1) / np.arange(1, n - d + 1))
    return np.exp(log(-log1p(-p)) + np.concatenate(([0], np.cumsum(growth))))


@kernel
def _pick(
    state: Array, first_top: int, picks: Array, in_clique: Array, seen: Array, edges: Array
) -> int:
    """Fill `edges` with the distinct picks under each top vertex. Returns how many were kept."""
    d, kept = edges.shape[1], 0
    for index in range(len(picks)):
        top, slots = first_top + index, np.uint64(4 * picks[index])
        for at in range(slots):
            seen[at] = -1
        for _ in range(picks[index]):
            for size in range(d - 1):
                vertex = below(state, top - size)  # a rank among the vertices not yet chosen
                for place in range(size):
                    chosen = edges[kept, place]
                    vertex += vertex >= chosen
                    edges[kept, place], vertex = min(vertex, chosen), max(vertex, chosen)
                edges[kept, size] = vertex
            edges[kept, d - 1] = top
            planted, code = in_clique[top], np.uint64(0)
            for place in range(d - 1):
                planted = planted and in_clique[edges[kept, place]]
                code = (code + np.uint64(edges[kept, place])) * GOLDEN
            slot = ((code >> np.uint64(32)) * slots) >> np.uint64(32)
            repeat = False
            while seen[slot] >= 0 and not repeat:
                repeat = True
                for place in range(d - 1):
                    repeat &= edges[seen[slot], place] == edges[kept, place]
                slot = slot + ONE if slot + ONE < slots else NONE
            if not (planted or repeat):
                seen[slot] = kept
                kept += 1
    return kept
