"""Disjoint cliques, and what is proven about them, in words and as a table of nodes."""

from collections.abc import Hashable, Sequence
from math import floor
from typing import TYPE_CHECKING

from .labels import Names, bound, counted, listed
from .spreadsheet import Table, node_table
from .summary import Fact, Summary

if TYPE_CHECKING:
    from fast.disjoint import DisjointCliques

_MOST_CLIQUES = 20


def headline(result: "DisjointCliques") -> str:
    found = counted(len(result.cliques), "disjoint clique") if result.cliques[1:] else "a clique"
    proof = "proven optimal" if result.optimal else "not proven optimal"
    return f"Found {found} covering {counted(result.covered, 'node')}, {proof}"


def summary(result: "DisjointCliques", names: Names) -> Summary:
    most = counted(floor(result.upper_bound), "node")
    facts = [
        Fact("bound", f"{bound(result.upper_bound)}, so no choice covers more than {most}"),
        Fact("bound from", result.certificate.method),
        Fact("unique", "proven" if result.unique else "not proven"),
    ]
    facts += clique_facts("clique {rank} ({size:,})", result.cliques, names)
    return Summary(headline(result), facts)


def clique_facts(heading: str, cliques: Sequence[Sequence[Hashable]], names: Names) -> list[Fact]:
    """The members of the first cliques, each under a `heading` that may show its rank and size."""
    facts = []
    for rank, clique in enumerate(cliques[:_MOST_CLIQUES], 1):
        members = listed(clique, names, among=len(cliques)) or "nothing"
        facts.append(Fact(heading.format(rank=rank, size=len(clique)), members))
    if (more := len(cliques) - _MOST_CLIQUES) > 0:
        facts.append(Fact("not shown", counted(more, "more clique")))
    return facts


def table(result: "DisjointCliques", names: Names) -> Table:
    rows = ((label, rank) for rank, clique in enumerate(result.cliques, 1) for label in clique)
    return node_table(["clique"], rows, names)
