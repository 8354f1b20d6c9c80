"""Limits on size. Each is far above real use, and is tested before the work or memory is spent."""

from dataclasses import dataclass

from .support.errors import LimitError


@dataclass(frozen=True)
class Limit:
    """The most that is accepted of something."""

    most: int
    unit: str

    def enforce(self, amount: float, subject: str) -> None:
        """Raise LimitError if `subject` (such as "the header") needs more than the limit."""
        if amount > self.most:
            shown = f"{round(amount):,}" if amount < 10**18 else "over 10^18"
            raise LimitError(f"{subject} needs {shown} {self.unit}; the limit is {self.most:,}")


NODES = Limit(50_000_000, "nodes")
PAIRS = Limit(500_000_000, "pairs")
DENSE_NODES = Limit(30_000, "nodes in a dense matrix")
PAIR_VISITS = Limit(200_000_000_000, "pairs, counted once for each edge that holds them")
COUNT = Limit(2**53, "edges through one pair")
DRAWN_EDGE_SIZE = Limit(1000, "nodes in an edge")
DRAWN_MEMBERS = Limit(200_000_000, "entries in its list of edges")
DRAW_STEPS = Limit(10**12, "steps of about a nanosecond")
RELAXED_NODES = Limit(10_000, "nodes in a semidefinite program")
