"""The highest of some scores."""

from fast.counts import Array


def leaders(scores: Array, k: int) -> Array:
    """The places of the k highest along the last axis, in no order."""
    return (-scores).argpartition(k - 1)[..., :k]
