"""Labels and numbers in sentences."""

import re
from collections.abc import Hashable, Mapping, Sequence
from math import ceil, floor
from typing import TypeAlias

from fast.support import printable

Names: TypeAlias = Mapping[Hashable, str]

_ROOM, _LEAST_ROOM = 2400, 250  # characters
_LONGEST_LABEL = 80
# Text that would pass for a number, for two labels, or for none.
_NEEDS_QUOTES = re.compile(r'0|-?[1-9][0-9]*|.*[,"].*|\s.*|.*\s|')


def shortened(text: str, most: int) -> str:
    """Cut from the middle, since long names often differ only at the end."""
    return text if len(text) <= most else f"{text[: most - 3 - most // 3]}...{text[-(most // 3) :]}"


def named(label: Hashable, names: Names) -> str:
    """A label, and its name where it has one."""
    text = printable(shortened(str(label), _LONGEST_LABEL))
    if isinstance(label, str) and _NEEDS_QUOTES.fullmatch(text):
        text = '"' + text.replace('"', '\\"') + '"'
    name = names.get(label)
    return f"{text} ({printable(shortened(name, _LONGEST_LABEL))})" if name else text


def listed(members: Sequence[Hashable], names: Names, *, among: int = 1) -> tuple[str, ...]:
    """As many members as fit this list's share of a screen, when it is one `among` several."""
    room = max(_LEAST_ROOM, _ROOM // among)
    shown: list[str] = []
    for label in members:
        text = named(label, names)
        if (room := room - len(text) - len(", ")) < 0:
            return (*shown, f"and {len(members) - len(shown):,} more")
        shown.append(text)
    return tuple(shown)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + "s" * (count != 1)


def number(value: float) -> str:
    """Four significant digits, or all the whole ones."""
    return f"{value:,.0f}" if 1000 <= abs(value) < 1e15 else f"{value:.4g}"


def pvalue_phrase(pvalue: float) -> str:
    return "p-value < 1e-300" if pvalue < 1e-300 else f"p-value {pvalue:.3g}"


def bound(value: float) -> str:
    """Rounded up, so that it is still an upper bound, but never to the next whole number."""
    rounded = ceil(value * 10_000) / 10_000
    return f"{rounded if floor(rounded) == floor(value) else value:,}".removesuffix(".0")
