"""Small graphs for the disjoint-clique paper's claims."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate, combinations, pairwise, product

import networkx as nx
from sympy import Matrix, Rational

from reference.disjoint import (
    Block,
    Multipliers,
    UndefinedMultipliers,
    clique_block,
    multipliers,
    optimal_solutions,
    planted_matrix,
)

from .evidence import Evidence

CHANCES = [Rational(1, 10), Rational(1, 4), Rational(1, 2)]


@dataclass(frozen=True)
class Planted:
    """Cliques on consecutive nodes from 0, then `extra` other nodes, and these noise edges."""

    sizes: Sequence[int]
    extra: int = 0
    noise: Sequence[tuple[int, int]] = ()
    theta: Rational = 1
    gamma: Rational = 0

    @property
    def count(self) -> int:
        return len(self.sizes)

    @property
    def cliques(self) -> list[range]:
        return [range(*ends) for ends in pairwise(accumulate(self.sizes, initial=0))]

    @property
    def graph(self) -> nx.Graph:
        graph = nx.empty_graph(sum(self.sizes) + self.extra)
        graph.add_edges_from(pair for clique in self.cliques for pair in combinations(clique, 2))
        graph.add_edges_from(self.noise)
        return graph

    @property
    def X_star(self) -> Matrix:
        return planted_matrix(self.graph, self.cliques)

    def dual(self) -> Multipliers:
        return multipliers(self.graph, self.cliques, self.theta, self.gamma)

    def block(self) -> Block:
        """The block between the first two cliques."""
        return clique_block(self.graph, self.cliques, 0, 1, self.theta)

    def rivals(self) -> int | None:
        """How many other solutions of (1) are optimal, or None if the cliques are not."""
        best = optimal_solutions(self.graph, self.count)
        return len(best) - 1 if frozenset(map(frozenset, self.cliques)) in best else None


def random_graph(evidence: Evidence, sizes: Sequence[int], extra: int) -> Planted:
    """A draw of Section 4's model, with its theta and gamma."""
    p = evidence.rng.choice(CHANCES)
    missing = sorted(nx.non_edges(Planted(sizes, extra).graph))
    noise = [pair for pair in missing if evidence.rng.random() < p]
    return Planted(sizes, extra, noise, theta=1 - p, gamma=p / (1 - p))


def small_graphs(evidence: Evidence, usual: int) -> Iterator[Planted]:
    """Up to three cliques of unequal sizes, on few enough nodes for brute force."""
    for _ in range(evidence.repeats(usual, least=12)):
        sizes = evidence.rng.choice([(4,), (2, 3), (4, 3), (3, 5), (3, 2, 3)])
        yield random_graph(evidence, sizes, extra=evidence.rng.randrange(4))


def with_multipliers(
    evidence: Evidence, graphs: Iterable[Planted]
) -> Iterator[tuple[Planted, Multipliers]]:
    """The graphs on which the construction is defined. The others count as tried."""
    for planted in evidence.each(graphs):
        with suppress(UndefinedMultipliers):
            yield planted, planted.dual()


def random_blocks(evidence: Evidence, usual: int) -> Iterator[tuple[Planted, Block]]:
    """Blocks between two cliques with r_q <= r_s, where (13) is nonsingular."""
    draws = range(evidence.repeats(usual, least=6))
    graphs = (random_graph(evidence, (4, evidence.rng.randint(4, 7)), 0) for _ in draws)
    return ((planted, dual.blocks[0, 1]) for planted, dual in with_multipliers(evidence, graphs))


def every_block(r_q: int, r_s: int) -> Iterator[Planted]:
    """Two cliques, with each set of edges between them."""
    across = list(product(range(r_q), range(r_q, r_q + r_s)))
    for size in range(len(across) + 1):
        yield from (Planted((r_q, r_s), 0, noise) for noise in combinations(across, size))
