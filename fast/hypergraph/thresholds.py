"""The clique sizes that the hypergraph paper's theorems ask for."""

from fractions import Fraction
from math import factorial, isfinite

from fast.support.arguments import one_of, probability, real_number, whole_number
from fast.support.errors import InputError

from .model import check_edge_size

FORMS = ("proof", "printed")


def detectable_size(n: int, d: int, p: float, *, constant: float, form: str = "proof") -> int:
    """The least clique size k0 for which Theorem 3.1 promises that the test (3.1) has power.

    The promise is asymptotic. A result below `d` or above `n` means that it says nothing here.

    Parameters
    ----------
    n, d, p : int, int, float
        The number of nodes, the size of an edge, and its probability, strictly between 0 and 1.
    constant : float
        The C of (3.1), for which the paper gives no value.
    form : {"proof", "printed"}
        "proof" is the k0 of Section 5.1. "printed" is condition (3.2), which lacks a factor and is
        too small for d >= 5; see docs/errata.md.

    Returns
    -------
    int
        The least integer above kappa sqrt(n), found in exact arithmetic.
    """
    n, d, p = _checked(n, d, p)
    constant = real_number("constant", constant)
    if not (isfinite(constant) and constant > 0):
        raise InputError(f"constant must be a finite number above 0, got {constant}")
    missing = factorial(d - 2) if one_of("form", form, FORMS) == "proof" else 1
    chance = Fraction(p)
    power = 4 * Fraction(constant) ** 2 * missing * chance / (1 - chance) ** 2 * n ** (d - 1)
    return _floor_root(int(power), 2 * (d - 1)) + 1


def recovery_scale(n: int, d: int, p: float) -> float:
    """The right side of (3.3). Theorem 3.2 promises recovery of cliques that are far larger.

    Parameters
    ----------
    n, d, p : int, int, float
        The number of nodes, the size of an edge, and its probability, strictly between 0 and 1.

    Returns
    -------
    float
        ``(p / (1 - p)) ** (1 / (2 d - 2)) * sqrt(n)``.
    """
    n, d, p = _checked(n, d, p)
    return float((p / (1 - p)) ** (1 / (2 * (d - 1))) * n**0.5)


def _checked(n: int, d: int, p: float) -> tuple[int, int, float]:
    n, p = whole_number("n", n), probability("p", p)
    if p in (0, 1):
        raise InputError(f"the theorems need p strictly between 0 and 1, got {p}")
    return n, check_edge_size(d, n), p


def _floor_root(value: int, degree: int) -> int:
    root = 0
    for bit in reversed(range(value.bit_length() // degree + 1)):
        if (root | 1 << bit) ** degree <= value:
            root |= 1 << bit
    return root
