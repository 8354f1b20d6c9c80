"""Dense lists of edges: walk through all d-sets in order, with one bit for each."""

from math import comb

import numpy as np

from fast.counts import Array
from fast.support.intrinsics import popcount
from fast.support.kernels import kernel, subroutine

from .bits import ALL, LANES, NONE, ONE, binary_digits, draw_key, start_stream, toss


def walk_steps(n: int, d: int) -> int:
    """The cost of a walk over all d-sets, in steps of about a nanosecond."""
    return comb(n, d) // 5 + (8 + d) * comb(n - 1, d - 1)


def all_edges(vertices: Array, d: int) -> Array:
    """Every d-set of some ascending vertices."""
    edges = np.empty((comb(len(vertices), d), d), np.int32)
    if len(edges):
        heads = np.full(len(edges) // 64 + 2, ALL)
        _walk(heads, np.zeros(len(vertices), bool), np.arange(d - 1), edges)
    return vertices.astype(np.int32).take(edges)


def tossed_edges(d: int, p: float, in_clique: Array, rng: np.random.Generator) -> Array:
    """The clique's d-sets, and each other one with chance p < 1, by a coin of its own."""
    sets = comb(len(in_clique), d)
    coins = np.empty((sets // (64 * LANES) + 2) * LANES, np.uint64)
    heads = _toss_all(start_stream(draw_key(rng), 0), binary_digits(p), coins)
    edges = np.empty((heads + comb(np.count_nonzero(in_clique), d), d), np.int32)
    return edges[: _walk(coins, in_clique, np.arange(d - 1), edges)]


@kernel
def _toss_all(state: Array, digits: Array, coins: Array) -> int:
    """Fill all but the last LANES words, which `toss` needs as room, and count the heads."""
    heads = 0
    for start in range(0, len(coins) - LANES, LANES):
        toss(state, digits, coins[start:])
        for at in range(start, start + LANES):
            heads += popcount(coins[at])
    return heads


@kernel
def _walk(coins: Array, in_clique: Array, prefix: Array, edges: Array) -> int:
    """List the d-sets whose bit is set or that lie in the clique. Returns how many there are.

    A prefix is all but the last vertex. The sets that share one have consecutive bits.
    """
    n, last = len(in_clique), len(prefix)
    members = np.zeros(n // 64 + 2, np.uint64)
    for vertex in range(n):
        members[vertex >> 6] |= np.uint64(in_clique[vertex]) << np.uint64(vertex & 63)
    rank = kept = 0
    while True:
        first, planted = kept, ALL
        for place in range(last):
            planted = planted if in_clique[prefix[place]] else NONE
        for start in range(prefix[last - 1] + 1, n, 64):
            width = min(64, n - start)
            word = _word_at(coins, rank) | (planted & _word_at(members, start))
            word &= ALL >> np.uint64(64 - width)
            rank += width
            while word:
                edges[np.uint64(kept), last] = start + popcount(~word & (word - ONE))
                word &= word - ONE
                kept += 1
        for place in range(last):
            for row in range(np.uint64(first), np.uint64(kept)):
                edges[row, place] = prefix[place]
        place = last - 1
        while place >= 0 and prefix[place] == n - 1 - last + place:
            place -= 1
        if place < 0:
            return kept
        prefix[place] += 1
        for later in range(place + 1, last):
            prefix[later] = prefix[later - 1] + 1


@subroutine
def _word_at(words: Array, bit: int) -> np.uint64:
    at, shift = np.uint64(bit >> 6), np.uint64(bit & 63)
    low, high = words[at], words[at + ONE]
    return (low >> shift) | (high << ONE << (np.uint64(63) - shift))
