"""`crosscheck agree`: fast and reference, on the same random instances."""
