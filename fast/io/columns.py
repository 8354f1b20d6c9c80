"""What the names of columns say about a table."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, TypeAlias

from .source import quoted

Role: TypeAlias = Literal["end", "member", "group", "count", "aside", "unknown"]

_WORDS: dict[Role, str] = {
    "end": "source target from to src dst dest destination sender receiver recipient head tail "
    "left right first second third row col column",
    "member": "member node vertex vertice item product article sku author person people name user "
    "actor student gene protein senator participant player employee attendee ingredient tag "
    "keyword character entity description",
    "group": "group edge hyperedge simplex basket transaction order invoice receipt cart committee "
    "paper publication team event meeting session project movie film set thread email message "
    "document class course cluster club bill scene recipe complex pathway board",
    "count": "count weight freq frequency times value cooccurrence occurrence total",
    "aside": "id index time timestamp date year type label note remark comment role",
}
_ROLES = {word: role for role, words in _WORDS.items() for word in words.split()}
_LETTERS = ("uv", "uvw", "ij", "ijk")
_SUFFIXES = frozenset({"id", "ids", "no", "nr", "num", "number", "name", "code", "key"})
_TOKEN = re.compile(r"[A-Z]?[^\W\dA-Z_]+|[A-Z]+(?![a-z])|\d+")
_SERIAL = re.compile(r"(.*?)[\W_]*(\d+|(?<![a-z])[a-z]|(?<=[a-z])[A-Z])")


@dataclass(frozen=True)
class Columns:
    """The places of the columns that have each role."""

    names: Sequence[str]
    nodes: list[int]
    groups: list[int]
    counts: list[int]
    unknown: list[int]

    @property
    def format(self) -> str | None:
        """The format that the names settle, if they do."""
        if len(self.nodes) == 2 and len(self.counts) == 1:
            return "pairs"
        if len(self.nodes) == len(self.groups) == 1:
            return "groups"
        return "edges" if len(self.nodes) > 1 else None

    @property
    def familiar(self) -> bool:
        """Whether these read as names of columns and not as a row of data."""
        return not self.unknown or (self.format is not None and len(self.unknown) < len(self.names))


def columns(names: Sequence[str]) -> Columns:
    roles = _roles(names)
    if roles.count("end") == 2 and "member" in roles[:1] + roles[2:]:
        roles = ["aside" if role == "member" else role for role in roles]

    def having(*wanted: Role) -> list[int]:
        return [at for at, role in enumerate(roles) if role in wanted]

    nodes = having("end", "member")
    if len({_stem(names[at]) for at in having("member")}) > 1 and having("group"):
        nodes = []  # such as order, product and user: which are the members?
    return Columns(names, nodes, having("group"), having("count"), having("unknown"))


def _roles(names: Sequence[str]) -> list[Role]:
    roles = list(map(_role, names))
    letters = "".join(name.lower() if len(name) == 1 else "" for name in names)
    if letters.removesuffix("n") in _LETTERS:
        for at, name in enumerate(names):
            if len(name) == 1:
                roles[at] = "count" if name.lower() in "wn" else "end"
    elif len(letters) == 1 and letters in "wn":
        roles = [
            "count" if len(name) == 1 else role for name, role in zip(names, roles, strict=True)
        ]
    for at in _series(names):
        roles[at] = "end"
    if roles[:2] == ["unknown", "unknown"] and roles[2:] == ["count"]:
        return ["end", "end", "count"]
    return roles


def _series(names: Sequence[str]) -> list[int]:
    """Columns such as item1, item2, item3 or Gene A, Gene B, that count up from the start."""
    parts = {at: found for at, name in enumerate(names) if (found := _SERIAL.fullmatch(name[:80]))}
    if not parts:
        return []
    [(stem, _)] = Counter(found[1].lower() for found in parts.values()).most_common(1)
    marks = {at: found[2].lower() for at, found in parts.items() if found[1].lower() == stem}
    values = sorted(int(mark) if mark.isdecimal() else ord(mark) - 96 for mark in marks.values())
    counts_up = len(values) > 1 and values[0] < 2 and values[-1] - values[0] == len(values) - 1
    return (
        list(marks)
        if counts_up and (stem in ("v", "id") or _role(stem) in ("end", "member"))
        else []
    )


def _stem(name: str) -> str:
    return " ".join(token for token in _tokens(name) if not token.isdecimal())


def _tokens(name: str) -> list[str]:
    return [token.lower() for token in _TOKEN.findall(name.replace("-oc", "oc")[:80])]


@lru_cache(maxsize=256)
def _role(name: str) -> Role:
    tokens = _tokens(name)
    while len(tokens) > 1 and tokens[-1] in _SUFFIXES:
        tokens.pop()
    if not tokens or name.startswith("Unnamed: "):
        return "unknown" if tokens == [] and name else "aside"
    roles = [_word_role(token) for token in tokens]
    if "unknown" in roles:
        return "unknown"
    return "end" if "end" in roles else roles[-1]


def _word_role(word: str) -> Role:
    forms = (word, word.removesuffix("s"), word.removesuffix("id"), word.removesuffix("no"))
    return next((_ROLES[form] for form in forms if form in _ROLES), "unknown")


def note_ignored(header: Columns | None, used: Sequence[int], notes: list[str]) -> None:
    for at, name in enumerate(header.names if header else ()):
        if at not in used:
            notes.append(f"ignored column {quoted(name) if name else at + 1}")
