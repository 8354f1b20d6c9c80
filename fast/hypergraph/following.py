"""Follow each start to the sets near it, and keep track of what they explain."""

from collections.abc import Iterable

import numpy as np

from fast.counts import Array
from fast.hypergraph.evidence.ties import least_count
from fast.hypergraph.ranking import Shortlist
from fast.hypergraph.search.climbing import settle, split
from fast.hypergraph.search.residuals import Residuals

_PATIENCE = 4
_GROUPS_AT_ONCE = 30
_MOST_SHORT_PAIRS = 0.3


class Follower:
    """Each method that takes a start says whether it led to a new significant group."""

    def __init__(self, shortlist: Shortlist, rng: np.random.Generator) -> None:
        problem = shortlist.problem
        self.shortlist, self.k, self.rng = shortlist, shortlist.k, rng
        self.table, self.residuals = problem.table, problem.residuals
        # The edge size of the cliques to look for in all the counts; 0 leaves them to the layers.
        self.order = problem.d or (0 if problem.layers else 3)
        self.covered = np.zeros(self.table.n, bool)  # by significant sets
        self.in_cliques, self.has_clique = np.zeros(self.table.n, bool), False
        self._plain: bool | None = None

    @property
    def plain(self) -> bool:
        """Whether, but for the groups found, the row sums vary no more than if nodes were alike."""
        if self._plain is None:
            self._plain = self._rest_is_plain()
        return self._plain

    @property
    def explained(self) -> bool:
        """Whether the data look like the paper's model, with its clique found."""
        return self.has_clique and self.plain

    def follow(self, start: Array) -> bool:
        return self._note_with_kin(settle(self.residuals, start, self.k))

    def follow_all(self, starts: Iterable[Array], order: int, residuals: Residuals) -> bool:
        """Follow each start that is not near an earlier one, until some in a row lead nowhere."""
        seen, failures, groups = np.zeros(self.table.n, bool), 0, 0
        for start in starts:
            known = seen[start] | (self.covered[start] if self.plain else False)
            if 2 * np.count_nonzero(known) > len(start):
                continue
            rows = settle(residuals, start, self.k, order)
            new = self.note(rows) if order else self._note_with_kin(rows)
            if new and order and residuals is self.residuals and not self.k:
                self.note(settle(residuals, rows, None))  # the clique may be part of something
            seen[start] = seen[rows] = True
            groups, failures = groups + new, 0 if new else failures + 1
            if failures >= (1 if self.explained else _PATIENCE) or groups == _GROUPS_AT_ONCE:
                break
        return groups > 0

    def note(self, rows: Array) -> bool:
        candidate = self.shortlist.add(rows)
        if not self.shortlist.significant(candidate):
            return False
        known = self.in_cliques if candidate.clique else self.covered
        new = 2 * np.count_nonzero(known[rows]) <= len(rows)
        self.covered[rows] = True
        if candidate.clique:
            self.in_cliques[rows] = self.has_clique = True
        if new:
            self._plain = None
        return bool(new)

    def _note_with_kin(self, rows: Array) -> bool:
        """Note a set, or its parts if it is a union, and any clique that it is near."""
        candidate = self.shortlist.add(rows)
        divisible = not (self.k or candidate.clique) and candidate.surprise > 0
        if divisible and (parts := split(self.residuals, rows, self.rng)):
            self.shortlist.remove(rows)
            return sum(map(self._note_with_kin, parts)) > 0
        new = self.note(rows)
        if self.order and len(rows) > self.order and candidate.evidence.order != self.order:
            short = self.table.block(rows) < least_count(len(rows), self.order)
            if 0 < np.count_nonzero(short) - len(rows) <= _MOST_SHORT_PAIRS * short.size:
                new |= self.note(settle(self.residuals, rows, self.k, self.order))
        return new

    def _rest_is_plain(self) -> bool:
        rows = self.covered.nonzero()[0]
        if (others := self.table.n - len(rows)) < 2:
            return True
        sums = self.table.sums_without(rows)
        total = float(sums.sum())
        sums -= total / others
        sums[rows] = 0
        return bool(sums.dot(sums) <= 2 * (self.order - 1) * total)
