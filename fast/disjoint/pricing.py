"""Proofs by search: choose node weights, and show that no clique is heavier than a ceiling.

The weights start as the paper's, 1 - 2 lambda. Each clique found over the ceiling joins a pool,
whose linear programme gives the next weights. This is column generation.
"""

from collections.abc import Iterator
from fractions import Fraction
from math import floor, lcm

import numpy as np

from fast.counts import Array

from .enumeration import Enumeration
from .packing import STEADY, THOROUGH, Packing
from .partition import FREE
from .pool import Pool, listed
from .proof import Proof

_UNIT = lcm(*range(1, 24))  # the integer for a weight of 1; simple fractions of it are whole
_BOUND_ROUNDS = 60
_UNIQUENESS_ROUNDS = 12
_FULL_SEARCHES = 20  # all the rounds together may cost as much as this many longest searches
_POOL_WORK = 1_000_000_000
_HANDICAP = 0.02  # how much heavier than the others our cliques are asked to be
_STEADY_ROUND = 3  # by when a gap is more likely the fault of the cliques than of the weights


def by_search(packing: Packing, enumeration: Enumeration) -> Iterator[Proof | None]:
    """Yield a bound after each round, until it settles. None means that a search was too long.

    The rounds also improve the cliques, and they end when those are proven optimal.
    """
    count, nobody = packing.count, np.zeros(packing.count, np.int64)
    weights, ceiling = _paper_weights(packing)
    pool, bound, work = None, Fraction(packing.n), 0
    last_step = enumeration.steps + _FULL_SEARCHES * enumeration.step_limit
    for turn in range(_BOUND_ROUNDS):
        whole, top = _in_units(weights), round(ceiling * _UNIT)
        heavy = enumeration.heavy(whole, top, packing.owner, nobody)
        if heavy is None or enumeration.steps > last_step:
            yield None
            return
        proof = _proof(whole, top, unique=False)
        bound = min(bound, proof.bound(count))
        yield proof
        if bound < packing.covered + 1 or work > _POOL_WORK or not packing.clock.allows():
            return
        pool = pool or Pool(packing.owner, weights, ceiling)
        pool.add(listed(heavy))
        work += pool.iterate(100 + 30 * turn)
        attainable, before = pool.attainable(), packing.covered
        if attainable > before + 0.5:
            packing.offer(pool.favourites(), floor(pool.ceiling), goal=floor(bound))
        if attainable > max(packing.n - 1, packing.covered + 1):  # no bound can close this gap
            packing.improve(THOROUGH, goal=floor(bound))
        elif turn == _STEADY_ROUND:
            packing.improve(STEADY, goal=floor(bound))
        if bound < packing.covered + 1 or _has_settled(float(bound), attainable):
            return
        # New cliques that the pool cannot beat may well be proven by their own weights.
        fresh = packing.covered > max(before, attainable - 0.01)
        weights, ceiling = _paper_weights(packing) if fresh else (pool.weights, pool.ceiling)


def _has_settled(bound: float, attainable: float) -> bool:
    """Whether more rounds could hardly lower the bound's whole part."""
    same_whole_part = floor(bound) == floor(attainable)
    return bound - attainable < (0.25 if same_whole_part else 0.01)


def by_strict_search(packing: Packing, enumeration: Enumeration) -> Proof | None:
    """Prove the cliques the only best ones: weights under which every other clique is lighter."""
    owner, sizes = packing.owner, packing.sizes
    weights, ceiling = _paper_weights(packing)
    pool = None
    last_step = enumeration.steps + 2 * enumeration.step_limit
    for turn in range(_UNIQUENESS_ROUNDS):
        whole = np.maximum(_in_units(weights), 1)
        top = int(np.bincount(owner + 1, whole)[1:].min()) - 1
        heavy = enumeration.heavy(whole, top, owner, sizes)
        if heavy is not None and not len(heavy.members):
            return _proof(whole, top, unique=True)
        if heavy is None or enumeration.steps > last_step or not packing.clock.allows():
            break
        pool = pool or Pool(owner, weights, ceiling)
        pool.add(listed(heavy))
        pool.iterate(200 + 100 * turn, _HANDICAP)
        if not pool.keeps_first_cliques():
            break
        weights = np.where(owner == FREE, 1, pool.weights)
    return None


def has_heavy_rival(packing: Packing) -> bool:
    """Whether another clique is as heavy as ours under the paper's weights."""
    weights, ceiling = _paper_weights(packing)
    enumeration, top = Enumeration(packing.graph, packing.clock), round((ceiling - 1e-5) * _UNIT)
    heavy = enumeration.heavy(_in_units(weights), top, packing.owner, packing.sizes)
    return heavy is not None and len(heavy.members) > 0


def _paper_weights(packing: Packing) -> tuple[Array, float]:
    """Each clique weighs as much as the smallest has nodes, and a free node weighs 1."""
    sizes = packing.sizes
    smallest = float(sizes.min())
    return np.append(smallest / sizes, 1)[packing.owner], smallest


def _in_units(weights: Array) -> Array:
    return (weights * _UNIT + 1e-3).astype(np.int64)


def _proof(weights: Array, ceiling: int, *, unique: bool) -> Proof:
    return Proof("search", 2 * _UNIT, _UNIT - weights, 2 * ceiling, unique)
