"""Scripts that do the commands' jobs without this library: `python -m ... JOB ARGUMENTS`.

Each prints JSON, and imports only what it needs, since a whole process is timed.
"""

import json
import sys
from math import sqrt
from typing import Any


def _counts_of_file(path: str) -> tuple[Any, Any]:
    import pandas

    from .projection import coo_pairs

    cells = pandas.read_csv(path).to_numpy()
    rows, labels = pandas.factorize(cells.reshape(-1))
    return coo_pairs(rows.astype("int32").reshape(cells.shape), len(labels)), labels


def _mean(counts: Any) -> float:
    return counts.sum() / (counts.shape[0] * (counts.shape[0] - 1))


def _leading(counts: Any) -> tuple[float, Any]:
    """The top eigenvalue of the centred counts, and its vector."""
    from scipy.sparse.linalg import LinearOperator, eigsh

    floats, mean = counts.astype(float), _mean(counts)
    centred = LinearOperator(counts.shape, lambda x: floats @ x - mean * (x.sum() - x), dtype=float)
    values, vectors = eigsh(centred, k=1, which="LA", tol=1e-4)
    return values[0], vectors[:, 0]


def _top(counts: Any, k: int) -> Any:
    return abs(_leading(counts)[1]).argsort()[-k:]


def _planted(n: int, k: int, p: float, rng: Any) -> Any:
    """The counts of triples, with a clique on the first k nodes."""
    from .sampling import by_edges, by_slices

    if p < 0.01:
        return by_edges(n, 3, p, rng)
    counts = by_slices(n, 3, p, rng)
    counts[:k, :k] += round((k - 2) * (1 - p))
    counts[range(k), range(k)] = 0
    return counts


def recover(path: str, k: str) -> Any:
    counts, labels = _counts_of_file(path)
    return {"members": sorted(labels[_top(counts, int(k))].tolist())}


def detect(path: str) -> Any:
    """The paper's test with a fixed constant, which spares the script a simulated null."""
    counts, labels = _counts_of_file(path)
    return {"detected": bool(_leading(counts)[0] > 4 * sqrt(len(labels) * _mean(counts)))}


def cliques(path: str) -> Any:
    import networkx as nx

    with open(path) as file:
        graph = nx.Graph(line.split()[1:] for line in file if line.startswith("e"))
    if nx.density(graph) > 0.1:
        return {"covered": nx.max_weight_clique(graph, weight=None)[1]}
    return {"covered": max(map(len, nx.find_cliques(graph)))}


def sample(path: str, n: str, p: str) -> Any:
    import numpy as np
    from scipy.io import mmwrite
    from scipy.sparse import coo_array

    counts = _planted(int(n), 0, float(p), np.random.default_rng(0))
    mmwrite(path, coo_array(counts), symmetry="symmetric")
    return {"file": path}


def plan(n: str) -> Any:
    """One of the eight sizes, by bisection with ten draws of the null that every k shares."""
    from bisect import bisect_left

    import numpy as np

    rng = np.random.default_rng(0)
    nulls = [_planted(int(n), 0, 0.5, rng) for _ in range(10)]

    def mostly_recovers(k: int) -> bool:
        clique = np.pad((k - 2) / 2 * (1 - np.eye(k)), (0, int(n) - k))
        return sum(_top(null + clique, k).max() < k for null in nulls) >= len(nulls) / 2

    return {
        "recovery": {"spectral": 3 + bisect_left(range(3, int(n) // 4), 1, key=mostly_recovers)}
    }


def demo() -> Any:
    import numpy as np

    from crosscheck.disjoint_peers import relaxation_by_cvxpy

    rng = np.random.default_rng(0)
    recovered = _top(_planted(300, 30, 0.5, rng), 30).max() < 30
    part = np.repeat(range(4), (45, 40, 35, 30))
    noise = np.triu(rng.random((150, 150)) < 0.5, 1)
    graph = noise | noise.T | ((part[:, None] == part) & (part < 3))
    covered = round(relaxation_by_cvxpy(graph, 3, "SCS", scale=150, eps=1e-3))
    return {"hypergraph": {"exact": bool(recovered)}, "graph": {"exact": covered == 120}}


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
