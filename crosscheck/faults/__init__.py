"""Deliberate faults, which show that the checks can fail."""
