"""The measurements of the default method that docs/methods.md reports."""
