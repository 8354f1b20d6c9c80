"""`crosscheck claims`, and the statistical claims. A module lists its own in CLAIMS."""
