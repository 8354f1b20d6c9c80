"""Data sets of several files, laid out as in Benson's and Chodrow's collections."""

import os
import re
from collections.abc import Hashable
from pathlib import Path

from ..counts import Cooccurrence
from ..projection import with_nodes
from ..support.errors import InputError
from .source import Source, naming, plain_name

_HALF = re.compile(r"(.*[-_.]|)(nverts|simplices)(\.\w+|)")


def main_file(path: Path) -> Path:
    """`path` itself or, for a folder, the one file in it that holds the edges."""
    if not os.path.isdir(path):
        return path
    files = sorted(file for file in path.iterdir() if not file.name.startswith("."))
    mains = [file for file in files if re.search("^hyperedges|nverts", plain_name(file))] or files
    if len(mains) != 1 or mains[0].is_dir():
        raise InputError(
            f"{path}: a folder must hold one hyperedges-*.txt file, one *-nverts.txt file, "
            "or one file alone; name the file to read"
        )
    return mains[0]


def is_half_of_pair(path: Path) -> bool:
    """A file of simplices with no nverts file beside it may well hold one on each line."""
    half = _HALF.fullmatch(plain_name(path))
    return half is not None and (half[2] == "nverts" or half_of_pair(path, "nverts") is not None)


def half_of_pair(path: Path, which: str) -> Path | None:
    """The "nverts" or "simplices" file of the pair that `path` belongs to."""
    half = _HALF.fullmatch(plain_name(path))
    if half is None:
        return None
    return path if half[2] == which else _beside(path, half[1] + which + half[3])


def with_listed_nodes(source: Source, found: Cooccurrence) -> Cooccurrence:
    """Take names and isolated nodes from a list of nodes beside the edges. Ids stay the labels."""
    listed = _listed_nodes(source)
    if not listed or not found.edges:
        return found
    ids = list(listed)
    if isinstance(found.labels[0], str):
        ids = list(map(str, ids))
    if set(ids).isdisjoint(found.labels) or (0 in found.labels and 0 not in listed):
        source.notes.append("ignored the list of nodes, whose ids are not those of the edges")
        return found
    source.names.update((id, name) for id, name in zip(ids, listed.values(), strict=True) if name)
    labels = tuple(sorted({*ids, *found.labels}))  # type: ignore[type-var]
    return found if len(labels) == len(found.labels) else with_nodes(found, labels)


def _listed_nodes(source: Source) -> dict[Hashable, str]:
    name = plain_name(source.path)
    if half := _HALF.fullmatch(name):
        lines = _lines(source, f"{half[1]}node-labels{half[3]}")
        entries = (re.fullmatch(r"([0-9]{1,18})\s+(.*)", line) for line in lines)
        return {int(entry[1]): entry[2] for entry in entries if entry}
    if not name.startswith("hyperedges"):
        return {}
    rest = name.removeprefix("hyperedges")
    if names := _lines(source, f"node-names{rest}"):
        return dict(enumerate(names, 1))
    # In this layout node-labels holds classes, so it tells only how many nodes there are.
    return dict.fromkeys(range(1, len(_lines(source, f"node-labels{rest}")) + 1), "")


def _beside(path: Path, name: str) -> Path | None:
    return next((file for file in sorted(path.parent.iterdir()) if plain_name(file) == name), None)


def _lines(source: Source, name: str) -> list[str]:
    if (path := _beside(source.path, name)) is None:
        return []
    with naming(path.name):
        text = source.beside(path).text().decode().rstrip()
    return [line.strip() for line in text.split("\n")] if text else []
