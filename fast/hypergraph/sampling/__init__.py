"""Draws from the model HPC(n, d, k, p)."""

from .hpc import PlantedEdges, PlantedHypergraph, sample_edges, sample_hpc

__all__ = ["PlantedEdges", "PlantedHypergraph", "sample_edges", "sample_hpc"]
