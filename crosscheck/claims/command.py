"""Options and output of `crosscheck claims`."""

import json
from argparse import ArgumentParser, Namespace
from collections import Counter
from dataclasses import asdict
from pathlib import Path

from crosscheck.shared import listing, non_negative, positive, table
from fast.support import atomic_write, progress_bar
from reference.claims import Claim, Verdict

from .catalogue import PAPERS, all_claims, choose
from .pages import pages


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "ids", nargs="*", metavar="ID", help='such as "Lemma 5.23", 5.23 or D1 (default all)'
    )
    parser.add_argument("--paper", choices=PAPERS, help="this paper alone")
    parser.add_argument("--seed", type=non_negative, default=0)
    parser.add_argument("--effort", type=positive, default=1.0, help="scale the number of draws")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--list", action="store_true", help="name the claims, and run none")
    instead.add_argument(
        "--write-docs", type=Path, metavar="FOLDER", help="write ledger.md and errata.md there"
    )


def run(args: Namespace) -> int:
    claims = all_claims()
    if args.write_docs:
        _write_docs(claims, args.write_docs)
        return 0
    claims = choose([claim for claim in claims if args.paper in (None, claim.paper)], args.ids)
    if args.list:
        rows = [(claim.paper, claim.id, claim.kind) for claim in claims]
        print(listing(("paper", "id", "kind"), rows, as_json=args.json))
        return 0
    verdicts = []
    with progress_bar("claims", len(claims)) as advance:
        for claim in claims:
            verdicts.append(claim.run(args.seed, args.effort))
            advance(1)
    if args.json:
        print(json.dumps([asdict(verdict) for verdict in verdicts], indent=2))
    else:
        _print_verdicts(verdicts, args)
    return int(any(verdict.failure for verdict in verdicts))


def _write_docs(claims: list[Claim], folder: Path) -> None:
    for name, text in pages(claims).items():
        with atomic_write(folder / name) as file:
            file.write(text.encode())


def _print_verdicts(verdicts: list[Verdict], args: Namespace) -> None:
    header = ("paper", "id", "kind", "status", "instances", "proofs", "limits", "tightest")
    print(table(header, map(_row, verdicts)))
    for verdict in verdicts:
        if details := _details(verdict, args):
            print(f"\n{verdict.id} ({verdict.paper})", *details, sep="\n  ")
    statuses = Counter(verdict.status for verdict in verdicts)
    print("\n" + ", ".join(f"{count} {status}" for status, count in statuses.most_common()))


def _row(verdict: Verdict) -> tuple[object, ...]:
    met = f" of {verdict.tried}" if verdict.tried > verdict.instances else ""
    return (
        verdict.paper,
        verdict.id,
        verdict.kind,
        verdict.status + (f" {verdict.corrected_by}" if verdict.corrected_by else ""),
        f"{verdict.instances}{met}",
        verdict.proofs or "",
        verdict.limits or "",
        f"{max(verdict.tightness.values()):.3f}" if verdict.tightness else "",
    )


def _details(verdict: Verdict, args: Namespace) -> list[str]:
    """Why a claim failed, or what one that was asked for by id found."""
    if verdict.failure:
        options = f"--paper {verdict.paper} --seed {args.seed} --effort {args.effort:g}"
        return [verdict.failure, f'replay: crosscheck claims "{verdict.id}" {options}']
    if not args.ids:
        return []
    bounds = [
        f"{what}: at most {ratio:.3g} of its bound" for what, ratio in verdict.tightness.items()
    ]
    spans = [f"{what}: {low:.3g} to {high:.3g}" for what, (low, high) in verdict.intervals.items()]
    return bounds + spans + verdict.notes
