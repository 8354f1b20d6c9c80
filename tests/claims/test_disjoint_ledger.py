"""No numbered statement of the disjoint-clique paper is missing."""

from crosscheck.claims.catalogue import all_claims

STATEMENTS = {
    "Theorem": ["2.1", "2.2", "3.1", "4.1", "4.2", "4.3", "4.4", "4.5", "4.6"],
    "Lemma": ["2.1", "4.1", "4.2"],
    "Corollary": ["4.1", "4.2"],
}


def test_each_has_a_check():
    kinds = {claim.id: claim.kind for claim in all_claims() if claim.paper == "disjoint"}
    for title, numbers in STATEMENTS.items():
        for number in numbers:
            assert kinds[f"{title} {number}"] != "not checkable"
