"""The default method: cheap searches first, and dearer ones only while they may change the answer."""

from collections.abc import Iterable
from itertools import islice
from math import comb

import numpy as np

from fast.counts import Array
from fast.hypergraph.evidence.layers import counted_once
from fast.hypergraph.evidence.ties import least_count
from fast.hypergraph.problem import Problem
from fast.hypergraph.ranking import Candidate, Shortlist
from fast.hypergraph.search import messages
from fast.hypergraph.search.climbing import settle
from fast.hypergraph.search.growing import grow_from_seeds
from fast.hypergraph.search.residuals import Residuals
from fast.hypergraph.table import Table
from fast.support.progress import progress_bar

_PATIENCE = 4
_SEED_STEPS = 1.5e8
_GUESSING_ENTRIES = 1e8
_MOST_GUESSES = 12
_LEAST_NODES_FOR_MESSAGES = 40
_LARGEST_LAYER_SEARCHED = 6


def find_groups(
    problem: Problem, k: int | None, level: float, rng: np.random.Generator
) -> Shortlist:
    search = _Search(Shortlist(problem, k, level), problem, k, rng)
    search.degrees()
    stages = (search.messages, search.seeds, search.layers, search.guesses)
    with progress_bar("searching", len(stages)) as advance:
        for stage in stages:
            stage()
            if search.explains_all():
                break
            advance(1)
    return search.shortlist


class _Search:
    def __init__(
        self, shortlist: Shortlist, problem: Problem, k: int | None, rng: np.random.Generator
    ) -> None:
        self.shortlist, self.problem, self.k, self.rng = shortlist, problem, k, rng
        self.table, self.residuals = problem.table, problem.residuals
        self.order = problem.d or (0 if problem.layers else 3)
        self.found: list[Candidate] = []
        self.covered = np.zeros(self.table.n, bool)
        self.passes_messages = self.table.dense and self.table.n >= _LEAST_NODES_FOR_MESSAGES

    def messages(self) -> None:
        if not self.passes_messages:
            return
        target = messages.target_for(self.residuals, self.k, self.problem.d)
        while 2 * target.k <= self.table.n - self.covered.sum():
            odds = messages.beliefs(self.residuals, target, self.covered, 8 if self.found else 20)
            if not self._follow(messages.leaders(odds, target.k)):
                break

    def degrees(self) -> None:
        """A large group shows in its members' row sums."""
        if self.k:
            self._follow(messages.leaders(self.table.row_sums, self.k))
        elif self.table.upper_cluster is not None:
            self._follow(self.table.upper_cluster)

    def seeds(self) -> None:
        orders = (self.order, 0) if self.order else (0,)
        budget = _SEED_STEPS / (1 if self.table.partners < self.table.n / 3 else 5)
        for batch in grow_from_seeds(self.residuals, self.k, orders, budget):
            news = [self._follow_all(sets, order, self.residuals) for sets, order in batch]
            if self.explains_all() and not any(news):
                break

    def layers(self) -> None:
        """Where sizes are mixed, a clique stands out far more among the edges of its own size."""
        for layer in self.problem.layers if len(self.problem.layers) > 1 else ():
            d, least = layer.size, max(self.k or 0, layer.size + 1)
            if (
                d in self.problem.orders
                and d <= _LARGEST_LAYER_SEARCHED
                and comb(least, d) <= len(layer.edges)
            ):
                residuals = Residuals(Table(counted_once([layer], self.table.n)))
                for ((sets, _),) in grow_from_seeds(residuals, self.k, (d,), _SEED_STEPS / 2):
                    self._follow_all(sets, d, residuals)

    def guesses(self) -> None:
        if not self.passes_messages or any(found.clique for found in self.found):
            return
        target = messages.target_for(self.residuals, self.k, self.problem.d)
        if self.found or not 3 <= target.k <= self.table.n / 2:
            return
        # Who gives k expects a group, and will wait longer for it.
        batches = min(_GUESSING_ENTRIES / self.table.n**2, _MOST_GUESSES, self.table.n / 40)
        for sets in islice(
            messages.guessed_sets(self.residuals, target, self.rng),
            int(batches * (4 if self.k else 1)),
        ):
            for rows in sets:
                self._follow(rows)
            if any(found.clique for found in self.found):
                break

    def explains_all(self) -> bool:
        """Whether cliques were found and the rest looks like noise, with all nodes alike."""
        rest = np.flatnonzero(~self.covered)
        if not any(found.clique for found in self.found) or len(self.problem.layers) > 1:
            return False
        if len(rest) < 2:
            return True
        inward = self.table.matrix[np.flatnonzero(self.covered)].sum(axis=0)
        sums = (self.table.row_sums - inward)[rest]
        return bool(sums.var() <= 1.5 * (self.order - 1) * sums.mean())

    def _follow_all(self, starts: Iterable[Array], order: int, residuals: Residuals) -> bool:
        """Follow each start that is not near an earlier one, until several in a row lead nowhere."""
        seen, failures, any_new = np.zeros(self.table.n, bool), 0, False
        for start in starts:
            if 2 * np.count_nonzero(seen[start]) > len(start):
                continue
            rows = settle(residuals, start, self.k, order)
            new = self._note(rows) if order else self._follow_settled(rows)
            if order and residuals is self.residuals and not self.k:
                new |= self._note(settle(residuals, rows, None))
            seen[start] = seen[rows] = True
            any_new |= new
            failures = 0 if new else failures + 1
            if failures == _PATIENCE:
                break
        return any_new

    def _follow(self, start: Array) -> bool:
        return self._follow_settled(settle(self.residuals, start, self.k))

    def _follow_settled(self, rows: Array) -> bool:
        """Note a set and, if it is nearly a clique, the clique that it is near."""
        new = self._note(rows)
        if self.order and len(rows) > self.order:
            floor = least_count(len(rows), self.order)
            short = np.count_nonzero(self.table.block(rows) < floor) - len(rows)
            if 0 < short <= 0.3 * len(rows) ** 2:
                new |= self._note(settle(self.residuals, rows, self.k, self.order))
        return new

    def _note(self, rows: Array) -> bool:
        """Whether the set is significant, and mostly new."""
        candidate = self.shortlist.add(rows)
        if not self.shortlist.significant(candidate):
            return False
        new = 2 * np.count_nonzero(self.covered[rows]) <= len(rows)
        self.found.append(candidate)
        self.covered[rows] = True
        return new
