"""`recover`: which nodes form the group?"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..counts import Array
from ..inputs import as_counts
from ..support.arguments import Seed, generator, one_of, probability, whole_number
from ..support.errors import InputError
from .model import edge_size
from .spectral import algorithm_one

METHODS = ("auto", "spectral", "two-vector")


@dataclass(frozen=True)
class Group:
    """A set of nodes, with the evidence that it is more than chance."""

    members: tuple[Hashable, ...]
    scores: tuple[float, ...]
    pvalue: float
    significant: bool
    observed: float
    expected: float
    share_met: float
    clique_consistent: bool


@dataclass(frozen=True)
class Recovery:
    """The best group, and any others."""

    members: tuple[Hashable, ...]
    scores: Array = field(repr=False, compare=False)
    labels: Sequence[Hashable] = field(repr=False)
    groups: tuple[Group, ...]
    method: str
    null: str
    d: int | None
    p: float | None


def recover(
    data: Any,
    k: int | None = None,
    *,
    d: int | None = None,
    p: float | None = None,
    method: str = "auto",
    rng: Seed = None,
) -> Recovery:
    """Name the nodes that occur together more often than chance allows."""
    one_of("method", method, METHODS)
    p = None if p is None else probability("p", p)
    k = None if k is None else whole_number("k", k, least=1)
    random = generator(rng)
    counts = as_counts(data)
    if k is None or k > counts.n:
        raise InputError(f"k must be at most the number of nodes, {counts.n}, got {k}")
    d = edge_size(counts, d)
    rows, scores = algorithm_one(counts, k, d=d, p=p, rng=random)
    return Recovery(counts.named(sorted(rows)), scores, counts.labels, (), method, "uniform", d, p)
