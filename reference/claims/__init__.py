"""The papers' statements as code. A module in this package lists its own in CLAIMS."""

from .claim import KINDS, Claim, Claims, Verdict
from .evidence import Evidence, Refuted

__all__ = ["KINDS", "Claim", "Claims", "Evidence", "Refuted", "Verdict"]
