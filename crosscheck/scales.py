"""The hypergraph paper's densities and noise levels, in floats, for claims and sweeps alike."""

from math import comb, log, sqrt


def log_rate(n: int, d: int) -> float:
    """The p of Corollary 3.3, which is the least that (A.4) allows with alpha = 1."""
    return log(n) / (n * comb(n - 2, d - 2))


def polylog_rate(n: int, d: int) -> float:
    """The p of Corollary 3.4."""
    return float(log(n) ** (4 * (d - 1) / (2 * d - 3)) / n ** (d - 1))


def norm_unit(n: int, d: int, p: float) -> float:
    """sqrt(n N p), which the constant C multiplies in (3.1)."""
    return sqrt(n * comb(n - 2, d - 2) * p)


def sigma(n: int, d: int, p: float) -> float:
    """sqrt(n N p (1 - p))."""
    return norm_unit(n, d, p) * sqrt(1 - p)


def null_level(d: int) -> float:
    """The limit of ||M|| / sigma in dense noise. From d = 4 on, the degrees set it."""
    return 2.0 if d <= 3 else sqrt(d - 2) + 1 / sqrt(d - 2)
