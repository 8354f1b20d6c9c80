"""What the text of a cell means: a number, an id, or nothing."""

import re
from collections.abc import Hashable, Sequence
from decimal import Decimal

NUMBER = re.compile(r"[-+]?(?:[0-9]++\.?[0-9]*+|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
THOUSANDS = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")
MISSING = frozenset({"NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "None", "<NA>"})

SHEET_ERROR = r"(?:N/A|DIV/0!|REF!|VALUE!|NAME\?|NUM!|NULL!)"  # after #

_NUMERAL = re.compile(r"[-+]?[.,]?[0-9](?:[0-9.,]| [0-9]{3})*+(?:[eE][-+]?[0-9]+)?")
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,39}")
_DECIMAL = re.compile(r"-?(?:0|[1-9][0-9]{0,39})(?:\.[0-9]+)?(?:[eE][-+][0-9]{1,2})?")


def is_number(cell: str) -> bool:
    """Whether this is a number in some country's notation, though perhaps not one that we read."""
    return cell.isdecimal() or _NUMERAL.fullmatch(cell) is not None


def is_numeric(cells: Sequence[str]) -> bool:
    """Whether there is nothing but numbers and gaps."""
    return all(not cell or cell in MISSING or is_number(cell) for cell in cells)


def whole_numbers(words: Sequence[str]) -> list[int] | None:
    """The values, if all are written as programs write whole numbers: 7, 7.0, but not 007."""
    if all(map(_INTEGER.fullmatch, words)):
        return list(map(int, words))
    if all(map(_DECIMAL.fullmatch, words)):
        values = list(map(Decimal, words))
        if all(value == value.to_integral_value() for value in values):
            return list(map(int, values))
    return None


def as_labels(words: Sequence[str]) -> tuple[Hashable, ...]:
    """Distinct words as distinct labels: integers if they all are, and otherwise text."""
    numbers = whole_numbers(words)
    return tuple(numbers if numbers and len(set(numbers)) == len(words) else words)
