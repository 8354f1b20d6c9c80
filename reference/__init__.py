"""Slow, exact statements of both papers. Shares no code with `fast`."""
