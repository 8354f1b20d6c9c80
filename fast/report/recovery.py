"""The groups found, in words and as a table of nodes."""

from collections.abc import Iterator
from math import floor
from typing import TYPE_CHECKING, Any

from .detection import null_fact
from .labels import Names, counted, listed, number, pvalue_phrase
from .spreadsheet import Table, node_table
from .summary import Fact, Summary

if TYPE_CHECKING:
    from fast.hypergraph import Group, Recovery

_MOST_GROUPS = 10


def headline(result: "Recovery") -> str:
    if significant := sum(group.significant for group in result.groups):
        return f"Found {counted(significant, 'significant group')}"
    if result.members:
        return f"No significant group: the set of {len(result.members):,} found may be chance"
    return "No significant group"


def summary(result: "Recovery", names: Names) -> Summary:
    facts = [Fact("method", result.method), null_fact(result.null, result.d, result.p)]
    for rank, group in enumerate(result.groups[:_MOST_GROUPS], 1):
        verdict = "significant" if group.significant else "not significant"
        size, pvalue = counted(len(group.members), "node"), pvalue_phrase(group.pvalue)
        facts += [
            Fact(f"group {rank}", f"{size}, {verdict} ({pvalue}), {_shape(group)}"),
            Fact("  counts", _counts(group)),
            Fact("  members", listed(group.members, names, among=1 if rank == 1 else _MOST_GROUPS)),
        ]
    if (more := len(result.groups) - _MOST_GROUPS) > 0:
        facts.append(Fact("not shown", counted(more, "more group")))
    return Summary(headline(result), facts)


def _shape(group: "Group") -> str:
    return "consistent with a clique" if group.clique_consistent else "lacks some possible edges"


def _counts(group: "Group") -> str:
    share = floor(round(1000 * group.share_met, 6)) / 10  # never rounded up to 100%
    totals = f"{number(group.observed)} observed, {number(group.expected)} expected"
    return f"{totals}; {share:g}% of its pairs meet"


def table(result: "Recovery", names: Names) -> Table:
    columns = ["score", "group", "pvalue", "significant", "clique_consistent"]
    return node_table(columns, _rows(result), names)


def _rows(result: "Recovery") -> Iterator[tuple[Any, ...]]:
    """Each group's members, then every other node by falling score."""
    for rank, group in enumerate(result.groups, 1):
        evidence = rank, group.pvalue, group.significant, group.clique_consistent
        for label, score in zip(group.members, group.scores, strict=True):
            yield label, score, *evidence
    grouped = {label for group in result.groups for label in group.members}
    order = (-result.scores).argsort(kind="stable")
    for row, score in zip(order.tolist(), result.scores[order].tolist(), strict=True):
        if (label := result.labels[row]) not in grouped:
            yield label, score, None, None, None, None
