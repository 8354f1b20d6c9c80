"""Exact laws of weighted sums of centred Bernoulli variables."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from fractions import Fraction
from math import comb
from typing import Any

from .numerics import Real, mp, real

Law = dict[Fraction, Fraction]


def law_of_sum(weights: Iterable[Any], p: Any) -> Law:
    """The law of the sum of w (H - p) over rational weights w, for independent H ~ Ber(p)."""
    chance = Fraction(p)
    law = {Fraction(0): Fraction(1)}
    for weight, copies in Counter(map(Fraction, filter(None, weights))).items():
        shorter, law = law, defaultdict(Fraction)
        for ones in range(copies + 1):
            share = comb(copies, ones) * chance**ones * (1 - chance) ** (copies - ones)
            for total, mass in shorter.items():
                law[total + weight * (ones - copies * chance)] += mass * share
    return law


def variance(law: Law) -> Fraction:
    return sum((mass * total**2 for total, mass in law.items()), Fraction(0))


def two_sided_tail(law: Law, level: Any) -> Real:
    """P(|sum| >= level)."""
    cut = Fraction(str(level)) if isinstance(level, mp.mpf) else Fraction(level)
    return real(sum(mass for total, mass in law.items() if abs(total) >= cut))


def bernstein_bound(level: Any, variance: Any, bound: Any) -> Real:
    """exp(-t^2 / (2 sigma^2 + (2/3) K t)), which Lemmas A.1 and A.2 multiply by a dimension."""
    t = real(level)
    return mp.exp(-(t**2) / (2 * real(variance) + 2 * real(bound) * t / 3))
