"""The default method: cheap searches first, and dearer ones while they may change the answer.

Each stage proposes starts to a Follower, and yields after a short piece of work. The limits here
bear on time and on power. No p-value depends on them for its validity.
"""

from collections.abc import Iterator
from itertools import combinations, islice
from math import comb, isqrt

import numpy as np

from fast.hypergraph.evidence.layers import counted_once
from fast.hypergraph.evidence.ties import least_count
from fast.hypergraph.following import Follower
from fast.hypergraph.leaders import leaders
from fast.hypergraph.problem import Problem
from fast.hypergraph.ranking import Shortlist
from fast.hypergraph.search.climbing import settle
from fast.hypergraph.search.growing import Grower
from fast.hypergraph.search.messages import Target, guessed_sets, likeliest_set, target_for
from fast.hypergraph.search.residuals import Residuals
from fast.hypergraph.table import Table
from fast.support.blas import one_blas_thread
from fast.support.branches import branch
from fast.support.progress import progress_bar

_LEAST_NODES_FOR_MESSAGES = 24
_MOST_NODES_FOR_DENSE_SEEDS = 150
_FEW_STEPS, _MANY_STEPS, _MOST_STEPS = 1e5, 3e7, 1.2e8
_MOST_CANDIDATES = 400
_GUESSING_ENTRIES = 1e8
_MOST_GUESSES = 10
_LARGEST_LAYER_SEARCHED = 6
_MOST_NODES_FOR_WIDE_START = 5000
_MOST_SETS_TRIED_IN_FULL = 1000


def find_groups(
    problem: Problem, k: int | None, level: float, rng: np.random.Generator, *, one: bool = False
) -> Shortlist:
    """Sets of k nodes, or of any size. With `one`, stop at the first that is significant."""
    with one_blas_thread(), progress_bar("searching", None) as advance:
        search = Follower(Shortlist(problem, k, level), rng)
        for _ in _stages(search, problem):
            if one and search.covered.any():
                break
            advance(1)
    return search.shortlist


def _stages(search: Follower, problem: Problem) -> Iterator[None]:
    yield from _from_degrees(search)
    if search.table.dense and search.table.n >= _LEAST_NODES_FOR_MESSAGES:
        target = target_for(search.residuals, search.k, problem.d)
        yield from _from_messages(search, target)
        if not search.explained:
            yield from _from_seeds(search)
            yield from _from_guesses(search, target)
    else:
        yield from _from_seeds(search)
    yield from _from_layers(search, problem)
    if search.k:
        _try_every_set(search, problem, search.k)
    else:
        _start_wide(search)


def _from_degrees(search: Follower) -> Iterator[None]:
    """A large group shows in its members' row sums."""
    start = leaders(search.table.row_sums, search.k) if search.k else search.table.upper_cluster
    if start is not None:
        search.follow(start)
        yield


def _from_messages(search: Follower, target: Target) -> Iterator[None]:
    """One run after another, each without the groups found so far."""
    residuals, covered = search.residuals, search.covered
    while 2 * target.k <= search.table.n - np.count_nonzero(covered):
        start = likeliest_set(residuals, target, covered, 6 if covered.any() else 16)
        hopeless = search.explained and not residuals.stands_out(start)
        if hopeless or not search.follow(start):
            return
        yield


def _from_seeds(search: Follower) -> Iterator[None]:
    table = search.table
    if search.plain and 3 * table.partners > table.n > _MOST_NODES_FOR_DENSE_SEEDS:
        # Growth is blind in dense noise, except from a pair whose count stands out.
        peak = search.residuals.peaks.argmax()
        partner = np.delete(search.residuals.weights[peak], peak).argmax()
        search.follow(np.array([peak, partner + (partner >= peak)]))
        return
    orders = (search.order, 0) if search.order else (0,)
    grower, steps, spent = Grower(search.residuals, search.k, orders), _FEW_STEPS, 0.0
    while spent < _MOST_STEPS and len(search.shortlist.candidates) < _MOST_CANDIDATES:
        grower.skip(search.covered if search.plain else search.in_cliques)
        if grower.exhausted:
            return
        steps = steps if search.plain else _MANY_STEPS
        batch = zip(grower.grow(steps), orders, strict=True)
        new = sum(search.follow_all(sets, order, search.residuals) for sets, order in batch)
        yield
        if search.explained and not new:
            return
        spent, steps = spent + steps, steps if new else min(20 * steps, _MANY_STEPS)


def _from_guesses(search: Follower, target: Target) -> Iterator[None]:
    n = search.table.n
    if not search.plain or not 3 <= target.k <= n / 2:
        return
    # Who gives k expects a group, and will wait longer for it.
    batches = min(_GUESSING_ENTRIES / n**2, _MOST_GUESSES, n / 60) * (6 if search.k else 1)
    starts = islice(guessed_sets(search.residuals, target, search.rng), int(batches))
    while not search.has_clique and (start := next(starts, None)) is not None:
        search.follow(start)
        yield


def _from_layers(search: Follower, problem: Problem) -> Iterator[None]:
    """Where sizes are mixed, a clique stands out far more among the edges of its own size."""
    for layer in problem.layers if len(problem.layers) > 1 else ():
        d = layer.size
        sought = d in problem.orders and d <= _LARGEST_LAYER_SEARCHED
        if sought and comb(max(search.k or 0, d + 1), d) <= len(layer.edges):
            residuals = Residuals(Table(counted_once([layer], search.table.n)))
            (sets,) = Grower(residuals, search.k, (d,)).grow(_MANY_STEPS)
            search.follow_all(sets, d, residuals)
            yield


def _start_wide(search: Follower) -> None:
    """A large, faint group has no tight core to grow from."""
    n = search.table.n
    if not search.covered.any() and 100 <= n <= _MOST_NODES_FOR_WIDE_START:
        size = min(n // 6, 4 * isqrt(n))
        search.follow(settle(search.residuals, leaders(search.table.row_sums, size), size))


def _try_every_set(search: Follower, problem: Problem, k: int) -> None:
    """Where the sets are few, make sure of the best one, and of the best clique."""
    n = search.table.n
    if not branch("every_set", n < 32 and comb(n, k) <= _MOST_SETS_TRIED_IN_FULL):
        return
    sets, counts = np.array(list(combinations(range(n), k))), search.table.block(np.arange(n))
    pairs = sets[:, :, None], sets[:, None, :]
    ranks = np.argsort(-search.residuals.block(np.arange(n))[pairs].sum(axis=(1, 2)))
    search.note(sets[ranks[0]])
    enough = (counts >= least_count(k, search.order))[pairs].sum(axis=(1, 2)) == k * (k - 1)
    for rows in islice(filter(problem.judge.clique_order, sets[ranks[enough[ranks]]]), 1):
        search.note(rows)
