"""The faults. A module in this package lists its own in FAULTS."""
