"""The chance that each method succeeds on HPC(n, d, k, p), by theory. See docs/planning.md."""
