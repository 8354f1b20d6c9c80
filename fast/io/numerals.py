"""Read numbers in compiled code, from text that ends in a line break.

Positions are unsigned, which spares numba its test for negative indices.
"""

from functools import cache

import numpy as np

from ..counts import Array
from ..support.kernels import subroutine

NOTHING, ONE, EIGHT = np.uint64(0), np.uint64(1), np.uint64(8)

_FULL = np.uint64(10**18)  # with another digit, more could overflow
_WIDEST_EXPONENT = 280  # within it, nothing below overflows or loses bits to underflow
_DOUBT = 2.0**-72
_ZERO, _POINT, _PLUS, _MINUS, _E = b"0.+-e"


@subroutine
def eight_bytes(text: Array, at: np.uint64) -> np.uint64:
    """The first byte is the lowest. This compiles to one load."""
    word = NOTHING
    for byte in range(8):
        word |= np.uint64(text[at + np.uint64(byte)]) << np.uint64(8 * byte)
    return word


@subroutine
def integer(text: Array, at: np.uint64, whole: np.uint64) -> tuple[np.uint64, np.uint64]:
    """`whole` with a run of digits appended, and where it stops: early, to keep to 19 digits."""
    while True:
        digit = np.uint64(text[at]) - np.uint64(_ZERO)
        if digit > np.uint64(9) or whole >= _FULL:
            return whole, at
        whole, at = whole * np.uint64(10) + digit, at + ONE


@subroutine
def _long_integer(text: Array, at: np.uint64, whole: np.uint64) -> tuple[np.uint64, np.uint64]:
    """As `integer`, but eight digits at a time while there are so many."""
    while at + EIGHT <= np.uint64(len(text)) and whole < np.uint64(10**11):
        word = eight_bytes(text, at) ^ np.uint64(0x3030303030303030)
        if (word | (word + np.uint64(0x7676767676767676))) & np.uint64(0x8080808080808080):
            break
        # Neighbours merge: digits into twos, then fours, then all eight.
        word = (word * np.uint64(10 << 8 | 1) >> EIGHT) & np.uint64(0x00FF00FF00FF00FF)
        word = (word * np.uint64(100 << 16 | 1) >> np.uint64(16)) & np.uint64(0x0000FFFF0000FFFF)
        word = word * np.uint64(10_000 << 32 | 1) >> np.uint64(32)
        whole, at = whole * np.uint64(10**8) + word, at + EIGHT
    return integer(text, at, whole)


@cache
def powers_of_ten() -> Array:
    """Each power as its first 24 bits and the rest, for `decimal`."""
    parts = []
    for exponent in range(-_WIDEST_EXPONENT, _WIDEST_EXPONENT + 1):
        above, below = 10 ** max(exponent, 0), 10 ** max(-exponent, 0)
        split = above / below * (2**29 + 1)
        head = split - (split - above / below)
        top, bottom = head.as_integer_ratio()
        parts.append((head, (above * bottom - top * below) / (below * bottom)))
    return np.array(parts)


@subroutine
def decimal(text: Array, start: np.uint64, powers: Array) -> tuple[float, np.uint64]:
    """A number without a sign, just as `float` would read it, and where it stops.

    It stops at `start` if there is none or it is too hard to round, and early if it is too long.
    """
    whole, at = integer(text, start, NOTHING)
    exponent, point = np.int64(0), text[at] == _POINT
    if point:
        fraction = at + ONE
        whole, at = _long_integer(text, fraction, whole)
        exponent = -np.int64(at - fraction)
    if at - start == np.uint64(point):
        return 0.0, start
    if text[at] | 32 == _E:
        sign = text[at + ONE]
        first = at + ONE + np.uint64((sign == _PLUS) | (sign == _MINUS))
        power, at = integer(text, first, NOTHING)
        if at == first or power > np.uint64(_WIDEST_EXPONENT):
            return 0.0, start
        exponent += -np.int64(power) if sign == _MINUS else np.int64(power)
    if exponent == 0:
        return np.float64(whole), at
    if abs(exponent) > _WIDEST_EXPONENT:
        return 0.0, start
    # The product of the two heads is exact, and the rest is right to 75 bits of the whole.
    head, row = np.float64(np.float32(whole)), np.uint64(exponent + _WIDEST_EXPONENT)
    tail = np.float64(np.int64(whole - np.uint64(head)))
    most = head * powers[row, 0]
    rest = head * powers[row, 1] + tail * (powers[row, 0] + powers[row, 1])
    low, high = most + (rest - most * _DOUBT), most + (rest + most * _DOUBT)
    return low, at if low == high else start
