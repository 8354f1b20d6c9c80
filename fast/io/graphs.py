"""What GML and GraphML share: nodes that are declared by id, and edges that refer to them."""

from collections.abc import Callable, Sequence

from ..counts import Array
from ..labels import look_up, places
from .source import fault, quoted


def rows_of(ends: Sequence[str], ids: Sequence[str], line_of: Callable[[int], int]) -> Array:
    """The row of each end. `line_of` finds an end in the file."""
    try:
        return look_up(places(ids), ends)
    except KeyError as error:
        [missing] = error.args
        cause = f"an edge has the node {quoted(missing)}, which is not declared"
        raise fault(line_of(ends.index(missing)), cause) from None
