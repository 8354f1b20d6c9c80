"""`--report`: one HTML page that needs no other file, with claims, agreement and figures."""

import json
from argparse import ArgumentParser
from base64 import b64encode
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from html import escape
from importlib import import_module
from io import BytesIO, StringIO
from typing import BinaryIO

from fast.support import printable

from .experiment import Record
from .store import release
from .summary import laid_out
from .writeup import Writeup

_HEAD = """<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>plantedclique: claims, agreement and figures</title>
<style>
body { font: 15px/1.5 system-ui, sans-serif; max-width: 66rem; margin: 2rem auto; padding: 0 1rem;
  color: #1f2933; background: white }
h2 { margin-top: 2.5rem; border-bottom: 1px solid #cbd2d9 }
img { max-width: 100% }
table { border-collapse: collapse; margin: .7rem 0; display: block; overflow-x: auto }
th, td { text-align: left; vertical-align: top; padding: .2rem .7rem; font-size: 90%;
  border-top: 1px solid #e4e7eb }
summary { cursor: pointer; color: #0b5c8f }
code { background: #f0f2f5; padding: .1rem .3rem; overflow-wrap: anywhere }
</style></head><body>
<h1>Claims, agreement and figures</h1>"""


@dataclass(frozen=True)
class Checked:
    """What another subcommand printed with --json."""

    command: str
    rows: list[Record]
    failed: bool


def checked(name: str, seed: int, effort: float) -> Checked:
    command, parser = import_module(f"crosscheck.{name}.command"), ArgumentParser()
    command.configure(parser)
    parser.set_defaults(json=True)
    options = ["--seed", str(seed), "--effort", str(effort)]
    with redirect_stdout(StringIO()) as printed:
        failed = bool(command.run(parser.parse_args(options)))
    return Checked(" ".join(["crosscheck", name, *options]), json.loads(printed.getvalue()), failed)


def write(file: BinaryIO, claims: Checked, agreement: Checked, writeups: Sequence[Writeup]) -> None:
    findings = Counter(
        finding.verdict for writeup in writeups for finding in writeup.summary.findings
    )
    overview = [
        ("Statements of the papers", _tally(Counter(row["status"] for row in claims.rows))),
        ("fast against reference", _tally(Counter(row["status"] for row in agreement.rows))),
        ("Findings of the experiments", _tally(findings)),
    ]
    parts = [_HEAD, _element("p", f"plantedclique {release()}"), _table(("", "outcome"), overview)]
    parts += [*_claims(claims), *_agreement(agreement)]
    parts += [part for writeup in writeups for part in _writeup(writeup)]
    file.write("\n".join([*parts, "</body></html>\n"]).encode())


def _tally(counts: Counter[str]) -> str:
    return ", ".join(f"{name}: {count}" for name, count in counts.most_common())


def _claims(claims: Checked) -> list[str]:
    from crosscheck.claims.catalogue import all_claims

    openings = {(x.paper, x.id): (x.check.__doc__ or "").partition("\n\n")[0] for x in all_claims()}
    statements = {key: " ".join(opening.split()) for key, opening in openings.items()}
    header = ("paper", "id", "kind", "status")
    rows = [
        (*(row[key] for key in header), statements[row["paper"], row["id"]]) for row in claims.rows
    ]
    failures = [f"{row['id']} fails: {row['failure']}" for row in claims.rows if row["failure"]]
    return _section("Claims", claims, failures, _table((*header, "statement"), rows))


def _agreement(agreement: Checked) -> list[str]:
    header = ("name", "cases", "compared", "agreement", "status")
    failures = [
        f"{row['name']} fails: {mismatch['detail']}. Replay: {mismatch['replay']}"
        for row in agreement.rows
        for mismatch in row["mismatches"]
    ]
    table = _table(header, ([row[key] for key in header] for row in agreement.rows))
    return _section("Agreement", agreement, failures, table)


def _section(title: str, source: Checked, failures: list[str], table: str) -> list[str]:
    return [
        _element("h2", title),
        _command(source.command),
        *(f"<p>{_element('strong', failure)}</p>" for failure in failures),
        _folded(f"all {len(source.rows)}", table),
    ]


def _writeup(writeup: Writeup) -> list[str]:
    writeup.draw(image := BytesIO(), "png")
    source = f"data:image/png;base64,{b64encode(image.getvalue()).decode()}"
    findings = [(x.verdict, x.claim, x.measured) for x in writeup.summary.findings]
    tables = writeup.summary.tables.items()
    return [
        _element("h2", writeup.title),
        _command(writeup.command),
        _element("p", writeup.provenance),
        f'<img alt="{escape(writeup.title)}" src="{source}">',
        _table(("verdict", "claim", "measured"), findings) if findings else "",
        *(_folded(name, _table(*laid_out(rows))) for name, rows in tables if rows),
    ]


def _element(tag: str, text: object) -> str:
    """The one way that text enters the page."""
    return f"<{tag}>{escape(printable(str(text)))}</{tag}>"


def _command(command: str) -> str:
    return f"<p>{_element('code', command)}</p>"


def _folded(name: str, markup: str) -> str:
    return f"<details>{_element('summary', name)}{markup}</details>"


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [[_element("th", name) for name in header]]
    lines += [[_element("td", cell) for cell in row] for row in rows]
    return "<table>" + "\n".join(f"<tr>{''.join(line)}</tr>" for line in lines) + "</table>"
