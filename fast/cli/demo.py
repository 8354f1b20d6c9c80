"""`plantedclique demo`: plant cliques, hide the truth, and find them again."""

import json
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from subprocess import PIPE, Popen
from typing import Any

import fast
from fast.report.records import as_json, record

from . import options

_N, _D, _K, _P = 300, 3, 30, 0.5
_SIZES, _EXTRA = (45, 40, 35), 30


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("problem", nargs="?", choices=_PROBLEMS, help="by default both")
    options.add_seed(parser)


def run(args: Namespace) -> int:
    def say(text: str) -> None:
        if not args.json:
            print(text, flush=True)

    if args.problem:
        parts = {args.problem: _PROBLEMS[args.problem](args.seed, say)}
        status = 0
    else:
        # A first run is nearly all compiling, which uses one core in each process.
        with _started("graph", args) as other:
            parts = {"hypergraph": _hypergraph(args.seed, say)}
            out, errors = other.communicate()
        say(f"\n{out.rstrip()}")
        sys.stderr.write(errors)
        parts |= json.loads(out) if args.json and out else {}
        status = other.returncode
    if args.json:
        print(as_json(parts))
    return status or int(not all(part["exact"] for part in parts.values()))


def _started(problem: str, args: Namespace) -> Popen[str]:
    """One half of the demo in another process, which imports from where this one does."""
    words = ["demo", problem, f"--seed={args.seed}", *(["--json"] if args.json else [])]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-P", "-m", __package__, *words]
    return Popen(command, env=environment, stdout=PIPE, stderr=PIPE, text=True)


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
        f"Sampled a graph: {sum(_SIZES) + _EXTRA} nodes, each pair an edge with probability "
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


_PROBLEMS = {"hypergraph": _hypergraph, "graph": _graph}
