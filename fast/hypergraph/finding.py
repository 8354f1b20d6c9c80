"""The default method: cheap searches first, and dearer ones while they may change the answer."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations, islice
from math import comb, isqrt

import numpy as np
from threadpoolctl import ThreadpoolController

from fast.counts import Array
from fast.hypergraph.evidence.layers import counted_once
from fast.hypergraph.evidence.ties import least_count
from fast.hypergraph.problem import Problem
from fast.hypergraph.ranking import Shortlist
from fast.hypergraph.search import messages
from fast.hypergraph.search.climbing import settle, split
from fast.hypergraph.search.growing import Grower
from fast.hypergraph.search.residuals import Residuals
from fast.hypergraph.table import Table
from fast.support.branches import branch
from fast.support.progress import progress_bar

_PATIENCE = 4
_GROUPS_A_BATCH = 30
_MOST_CANDIDATES = 400
_FEW_STEPS, _MANY_STEPS, _MOST_STEPS = 1e5, 3e7, 1.2e8
_GUESSING_ENTRIES = 1e8
_MOST_GUESSES = 10
_LEAST_NODES_FOR_MESSAGES = 24
_MOST_NODES_FOR_DENSE_SEEDS = 150
_MOST_NODES_FOR_WIDE = 5000
_LARGEST_LAYER_SEARCHED = 6
_MOST_SETS = 1000


def find_groups(
    problem: Problem, k: int | None, level: float, rng: np.random.Generator, *, one: bool = False
) -> Shortlist:
    """Sets of k nodes, or of any size. With `one`, stop at the first that is significant."""
    # BLAS threads spin while they wait, which on a busy machine costs far more than they save.
    with _blas().limit(limits=1), progress_bar("searching", None) as advance:
        search = _Search(Shortlist(problem, k, level), rng)
        for _ in search.steps():
            if one and search.covered.any():
                break
            advance(1)
    return search.shortlist


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


class _Search:
    """Each stage yields after a short piece of work."""

    def __init__(self, shortlist: Shortlist, rng: np.random.Generator) -> None:
        self.shortlist, self.problem, self.k, self.rng = (
            shortlist,
            shortlist.problem,
            shortlist.k,
            rng,
        )
        self.table, self.residuals = self.problem.table, self.problem.residuals
        self.order = self.problem.d or (0 if self.problem.layers else 3)
        self.covered = np.zeros(self.table.n, bool)  # by significant sets
        self.in_cliques = np.zeros(self.table.n, bool)
        self.plain = self._rest_is_plain()

    def steps(self) -> Iterator[None]:
        yield from self._degrees()
        if self.table.dense and self.table.n >= _LEAST_NODES_FOR_MESSAGES:
            target = messages.target_for(self.residuals, self.k, self.problem.d)
            yield from self._messages(target)
            if not self._explained():
                yield from self._seeds()
                yield from self._guesses(target)
        else:
            yield from self._seeds()
        yield from self._layers()
        yield from self._wide()
        if self.k and branch(
            "every_set", self.table.n < 32 and comb(self.table.n, self.k) <= _MOST_SETS
        ):
            self._every_set(self.k)

    def _degrees(self) -> Iterator[None]:
        """A large group shows in its members' row sums."""
        start = (
            messages.leaders(self.table.row_sums, self.k) if self.k else self.table.upper_cluster
        )
        if start is not None:
            self._follow(start)
            yield

    def _messages(self, target: messages.Target) -> Iterator[None]:
        while 2 * target.k <= self.table.n - self.covered.sum():
            steps = 6 if self.covered.any() else 16
            start = messages.leaders(
                messages.beliefs(self.residuals, target, self.covered, steps), target.k
            )
            if (
                self._explained()
                and self.residuals.merit(self.residuals.total(start), target.k) < 0
            ):
                return
            if not self._follow(start):
                return
            yield

    def _seeds(self) -> Iterator[None]:
        crowded = self.plain and 3 * self.table.partners > self.table.n
        if crowded and self.table.n > _MOST_NODES_FOR_DENSE_SEEDS:
            peak = self.residuals.peaks.argmax()
            self._follow(
                np.array(
                    [peak, np.roll(self.residuals.weights[peak], -peak)[1:].argmax() + peak + 1]
                )
                % self.table.n
            )
            return
        orders = (self.order, 0) if self.order else (0,)
        grower, steps, spent = Grower(self.residuals, self.k, orders), _FEW_STEPS, 0.0
        while spent < _MOST_STEPS and len(self.shortlist.candidates) < _MOST_CANDIDATES:
            grower.skip(self.covered if self.plain else self.in_cliques)
            if grower.exhausted:
                return
            steps = steps if self.plain else _MANY_STEPS
            batch = zip(grower.grow(steps), orders, strict=True)
            new = sum(self._follow_all(sets, order, self.residuals) for sets, order in batch)
            yield
            if self._explained() and not new:
                return
            spent, steps = spent + steps, steps if new else min(20 * steps, _MANY_STEPS)

    def _guesses(self, target: messages.Target) -> Iterator[None]:
        if not self.plain or not 3 <= target.k <= self.table.n / 2:
            return
        batches = min(_GUESSING_ENTRIES / self.table.n**2, _MOST_GUESSES, self.table.n / 60)
        # Who gives k expects a group, and will wait longer for it.
        batches *= 6 if self.k else 1
        guesses = islice(messages.guessed_sets(self.residuals, target, self.rng), int(batches))
        while not self.in_cliques.any() and (start := next(guesses, None)) is not None:
            self._follow(start)
            yield

    def _layers(self) -> Iterator[None]:
        """Where sizes are mixed, a clique stands out far more among the edges of its own size."""
        for layer in self.problem.layers if len(self.problem.layers) > 1 else ():
            d, fewest = layer.size, comb(max(self.k or 0, layer.size + 1), layer.size)
            if (
                d in self.problem.orders
                and d <= _LARGEST_LAYER_SEARCHED
                and fewest <= len(layer.edges)
            ):
                residuals = Residuals(Table(counted_once([layer], self.table.n)))
                (sets,) = Grower(residuals, self.k, (d,)).grow(_MANY_STEPS)
                self._follow_all(sets, d, residuals)
                yield

    def _wide(self) -> Iterator[None]:
        """A large, faint group has no tight core to grow from, so start large."""
        n = self.table.n
        if not self.k and not self.covered.any() and 100 <= n <= _MOST_NODES_FOR_WIDE:
            size = min(n // 6, 4 * isqrt(n))
            self._follow(settle(self.residuals, messages.leaders(self.table.row_sums, size), size))
            yield

    def _every_set(self, k: int) -> None:
        """Where the sets are few, make sure of the best one, and of the best clique."""
        everyone = np.arange(self.table.n)
        sets = np.array(list(combinations(everyone.tolist(), k)))
        counts, pairs = self.table.block(everyone), (sets[:, :, None], sets[:, None, :])
        ranks = np.argsort(-self.residuals.block(everyone, counts)[pairs].sum(axis=(1, 2)))
        self._note(sets[ranks[0]])
        enough = (counts >= least_count(k, self.order))[pairs].sum(axis=(1, 2)) == k * (k - 1)
        allowed = sets[ranks[enough[ranks]]]
        for rows in islice(filter(self.problem.judge.clique_order, allowed), 1):
            self._note(rows)

    def _explained(self) -> bool:
        return self.plain and bool(self.in_cliques.any())

    def _rest_is_plain(self) -> bool:
        """Whether, but for the groups found, the row sums vary no more than if nodes were alike."""
        sums = self.table.sums_without(np.flatnonzero(self.covered))
        return len(sums) < 2 or bool(sums.var() <= 2 * (self.order - 1) * sums.mean())

    def _follow_all(self, starts: Iterable[Array], order: int, residuals: Residuals) -> bool:
        """Follow each start that is not near an earlier one, until some in a row lead nowhere."""
        seen, failures, groups = np.zeros(self.table.n, bool), 0, 0
        for start in starts:
            known = seen[start] | (self.covered[start] if self.plain else False)
            if 2 * np.count_nonzero(known) > len(start):
                continue
            rows = settle(residuals, start, self.k, order)
            new = self._note(rows) if order else self._note_settled(rows)
            if new and order and residuals is self.residuals and not self.k:
                self._note(settle(residuals, rows, None))  # the clique may be part of something
            seen[start] = seen[rows] = True
            groups, failures = groups + new, 0 if new else failures + 1
            if failures >= (1 if self._explained() else _PATIENCE) or groups == _GROUPS_A_BATCH:
                break
        return groups > 0

    def _follow(self, start: Array) -> bool:
        return self._note_settled(settle(self.residuals, start, self.k))

    def _note_settled(self, rows: Array) -> bool:
        """Note a set, or its parts if it is a union, and any clique that it is near."""
        candidate = self.shortlist.add(rows)
        divisible = not (self.k or candidate.clique) and candidate.surprise > 0
        parts = split(self.residuals, rows, self.rng) if divisible else []
        if parts and all(len(part) < len(rows) for part in parts):
            self.shortlist.remove(rows)
            return sum(map(self._note_settled, parts)) > 0
        new = self._note(rows)
        if self.order and len(rows) > self.order:
            short = self.table.block(rows) < least_count(len(rows), self.order)
            if 0 < np.count_nonzero(short) - len(rows) <= 0.3 * short.size:
                new |= self._note(settle(self.residuals, rows, self.k, self.order))
        return new

    def _note(self, rows: Array) -> bool:
        """Whether the set is significant, and mostly new."""
        candidate = self.shortlist.add(rows)
        if not self.shortlist.significant(candidate):
            return False
        known = self.in_cliques if candidate.clique else self.covered
        new = 2 * np.count_nonzero(known[rows]) <= len(rows)
        self.covered[rows] = True
        self.in_cliques[rows] |= candidate.clique
        if new:
            self.plain = self._rest_is_plain()
        return bool(new)
