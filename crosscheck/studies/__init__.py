"""The measurements in docs/methods.md: `python -m crosscheck.studies --help`."""
