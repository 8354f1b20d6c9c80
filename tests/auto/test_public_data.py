import numpy as np
import pytest

import fast
from crosscheck.studies.public import DATA_SETS, school, with_triples


@pytest.mark.parametrize("name", DATA_SETS)
@pytest.mark.parametrize("size", [12, 16])
def test_an_appended_clique_ranks_above_the_real_groups(public_data, name, size):
    original = fast.read(public_data / "hypergraphs" / DATA_SETS[name])
    members = np.random.default_rng(size).permutation(len(original.labels))[:size].tolist()
    counts = with_triples(original, members)
    for k in (None, size):
        first = fast.recover(counts, k, rng=0).groups[0]
        assert set(first.members) == set(members)
        assert first.significant and first.clique_consistent


def test_the_school_falls_into_its_classes(public_data):
    _, *rows = school(1, np.random.default_rng(0))
    found = [row for row in rows if row[0] == "default"]
    assert len({main for _, _, main, *_ in found}) == 9
    assert all(from_main >= 0.85 * size for _, size, _, from_main, *_ in found)
