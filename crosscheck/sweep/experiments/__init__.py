"""The experiments. A module in this package lists its own in EXPERIMENTS."""
