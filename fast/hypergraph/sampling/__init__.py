"""Draws from the model HPC(n, d, k, p)."""

from .hpc import PlantedHypergraph, sample_hpc

__all__ = ["PlantedHypergraph", "sample_hpc"]
