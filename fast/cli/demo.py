"""`plantedclique demo`: plant cliques, hide the truth, and find them again."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from typing import Any

import fast
from fast.report.records import as_json, record

from . import options

_N, _D, _K, _P = 300, 3, 30, 0.5
_SIZES, _EXTRA = (40, 35, 30), 45


def configure(parser: ArgumentParser) -> None:
    options.add_seed(parser)


def run(args: Namespace) -> int:
    def say(text: str) -> None:
        if not args.json:
            print(text, flush=True)

    parts = {"hypergraph": _hypergraph(args.seed, say), "graph": _graph(args.seed, say)}
    if args.json:
        print(as_json(parts))
    return 0 if all(part["exact"] for part in parts.values()) else 1


def _hypergraph(seed: int, say: Callable[[str], None]) -> dict[str, Any]:
    say(
        f"Sampled a hypergraph: {_N} nodes, each {_D} of them an edge with probability {_P}, "
        f"and a clique of {_K}.\nThe methods see only how often each pair meets, and are not told "
        "the clique's size."
    )
    counts, clique = fast.sample_hpc(_N, _D, _K, _P, rng=seed)
    detection = fast.detect(counts, d=_D, p=_P, rng=seed)
    say(f"\n{detection}")
    recovery = fast.recover(counts, d=_D, p=_P, rng=seed)
    exact = set(recovery.members) == set(clique)
    say(f"\n{recovery}\n{_verdict(exact, 'the planted clique')}")
    return {"planted": clique, "exact": exact, "detection": detection, "recovery": recovery}


def _graph(seed: int, say: Callable[[str], None]) -> dict[str, Any]:
    say(
        f"\nSampled a graph: {sum(_SIZES) + _EXTRA} nodes, each pair an edge with probability "
        f"{_P}, and cliques of {', '.join(map(str, _SIZES))}."
    )
    graph, cliques = fast.sample_disjoint_cliques(_SIZES, extra=_EXTRA, p=_P, rng=seed)
    result = fast.disjoint_cliques(graph, len(_SIZES), rng=seed)
    exact = set(map(frozenset, result.cliques)) == set(map(frozenset, cliques))
    say(f"\n{result}\n{_verdict(exact, 'the planted cliques')}")
    found = {**record(result), "certificate": {"method": result.certificate.method}}
    return {"planted": cliques, "exact": exact, "cliques": found}


def _verdict(exact: bool, truth: str) -> str:
    return f"Check passed: exactly {truth}." if exact else f"Check FAILED: not {truth}."
