"""Greedy growth from a seed node among its partners, which finds small and strong groups."""

from collections.abc import Iterator

import numpy as np

from fast.counts import Array
from fast.hypergraph.evidence.ties import least_count
from fast.hypergraph.search.residuals import Residuals
from fast.support.kernels import in_threads, kernel, thread_spans

_MOST_MEMBERS = 32
_LEAST_SEEDS = 8
_MOST_SETS = 2000
_LONG_ROW = 2000


class Grower:
    """Grows sets from each seed in turn, the likeliest seeds first.

    For each of `orders` a seed gives one set: a possible clique of that edge size, or for 0, any.
    """

    def __init__(self, residuals: Residuals, k: int | None, orders: tuple[int, ...]) -> None:
        table, matrix = residuals.table, residuals.table.compressed
        weights = residuals.weights[table.matrix != 0] if table.dense else residuals.weights
        most = min(k or _MOST_MEMBERS, _MOST_MEMBERS)
        floors = np.array([_floors(order, k, most) for order in orders])
        look_ahead = table.partners <= max(64, table.n / 3)
        self.residuals, self.k, self.shape = residuals, k, (len(orders), most)
        self.inputs = (matrix.indptr, matrix.indices, matrix.data, weights, floors, look_ahead)
        lengths = np.diff(matrix.indptr)
        self.promise = np.where(lengths, residuals.peaks / np.sqrt(lengths + table.partners), -1)
        scans = (
            look_ahead * np.minimum(lengths, _LONG_ROW)
            + len(orders) * np.minimum(lengths, most) / 2
        )
        self.costs = scans * (table.partners + lengths + 10)

    @property
    def exhausted(self) -> bool:
        return bool(self.promise.max() < 0)

    def skip(self, rows: Array) -> None:
        self.promise[rows] = -1

    def grow(self, steps: float) -> list[Iterator[Array]]:
        """For each order, the sets from about `steps` of work on fresh seeds, the best first."""
        seeds = self._next_seeds(steps)
        members = np.empty((len(seeds), *self.shape), np.int64)
        sizes, totals = np.empty(members.shape[:2], np.int64), np.empty(members.shape[:2])

        def work(span: tuple[int, int]) -> None:
            parts = (array[span[0] : span[1]] for array in (seeds, members, sizes, totals))
            _grow_all(*self.inputs, bool(self.k), *parts)

        steps = self.costs[seeds].sum()
        in_threads(work, thread_spans(len(seeds), steps=steps), steps=steps)
        keys = (totals, sizes) if self.k else (self.residuals.merit(totals, sizes),)
        ranks = np.lexsort(keys, axis=0)[::-1][:_MOST_SETS]
        return [_sets(members[:, at], sizes[:, at], ranks[:, at]) for at in range(self.shape[0])]

    def _next_seeds(self, steps: float) -> Array:
        most = min(len(self.promise), int(_LEAST_SEEDS + 4 * steps / self.costs.mean()))
        seeds = np.argpartition(-self.promise, most - 1)[:most]
        seeds = seeds[np.argsort(-self.promise[seeds])]
        seeds = seeds[self.promise[seeds] >= 0]
        seeds = seeds[: _LEAST_SEEDS + np.searchsorted(self.costs[seeds].cumsum(), steps)]
        self.skip(seeds)
        return seeds


def _sets(members: Array, sizes: Array, ranks: Array) -> Iterator[Array]:
    return (members[at, : sizes[at]] for at in ranks)


def _floors(order: int, k: int | None, most: int) -> list[float]:
    """The count that every pair needs, in a set of each size."""
    return [float(order and least_count(k or size, order)) for size in range(most + 1)]


@kernel
def _grow_all(
    starts: Array,
    columns: Array,
    counts: Array,
    weights: Array,
    floors: Array,
    look_ahead: bool,
    to_the_end: bool,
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
