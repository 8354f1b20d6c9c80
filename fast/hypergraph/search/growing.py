"""Greedy growth from a seed node among its partners, which finds small and strong groups."""

from collections.abc import Iterator

import numpy as np

from fast.counts import Array
from fast.hypergraph.evidence.edge_model import log_binomials
from fast.hypergraph.evidence.ties import least_count
from fast.hypergraph.leaders import leaders
from fast.hypergraph.search.residuals import Residuals, merit
from fast.support.kernels import in_spans, kernel, subroutine

_MOST_MEMBERS = 32
_LEAST_SEEDS = 8
_MOST_SETS = 2000
_LONG_ROW = 2000
_FADING = 0.7

Graph = tuple[Array, Array, Array, Array]  # CSR starts and columns, counts, residuals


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
        self.inputs = ((matrix.indptr, matrix.indices, matrix.data, weights), floors, look_ahead)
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

        def work(first: int, last: int) -> None:
            parts = (array[first:last] for array in (seeds, members, sizes, totals))
            n = self.residuals.table.n
            _grow_all(*self.inputs, bool(self.k), np.zeros(n, np.int32), np.zeros((4, n)), *parts)

        in_spans(work, (), len(seeds), steps=self.costs[seeds].sum())
        log_sets = log_binomials(self.residuals.table.n, self.shape[1])[sizes]
        keys = (
            (totals, sizes)
            if self.k
            else (merit(totals, sizes, self.residuals.variance, log_sets),)
        )
        ranks = np.lexsort(keys, axis=0)[::-1][:_MOST_SETS]
        return [_sets(members[:, at], sizes[:, at], ranks[:, at]) for at in range(self.shape[0])]

    def _next_seeds(self, steps: float) -> Array:
        most = min(len(self.promise), int(_LEAST_SEEDS + 4 * steps / self.costs.mean()))
        seeds = leaders(self.promise, most)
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
    graph: Graph,
    floors: Array,
    look_ahead: bool,
    to_the_end: bool,
    place: Array,
    scratch: Array,
    seeds: Array,
    members: Array,
    sizes: Array,
    totals: Array,
) -> None:
    """A partner's slot is 1 + its position in the seed's row. Every other node has slot 0."""
    starts, columns, _, _ = graph
    for at in range(len(seeds)):
        seed = seeds[at]
        for entry in range(starts[seed], starts[seed + 1]):
            place[columns[entry]] = entry - starts[seed] + 1
            scratch[0, place[columns[entry]]] = 0.0
        if look_ahead:
            _add_bonuses(graph, seed, place, scratch[0])
        for kind in range(len(floors)):
            members[at, kind, 0] = seed
            grown = _grow(graph, floors[kind], to_the_end, place, scratch, members[at, kind])
            sizes[at, kind], totals[at, kind] = grown
        for entry in range(starts[seed], starts[seed + 1]):
            place[columns[entry]] = 0


@subroutine
def _add_bonuses(graph: Graph, seed: int, place: Array, bonus: Array) -> None:
    """Partners that are tied to the seed's other partners win what would otherwise be draws."""
    starts, columns, _, weights = graph
    mass = 1e-9
    for entry in range(starts[seed], starts[seed + 1]):
        mass += weights[entry] if weights[entry] > 0 else 0.0
    for first in range(starts[seed], min(starts[seed + 1], starts[seed] + _LONG_ROW)):
        node, share = columns[first], weights[first] / mass
        if share > 0 and starts[node + 1] - starts[node] <= _LONG_ROW:
            for entry in range(starts[node], starts[node + 1]):
                if place[columns[entry]]:
                    bonus[place[columns[entry]]] += share * weights[entry]


@subroutine
def _grow(
    graph: Graph, floors: Array, to_the_end: bool, place: Array, scratch: Array, members: Array
) -> tuple[int, float]:
    """Add the best partner that the floors allow, again and again. Gives the densest prefix."""
    starts, columns, counts, weights = graph
    bonus, ties, least, latest = scratch[0], scratch[1], scratch[2], scratch[3]
    first = starts[members[0]] - 1
    slots = starts[members[0] + 1] - first
    for slot in range(1, slots):
        ties[slot], least[slot], latest[slot] = weights[first + slot], counts[first + slot], 0.0
    total, weakest, kept, kept_total = 0.0, np.inf, 1, 0.0
    for size in range(2, len(members) + 1):
        best, best_tie = 0, -np.inf
        for slot in range(1, slots):
            if ties[slot] + bonus[slot] > best_tie and least[slot] >= floors[size]:
                best, best_tie = slot, ties[slot] + bonus[slot]
        fading = not to_the_end and ties[best] * size < _FADING * total
        if best == 0 or weakest < floors[size] or fading:
            break
        node = members[size - 1] = columns[first + best]
        total, weakest, ties[best] = total + ties[best], min(weakest, least[best]), -np.inf
        if to_the_end or size == 2 or total * kept >= kept_total * size:
            kept, kept_total = size, total
        for entry in range(starts[node], starts[node + 1]):
            ties[place[columns[entry]]] += weights[entry]
            latest[place[columns[entry]]] = counts[entry]
        for slot in range(1, slots):
            least[slot], latest[slot] = min(least[slot], latest[slot]), 0.0
    return kept, kept_total
