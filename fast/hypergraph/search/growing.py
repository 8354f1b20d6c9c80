"""Greedy growth from a seed node among its partners, which finds small and strong groups."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from fast.counts import Array
from fast.hypergraph.evidence.ties import least_count
from fast.hypergraph.search.residuals import Residuals
from fast.support.kernels import in_threads, kernel, thread_spans

_MOST_MEMBERS = 32
_FIRST_STEPS = 4e6
_MOST_STEPS_AT_ONCE = 1e8
_LONG_ROW = 2000


class Grown(NamedTuple):
    """Sets from a batch of seeds, best first. `order` is 0 for sets that need not be cliques."""

    sets: Iterator[Array]
    order: int


def grow_from_seeds(
    residuals: Residuals, k: int | None, orders: tuple[int, ...], budget: float
) -> Iterator[list[Grown]]:
    """Ever larger batches, the likeliest seeds first, until about `budget` steps are spent."""
    table = residuals.table
    matrix = table.compressed
    weights = residuals.weights[table.matrix != 0] if table.dense else residuals.weights
    arrays = (matrix.indptr, matrix.indices, matrix.data, weights)
    most = min(k or _MOST_MEMBERS, _MOST_MEMBERS)
    floors = np.array([_floors(order, k, most) for order in orders])
    look_ahead = table.partners <= max(128, table.n / 3)
    lengths = np.diff(matrix.indptr)
    seeds = np.argsort(-residuals.peaks / np.sqrt(lengths + table.partners))
    seeds = seeds[lengths[seeds] > 0]
    scans = look_ahead * np.minimum(lengths[seeds], _LONG_ROW) + len(orders) * (
        most if table.dense else 5
    )
    spent = np.cumsum(scans * (table.partners + lengths[seeds] + 30.0))
    done, allowed = 0, _FIRST_STEPS
    while done < len(seeds) and (not done or spent[done] <= budget):
        batch = seeds[done : max(done + 16, int(np.searchsorted(spent, allowed)))]
        members = np.empty((len(batch), len(orders), most), np.int64)
        sizes, totals = np.empty(members.shape[:2], np.int64), np.empty(members.shape[:2])
        outputs = (batch, members, sizes, totals)
        in_threads(
            lambda span, outputs=outputs: _grow_all(  # type: ignore[misc]
                *arrays, floors, bool(k), look_ahead, *(out[span[0] : span[1]] for out in outputs)
            ),
            thread_spans(len(batch), steps=spent[done + len(batch) - 1]),
            steps=spent[done + len(batch) - 1],
        )
        merits = totals if k else residuals.merit(totals, sizes)
        yield [
            Grown(_best_first(members[:, at], sizes[:, at], merits[:, at], bool(k)), order)
            for at, order in enumerate(orders)
        ]
        done += len(batch)
        allowed += min(4 * allowed, _MOST_STEPS_AT_ONCE)


def _floors(order: int, k: int | None, most: int) -> list[float]:
    """The count that every pair needs, in a set of each size."""
    return [float(order and least_count(k or size, order)) for size in range(most + 1)]


def _best_first(members: Array, sizes: Array, merits: Array, full_first: bool) -> Iterator[Array]:
    for at in np.lexsort((-merits, -sizes * full_first))[:2000]:
        yield members[at, : sizes[at]]


@kernel
def _grow_all(
    starts: Array,
    columns: Array,
    counts: Array,
    weights: Array,
    floors: Array,
    to_the_end: bool,
    look_ahead: bool,
    seeds: Array,
    members: Array,
    sizes: Array,
    totals: Array,
) -> None:
    n = len(starts) - 1
    place = np.zeros(n, np.int32)  # 1 + a partner's position in the seed's row; 0 is a spare slot
    bonus, ties, least, latest = np.empty(n + 1), np.empty(n + 1), np.empty(n + 1), np.empty(n + 1)
    for at in range(len(seeds)):
        first = starts[seeds[at]] - 1
        slots = starts[seeds[at] + 1] - first
        mass = 1e-9
        for slot in range(1, slots):
            place[columns[first + slot]], bonus[slot] = slot, 0.0
            mass += max(weights[first + slot], 0)
        # Partners that are tied to the seed's other partners win what would otherwise be draws.
        for slot in range(1, min(slots, _LONG_ROW) if look_ahead else 0):
            node, share = columns[first + slot], weights[first + slot] / mass
            if share > 0 and starts[node + 1] - starts[node] <= _LONG_ROW:
                for entry in range(starts[node], starts[node + 1]):
                    if place[columns[entry]]:
                        bonus[place[columns[entry]]] += share * weights[entry]
        for kind in range(len(floors)):
            for slot in range(1, slots):
                ties[slot], least[slot] = weights[first + slot], counts[first + slot]
                latest[slot] = 0.0
            members[at, kind, 0], sizes[at, kind], totals[at, kind] = seeds[at], 1, 0.0
            total, weakest = 0.0, np.inf
            for size in range(2, members.shape[2] + 1):
                best, best_tie = 0, -np.inf
                for slot in range(1, slots):
                    tie = ties[slot] + bonus[slot]
                    if tie > best_tie and least[slot] >= floors[kind, size]:
                        best, best_tie = slot, tie
                fading = not to_the_end and ties[best] * size < 0.7 * total
                if best == 0 or weakest < floors[kind, size] or fading:
                    break
                node = members[at, kind, size - 1] = columns[first + best]
                total, weakest = total + ties[best], min(weakest, least[best])
                if to_the_end or size == 2 or total * sizes[at, kind] >= totals[at, kind] * size:
                    sizes[at, kind], totals[at, kind] = size, total
                ties[best] = -np.inf
                for entry in range(starts[node], starts[node + 1]):
                    slot = place[columns[entry]]
                    ties[slot] += weights[entry]
                    latest[slot] = counts[entry]
                for slot in range(1, slots):
                    least[slot], latest[slot] = min(least[slot], latest[slot]), 0.0
        for slot in range(1, slots):
            place[columns[first + slot]] = 0
