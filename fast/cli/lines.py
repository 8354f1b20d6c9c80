"""Rows of whole numbers as lines of text, many times sooner than Python's % can make them."""

from collections.abc import Iterable
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

from fast.counts import Array
from fast.support import progress_bar
from fast.support.kernels import in_threads, kernel, thread_count

_ZERO, _TEN = np.uint64(ord("0")), np.uint64(10)


def write_lines(file: Any, line: str, blocks: Iterable[Array], total: int | None) -> None:
    """Write `line` for each row of each block, with its numbers in place of each %d."""
    pattern, rest = np.frombuffer(line.replace("%d", "\0").encode(), np.uint8), iter(blocks)
    with progress_bar("writing", total) as advance:
        while batch := list(islice(rest, thread_count())):
            steps = 10 * sum(block.size for block in batch)
            file.writelines(in_threads(partial(_text, pattern), batch, steps=steps))
            advance(sum(map(len, batch)))


def _text(pattern: Array, block: Array) -> memoryview:
    numbers = np.ascontiguousarray(block, np.int64).reshape(-1)
    digits = len(str(numbers.max(initial=0)))
    text = np.empty(len(block) * len(pattern) + len(numbers) * digits, np.uint8)
    return text[: _fill(pattern, numbers, len(block), text)].data


@kernel
def _fill(pattern: Array, numbers: Array, rows: int, text: Array) -> int:
    """The numbers must not be negative. Returns the length of the text."""
    length = used = 0
    for _ in range(rows):
        for byte in pattern:
            text[np.uint64(length)] = byte
            length += 1
            if byte == 0:
                number, power = np.uint64(numbers[used]), _TEN
                start, used = length - 1, used + 1
                while power <= number:
                    length, power = length + 1, power * _TEN
                for at in range(length - 1, start - 1, -1):
                    text[np.uint64(at)], number = _ZERO + number % _TEN, number // _TEN
    return length
