"""The generated pages are current, and no statement is missing from them."""

from pathlib import Path

import pytest

from crosscheck.claims.catalogue import all_claims
from crosscheck.claims.pages import pages

DOCS = Path(__file__).parents[2] / "docs"
CLAIMS = all_claims()


@pytest.mark.parametrize("name", ["ledger.md", "errata.md"])
def test_the_page_is_current(name):
    current = (DOCS / name).read_text(encoding="utf-8") == pages(CLAIMS)[name]
    assert current, "run: crosscheck claims --write-docs docs"


def test_the_hypergraph_paper_has_its_58_statements():
    # The paper numbers all of a section's statements in one run, whatever their type.
    runs = {"1": 3, "3": 4, "5": 39, "A": 11}
    numbers = [f"{section}.{i + 1}" for section, count in runs.items() for i in range(count)]
    ids = [
        claim.id.split() for claim in CLAIMS if claim.paper == "hypergraph" and not claim.erratum
    ]
    assert [number for kind, number in ids if kind != "Equation"] == [*numbers, "1"]


def test_the_hypergraph_paper_has_its_eight_errata():
    ids = {claim.id for claim in CLAIMS if claim.paper == "hypergraph" and claim.erratum}
    assert ids >= {f"D{number}" for number in range(1, 9)}


def test_ids_are_unique_and_corrections_exist():
    errata = {(claim.paper, claim.id) for claim in CLAIMS if claim.erratum}
    assert len({(claim.paper, claim.id) for claim in CLAIMS}) == len(CLAIMS)
    assert {(claim.paper, claim.corrected_by) for claim in CLAIMS if claim.corrected_by} <= errata


def test_each_docstring_has_what_its_page_needs():
    for claim in CLAIMS:
        assert "\n\n" in claim.check.__doc__, claim.id
        assert not claim.erratum or "Corrected:" in claim.check.__doc__, claim.id
