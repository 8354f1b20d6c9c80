"""Slow, exact statements of both papers. Shares no code with `fast`."""

from . import disjoint, groups, hypergraph

__all__ = ["disjoint", "groups", "hypergraph"]
