"""Local search: add, drop and swap nodes until no single move improves the set."""

from functools import cached_property

import numpy as np

from fast.counts import Array
from fast.hypergraph.evidence.edge_model import log_binomials
from fast.hypergraph.evidence.ties import least_count
from fast.hypergraph.leaders import leaders
from fast.hypergraph.search.residuals import Residuals, merit
from fast.support.kernels import kernel, subroutine

_ROUNDS = 8
_FIRST_MOVES = 32
_POWER_STEPS = 12
_MOST_OUTSIDERS = 600
_FORBIDDEN = -1e6


def settle(residuals: Residuals, rows: Array, k: int | None, order: int = 0) -> Array:
    """A local optimum near `rows`, of size k if that is given; with `order`, nearest a clique."""
    moved = _FIRST_MOVES
    for _ in range(_ROUNDS):
        # A set that has hardly moved needs few outsiders, unless a clique rules out the best ones.
        pool = _Pool(residuals, rows, k, len(rows) if order else min(len(rows), 2 * moved))
        inside = pool.best_clique(k, order) if order else pool.climb(pool.start, k)
        rows = pool.nodes[inside]
        rows.sort()
        if not (moved := int(np.count_nonzero(inside != pool.start))):
            break
    return rows


def split(residuals: Residuals, rows: Array, rng: np.random.Generator) -> list[Array]:
    """Two groups of which `rows` is just the union, or none. No single move parts a union."""
    block = residuals.block(rows)
    side = rng.standard_normal(len(rows))
    lowest = np.abs(block).max()  # keeps the power method from a negative eigenvalue
    for _ in range(_POWER_STEPS):
        side = block @ side + lowest * side
        side -= side.mean()
        side /= np.abs(side).max() + 1e-300
    left = side > 0
    if min(left.sum(), (~left).sum()) < 3 or block[left][:, ~left].mean() > block.mean() / 3:
        return []
    parts = [settle(residuals, rows[half], None) for half in (left, ~left)]
    smaller, larger = sorted(map(len, parts))
    return parts if 2 * np.isin(parts[0], parts[1]).sum() < smaller and larger < len(rows) else []


class _Pool:
    """A set and the outsiders most tied to it, as small dense matrices."""

    def __init__(self, residuals: Residuals, rows: Array, k: int | None, spare: int) -> None:
        n, missing = residuals.table.n, max(0, (k or 0) - len(rows))
        nodes, ties = residuals.towards(rows, k or 0)
        wanted = min(len(nodes) - len(rows), missing + min(24 + spare, _MOST_OUTSIDERS))
        self.residuals, self.nodes = residuals, np.concatenate([rows, nodes[leaders(ties, wanted)]])
        self.start = np.zeros(len(self.nodes), bool)
        self.start[: len(rows)] = True
        self.weights = residuals.block(self.nodes)
        self.log_sets = log_binomials(n, len(self.nodes))

    @cached_property
    def counts(self) -> Array:
        return self.residuals.table.block(self.nodes)

    def climb(self, start: Array, k: int | None, short: Array | None = None) -> Array:
        weights = self.weights if short is None else self.weights + _FORBIDDEN * short
        inside = start.copy()
        _climb(
            weights, inside, np.zeros(len(inside)), k or 0, self.residuals.variance, self.log_sets
        )
        return inside

    def short(self, k: int, order: int) -> Array:
        """The pairs whose counts are too low for a clique of k."""
        short = self.counts < least_count(k, order)
        np.fill_diagonal(short, False)
        return short

    def best_clique(self, k: int | None, order: int) -> Array:
        if k:
            return self.climb(self.start, k, self.short(k, order))
        inside = self._trimmed(order)
        best, best_merit = inside, -np.inf
        for size in range(int(inside.sum()), len(inside) + 1):
            short = self.short(size, order)
            implied = order > 2 and self._implies_more(best, order)
            inside = self.climb(inside, size, short)
            reached = self.residuals.merit(self.weights[inside][:, inside].sum() / 2, size)
            if short[inside][:, inside].any() or not (implied or reached > best_merit):
                break
            best, best_merit = inside, reached
        return best

    def _implies_more(self, inside: Array, order: int) -> bool:
        """Whether the members' counts rest on the floor of a larger clique."""
        size = int(inside.sum())
        counts = self.counts[inside][:, inside][~np.eye(size, dtype=bool)]
        least = counts.min(initial=2**31 - 1)
        shared = np.count_nonzero(counts == least) >= max(6, len(counts) / 10)
        return bool(shared or least == least_count(size + 1, order))

    def _trimmed(self, order: int) -> Array:
        """The start, less the members that keep it from being a clique, the worst first."""
        kept = np.flatnonzero(self.start)
        while len(kept) > 2:
            faults = (self.counts[kept][:, kept] < least_count(len(kept), order)).sum(1)
            if faults.max() == 1:  # the diagonal
                break
            kept = kept[np.argsort(faults, kind="stable")[: -1 - len(kept) // 50]]
        inside = np.zeros_like(self.start)
        inside[kept] = True
        return inside


@kernel
def _climb(
    weights: Array, inside: Array, ties: Array, k: int, variance: float, log_sets: Array
) -> None:
    """Steepest ascent: on the total at size k, or on the merit if k is 0. `ties` starts at 0."""
    for node in range(len(inside)):
        if inside[node]:
            inside[node] = False
            _flip(weights, inside, ties, node)
    for _ in range(20 * len(inside)):
        size, total, best, worst = 0, 0.0, -1, -1
        for node in range(len(inside)):
            if inside[node]:
                size, total = size + 1, total + ties[node] / 2
                worst = node if worst < 0 or ties[node] < ties[worst] else worst
            elif best < 0 or ties[node] > ties[best]:
                best = node
        grow, shrink = 1.0 * (size < k and best >= 0), 1.0 * (size > k)
        if k == 0:
            now, grow, shrink = merit(total, size, variance, log_sets[size]), 0.0, 0.0
            if best >= 0:
                grow = merit(total + ties[best], size + 1, variance, log_sets[size + 1]) - now
            if size > 2:
                shrink = merit(total - ties[worst], size - 1, variance, log_sets[size - 1]) - now
        if grow > 0 or shrink > 0:
            _flip(weights, inside, ties, best if grow > shrink else worst)
        elif not _swap(weights, inside, ties):
            return


@subroutine
def _swap(weights: Array, inside: Array, ties: Array) -> bool:
    """Make the best exchange of a member for an outsider, if one gains anything."""
    gain, leaves, joins = 1e-7, -1, -1
    for old in range(len(inside)):
        for new in range(len(inside) if inside[old] else 0):
            if ties[new] - ties[old] - weights[old, new] > gain and not inside[new]:
                gain, leaves, joins = ties[new] - ties[old] - weights[old, new], old, new
    for node in (leaves, joins):
        if node >= 0:
            _flip(weights, inside, ties, node)
    return leaves >= 0


@subroutine
def _flip(weights: Array, inside: Array, ties: Array, node: int) -> None:
    sign = -1.0 if inside[node] else 1.0
    inside[node] = not inside[node]
    for other in range(len(ties)):
        ties[other] += sign * weights[node, other]
