"""Symbols for the hypergraph paper, and the tools that prove things about them."""

from dataclasses import dataclass
from typing import Any

from sympy import (
    Expr,
    Rational,
    Symbol,
    binomial,
    expand_func,
    expand_log,
    factor,
    log,
    sqrt,
    symbols,
)

from .evidence import Evidence

n, d, k = symbols("n d k", integer=True, positive=True)
p, C, x, y = symbols("p C x y", positive=True)
_more_d, _more_k, _more_n = symbols("i j m", integer=True, nonnegative=True)
_odds = Symbol("w", positive=True)


def proper(expression: Expr) -> Expr:
    """Write 3 <= d <= k <= n and 0 < p < 1 with symbols that are only non-negative, and factor."""
    size = 3 + _more_d
    shifted = {d: size, k: size + _more_k, n: size + _more_k + _more_n, p: _odds / (1 + _odds)}
    return factor(expression.xreplace(shifted))


def summed_over_d(expression: Expr) -> Expr:
    """The sum over d of expression x^d, for an expression that is linear in binomials C(t, d - j).

    By the binomial theorem each becomes x^j (1 + x)^t. Two counts agree for every d exactly when
    these sums do, and the sum for a family of sets is a product over the vertices.
    """
    return expression.replace(binomial, lambda top, bottom: x ** (d - bottom) * (1 + x) ** top)


def same_powers(evidence: Evidence, what: str, stated: Expr, derived: Expr) -> None:
    """Prove that two products of powers of positive numbers agree, by their logarithms."""
    positive = {log(n): x, 1 - p: y, d: 3 + _more_d}
    evidence.identity(
        what, *(expand_log(log(side.xreplace(positive))) for side in (stated, derived))
    )


def crude_count(evidence: Evidence, expression: Expr) -> Expr:
    """Prove C(n-2, d-2) <= n^(d-2) factor by factor, and put the power in the binomial's place."""
    j = Symbol("j", integer=True, nonnegative=True)
    step = binomial(n - 2, j + 1) / binomial(n - 2, j)
    evidence.nonnegative(
        "each factor of C(n-2, d-2) is at most n", n - step, (n * j + j + 2) / (j + 1)
    )
    return expression.xreplace({binomial(n - 2, d - 2): n ** (d - 2)})


@dataclass(frozen=True)
class Regime:
    """A sequence of models that satisfies (3.3): d is fixed, and k and p are functions of n."""

    d: int
    k: Expr
    p: Expr

    def along(self, expression: Expr) -> Expr:
        return expand_func(expression.subs(d, self.d)).xreplace({k: self.k, p: self.p})


REGIMES = [
    Regime(3, n ** Rational(2, 3), Rational(1, 2)),
    Regime(5, n ** Rational(2, 3), Rational(1, 3)),
    # These two are only a factor log log n above (3.3). The last is as sparse as (5.22) allows.
    Regime(4, sqrt(n) * log(log(n)), Rational(1, 2)),
    Regime(3, log(n) ** Rational(2, 3) * log(log(n)), log(n) ** Rational(8, 3) / n**2),
]


def tends_under_3_3(evidence: Evidence, what: str, expression: Expr, stated: Any) -> None:
    """The expression in n, d, k and p has the stated limit in each regime."""
    for regime in REGIMES:
        evidence.tends(f"{what} in {regime}", regime.along(expression), n, stated)
