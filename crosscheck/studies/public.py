"""Studies on public data, which is read from the folder that PLANTEDCLIQUE_DATA names."""

import os
from collections import Counter
from itertools import combinations, pairwise
from pathlib import Path

from numpy.random import Generator

import fast

from .rows import Rows, rate

_SCHOOL = "contact-high-school-classes"
DATA_SETS = {
    "high school": f"{_SCHOOL}/hyperedges-{_SCHOOL}.txt",
    "senate": "senate-committees/hyperedges-senate-committees.txt",
    "groceries": "groceries.csv",
    "Enron": "email-Enron-full/email-Enron-full-nverts.txt",
}


def _folder() -> Path:
    if not os.environ.get("PLANTEDCLIQUE_DATA"):
        raise fast.InputError("set PLANTEDCLIQUE_DATA to the folder that holds hypergraphs/")
    return Path(os.environ["PLANTEDCLIQUE_DATA"]) / "hypergraphs"


def with_triples(counts: fast.Cooccurrence, members: list[int]) -> fast.Cooccurrence:
    """The same edges and all triples of `members`, with rows for labels."""
    if counts.edges is None:
        raise fast.InputError("this data set has no edges to add to")
    rows = counts.edges.members.tolist()
    edges = [rows[start:stop] for start, stop in pairwise(counts.edges.offsets.tolist())]
    return fast.cooccurrence([*edges, *combinations(members, 3)], nodes=range(len(counts.labels)))


def appended(draws: int, rng: Generator) -> Rows:
    """Exact recovery of 12 random nodes, all of whose triples were added."""
    yield "data", "edges", "edges and k", "matrix", "matrix and k", "Algorithm 1"
    for name, path in DATA_SETS.items():
        original, exact = fast.read(_folder() / path), []
        for _ in range(draws):
            members = rng.choice(len(original.labels), 12, replace=False).tolist()
            counts = with_triples(original, members)
            found = [
                fast.recover(x, k, rng=rng) for x in (counts, counts.matrix) for k in (None, 12)
            ]
            found.append(fast.recover(counts, 12, method="spectral", rng=rng))
            exact.append([set(result.members) == set(members) for result in found])
        yield name, *map(rate, zip(*exact, strict=True))


def school(draws: int, rng: Generator) -> Rows:
    """The groups in the high school's contacts, beside its classes."""
    folder, counts = _folder() / _SCHOOL, fast.read(_folder() / DATA_SETS["high school"])
    names = (folder / f"label-names-{_SCHOOL}.txt").read_text().split()
    numbers = (folder / f"node-labels-{_SCHOOL}.txt").read_text().split()
    class_of: dict[object, str] = {i: names[int(x) - 1] for i, x in enumerate(numbers, start=1)}
    sizes = Counter(class_of.values())
    groups = [("default", group) for group in fast.recover(counts, rng=rng).groups]
    for k in (12, round(len(class_of) / len(sizes))):
        groups.append(
            ("Algorithm 1", fast.recover(counts, k, method="spectral", rng=rng).groups[0])
        )
    yield (
        "method",
        "members",
        "main class",
        "from it",
        "its size",
        "observed",
        "expected",
        "pairs met",
        "p-value",
    )
    for method, group in groups:
        ((main, share),) = Counter(class_of[member] for member in group.members).most_common(1)
        evidence = f"{group.observed:.0f}", f"{group.expected:.0f}", f"{group.share_met:.0%}"
        yield method, len(group.members), main, share, sizes[main], *evidence, f"{group.pvalue:.0e}"
