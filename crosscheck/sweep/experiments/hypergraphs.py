"""What the hypergraph experiments share: n, d and p, where p may be given as a sparse rate."""

import re

from crosscheck.scales import log_rate, polylog_rate
from crosscheck.sweep.experiment import Cell, Parameter, Record, Value
from crosscheck.sweep.values import above_zero, proper_fraction, whole
from fast.support import InputError

_RATE = re.compile(r"(.*?)(polylog|log)")


def _density(text: str) -> Value:
    try:
        if rate := _RATE.fullmatch(text):
            factor = above_zero(rate[1] or "1")
            return ("" if factor == 1 else str(factor).removesuffix(".0")) + rate[2]
        return proper_fraction(text)
    except ValueError:
        raise ValueError("strictly between 0 and 1, or a rate such as 2log or polylog") from None


MODEL = (
    Parameter("n", "nodes", whole(3, 50_000_000)),
    Parameter("d", "nodes in an edge", whole(2, 20)),
    Parameter(
        "p", "chance of an edge; 2log is twice Corollary 3.3's rate, polylog 3.4's", _density
    ),
)


def model(cell: Record) -> tuple[int, int, float]:
    """n, d and the chance of an edge."""
    n, d, p = cell["n"], cell["d"], cell["p"]
    if d > n:
        raise InputError(f"d = {d} is more than the n = {n} nodes")
    if rate := _RATE.fullmatch(str(p)):
        p = float(rate[1] or 1) * (log_rate if rate[2] == "log" else polylog_rate)(n, d)
    if not 0 < p < 1:
        raise InputError(f"that rate makes p = {p:.3g}, which is not strictly between 0 and 1")
    return n, d, p


def one_cell(**point: Value) -> list[Cell]:
    n, _, _ = model(point)
    if int(point.get("k", 0)) > n:
        raise InputError(f"k is more than the n = {n} nodes")
    return [point]


def abscissa(cell: Record, varied: str) -> float:
    """What the paper's threshold is a power of: n, or the odds p / (1 - p)."""
    n, _, p = model(cell)
    return n if varied == "n" else p / (1 - p)
