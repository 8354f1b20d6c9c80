"""Every claim of both papers, at a low effort."""

import pytest

from crosscheck.claims.catalogue import all_claims


@pytest.mark.parametrize("claim", all_claims(), ids=lambda claim: f"{claim.paper} {claim.id}")
def test_claim(claim):
    assert claim.run(effort=0.1).failure is None
