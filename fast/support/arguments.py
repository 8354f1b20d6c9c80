"""Checks on the scalar arguments of public functions."""

from collections.abc import Collection
from numbers import Integral
from typing import Any, TypeAlias

import numpy as np

from .errors import InputError

Seed: TypeAlias = np.random.Generator | np.random.SeedSequence | np.integer[Any] | int | None


def whole_number(name: str, value: Any, *, least: int = 0) -> int:
    if type(value) is not int and (isinstance(value, bool) or not isinstance(value, Integral)):
        raise InputError(f"{name} must be a whole number, got {value!r}")
    if int(value) < least:
        raise InputError(f"{name} must be at least {least}, got {value}")
    return int(value)


def real_number(name: str, value: Any) -> float:
    if type(value) is float:
        return value
    if isinstance(value, str | bytes) or not hasattr(value, "__float__") or np.ndim(value):
        raise InputError(f"{name} must be a number, got {value!r}")
    return float(value)


def probability(name: str, value: Any) -> float:
    number = real_number(name, value)
    if not 0 <= number <= 1:
        raise InputError(f"{name} must be a probability between 0 and 1, got {value}")
    return number


def one_of(name: str, value: Any, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"{name} must be one of {', '.join(map(repr, choices))}, got {value!r}")
    return value


def checked_seed(rng: Seed) -> Seed:
    """Refuse a bad seed without the cost of a generator, for a call that may never need one."""
    return rng if rng is None or (type(rng) is int and rng >= 0) else generator(rng)


def generator(rng: Seed) -> np.random.Generator:
    try:
        return np.random.default_rng(rng)
    except (TypeError, ValueError) as error:
        message = f"the seed must be a non-negative whole number or a Generator, got {rng!r}"
        raise InputError(message) from error
