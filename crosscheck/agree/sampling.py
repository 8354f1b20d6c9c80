"""Each route of the hypergraph sampler against the model's exact law."""

from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from itertools import combinations
from math import comb
from typing import Any

import numpy as np
from scipy.sparse import issparse
from scipy.special import chdtrc

import fast
from fast.hypergraph import sample_edges
from reference.hypergraph import HPC, closed_forms

from .check import Case, Check
from .frequencies import FALSE_ALARM
from .routes import route

Sampler = Callable[[Case, int, int, int, float], tuple[Any, tuple[int, ...]]]

_DRAWS = 1200
_ENUMERABLE = [(4, 3, 0), (4, 2, 3), (5, 4, 4), (4, 3, 3), (3, 2, 0), (6, 5, 2), (3, 3, 0)]


def _on_route(
    choices: dict[str, bool], case: Case, n: int, d: int, k: int, p: float
) -> tuple[Any, tuple[int, ...]]:
    with route(case, **choices):
        counts, clique = fast.sample_hpc(n, d, k, p, rng=case.rng)
    return counts.toarray() if issparse(counts) else counts, clique


def _as_edges(
    walk: bool, case: Case, n: int, d: int, k: int, p: float
) -> tuple[Any, tuple[int, ...]]:
    with route(case, walk=walk):
        edges, clique = sample_edges(n, d, k, p, rng=case.rng)
    return fast.cooccurrence(edges, nodes=range(n)).matrix.toarray(), clique


@cache
def _joint_law(n: int, d: int, k: int, p: float) -> dict[Any, float]:
    return {
        (clique, tuple(map(int, matrix))): float(chance) / comb(n, k)
        for clique in combinations(range(n), k)
        for matrix, chance in HPC(n, d, k, p, clique).law().items()
    }


def _law(sample: Sampler, case: Case) -> None:
    """Pearson's test on (clique, A), with the rarest outcomes pooled."""
    n, d, k = _ENUMERABLE[case.number % len(_ENUMERABLE)]
    p = (0.2, 0.5, 0.3, 0.7)[case.number % 4]  # in turn, so that no run misses a side of 1/2
    case.instance = (n, d, k, p)
    law = _joint_law(n, d, k, p)
    draws = (sample(case, n, d, k, p) for _ in range(_DRAWS))
    seen = Counter((clique, tuple(counts.ravel().tolist())) for counts, clique in draws)
    case.holds(seen.keys() <= law.keys(), f"impossible outcomes: {seen.keys() - law.keys()}")
    cells = [np.zeros(2)]
    for outcome in sorted(law, key=law.__getitem__):
        if cells[-1][1] >= 20:
            cells.append(np.zeros(2))
        cells[-1] += seen[outcome], _DRAWS * law[outcome]
    observed, expected = np.transpose(cells)
    tail = chdtrc(len(cells) - 1, ((observed - expected) ** 2 / expected).sum())
    case.holds(
        tail > FALSE_ALARM, f"the draws do not fit the exact law: chi-square tail {tail:.2g}"
    )


def _moments(sample: Sampler, case: Case) -> None:
    """Sizes at which the sampler fills many words and streams: each count's mean and variance."""
    n, d = [(90, 2), (80, 3), (30, 4), (18, 5), (14, 7)][case.number % 5]
    k, p, draws = int(case.rng.integers(n // 2)), float(case.rng.uniform(0.05, 0.95)), 12
    case.instance = (n, d, k, p)
    w_in, w_out = float(closed_forms.w_in(n, d, k, p)), float(closed_forms.w_out(n, d, p))
    scores = []
    for _ in range(draws):
        counts, clique = sample(case, n, d, k, p)
        symmetric = np.array_equal(counts, counts.T) and not counts.diagonal().any()
        case.holds(symmetric, "A is not symmetric with a zero diagonal")
        case.holds(not (counts.sum(axis=1) % (d - 1)).any(), "a row is not d - 1 times a degree")
        inside = np.isin(np.arange(n), clique)
        both = np.outer(inside, inside)
        coins = comb(n - 2, d - 2) - both * int(closed_forms.choose(k - 2, d - 2))
        errors = (counts - np.where(both, w_in, w_out))[np.triu_indices(n, 1)]
        scores.append((errors.sum(), errors @ errors, np.triu(coins, 1).sum() * p * (1 - p)))
    total, squares, variance = np.sum(scores, axis=0)
    # Each coin moves C(d, 2) counts, and at most that many squares move together.
    case.holds(total**2 < 30 * comb(d, 2) * variance, f"the counts are off by {total} in all")
    ratio, spread = (
        squares / variance,
        comb(d, 2) / np.sqrt(draws * comb(n, 2)) + 0.002 / p / (1 - p),
    )
    case.holds(abs(np.log(ratio)) < 5 * spread, f"the variance is {ratio:.3f} times the model's")


def _every_set_once(case: Case) -> None:
    """With p a hair below 1, a scan must meet every d-set exactly once."""
    d = int(case.rng.integers(2, 7))
    n = int(case.rng.integers(d, 300 // d + 1))
    k = int(case.rng.integers(n + 1))
    case.instance = (n, d, k)
    counts, _ = _on_route(_SCAN | {"threads": case.number % 2 == 0}, case, n, d, k, 1 - 2**-53)
    wrong = np.argwhere(counts != int(closed_forms.w_out(n, d, 1)) * (1 - np.eye(n, dtype=int)))
    case.equal("entries that differ from the complete hypergraph's", [], wrong[:5].tolist())


_SCAN = {"sparse_draw": False, "scan": True}
_SAMPLERS: dict[str, Sampler] = {
    "scan": partial(_on_route, _SCAN),
    "listed": partial(_on_route, {"sparse_draw": False, "scan": False}),
    "sparse": partial(_on_route, {"sparse_draw": True}),
    "edges": partial(_as_edges, False),
    "walk": partial(_as_edges, True),
}

CHECKS = [
    *(
        Check(f"sample.{name}.{what}", partial(compare, sample), 7, agreement)
        for name, sample in _SAMPLERS.items()
        for what, compare, agreement in (
            ("law", _law, f"chi-square at {FALSE_ALARM:g}"),
            ("moments", _moments, "5 standard errors"),
        )
    ),
    Check("sample.scan.complete", _every_set_once, 20, "exact"),
]
