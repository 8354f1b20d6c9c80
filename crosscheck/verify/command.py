"""Options and output of `crosscheck verify`."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Hashable, Sequence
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
    counts = fast.read(args.graph, format=args.format)
    try:
        certificate = _parsed(text)
        by_row = _names_rows(certificate, counts)
        labels = range(len(counts.labels)) if by_row else counts.labels
        proven = verify(_neighbours(counts, labels), certificate)
    except Rejected as rejection:
        fields = {"valid": False, "condition": rejection.condition, "reason": str(rejection)}
        print(json.dumps(fields, indent=2) if args.json else f"rejected: {rejection}")
        return 1
    print(_as_json(proven, by_row) if args.json else _in_words(proven))
    if by_row and not args.json:
        print("note: the certificate counts nodes from 0, and the graph from 1")
    return 0


def _names_rows(certificate: Any, counts: fast.Cooccurrence) -> bool:
    """Whether it was made from a bare matrix, and the file counts the same rows from 1."""
    nodes = certificate.get("nodes") if isinstance(certificate, dict) else None
    from_one = list(counts.labels) == list(range(1, len(counts.labels) + 1))
    return from_one and isinstance(nodes, list) and "0" in nodes


def _neighbours(
    counts: fast.Cooccurrence, labels: Sequence[Hashable]
) -> dict[Hashable, list[Hashable]]:
    rows, columns = counts.matrix.nonzero()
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


def _as_json(proven: Proven, by_row: bool) -> str:
    nearest = float(proven.upper_bound)
    bound = nearest if nearest >= proven.upper_bound else nextafter(nearest, inf)
    fields = {"valid": True, **asdict(proven), "upper_bound": bound, "renumbered": by_row}
    return json.dumps(fields, indent=2)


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
