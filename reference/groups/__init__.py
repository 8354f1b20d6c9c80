"""Exact counterparts of the default search: the best set, its tail and what the null expects."""

from .degree_null import expected_total, fitted_means
from .scan import ScanStatistics, scan_statistics
from .search import best_sets, is_clique, total

__all__ = [
    "ScanStatistics",
    "best_sets",
    "expected_total",
    "fitted_means",
    "is_clique",
    "scan_statistics",
    "total",
]
