import numpy as np
import pytest

from fast.hypergraph.evidence.edge_model import EdgeModel
from fast.hypergraph.evidence.weights import fit_weights


def test_fit_is_stable_for_nodes_in_nearly_every_large_edge():
    sizes, edges = np.array([2, 30, 150]), np.array([500.0, 40.0, 10.0])
    truth = EdgeModel(300, sizes, edges, np.arange(1, 301.0) ** -1.3, repeats=True)

    def degrees(model):
        classes = (model.overlaps(np.array([node])) for node in range(300))
        return np.array([overlaps.means[:, 1].sum() for overlaps in classes])

    fitted = EdgeModel(300, sizes, edges, fit_weights(degrees(truth), sizes, edges), repeats=True)
    assert degrees(fitted) == pytest.approx(degrees(truth), rel=0.01)
