"""Options and output of `crosscheck verify`."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Hashable
from dataclasses import asdict
from math import ceil, inf, nextafter
from pathlib import Path
from typing import Any

import fast
from reference.disjoint import Proven, Rejected, verify


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("graph", metavar="GRAPH", help="the graph, in any format that can be read")
    parser.add_argument("certificate", metavar="CERTIFICATE", help="the file that was saved")
    parser.add_argument("--format", choices=list(fast.io.FORMATS), help="the graph's format")


def run(args: Namespace) -> int:
    text = Path(args.certificate).read_bytes()
    graph = _neighbours(fast.read(args.graph, format=args.format))
    try:
        proven = verify(graph, _parsed(text))
    except Rejected as rejection:
        fields = {"valid": False, "condition": rejection.condition, "reason": str(rejection)}
        print(json.dumps(fields, indent=2) if args.json else f"rejected: {rejection}")
        return 1
    print(_as_json(proven) if args.json else _in_words(proven))
    return 0


def _neighbours(counts: fast.Cooccurrence) -> dict[Hashable, list[Hashable]]:
    labels, (rows, columns) = counts.labels, counts.matrix.nonzero()
    graph: dict[Hashable, list[Hashable]] = {label: [] for label in labels}
    for row, column in zip(rows.tolist(), columns.tolist(), strict=True):
        graph[labels[row]].append(labels[column])
    return graph


def _parsed(text: bytes) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError) as error:
        raise Rejected("format", f"the file is not valid JSON ({error})") from error


def _without_repeats(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    """A reader of the file would see the first of two values, and the checker the last."""
    if len(dict(fields)) < len(fields):
        raise ValueError("a field is repeated")
    return dict(fields)


def _as_json(proven: Proven) -> str:
    nearest = float(proven.upper_bound)
    bound = nearest if nearest >= proven.upper_bound else nextafter(nearest, inf)
    return json.dumps({"valid": True, **asdict(proven), "upper_bound": bound}, indent=2)


def _in_words(proven: Proven) -> str:
    cliques = "1 clique covers" if proven.count == 1 else f"{proven.count} disjoint cliques cover"
    return "\n".join(
        [
            f"valid: {cliques} {proven.covered} nodes",
            f"upper bound: {ceil(proven.upper_bound * 10**4) / 10**4:.12g}",
            f"optimal: {'proven' if proven.optimal else 'not proven'}",
            f"unique: {'proven' if proven.unique else 'not proven'}",
        ]
    )
