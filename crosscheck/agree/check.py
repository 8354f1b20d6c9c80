"""What an agreement check is, and how it runs. A module in this package lists its own in CHECKS."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from math import isclose
from typing import TYPE_CHECKING, Any

from crosscheck.shared import stream

if TYPE_CHECKING:
    from numpy.random import Generator


class Mismatch(Exception):
    """The two sides disagree."""


@dataclass
class Case:
    """One random instance. It counts its comparisons, and raises Mismatch at the first to fail."""

    rng: "Generator"
    number: int
    instance: object = None  # plain data, set by the check and printed with a mismatch
    compared: int = 0

    def holds(self, condition: object, failure: str) -> None:
        self.compared += 1
        if not condition:
            raise Mismatch(failure)

    def equal(self, what: str, reference: object, fast: object) -> None:
        self.holds(reference == fast, f"{what}: reference {reference}, fast {fast}")

    def close(self, what: str, reference: Any, fast: float, tolerance: float) -> None:
        """Agree to `tolerance`: relative above 1 and absolute below."""
        near = isclose(float(reference), fast, rel_tol=tolerance, abs_tol=tolerance)
        self.holds(near, f"{what}: reference {float(reference)!r}, fast {fast!r}")


@dataclass(frozen=True)
class Check:
    name: str
    compare: Callable[[Case], None]
    cases: int  # at effort 1
    agreement: str  # "exact", "1e-9", "up to ties", ...
    needs: str | None = None  # an optional package, without which the check is reported as skipped


@dataclass
class Outcome:
    name: str
    agreement: str
    status: str = "pass"
    cases: int = 0
    compared: int = 0
    mismatches: list[dict[str, str]] = field(default_factory=list)


def run_check(check: Check, seed: int, numbers: Iterable[int]) -> Outcome:
    """Run the cases up to the first mismatch. A crash fails, and so does comparing nothing."""
    outcome = Outcome(check.name, check.agreement)
    for number in numbers:
        case = Case(stream(seed, check.name, number), number)
        try:
            check.compare(case)
        except Exception as error:
            outcome.mismatches.append(
                {
                    "detail": str(error) if isinstance(error, Mismatch) else f"crash: {error!r}",
                    "instance": repr(case.instance),
                    "replay": f"crosscheck agree {check.name} --seed {seed} --case {number}",
                }
            )
        outcome.cases += 1
        outcome.compared += case.compared
        if outcome.mismatches:
            outcome.status = "fail"
            return outcome
    if not outcome.compared:
        outcome.status = "fail: compared nothing"
    return outcome
