"""`recover`: which nodes form the group?"""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from math import comb
from typing import Any

import numpy as np

from fast.counts import Array, Counts
from fast.hypergraph.evidence.chernoff import pvalue_of
from fast.hypergraph.evidence.judge import Evidence
from fast.hypergraph.finding import find_groups
from fast.hypergraph.model import check_clique_size
from fast.hypergraph.problem import Problem
from fast.hypergraph.spectral import algorithm_one
from fast.hypergraph.two_vector import two_vector
from fast.inputs import as_counts
from fast.report import Reported
from fast.support.arguments import Seed, generator, one_of, probability, whole_number
from fast.support.errors import InputError

METHODS = ("auto", "spectral", "two-vector")
LEVEL = 0.01


@dataclass(frozen=True)
class Group:
    """A set of nodes, with the evidence that it is more than chance.

    Attributes
    ----------
    members : tuple
        Labels, in row order.
    scores : tuple of float
        One for each member. For "auto", its tie to the others in standard deviations of the noise.
    pvalue : float
        A bound on the chance that the null makes any set, of any size, this surprising.
    significant : bool
        Whether `pvalue` is at most 0.01.
    observed, expected : float
        The sum of the counts over the group's pairs, and its mean under the null.
    share_met : float
        The share of the group's pairs that occur together at all.
    clique_consistent : bool
        Whether the data allow that every d-set of members is an edge. Pair counts cannot prove it.
    """

    members: tuple[Hashable, ...]
    scores: tuple[float, ...] = field(repr=False)
    pvalue: float
    significant: bool
    observed: float
    expected: float
    share_met: float
    clique_consistent: bool


@dataclass(frozen=True)
class Recovery(Reported):
    """The best group, and any others.

    Attributes
    ----------
    members : tuple
        The first group's labels. Empty if k was not given and nothing is significant.
    scores : ndarray
        One for each node, in row order: the higher, the more like a member of the first group.
    labels : sequence
        The node in each row.
    groups : tuple of Group
        Those that may be cliques first, and then the others by p-value.
    method, null : str
        The method, and the null behind the groups' evidence.
    d : int or None
        The size of the edges, if they have one size and it is known.
    p : float or None
        The uniform null's edge probability.
    """

    topic = "recovery"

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
    """Name the nodes that occur together more often than chance allows.

    Parameters
    ----------
    data : Cooccurrence, array, sparse array, DataFrame or networkx graph
        Symmetric pair counts. The diagonal is ignored.
    k : int, optional
        The size of the group. If it is given, the best k nodes are named even if they are not
        significant; otherwise the size is estimated. "spectral" needs it.
    d : int, optional
        The size of the edges. Known edges supply it.
    p : float, optional
        The probability of each edge. With it, groups are weighed against the uniform null, and
        without it against a null in which each node keeps its degree.
    method : {"auto", "spectral", "two-vector"}
        "auto" is message passing and local search. "spectral" is the paper's Algorithm 1, and
        "two-vector" clusters the top two eigenvectors of the counts, as its Section 4.2 proposes.
    rng : Generator or int, optional

    Returns
    -------
    Recovery

    Examples
    --------
    >>> import fast
    >>> draw = fast.sample_hpc(300, 3, 30, 0.5, rng=0)
    >>> set(fast.recover(draw.adjacency, rng=0).members) == set(draw.clique)
    True
    """
    one_of("method", method, METHODS)
    k = None if k is None else whole_number("k", k, least=1)
    if k is None and method == "spectral":
        raise InputError("Algorithm 1 needs k; give it, or use method='auto', which estimates it")
    random, counts = generator(rng), as_counts(data)
    if k is not None:
        check_clique_size(k, counts.n)
    problem = _pose(counts, d, p)
    if not counts.largest:
        scores, groups = np.zeros(counts.n), [_unmet(problem, np.arange(k))] if k else []
    elif method == "auto":
        scores, groups = _search(problem, k, random)
    else:
        if method == "spectral" and k:
            rows, scores = algorithm_one(counts, k, problem.uniform, random)
        else:
            rows, scores = two_vector(counts, k, random)
        group = _group(problem, problem.judge.weigh(rows), scores[rows])
        groups = [group] if k or group.significant else []
    members = groups[0].members if groups else ()
    return Recovery(
        members, scores, counts.labels, tuple(groups), method, problem.null, problem.d, problem.p
    )


def assess(
    data: Any, members: Iterable[Hashable], *, d: int | None = None, p: float | None = None
) -> Group:
    """Weigh a set of your own choosing, as `recover` weighs the sets that it finds.

    The p-value stays valid if the set was chosen by looking at the data.

    Parameters
    ----------
    data, d, p
        As for `recover`.
    members : iterable of labels

    Returns
    -------
    Group
    """
    problem = _pose(as_counts(data), d, p)
    rows = problem.given.rows_of(members)
    if not problem.given.largest or not len(rows):
        return _unmet(problem, rows)
    return _group(problem, problem.judge.weigh(rows), problem.residuals.member_scores(rows))


def _pose(counts: Counts, d: int | None, p: float | None) -> Problem:
    p = None if p is None else probability("p", p)
    return Problem(counts, d, p, uniform=p is not None)


def _unmet(problem: Problem, rows: Array) -> Group:
    expected = comb(len(rows), 2) * float(problem.uniform.mean if problem.uniform else 0)
    members = problem.given.named(rows)
    return Group(members, (0.0,) * len(rows), 1.0, False, 0.0, expected, 0.0, False)


def _search(problem: Problem, k: int | None, rng: np.random.Generator) -> tuple[Array, list[Group]]:
    shortlist = find_groups(problem, k, LEVEL, rng)
    found, residuals = shortlist.ranked(), problem.residuals
    first = found[0] if found and not k else shortlist.best().evidence
    if k:
        taken = set(first.rows.tolist())
        found = [first, *(x for x in found if 2 * len(taken.intersection(x.rows.tolist())) < k)]
    scores = residuals.scores(first.rows)
    return scores, [_group(problem, x, residuals.member_scores(x.rows)) for x in found]


def _group(problem: Problem, evidence: Evidence, scores: Array) -> Group:
    rows, pvalue = evidence.rows, pvalue_of(evidence.surprise)
    observed, expected = problem.totals(evidence)
    return Group(
        members=problem.given.named(rows),
        scores=tuple(scores.tolist()),
        pvalue=pvalue,
        significant=pvalue <= LEVEL,
        observed=observed,
        expected=expected,
        share_met=evidence.met / max(1, comb(len(rows), 2)),
        clique_consistent=evidence.order > 0,
    )
