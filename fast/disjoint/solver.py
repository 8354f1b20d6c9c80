"""`disjoint_cliques`: look for cliques and for a proof in turn, the cheapest ways first."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from fast.counts import Counts
from fast.inputs import as_counts
from fast.support.arguments import Seed, generator, real_number
from fast.support.branches import branch
from fast.support.errors import InputError

from .bounding import by_relaxation
from .certificate import Certificate
from .clock import running_clock
from .enumeration import Enumeration
from .graph import checked_count, graph_of
from .linear import threads_for
from .margin import by_multipliers
from .packing import GLANCE, STEADY, THOROUGH, Effort, Packing
from .partition import members_of
from .pricing import by_search, by_strict_search
from .proof import Proof, by_colouring, by_counting, rounded_up
from .results import DisjointCliques

_DEFAULT_SECONDS = 60.0


def disjoint_cliques(
    data: Any, count: int, *, time_limit: float | None = None, rng: Seed = None
) -> DisjointCliques:
    """Find `count` disjoint cliques that cover the most nodes, and prove what can be proven.

    The problem is NP-hard. Where no proof is found, the result holds the best cliques, a safe
    bound, and ``optimal=False``.

    Parameters
    ----------
    data : Cooccurrence, array, sparse array, DataFrame or networkx graph
        Any non-zero count is an edge.
    count : int
        The number of cliques, from 1 to the number of nodes. A single node is a clique.
    time_limit : float, optional
        Seconds after which to return what has been found; 60 by default. The call ends sooner when
        its methods have nothing more to give. Compiling, on the first call ever, is not counted.
    rng : Generator or int, optional
        Source of randomness. A seed gives the same answer unless time runs out.

    Examples
    --------
    >>> import networkx as nx
    >>> found = disjoint_cliques(nx.barbell_graph(4, 1), 2)
    >>> found.cliques, found.optimal, found.unique
    (((0, 1, 2, 3), (5, 6, 7, 8)), True, True)
    """
    seconds = _DEFAULT_SECONDS if time_limit is None else real_number("time_limit", time_limit)
    if not seconds >= 0:
        raise InputError(f"time_limit must be a number of seconds, 0 or more, got {time_limit}")
    source = generator(rng)
    with running_clock("seconds", seconds) as clock:
        counts = as_counts(data)
        count = checked_count(count, counts.n)
        solver = _Solver(Packing(graph_of(counts), count, source, clock))
        solver.run()
    return solver.result(counts)


class _Solver:
    """The best cliques and the best proof so far."""

    def __init__(self, packing: Packing) -> None:
        self.packing, self.search_too_long = packing, False
        self._tried: set[tuple[str, int]] = set()
        self.proof = by_counting(packing.n, packing.count)

    def run(self) -> None:
        self.packing.improve(GLANCE, self.goal)
        if branch("multipliers_first", self.packing.is_crowded()):
            self._once(self._multipliers)
            self._improve(STEADY)
            self._once(self._multipliers)
        self._once(self._search)
        if not self.optimal:
            self._offer(by_colouring(self.packing.graph, self.packing.count))
        if self.search_too_long and not self.optimal:
            self._once(self._relaxation)
        self._improve(THOROUGH)
        if self.search_too_long:  # better cliques make both proofs easier
            self._once(self._multipliers)
            self._once(self._search)
        self._once(self._strict_search)

    @property
    def goal(self) -> int:
        """The largest cover that has not been ruled out."""
        return self.proof.total(self.packing.count) // self.proof.scale

    @property
    def optimal(self) -> bool:
        return self.proof.unique or self.packing.covered >= self.goal

    def _improve(self, effort: Effort) -> None:
        if not self.optimal and self.packing.clock.allows():
            self.packing.improve(effort, self.goal)

    def _once(self, method: Callable[[], None]) -> None:
        """Try a way to a proof, unless it has already had these cliques."""
        name = method.__name__
        untried = (name, self.packing.covered) not in self._tried
        if untried and not self.proof.unique and self.packing.clock.allows():
            method()
            self._tried.add((name, self.packing.covered))

    def _offer(self, proof: Proof | None) -> None:
        count, best = self.packing.count, self.proof
        if proof and (
            proof.unique or proof.total(count) * best.scale < best.total(count) * proof.scale
        ):
            self.proof = proof

    @cached_property
    def _enumeration(self) -> Enumeration:
        return Enumeration(self.packing.graph, self.packing.clock)

    def _multipliers(self) -> None:
        with threads_for(self.packing.core_size()):
            self._offer(by_multipliers(self.packing))

    def _relaxation(self) -> None:
        with threads_for(self.packing.core_size()):
            self._offer(by_relaxation(self.packing))

    def _search(self) -> None:
        self.search_too_long = not branch("search", True)
        if not self.optimal and not self.search_too_long:
            for proof in by_search(self.packing, self._enumeration):
                self.search_too_long = proof is None
                self._offer(proof)

    def _strict_search(self) -> None:
        if self.optimal and not self.search_too_long and not self.packing.has_close_rival():
            self._offer(by_strict_search(self.packing, self._enumeration))
            if self._enumeration.cut_short:
                self._once(self._multipliers)

    def result(self, counts: Counts) -> DisjointCliques:
        packing, proof = self.packing, self.proof
        row = packing.graph.rows.tolist().__getitem__
        cliques = [sorted(clique, key=row) for clique in members_of(packing.owner)]
        cliques.sort(key=lambda clique: (-len(clique), row(clique[0])))
        covered, optimal, unique = packing.covered, self.optimal, proof.unique
        bound = float(covered) if unique else rounded_up(proof.total(packing.count), proof.scale)
        claims = {"count": packing.count, "covered": covered, "optimal": optimal, "unique": unique}
        certificate = Certificate(packing.graph, counts.labels, cliques, proof, claims)
        named = tuple(counts.named(map(row, clique)) for clique in cliques)
        return DisjointCliques(named, covered, bound, optimal, unique, certificate)
