"""Certificates with one flaw each, written out here so that they owe nothing to the solver."""

from collections.abc import Iterator
from hashlib import sha256
from itertools import combinations
from typing import Any

import networkx as nx

from reference.disjoint import Rejected, verify

from .check import Case, Check

Certificate = dict[str, Any]


def _honest(graph: nx.Graph, clique: list[str]) -> Certificate:
    """That `clique` is a largest one, by a search of the nodes 0 to n - 1."""
    keys = sorted(max(edge) << 32 | min(edge) for edge in graph.edges)
    return {
        **{"format": "plantedclique certificate", "version": 1, "count": 1},
        **{"covered": len(clique), "optimal": True, "unique": False, "cliques": [clique]},
        "nodes": [str(v) for v in range(len(graph))],
        "edges_sha256": sha256(b"".join(key.to_bytes(8) for key in keys)).hexdigest(),
        **{"scale": 1, "mu": len(clique), "lambda": [0] * len(graph)},
        **{"colours": [], "lifts": [], "factor": []},
    }


def _one_column(entries: list[int]) -> list[list[int]]:
    return [[entry] + [0] * row for row, entry in enumerate(entries)]


def _false_claims(graph: nx.Graph, r: int) -> Iterator[tuple[str, Certificate]]:
    """The graph has a clique on its last r nodes, a node joined to one of them, and lone nodes."""
    n = len(graph)
    clique = [str(v) for v in range(n - r, n)]
    honest, short = _honest(graph, clique), _honest(graph, clique[1:])
    yield "a heavier clique exists", short
    yield "the bound leaves room for one more node", short | {"mu": r}
    yield "neighbours share a colour", short | {"colours": [0] * n}
    all_but_last = [0] * (n - r) + list(range(r - 1))
    yield "the last node is not coloured", short | {"colours": all_but_last}
    yield "the factor is zero", short | {"factor": _one_column([0] * n)}
    cancelling = [-2, *[0] * (n - r - 1), *[-1] * (r - 1), r]
    yield "the factor's errors cancel in each row", short | {"factor": _one_column(cancelling)}
    yield "lambda is negative", short | {"mu": 3 * r, "lambda": [-1] * n}
    yield "a clique lacks edges", _honest(graph, ["0", *clique])
    twice = {"count": 2, "covered": 2 * r, "cliques": [clique, clique]}
    yield "two cliques overlap", honest | twice
    yield "the graph is another", _honest(nx.empty_graph(n), clique) | {"mu": r}


def _rejections(case: Case) -> None:
    r = int(case.rng.integers(3, 7))
    n = 2 * r + int(case.rng.integers(1, 5))
    graph = nx.empty_graph(n)
    graph.add_edges_from([(0, n - 1), *combinations(range(n - r, n), 2)])
    case.instance = {"nodes": n, "edges": list(graph.edges)}
    honest = _honest(graph, [str(v) for v in range(n - r, n)])
    case.holds(_accepts(graph, honest), "the checker rejects a true certificate")
    for flaw, forged in _false_claims(graph, r):
        case.holds(not _accepts(graph, forged), f"the checker accepts a proof in which {flaw}")


def _accepts(graph: nx.Graph, certificate: Certificate) -> bool:
    try:
        verify(graph, certificate)
    except Rejected:
        return False
    return True


CHECKS = [Check("disjoint.rejections", _rejections, 8, "exact")]
