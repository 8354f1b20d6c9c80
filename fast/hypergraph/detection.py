"""`detect`: is there a group that meets more often than chance allows?"""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any

from ..inputs import as_counts
from ..support.arguments import Seed, generator, one_of, probability, real_number
from ..support.errors import InputError
from .model import edge_size
from .spectral import spectral_test

METHODS = ("auto", "spectral")
NULLS = ("auto", "uniform", "degree")


@dataclass(frozen=True)
class Detection:
    """The outcome of a test. A rejected null is evidence of structure, not of a clique."""

    detected: bool
    pvalue: float | None
    statistic: float
    threshold: float
    alpha: float
    method: str
    null: str
    basis: str
    d: int | None
    p: float | None
    members: tuple[Hashable, ...] = ()
    null_statistics: tuple[float, ...] = field(default=(), repr=False)


def detect(
    data: Any,
    *,
    d: int | None = None,
    p: float | None = None,
    alpha: float = 0.05,
    method: str = "auto",
    null: str = "auto",
    constant: float | None = None,
    rng: Seed = None,
) -> Detection:
    """Test whether some nodes occur together more often than a null model allows."""
    one_of("method", method, METHODS)
    one_of("null", null, NULLS)
    p = None if p is None else probability("p", p)
    alpha = real_number("alpha", alpha)
    if not 0 < alpha < 1:
        raise InputError(f"alpha must lie strictly between 0 and 1, got {alpha}")
    random = generator(rng)
    counts = as_counts(data)
    d = edge_size(counts, d)
    test = spectral_test(counts, d=d, p=p, alpha=alpha, constant=constant, rng=random)
    return Detection(
        test.detected,
        test.pvalue,
        test.statistic,
        test.threshold,
        alpha,
        "spectral",
        "uniform",
        test.basis,
        d,
        test.p,
        (),
        tuple(test.null_statistics),
    )
