"""The papers' statements as code. A module in this package lists its own in CLAIMS."""

from .claim import KINDS, Claim, Claims, Verdict
from .envelope import Envelope
from .evidence import Evidence

__all__ = ["KINDS", "Claim", "Claims", "Envelope", "Evidence", "Verdict"]
