"""What the subcommands share: finding their entries, seeds, cores, options and tables."""

import json
import os
import pkgutil
import zlib
from argparse import ArgumentTypeError
from collections.abc import Iterable, Sequence
from importlib import import_module
from math import isfinite
from typing import TYPE_CHECKING, Any

from fast.support import InputError

if TYPE_CHECKING:
    from numpy.random import Generator


def gather(package: str, listing: str) -> list[Any]:
    """Join the list called `listing` of every module in `package` that has one."""
    modules = pkgutil.iter_modules(import_module(package).__path__, f"{package}.")
    return [entry for found in modules for entry in getattr(import_module(found.name), listing, ())]


def select(entries: Sequence[Any], prefixes: Sequence[str]) -> list[Any]:
    """The entries with one of these names or, failing that, with a name that starts so."""
    chosen: set[str] = set()
    for prefix in prefixes:
        names = {entry.name for entry in entries if entry.name.startswith(prefix)}
        if not names:
            known = ", ".join(entry.name for entry in entries)
            raise InputError(f"nothing is called {prefix!r}; choose from {known}")
        chosen |= {prefix} if prefix in names else names
    return [entry for entry in entries if not prefixes or entry.name in chosen]


def stream(seed: int, name: str, case: int = 0) -> "Generator":
    """Random numbers for one case alone, so that it replays without the others."""
    from numpy.random import default_rng

    return default_rng([seed, zlib.crc32(name.encode()), case])


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def non_negative(text: str) -> int:
    if not text.isdecimal():
        raise ArgumentTypeError(f"must be a whole number, 0 or more, got {text!r}")
    return int(text)


def at_least_one(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise ArgumentTypeError(f"must be a whole number, 1 or more, got {text!r}")
    return int(text)


def positive(text: str) -> float:
    if not (isfinite(number := float(text)) and number > 0):
        raise ArgumentTypeError(f"must be above 0, got {text!r}")
    return number


def listing(header: Sequence[str], rows: Iterable[Sequence[object]], *, as_json: bool) -> str:
    """A table, or a JSON list with an object for each row."""
    if as_json:
        return json.dumps([dict(zip(header, row, strict=True)) for row in rows], indent=2)
    return table(header, rows)


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Aligned columns that are also a Markdown table."""
    cells = [[str(cell).replace("|", r"\|") for cell in row] for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in cells)
