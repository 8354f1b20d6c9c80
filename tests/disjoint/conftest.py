import networkx as nx
import pytest

import fast
from reference.disjoint import verify


@pytest.fixture(scope="session")
def solve():
    """`disjoint_cliques`, with every claim of the result put to the checker."""

    def checked(data, count, **options):
        found = fast.disjoint_cliques(data, count, **{"rng": 0, **options})
        if isinstance(data, nx.Graph):
            graph = data
        elif isinstance(data, fast.Cooccurrence):
            graph = nx.relabel_nodes(nx.Graph(data.matrix), dict(enumerate(data.labels)))
        else:
            graph = nx.Graph(data)
        certificate = found.certificate.to_dict()
        proven = verify(graph, certificate)
        assert (proven.count, proven.covered) == (count, found.covered)
        assert (proven.optimal, proven.unique) == (found.optimal, found.unique)
        assert proven.upper_bound <= found.upper_bound < proven.upper_bound + 1e-9
        assert [list(map(str, clique)) for clique in found.cliques] == certificate["cliques"]
        return found

    return checked
