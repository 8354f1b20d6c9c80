"""From overlapping candidates to a ranked list of distinct groups."""

from dataclasses import dataclass, replace
from math import comb, log

import numpy as np

from fast.counts import Array
from fast.hypergraph.evidence.judge import Evidence
from fast.hypergraph.problem import Problem

# A larger group replaces a clique within it only if the extra members add this much surprise.
_MARGIN = 10.0


@dataclass(frozen=True, eq=False)
class Candidate:
    evidence: Evidence
    total: float
    merit: float
    clique: bool

    @property
    def rows(self) -> Array:
        return self.evidence.rows

    @property
    def surprise(self) -> float:
        return self.evidence.surprise


class Shortlist:
    """Every set that a search has proposed, each weighed once."""

    def __init__(self, problem: Problem, k: int | None, level: float) -> None:
        self.problem, self.k, self.needed = problem, k, -log(level)
        self.candidates: dict[bytes, Candidate] = {}

    def add(self, rows: Array) -> Candidate:
        key, problem = rows.tobytes(), self.problem
        if key not in self.candidates:
            evidence, total = problem.judge.weigh(rows), problem.residuals.total(rows)
            merit = problem.residuals.merit(total, len(rows))
            # In a bare matrix of unknown edges, that every pair meets says little.
            telling = evidence.order > 2 or bool(evidence.order and (problem.d or problem.layers))
            clique = telling and (len(rows) > evidence.order or bool(self.k))
            self.candidates[key] = Candidate(evidence, total, merit, clique)
        return self.candidates[key]

    def remove(self, rows: Array) -> None:
        del self.candidates[rows.tobytes()]

    def significant(self, candidate: Candidate) -> bool:
        # Given the degrees, the larger part of a split is as surprising as the group itself.
        most = self.problem.uniform is None and 2 * len(candidate.rows) > self.problem.table.n
        return candidate.surprise >= self.needed and bool(self.k or candidate.clique or not most)

    def most_surprise(self) -> float:
        return max((candidate.surprise for candidate in self.candidates.values()), default=0.0)

    def best(self) -> Candidate:
        """The likeliest set, significant or not."""
        return max(self.candidates.values(), key=self._rank)

    def ranked(self) -> list[Evidence]:
        """The significant groups: possible cliques first, then the others by p-value."""
        found = [candidate for candidate in self.candidates.values() if self.significant(candidate)]
        hosts = [candidate for candidate in found if not candidate.clique]
        found = [c for c in found if not (c.clique and any(self._absorbs(h, c) for h in hosts))]
        taken = np.zeros(self.problem.table.n, bool)
        cliques: list[Evidence] = []
        others: list[Evidence] = []
        for candidate in sorted(found, key=self._rank, reverse=True):
            evidence = self._beyond(candidate, taken) if cliques or others else candidate.evidence
            if evidence:
                (cliques if candidate.clique else others).append(evidence)
                taken[candidate.rows] = True
        return cliques + sorted(others, key=lambda evidence: -evidence.surprise)

    def _rank(self, candidate: Candidate) -> tuple[bool, bool, float, float]:
        # Verified cliques of different edge sizes compare only by their evidence.
        verified = candidate.clique and len(self.problem.layers) > 1
        surprise = candidate.surprise if verified else 0.0
        return not self._is_leftover(candidate), candidate.clique, surprise, candidate.merit

    def _is_leftover(self, candidate: Candidate) -> bool:
        """Whether a set is part of a firm clique, or just what is left beside a denser set."""
        own, n = set(candidate.rows.tolist()), self.problem.table.n
        for other in (x.evidence for x in self.candidates.values() if x.surprise >= self.needed):
            if other.firm and candidate.clique and own < set(other.rows.tolist()):
                return True
            complements = 0.9 * n <= len(other.rows) + len(own) <= 1.1 * n
            if (
                complements
                and other.density > candidate.evidence.density
                and own.isdisjoint(other.rows)
            ):
                return True
        return False

    def _absorbs(self, host: Candidate, clique: Candidate) -> bool:
        """Whether a clique is only the tight end of a larger group."""
        if host.surprise < clique.surprise + _MARGIN:
            return False
        shared = np.isin(host.rows, clique.rows)
        if shared.all() or 2 * shared.sum() <= len(clique.rows):
            return False
        block = self.problem.residuals.block(host.rows)
        return bool(block[shared][:, ~shared].mean() >= host.total / comb(len(shared), 2) / 2)

    def _beyond(self, candidate: Candidate, taken: Array) -> Evidence | None:
        """The evidence that owes nothing to the groups already taken, if it is enough."""
        own, judge = candidate.rows[~taken[candidate.rows]], self.problem.judge
        if 2 * len(own) <= len(candidate.rows):
            return None
        surprise = judge.weigh(own, judge.lift_outside(np.flatnonzero(taken))).surprise
        if surprise < self.needed:
            return None
        return replace(candidate.evidence, surprise=min(surprise, candidate.surprise))
