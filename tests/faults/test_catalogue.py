"""Every fault still applies, and names checks that exist."""

import ast
from pathlib import Path

import pytest

from crosscheck.claims.catalogue import all_claims
from crosscheck.shared import gather

ROOT = Path(__file__).parents[2]
FAULTS = gather("crosscheck.faults.catalogue", "FAULTS")


@pytest.fixture(scope="module")
def checks():
    """Those that need no optional package."""
    agree = {f"agree:{c.name}" for c in gather("crosscheck.agree", "CHECKS") if not c.needs}
    return agree | {f"{claim.paper}:{claim.id}" for claim in all_claims()}


@pytest.mark.parametrize("fault", FAULTS, ids=lambda fault: fault.name)
def test_the_fault_changes_code_in_one_place(fault, checks):
    source = (ROOT / fault.file).read_text(encoding="utf-8")
    assert ast.dump(ast.parse(fault.applied_to(source))) != ast.dump(ast.parse(source))
    assert fault.checks
    assert set(fault.checks) <= checks


def test_there_are_many_in_both_packages():
    assert len({fault.name for fault in FAULTS}) == len(FAULTS) >= 30
    assert {fault.file.partition("/")[0] for fault in FAULTS} == {"fast", "reference"}
