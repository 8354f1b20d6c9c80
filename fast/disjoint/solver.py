"""`disjoint_cliques`: look for cliques and for a proof in turn, the cheapest ways first."""

from collections.abc import Callable
from fractions import Fraction
from math import floor
from typing import Any

from fast.inputs import as_counts
from fast.support.arguments import Seed, checked_seed, generator, real_number
from fast.support.branches import branch
from fast.support.errors import InputError

from .bounding import by_relaxation
from .clock import Clock
from .enumeration import Enumeration
from .graph import checked_count, graph_of
from .largest import by_short_search
from .linear import threads_for
from .margin import by_multipliers
from .packing import GLANCE, STEADY, THOROUGH, Effort, Packing
from .pricing import by_search, by_strict_search
from .proof import Proof, by_colouring, by_counting
from .results import DisjointCliques, result_of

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
    seed, clock = checked_seed(rng), Clock(seconds)
    counts = as_counts(data)
    count, graph = checked_count(count, counts.n), graph_of(counts)
    if count == 1 and (found := by_short_search(graph)):
        clique, proof = found
        return result_of(counts, graph, [clique], proof, len(clique))
    with clock.shown_as("seconds"):
        solver = _Solver(Packing(graph, count, generator(seed), clock))
        solver.run()
    return result_of(counts, graph, solver.packing.as_rows(), solver.proof, solver.bound)


class _Solver:
    """The best cliques and the best proof so far."""

    def __init__(self, packing: Packing) -> None:
        self.packing, self.search_too_long = packing, False
        self._tried: set[tuple[str, int]] = set()
        self.proof = by_counting(packing.n, packing.count)
        self.bound: Fraction | int = packing.n
        self._enumeration = Enumeration(packing.graph, packing.clock)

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
        return floor(self.bound)

    @property
    def optimal(self) -> bool:
        return self.packing.covered >= self.goal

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
        if proof is None:
            return
        bound = self.packing.covered if proof.unique else proof.bound(self.packing.count)
        if proof.unique or bound < self.bound:
            self.proof, self.bound = proof, bound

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
