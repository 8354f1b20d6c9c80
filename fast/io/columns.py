"""What the names of columns say about a table."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, TypeAlias

from .source import quoted

Role: TypeAlias = Literal["end", "member", "group", "count", "aside", "unknown"]

_WORDS: dict[Role, str] = {
    "end": "source target from to src dst dest destination sender receiver recipient head tail "
    "left right first second third fourth fifth sixth row col column",
    "member": "member node vertex vertice item product article sku author person people name user "
    "actor student gene protein senator participant player employee attendee ingredient tag "
    "keyword character entity description",
    "group": "group edge hyperedge simplex basket transaction order invoice receipt cart committee "
    "paper publication team event meeting session project movie film set thread email message "
    "document class course cluster club scene recipe complex pathway board",
    "count": "count weight freq frequency times value cooccurrence occurrence total",
    "aside": "id index time timestamp date year type label note remark comment role",
}
_ROLES = {word: role for role, words in _WORDS.items() for word in words.split()}
_LETTERS: dict[str, list[Role]] = {
    **{letters: ["end"] * len(letters) for letters in ("uv", "ij", "ijk")},
    **{letters: ["end", "end", "count"] for letters in ("uvn", "ijn", "ijw")},
}
_SUFFIXES = frozenset({"id", "ids", "no", "nr", "num", "number", "name", "code", "key"})
_TOKEN = re.compile(r"[A-Z]?[^\W\dA-Z_]+|[A-Z]+(?![a-z])|\d+")
_LONGEST_NAME = 60


@dataclass(frozen=True)
class Columns:
    """The names in a header, and the role of each."""

    names: Sequence[str]
    roles: Sequence[Role]

    def having(self, *roles: Role) -> list[int]:
        return [at for at, role in enumerate(self.roles) if role in roles]

    @property
    def nodes(self) -> list[int]:
        """The columns that hold nodes; none if that is unclear, as with user and item."""
        ends, members = self.having("end"), self.having("member")
        if len(ends) > 1:
            return ends
        return members if len({self.names[at] for at in members}) == 1 else []

    @property
    def format(self) -> str | None:
        """The format that the names settle, if they do."""
        if len(self.nodes) == 2 and len(self.having("count")) == 1:
            return "pairs"
        if len(self.nodes) == len(self.having("group")) == 1:
            return "groups"
        return "edges" if len(self.nodes) > 1 else None

    @property
    def familiar(self) -> bool:
        """Whether these read as names of columns and not as a row of data."""
        strange = [self.names[at] for at in self.having("unknown")]
        strange = [name for name in strange if not _SUFFIXES.intersection(_tokens(name)[1:][-1:])]
        return self.format is not None or 2 * len(strange) <= len(self.names)

    @property
    def first(self) -> int:
        """The first column after an unnamed one, in which pandas and R number the rows."""
        return int(self.names[0] == "")


def columns(names: Sequence[str]) -> Columns:
    roles = _LETTERS.get("".join(names).lower(), [])
    if len(roles) == len(names):
        return Columns(names, roles)
    roles = list(map(_role, names))
    if roles.count("end") != 2:  # such as source_id, source_name, target_id and target_name
        roles = ["member" if role == "end" else role for role in roles]
    for at in _series(names):
        roles[at] = "end"
    if (
        roles[2:] == ["count"]
        and {"unknown", "member"}.issuperset(roles[:2])
        and _alike(*names[:2])
    ):
        roles = ["end", "end", "count"]
    return Columns(names, roles)


def note_ignored(header: Columns | None, used: Collection[int], notes: list[str]) -> None:
    names = header.names if header else ()
    ignored = [quoted(names[at] or at + 1) for at in sorted({*range(len(names))} - {*used})]
    if ignored:
        more = f" and {len(ignored) - 5} more" if ignored[5:] else ""
        notes.append(f"ignored column{'s' * (len(ignored) > 1)} {', '.join(ignored[:5])}{more}")


def serial(name: str) -> tuple[str, int] | None:
    """The stem and the number of a name such as item2 or Gene B."""
    *stem, last = _tokens(name) or [""]
    if stem and (last.isdecimal() or len(last) == 1):
        return " ".join(stem), int(last) if last.isdecimal() else ord(last) - ord("a")
    return None


def _series(names: Sequence[str]) -> list[int]:
    """Columns of nodes that count up from the start, such as item1, item2 and item3."""
    serials = {at: found for at, name in enumerate(names) if (found := serial(name))}
    if {0, 1}.isdisjoint(number for _, number in serials.values()):
        return []
    [(stem, count)] = Counter(stem for stem, _ in serials.values()).most_common(1)
    numbers = {at: number for at, (other, number) in serials.items() if other == stem}
    counts_up = set(numbers.values()) in ({*range(count)}, {*range(1, count + 1)})
    of_nodes = stem in ("v", "id") or _role(stem) in ("end", "member")
    return list(numbers) if count > 1 and counts_up and of_nodes else []


def _alike(first: str, second: str) -> bool:
    """Whether two columns hold one kind of thing, as a and b or word1 and word2 do."""
    stems = {found and found[0] for found in map(serial, (first, second))}
    return len(first) == len(second) == 1 or (len(stems) == 1 and None not in stems)


@lru_cache(maxsize=1024)
def _tokens(name: str) -> tuple[str, ...]:
    joined = re.sub("(?i)co-oc", "cooc", name[:_LONGEST_NAME])
    return tuple(token.lower() for token in _TOKEN.findall(joined))


def _role(name: str) -> Role:
    if not name or name.startswith("Unnamed: "):
        return "aside"
    if name in ("n", "N"):
        return "count"
    tokens = list(_tokens(name))
    while len(tokens) > 1 and tokens[-1] in _SUFFIXES:
        tokens.pop()
    roles = list(map(_word_role, tokens))
    if not roles or "unknown" in roles:
        return "unknown"
    return "end" if "end" in roles else roles[-1]


def _word_role(word: str) -> Role:
    forms = (word, word.removesuffix("s"), word.removesuffix("id"), word.removesuffix("no"))
    return next((_ROLES[form] for form in forms if form in _ROLES), "unknown")
