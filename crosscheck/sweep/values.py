"""The values of a parameter, as they are typed: lists, ranges and numbers."""

from collections.abc import Callable
from decimal import Decimal, InvalidOperation

from .experiment import Value

MOST_VALUES = 10_000
_LARGEST_POWER = 300


def expanded(text: str) -> list[str]:
    """The values in a list such as 5,10:30:10,100:800:x2. A range includes its end."""
    return [
        value for part in text.split(",") for value in (_range(part) if ":" in part else [part])
    ]


def _range(text: str) -> list[str]:
    start, stop, step, *more = [*text.split(":"), *["1"] * (text.count(":") == 1)]
    multiply = step.startswith("x")
    value, last, stride = map(_number, (start, stop, step.removeprefix("x")))
    if more or value is None or last is None or stride is None:
        raise ValueError("FIRST:LAST, FIRST:LAST:STEP or FIRST:LAST:xFACTOR, if it is a range")
    if value > last or (value * stride if multiply else value + stride) <= value:
        raise ValueError("a range that rises")
    values: list[str] = []
    while value <= last:
        if len(values) == MOST_VALUES:
            raise ValueError(f"at most {MOST_VALUES:,} values")
        values.append(str(value))
        value = value * stride if multiply else value + stride
    return values


def _number(text: str) -> Decimal | None:
    """In decimal, so that 0.1:0.3:0.1 ends at 0.3 exactly."""
    try:
        number = Decimal(text)
    except InvalidOperation:
        return None
    return number if number.is_finite() and abs(number.adjusted()) < _LARGEST_POWER else None


def whole(least: int, most: int = 10**12) -> Callable[[str], Value]:
    def parse(text: str) -> int:
        number = _number(text)
        if number is None or number != int(number) or not least <= number <= most:
            raise ValueError(f"a whole number from {least} to {most:,}")
        return int(number)

    return parse


def real(accepts: Callable[[float], bool], wanted: str) -> Callable[[str], float]:
    def parse(text: str) -> float:
        number = _number(text)
        if number is None or not accepts(float(number)):
            raise ValueError(wanted)
        return float(number) + 0.0  # -0 is 0

    return parse


def one_of(*choices: str) -> Callable[[str], Value]:
    def parse(text: str) -> str:
        if text not in choices:
            raise ValueError(f"one of {', '.join(choices)}")
        return text

    return parse


proper_fraction = real(lambda value: 0 < value < 1, "strictly between 0 and 1")
above_zero = real(lambda value: value > 0, "a number above 0")
