"""The hypergraph paper, one function a definition. Vertices of the model are numbered from 0."""

from . import closed_forms, numerics
from .hypergraphs import Hypergraph, adjacency, comembership_sum
from .leave_one_out import Instance, LeftOut
from .model import HPC, marginal_law
from .numerics import eigensystem, norm, spectrum
from .spectral import Selection, algorithm_1, centred, estimate_p, rejects

__all__ = [
    "HPC",
    "Hypergraph",
    "Instance",
    "LeftOut",
    "Selection",
    "adjacency",
    "algorithm_1",
    "centred",
    "closed_forms",
    "comembership_sum",
    "eigensystem",
    "estimate_p",
    "marginal_law",
    "norm",
    "numerics",
    "rejects",
    "spectrum",
]
