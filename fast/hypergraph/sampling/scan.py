"""Dense draws: a coin for every d-set, 64 at a time, counted without listing an edge.

A d-set is a prefix (its d - 2 lowest vertices) and a top pair. One word holds the coins of one top
pair under a batch of 64 prefixes. Its popcount goes to that pair. Its bits are tallied at both ends
of the pair, and those tallies later give every count that involves a prefix vertex.
"""

from bisect import bisect_right
from functools import partial
from math import comb

import numpy as np

from fast.counts import Array
from fast.support.intrinsics import add_bits, popcount
from fast.support.kernels import in_threads, kernel, subroutine, thread_spans
from fast.support.progress import progress_bar
from fast.triangle import mirrored_sum, workers_that_fit

from .bits import ALL, LANES, NONE, ONE, binary_digits, start_stream, toss

_WORDS_PER_STREAM = 16_384
_STEPS_BETWEEN_INTERRUPTS = 5e8


def scan_steps(n: int, d: int) -> int:
    """The cost of a scan, in steps of about a nanosecond."""
    if d == 2:
        return n * n // 2
    return comb(n, d) // 8 + comb(n, d - 1) * (d - 2) + comb(n - 2, d - 2) * d * d // 2


def scan(d: int, p: float, in_clique: Array, key: Array, dtype: type) -> Array:
    """The pair counts of all edges that are not inside the clique."""
    n = len(in_clique)
    digits, member = binary_digits(p), np.where(in_clique, ALL, NONE)
    if d == 2:
        upper: Array = np.zeros((n, n), dtype)
        _toss_pairs(start_stream(key, 0), digits, member, upper)
        return mirrored_sum([upper])
    prefixes, steps = comb(n - 2, d - 2), scan_steps(n, d)
    per_stream = 64 * max(1, _WORDS_PER_STREAM * prefixes // comb(n, d))
    streams = -(-prefixes // per_stream)
    workers = workers_that_fit(len(thread_spans(streams, steps=steps)), n)
    uppers: list[Array] = [np.zeros((n, n), dtype) for _ in range(workers)]

    def work(first: int, last: int, worker: int) -> None:
        for stream in range(first + worker, last, workers):
            start = stream * per_stream
            state, count = start_stream(key, stream), min(per_stream, prefixes - start)
            prefix = _colex_set(start, d - 2, n)
            _scan_prefixes(prefix, count, state, digits, member, uppers[worker])

    at_once = workers * max(1, int(streams * _STEPS_BETWEEN_INTERRUPTS / steps))
    with progress_bar("sampling", streams) as advance:
        for first in range(0, streams, at_once):
            last = min(first + at_once, streams)
            in_threads(partial(work, first, last), range(workers), steps=steps)
            advance(last - first)
    return mirrored_sum(uppers)


def _colex_set(rank: int, size: int, n: int) -> Array:
    """The set at `rank` when sets are ordered by their highest vertex, then the next, and so on."""
    chosen = np.empty(size, np.int64)
    for place in reversed(range(size)):
        chosen[place] = vertex = bisect_right(range(n), rank, key=lambda v: comb(v, place + 1)) - 1
        rank -= comb(vertex, place + 1)
    return chosen


@kernel
def _scan_prefixes(
    prefix: Array, count: int, state: Array, digits: Array, member: Array, upper: Array
) -> None:
    n, length = len(member), len(prefix)
    batch = np.empty((64, length), np.int64)
    tallies = np.zeros((n, 64), np.uint16)
    column = np.empty(n, np.int64)
    coins, used = np.empty(2 * LANES, np.uint64), LANES
    for done in range(0, count, 64):
        size = min(64, count - done)
        inside = _fill_batch(batch, size, prefix, member)
        beneath, joined = NONE, 0  # the prefixes that lie wholly below the top pair
        for low in range(batch[0, -1] + 1, n - 1):
            while joined < size and batch[joined, -1] < low:
                beneath |= ONE << np.uint64(joined)
                joined += 1
            planted = inside & member[low]
            for high in range(low + 1, n):
                if used == LANES:
                    toss(state, digits, coins)
                    used = 0
                word = coins[np.uint64(used)] & beneath & ~(planted & member[np.uint64(high)])
                used += 1
                upper[np.uint64(low), np.uint64(high)] += popcount(word)
                add_bits(tallies, low, word)
                add_bits(tallies, high, word)
        for slot in range(size):
            _credit_prefix(batch, slot, tallies, column, upper)


@subroutine
def _fill_batch(batch: Array, size: int, prefix: Array, member: Array) -> np.uint64:
    """Copy out the next prefixes. Returns a bit for each one that lies inside the clique."""
    inside, length = NONE, len(prefix)
    for slot in range(size):
        bit = ONE << np.uint64(slot)
        for place in range(length):
            batch[slot, place] = prefix[place]
            bit &= member[prefix[place]]
        inside |= bit
        place = 0
        while place + 1 < length and prefix[place] + 1 == prefix[place + 1]:
            prefix[place] = place
            place += 1
        prefix[place] += 1
    return inside


@subroutine
def _credit_prefix(batch: Array, slot: int, tallies: Array, column: Array, upper: Array) -> None:
    """Move one prefix's tallies into the counts of its vertices, and clear them."""
    first = np.uint64(batch[slot, -1] + 1)
    above, ends = np.uint64(len(column)) - first, 0
    for at in range(above):
        column[at] = tallies[first + at, slot]
        tallies[first + at, slot] = 0
        ends += column[at]
    for place in range(batch.shape[1]):
        vertex = np.uint64(batch[slot, place])
        for at in range(above):
            upper[vertex, first + at] += column[at]
        for later in range(place + 1, batch.shape[1]):
            upper[vertex, batch[slot, later]] += ends // 2


@kernel
def _toss_pairs(state: Array, digits: Array, member: Array, upper: Array) -> None:
    """The case d = 2 has no prefixes, so a word's coins run along a row."""
    n = len(member)
    coins, used = np.empty(2 * LANES, np.uint64), LANES
    for low in range(n):
        for start in range(low + 1, n, 64):
            if used == LANES:
                toss(state, digits, coins)
                used = 0
            word, planted = coins[used], member[low]
            used += 1
            for bit in range(np.uint64(min(64, n - start))):
                high = np.uint64(start) + bit
                upper[low, high] = (word >> bit) & ONE & ~(planted & member[high])
