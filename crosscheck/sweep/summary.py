"""What a sweep found: tables of estimates, and how they stand against the papers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from crosscheck.shared import table


@dataclass(frozen=True)
class Estimate:
    """A value and its 95% confidence interval."""

    value: float
    low: float
    high: float

    def within(self, least: float, most: float) -> bool | None:
        """Whether the true value lies in this range. None if the interval straddles an end."""
        if least <= self.low and self.high <= most:
            return True
        return False if self.high < least or most < self.low else None

    def __str__(self) -> str:
        return "{} [{}, {}]".format(*map(_three_digits, (self.value, self.low, self.high)))


@dataclass(frozen=True)
class Rate(Estimate):
    successes: int
    trials: int

    def __str__(self) -> str:
        digits = 2 if self.trials < 200 else 3
        return f"{self.successes}/{self.trials} [{self.low:.{digits}f}, {self.high:.{digits}f}]"


@dataclass(frozen=True)
class Slope(Estimate):
    standard_error: float

    def __str__(self) -> str:
        return f"{self.value:.3f} +- {self.standard_error:.3f}"


@dataclass(frozen=True)
class Finding:
    """A statement under test. `agrees` is None where the trials cannot tell."""

    claim: str
    measured: str
    agrees: bool | None

    @property
    def verdict(self) -> str:
        return {True: "agrees", False: "differs", None: "undecided"}[self.agrees]


@dataclass(frozen=True)
class Summary:
    """Tables by name, each a list of rows with the same keys."""

    tables: dict[str, list[dict[str, Any]]]
    findings: Sequence[Finding] = ()

    def text(self) -> str:
        tables = [
            f"{name}\n\n{table(*laid_out(rows))}" for name, rows in self.tables.items() if rows
        ]
        findings = [f"{x.verdict}: {x.claim}\n  {x.measured}" for x in self.findings]
        return "\n\n".join(tables + findings)


def laid_out(rows: Sequence[dict[str, Any]]) -> tuple[list[str], list[list[str]]]:
    """A table's header and cells, as text."""
    return [key.replace("_", " ") for key in rows[0]], [[*map(_shown, r.values())] for r in rows]


def _shown(value: Any) -> str:
    return "" if value is None else f"{value:.4g}" if isinstance(value, float) else str(value)


def _three_digits(value: float) -> str:
    return f"{value:.0f}" if abs(value) >= 99.95 else f"{value:#.3g}"
