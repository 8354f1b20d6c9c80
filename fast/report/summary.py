"""A result in words, laid out for a terminal or a notebook."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape

_WIDTH = 100
_INDENT = "  "


@dataclass(frozen=True)
class Fact:
    """A sentence, or a list of members, under a short heading. Labels are already `printable`."""

    heading: str
    value: str | tuple[str, ...]


@dataclass(frozen=True)
class Summary:
    headline: str
    facts: Sequence[Fact]

    def text(self) -> str:
        column = max((len(fact.heading) for fact in self.facts), default=0) + 2
        lines = [self.headline]
        for fact in self.facts:
            for at, line in enumerate(_wrapped(fact.value, _WIDTH - len(_INDENT) - column)):
                lines.append(_INDENT + ("" if at else fact.heading).ljust(column) + line)
        return "\n".join(lines)

    def html(self) -> str:
        cell = 'style="text-align:left;vertical-align:top"'
        rows = "".join(
            f"<tr><th {cell}>{escape(fact.heading)}</th><td {cell}>{_marked(fact.value)}</td></tr>"
            for fact in self.facts
        )
        # The classes stop a notebook from typesetting a label between two dollar signs.
        return (
            '<div class="tex2jax_ignore mathjax_ignore">'
            f"<p><strong>{escape(self.headline)}</strong></p><table>{rows}</table></div>"
        )


def _marked(value: str | tuple[str, ...]) -> str:
    if isinstance(value, str):
        return escape(value)
    return ", ".join(f"<code>{escape(member)}</code>" for member in value)


def _wrapped(value: str | tuple[str, ...], width: int) -> Iterator[str]:
    """Break between words or between members, so that a search finds each label whole."""
    pieces = (
        value.split(" ")
        if isinstance(value, str)
        else [*(f"{m}," for m in value[:-1]), *value[-1:]]
    )
    line = ""
    for piece in pieces:
        if line and len(line) + 1 + len(piece) > width:
            yield line
            line = ""
        line = f"{line} {piece}" if line else piece
    yield line
