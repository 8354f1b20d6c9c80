"""Every claim of both papers, in the papers' order, and the choice of some by id."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from string import ascii_lowercase

from crosscheck.shared import gather
from fast.support import InputError
from reference.claims import Claim

PAPERS = {
    "hypergraph": "Planted clique detection and recovery from the hypergraph adjacency matrix",
    "disjoint": "Ames and Vavasis, Convex optimization for the planted k-disjoint-clique problem",
}


def all_claims() -> list[Claim]:
    found = gather("reference.claims", "CLAIMS") + gather("crosscheck.claims", "CLAIMS")
    return sorted(found, key=_position)


def choose(claims: Sequence[Claim], ids: Sequence[str]) -> list[Claim]:
    """The claims with these ids, or these numbers alone, whatever their case and spacing."""
    wanted = [_plain(id) for id in _rejoined(ids, claims)]
    names = {name: claim.id for claim in reversed(claims) for name in _names(claim)}
    for name in wanted:
        if name not in names:
            matches = [name.lstrip(ascii_lowercase), *get_close_matches(name, names)]
            near = dict.fromkeys(names[match] for match in matches if match in names)
            hint = f"the nearest are {', '.join(near)}" if near else "--list shows them all"
            raise InputError(f"no claim is called {name!r}; {hint}")
    return [claim for claim in claims if not ids or _names(claim).intersection(wanted)]


def _rejoined(words: Sequence[str], claims: Sequence[Claim]) -> list[str]:
    """Undo the shell's splitting of an id that was not quoted, such as Lemma 5.23."""
    ids = {_plain(claim.id) for claim in claims}
    joined: list[str] = []
    for word in words:
        if joined and _plain(joined[-1] + word) in ids:
            joined[-1] += word
        else:
            joined.append(word)
    return joined


def _plain(id: str) -> str:
    return re.sub(r"[\s_()-]", "", id).lower()


def _names(claim: Claim) -> set[str]:
    return {_plain(claim.id), _plain(_number(claim))}


def _number(claim: Claim) -> str:
    """5.23 of Lemma 5.23, and D1 of D1 simulated."""
    return next((word for word in claim.id.split() if re.search(r"\d", word)), claim.id)


def _position(claim: Claim) -> tuple[object, ...]:
    number = re.sub(r"\d+", lambda digits: digits[0].zfill(3), _number(claim))
    in_a_section = "." in number and not claim.id.startswith("Equation")
    return list(PAPERS).index(claim.paper), claim.erratum, not in_a_section, number, claim.id
