"""The small models and the random draws that the hypergraph paper's claims are tried on."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from random import Random

from sympy import ImmutableMatrix, Rational

from reference.hypergraph import HPC, Instance, LeftOut

from .evidence import Evidence

DRAWS = 24  # at effort 1
QUIET_DRAW = 3  # one draw in this many has a large clique and few other edges


def small_models(evidence: Evidence) -> Iterator[HPC]:
    """Every (n, d, k) with 3 <= d <= n <= 7 and d <= 5, at p = 1/3."""
    sizes = product(range(3, 8), range(3, 6), range(8))
    return evidence.each(HPC(n, d, k, "1/3") for n, d, k in sizes if max(d, k) <= n)


def instances(evidence: Evidence) -> list[Instance]:
    """Draws with 3 <= d <= k < n <= 9. Every claim gets the same ones, and shares their spectra."""
    return [_instance(evidence.seed, number) for number in range(evidence.repeats(DRAWS, least=4))]


def left_out(evidence: Evidence) -> list[LeftOut]:
    """Each vertex of each draw."""
    return [left for instance in instances(evidence) for left in instance.left_out]


@lru_cache(maxsize=1000)
def _instance(seed: int, number: int) -> Instance:
    """At this size only quiet draws meet the strictest hypotheses. The others range widely."""
    rng = Random(f"instance {seed} {number}")
    if number % QUIET_DRAW == 0:
        n, d, k, p = 9, 3, 7, Rational(1, rng.randint(20, 40))
    else:
        n = rng.randint(5, 9)
        d = rng.randint(3, min(5, n - 1))
        k = rng.randint(max(d, n - 3), n - 1)
        p = Rational(rng.randint(1, 7), 10)
    model = HPC(n, d, k, p, rng.sample(range(n), k))
    return Instance(model, model.draw(rng))


def rational_vector(rng: Random, size: int) -> ImmutableMatrix:
    """Random, and never zero."""
    entries = [
        Rational(rng.choice((-1, 1)) * rng.randint(1, 9), rng.randint(1, 3)) for _ in range(size)
    ]
    return ImmutableMatrix(entries)


def symmetric_matrix(rng: Random, size: int) -> ImmutableMatrix:
    square = rational_vector(rng, size * size).reshape(size, size)
    return square + square.T
