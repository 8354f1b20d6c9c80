"""What a claim may assert. Each assertion is counted, and the first false one raises Refuted."""

from collections.abc import Iterable, Iterator
from functools import cache
from math import ceil
from random import Random
from typing import Any, TypeVar

from sympy import (
    MatrixBase,
    MatrixExpr,
    Symbol,
    expand,
    expand_func,
    factor,
    limit,
    numer,
    oo,
    simplify,
    sympify,
    together,
)

Case = TypeVar("Case")

ROUNDING = 1e-25  # of 50-digit arithmetic, with room for a square root

_limit = cache(limit)  # several claims rest on the same limits


class Refuted(Exception):
    """An assertion is false, or could not be proven."""


class Evidence:
    """The record of one run of one claim."""

    def __init__(self, name: str, seed: int = 0, effort: float = 1.0) -> None:
        self.seed, self.effort = seed, effort
        self.rng = Random(f"{name} {seed}")
        self.tried = 0
        self.instances = 0  # those tried that met the hypotheses, so that something was asserted
        self.assertions = 0
        self.proofs = 0
        self.limits = 0
        self.tightness: dict[str, float] = {}
        self.intervals: dict[str, tuple[float, float]] = {}
        self.notes: list[str] = []
        self.current: object = None

    def repeats(self, usual: int, least: int = 1) -> int:
        """How many random instances to draw at this effort."""
        return max(least, ceil(usual * self.effort))

    def each(self, cases: Iterable[Case]) -> Iterator[Case]:
        """Go through instances. One counts only if something is asserted of it."""
        for self.current in cases:
            self.tried += 1
            before = self.assertions
            yield self.current
            self.instances += self.assertions > before
        self.current = None

    def note(self, finding: str) -> None:
        self.notes.append(finding)

    def holds(self, what: str, condition: object) -> None:
        self.assertions += 1
        if not condition:
            raise Refuted(what)

    def equal(self, what: str, stated: object, derived: object) -> None:
        """Exact equality."""
        same = stated == derived
        self.holds(what if same else f"{what}: stated {stated}, derived {derived}", same)

    def close(self, what: str, stated: Any, derived: Any) -> None:
        """Equality of two 50-digit numbers."""
        gap = float(abs(stated - derived))
        self.holds(f"{what}: the two sides differ by {gap:.3g}", gap <= ROUNDING)

    def at_most(self, what: str, value: Any, bound: Any, slack: float = ROUNDING) -> None:
        """value <= bound, keeping the largest value / bound seen. Floats need a larger `slack`."""
        failure = f"{what}: {float(value):.6g} exceeds {float(bound):.6g}"
        self.holds(failure, float(value - bound) <= slack)
        if bound > slack:
            self.tightness[what] = max(self.tightness.get(what, 0.0), float(value / bound))

    def identity(self, what: str, stated: Any, derived: Any) -> None:
        """Prove that two scalars or matrices are equal for all values of their symbols."""
        difference = sympify(stated - derived)
        self.holds(f"{what}: the difference {difference} is not proven 0", _vanishes(difference))
        self.proofs += 1

    def nonnegative(self, what: str, difference: Any, form: Any = None) -> None:
        """Prove difference >= 0: it equals `form`, whose sign follows from those of its symbols.

        The default form is the difference itself, factored.
        """
        form = factor(difference) if form is None else sympify(form)
        self.holds(f"{what}: the sign of {form} is not evident", form.is_nonnegative)
        self.identity(what, difference, form)

    def tends(self, what: str, sequence: Any, n: Symbol, stated: Any) -> None:
        """Take the limit as n grows."""
        found = _limit(sequence, n, oo)
        agree = found == stated or _vanishes(found - stated)
        self.holds(f"{what} tends to {found}, not to {stated}", agree)
        self.limits += 1

    def interval(self, what: str, low: float, high: float, draws: int) -> None:
        """Record a confidence interval, and count the draws behind it as instances."""
        self.tried += draws
        self.instances += draws
        self.intervals[what] = (low, high)


def _vanishes(difference: Any) -> bool:
    if isinstance(difference, MatrixBase):
        return all(map(_vanishes, difference))
    if isinstance(difference, MatrixExpr):  # of symbolic size
        return bool(difference.expand().doit().is_ZeroMatrix)
    return expand(numer(together(difference))) == 0 or simplify(expand_func(difference)) == 0
