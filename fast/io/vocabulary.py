"""The distinct words of a long text, in a hash table that compiled code can search."""

import numpy as np

from ..counts import Array
from ..support.kernels import kernel, subroutine
from .numerals import EIGHT, NOTHING, ONE, eight_bytes

_NEWLINE = ord("\n")
_LOOK_AHEAD = 64


class Vocabulary:
    """Gives the code ``base + i`` to the i-th distinct word.

    A word is a row (cell, start, stop, hash), and its code is written to that cell.
    """

    def __init__(self, base: int) -> None:
        self.base = base
        self._letters = np.zeros(1, np.uint8)  # each word on a line
        self._slots = np.zeros((1, 2), np.int64)  # hash << 32 | code, and start in the letters
        self._totals = np.zeros(3, np.int64)  # words, letters, and a sum that is never read

    def look_up(self, text: Array, words: Array, cells: Array) -> Array:
        """Encode the known words and return the others. Threads may do this side by side."""
        return words[: self._encode(text, words, cells, self._totals.copy(), adding=False)]

    def add(self, text: Array, words: Array, cells: Array) -> None:
        if not len(words):
            return
        count, length, _ = self._totals.tolist()
        if len(self._letters) <= length + len(text):
            self._letters = np.concatenate([self._letters, np.empty(length + len(text), np.uint8)])
        if (needed := 3 * (count + len(words)) // 2) >= len(self._slots):
            old, self._slots = self._slots, np.zeros((1 << needed.bit_length(), 2), np.int64)
            _move(old, self._slots)
        self._encode(text, words, cells, self._totals, adding=True)

    def words(self) -> list[str]:
        """A word that starts with a quote came from a cell in which quotes are doubled."""
        joined = self._letters[: self._totals[1]].tobytes().decode()
        words = joined.split("\n")[:-1]
        if '"' not in joined:
            return words
        return [word[1:].replace('""', '"') if word[:1] == '"' else word for word in words]

    def _encode(self, text: Array, words: Array, cells: Array, totals: Array, adding: bool) -> int:
        if not len(words):
            return 0
        return _encode(text, words, cells, self.base, self._slots, self._letters, totals, adding)


@kernel
def _move(old: Array, slots: Array) -> None:
    mask = len(slots) - 1
    for at in range(len(old)):
        if old[at, 0]:
            slot = (old[at, 0] >> 32) & mask
            while slots[slot, 0]:
                slot = (slot + 1) & mask
            slots[slot, 0], slots[slot, 1] = old[at, 0], old[at, 1]


@subroutine
def _is_at(
    text: Array, start: np.uint64, length: np.uint64, letters: Array, known: np.uint64
) -> bool:
    """Whether a word of the text is the one at `known` in the letters."""
    if known + length >= np.uint64(len(letters)) or letters[known + length] != _NEWLINE:
        return False
    difference = NOTHING
    if length < EIGHT:
        for at in range(length):
            difference |= np.uint64(letters[known + at] ^ text[start + at])
    else:
        for step in range(NOTHING, length, EIGHT):
            word = min(np.uint64(step), length - EIGHT)
            difference |= eight_bytes(letters, known + word) ^ eight_bytes(text, start + word)
    return bool(difference == NOTHING)


@kernel
def _encode(
    text: Array,
    words: Array,
    cells: Array,
    base: int,
    slots: Array,
    letters: Array,
    totals: Array,
    adding: bool,
) -> int:
    """Unless `adding`, unknown words are moved to the front of `words` and counted."""
    mask, unknown = np.uint64(len(slots) - 1), 0
    for word in range(len(words)):
        if word % _LOOK_AHEAD == 0:
            # These loads wait for memory together, where the searches below would wait in turn.
            for later in range(word, min(word + _LOOK_AHEAD, len(words))):
                totals[2] += letters[np.uint64(slots[words[later, 3] & mask, 1])]
        start, hashed = np.uint64(words[word, 1]), np.uint64(words[word, 3])
        length, slot = np.uint64(words[word, 2]) - start, hashed & mask
        while slots[slot, 0]:
            if np.uint64(slots[slot, 0]) >> np.uint64(32) == hashed:
                known = np.uint64(slots[slot, 1])
                if _is_at(text, start, length, letters, known):
                    break
            slot = (slot + ONE) & mask
        if adding and not slots[slot, 0]:
            known = np.uint64(totals[1])
            for at in range(length):
                letters[known + at] = text[start + at]
            letters[known + length] = _NEWLINE
            slots[slot, 0], slots[slot, 1] = np.int64(hashed) << 32 | (base + totals[0]), known
            totals[0] += 1
            totals[1] = known + length + ONE
        if slots[slot, 0]:
            cells[words[word, 0]] = slots[slot, 0] & 0xFFFFFFFF
        else:
            for part in range(4):
                words[unknown, part] = words[word, part]
            unknown += 1
    return unknown
