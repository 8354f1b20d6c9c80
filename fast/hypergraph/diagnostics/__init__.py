"""The quantities in the proof of Theorem 3.2, measured on a hypergraph whose clique is known."""

from .diagnosis import Diagnostics, diagnose

__all__ = ["Diagnostics", "diagnose"]
