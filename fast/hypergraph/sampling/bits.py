"""Random bits inside kernels: many SFC64 generators side by side, and coins of any bias.

A coin is the event U < p for a uniform U, settled one binary digit at a time for 64 coins a word.
A float has finitely many digits, so the bias is exactly p.
"""

from functools import lru_cache

import numpy as np

from fast.counts import Array
from fast.support.intrinsics import GOLDEN
from fast.support.kernels import kernel, subroutine

LANES = 128
ALL = np.uint64(2**64 - 1)
NONE = np.uint64(0)
ONE = np.uint64(1)

# After this many digits a word is rarely still open, and finishing it alone is cheaper.
_SHARED_DIGITS = 10


def draw_key(rng: np.random.Generator) -> Array:
    """The 159 bits from which every stream of one draw is derived."""
    return (rng.random(3) * 2**53).astype(np.uint64)


@lru_cache(maxsize=64)
def binary_digits(p: float) -> Array:
    """The digits of 0 <= p < 1 after the point, each as a word of all ones or all zeros."""
    numerator, denominator = p.as_integer_ratio()
    digits = format(numerator, f"0{denominator.bit_length() - 1}b")
    return np.array([ALL if digit == "1" else NONE for digit in digits])


@subroutine
def _splitmix(word: np.uint64) -> np.uint64:
    word = (word ^ (word >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    word = (word ^ (word >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return word ^ (word >> np.uint64(31))


@kernel
def start_stream(key: Array, stream: int) -> Array:
    """Generator states that depend on the key and the stream's number, not on who runs it.

    The words a, b, c and the counter of each lane lie LANES apart.
    """
    state = np.empty(4 * LANES, np.uint64)
    for part in range(3):
        for lane in range(LANES):
            offset = np.uint64(stream * LANES + lane) * GOLDEN
            state[part * LANES + lane] = _splitmix(key[part] + offset)
    for lane in range(LANES):
        state[3 * LANES + lane] = ONE
    return state


@subroutine
def next_word(state: Array, lane: int) -> np.uint64:
    at, step = np.uint64(lane), np.uint64(LANES)  # unsigned, so that no index needs wrapping
    a, b, c = state[at], state[at + step], state[at + step + step]
    counter = state[at + step + step + step]
    word = a + b + counter
    state[at] = b ^ (b >> np.uint64(11))
    state[at + step] = c + (c << np.uint64(3))
    state[at + step + step] = ((c << np.uint64(24)) | (c >> np.uint64(40))) + word
    state[at + step + step + step] = counter + ONE
    return word


@subroutine
def below(state: Array, bound: int) -> int:
    """A uniform integer in range(bound), bound < 2^32, by Lemire's unbiased multiplication."""
    span, low_half = np.uint64(bound), np.uint64(2**32 - 1)
    while True:
        product = (next_word(state, 0) >> np.uint64(32)) * span
        if (product & low_half) >= span or (product & low_half) >= np.uint64(2**32) % span:
            return np.int64(product >> np.uint64(32))  # type: ignore[return-value]


@subroutine
def toss(state: Array, digits: Array, coins: Array) -> None:
    """Fill coins[:LANES] with words of coins. The second half is room for the open positions."""
    if len(digits) == 1:
        for lane in range(LANES):
            coins[lane] = next_word(state, lane) & digits[0]
        return
    leading = NONE
    for place in range(min(len(digits), _SHARED_DIGITS)):
        leading |= (digits[place] & ONE) << np.uint64(place)
    for lane in range(LANES):
        heads, still_open = NONE, ALL
        for place in range(_SHARED_DIGITS):  # a fixed count, so the state stays in registers
            settled = still_open & next_word(state, lane)  # U's digit differs from p's
            heads |= settled & (NONE - ((leading >> np.uint64(place)) & ONE))
            still_open ^= settled
        coins[lane], coins[LANES + lane] = heads, still_open
    if len(digits) > _SHARED_DIGITS:
        for lane in range(LANES):
            still_open, place = coins[LANES + lane], _SHARED_DIGITS
            while still_open and place < len(digits):
                settled = still_open & next_word(state, lane)
                coins[lane] |= settled & digits[place]
                still_open ^= settled
                place += 1
