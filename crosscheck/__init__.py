"""Every comparison: fast with reference, the papers with computation, us with peers."""
