"""`detect`: is there a group that meets more often than chance allows?"""

from collections.abc import Hashable
from dataclasses import dataclass, field
from math import inf, log, log10
from typing import Any

import numpy as np

from fast.counts import Counts
from fast.hypergraph.evidence.chernoff import pvalue_of
from fast.hypergraph.finding import find_groups
from fast.hypergraph.fitting import edge_size
from fast.hypergraph.problem import Problem
from fast.hypergraph.spectral import spectral_test
from fast.inputs import as_counts
from fast.report import Reported
from fast.support.arguments import Seed, generator, one_of, probability, real_number
from fast.support.errors import InputError

METHODS = ("auto", "spectral")
NULLS = ("auto", "uniform", "degree")

# The scan's bound falls so steeply with the signal that it needs little of the level.
_SCAN_SHARE = 0.1
_NORM_NODES = 2000
_NORM_ENTRIES = 200_000


@dataclass(frozen=True)
class Detection(Reported):
    """The outcome of a test. A rejected null is evidence of structure, not of a clique.

    Attributes
    ----------
    detected : bool
        Whether the null is rejected at level `alpha`.
    pvalue : float or None
        None for the paper's test with a given constant. A bound may overstate it.
    statistic, threshold : float
        The null is rejected when the first passes the second. For "spectral" they are norms; for
        "auto" they are -log10 of the p-value, which does not underflow, and of `alpha`.
    alpha : float
    method, null : str
        The method and the null that were used.
    basis : str
        Where the p-value came from: "bound", "simulation", "gaussian", "exact" or "constant".
    d : int or None
        The size of the edges, if they have one size and it is known.
    p : float or None
        The uniform null's edge probability, given or estimated.
    members : tuple
        The set behind a rejection by the scan.
    null_statistics : tuple of float
        For "spectral", the norms that were simulated.
    """

    topic = "detection"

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
    """Test whether some nodes occur together more often than a null model allows.

    Parameters
    ----------
    data : Cooccurrence, array, sparse array, DataFrame or networkx graph
        Symmetric pair counts. The diagonal is ignored.
    d : int, optional
        The size of the edges. Known edges supply it.
    p : float, optional
        The probability of each edge under the uniform null. Estimated if it is left out.
    alpha : float
        The level: how often a false alarm is allowed.
    method : {"auto", "spectral"}
        "auto" searches for a dense set of any size and bounds the chance of finding one so dense.
        "spectral" is the paper's test on the norm of the centred matrix.
    null : {"auto", "uniform", "degree"}
        Whether all nodes are alike, or each keeps its degree. "auto" is "uniform" if `p` is given
        or the method is "spectral", and otherwise "degree".
    constant : float, optional
        The paper's C, for its test (3.1) as printed. Implies method="spectral".
    rng : Generator or int, optional

    Returns
    -------
    Detection

    Examples
    --------
    >>> import fast
    >>> draw = fast.sample_hpc(300, 3, 30, 0.5, rng=0)
    >>> fast.detect(draw.adjacency, d=3, rng=0).detected
    True
    """
    one_of("method", method, METHODS)
    p = None if p is None else probability("p", p)
    alpha = _level(alpha)
    constant = None if constant is None else _constant(constant)
    spectral = method == "spectral" or constant is not None
    null = _null_name(one_of("null", null, NULLS), p, spectral)
    random, counts = generator(rng), as_counts(data)
    if not spectral:
        return _scan(Problem(counts, d, p, uniform=null == "uniform"), p, alpha, random)
    d = edge_size(counts, d)
    test = spectral_test(counts, d=d, p=p, alpha=alpha, constant=constant, rng=random)
    return Detection(alpha=alpha, method="spectral", null=null, d=d, **vars(test))


def _level(alpha: Any) -> float:
    if not 0 < (level := real_number("alpha", alpha)) < 1:
        raise InputError(f"alpha must lie strictly between 0 and 1, got {alpha}")
    return level


def _constant(constant: Any) -> float:
    if not 0 < (number := real_number("constant", constant)) < inf:
        raise InputError(f"constant must be positive and finite, got {constant}")
    return number


def _null_name(null: str, p: float | None, spectral: bool) -> str:
    if null == "degree" and spectral:
        raise InputError("the spectral test has the uniform null only; use method='auto'")
    if null == "degree" and p is not None:
        raise InputError("p belongs to the uniform null; the degree null fits its own rates")
    return null if null != "auto" else "uniform" if spectral or p is not None else "degree"


def _scan(problem: Problem, p: float | None, alpha: float, rng: np.random.Generator) -> Detection:
    counts = problem.given
    # Where it is affordable, the norm covers the faint signals that the bound is too coarse for.
    share = _SCAN_SHARE if problem.uniform and _norm_is_affordable(counts) else 1.0
    surprise, rows = _best_set(problem, share * alpha, rng) if counts.largest else (0.0, [])
    surprise = max(0.0, surprise + log(share))
    pvalue, basis = pvalue_of(surprise), "bound"
    if share < 1 and pvalue > alpha:
        rest = (1 - share) * alpha
        test = spectral_test(counts, d=problem.d, p=p, alpha=rest, constant=None, rng=rng)
        if test.pvalue is not None and (scaled := alpha * (test.pvalue / rest)) < pvalue:
            pvalue, basis = scaled or pvalue_of(inf), test.basis
            surprise = -log(pvalue)
    return Detection(
        detected=pvalue <= alpha,
        pvalue=pvalue,
        statistic=surprise / log(10),
        threshold=-log10(alpha),
        alpha=alpha,
        method="auto",
        null=problem.null,
        basis=basis,
        d=problem.d,
        p=problem.p,
        members=counts.named(rows),
    )


def _best_set(problem: Problem, level: float, rng: np.random.Generator) -> tuple[float, list[int]]:
    """The most surprise of any set that was tried, and the first significant group, if any."""
    shortlist = find_groups(problem, None, level, rng, one=True)
    groups = shortlist.ranked()
    return shortlist.most_surprise(), groups[0].rows.tolist() if groups else []


def _norm_is_affordable(counts: Counts) -> bool:
    small = counts.n <= _NORM_NODES or counts.n + counts.row_sums.sum() <= _NORM_ENTRIES
    return bool(small and counts.largest)
