"""Results as text, notebook HTML, JSON and CSV. Nothing here imports NumPy."""

from .display import Reported

__all__ = ["Reported"]
