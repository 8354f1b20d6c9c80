"""docs/ledger.md and docs/errata.md, written from the claims' docstrings without running them."""

from collections import Counter
from collections.abc import Sequence
from inspect import getdoc
from typing import Any

from reference.claims import KINDS, Claim

from .catalogue import PAPERS

NOTICE = (
    "[Checking the papers](claims.md) explains the notation and the kinds of evidence.\n"
    "`crosscheck claims --write-docs docs` generates this page from the claims' docstrings."
)


def pages(claims: Sequence[Claim]) -> dict[str, str]:
    """The text of each page, by its file name."""
    return {
        "ledger.md": _ledger([claim for claim in claims if not claim.erratum]),
        "errata.md": _errata([claim for claim in claims if claim.erratum]),
    }


def _ledger(claims: Sequence[Claim]) -> str:
    blocks = [
        "# Ledger of statements",
        "Each statement of both papers, with the evidence for it. A statement marked with an\n"
        "[erratum](errata.md) is wrong as printed, and is checked as corrected.",
        NOTICE,
    ]
    for title, members in _by_paper(claims):
        kinds = Counter(claim.kind for claim in members)
        totals = ", ".join(f"{kinds[kind]} {kind}" for kind in KINDS if kind in kinds)
        rows = ["| id | kind | statement | evidence | code |", "|---|---|---|---|---|"]
        blocks += [f"## {title}", f"{len(members)} entries: {totals}."]
        blocks.append("\n".join(rows + [_row(claim) for claim in members]))
    return "\n\n".join(blocks) + "\n"


def _row(claim: Claim) -> str:
    statement, evidence = _docstring(claim)
    erratum = claim.corrected_by
    mark = f", [erratum {erratum}](errata.md#{_anchor(erratum)})" if erratum else ""
    links = ", ".join(map(_link, (claim.check, *claim.code)))
    cells = (claim.id, claim.kind + mark, statement, evidence, links)
    return "| " + " | ".join(_one_line(cell) for cell in cells) + " |"


def _errata(claims: Sequence[Claim]) -> str:
    blocks = [
        "# Errata",
        "Where a paper is wrong as printed, or easy to misread. Each erratum has a witness that\n"
        "runs, and that reports the status `erratum` when it confirms the fault.",
        NOTICE,
    ]
    for title, members in _by_paper(claims):
        blocks.append(f"## {title}")
        for claim in members:
            summary, body = _docstring(claim)
            command = f'`crosscheck claims "{claim.id}"`'
            blocks += [f"### {claim.id}", f"**{summary}**", body]
            blocks.append(f"Witness ({claim.kind}): {_link(claim.check)}, run by {command}.")
    return "\n\n".join(blocks) + "\n"


def _by_paper(claims: Sequence[Claim]) -> list[tuple[str, list[Claim]]]:
    groups = [(title, [c for c in claims if c.paper == paper]) for paper, title in PAPERS.items()]
    return [(title, members) for title, members in groups if members]


def _docstring(claim: Claim) -> tuple[str, str]:
    """The first paragraph, and the rest."""
    first, _, rest = (getdoc(claim.check) or "").partition("\n\n")
    return first, rest


def _one_line(text: str) -> str:
    return " ".join(text.split()).replace("|", r"\|").replace("*", r"\*")


def _anchor(id: str) -> str:
    return id.lower().replace(".", "").replace(" ", "-")


def _link(code: Any) -> str:
    return f"[`{code.__qualname__}`](../{code.__module__.replace('.', '/')}.py)"
