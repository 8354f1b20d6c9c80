"""What the two JSON formats share: checked decoding, and ids that keep their types."""

import re
from collections.abc import Hashable, Iterable, Mapping
from typing import Annotated, Any, TypeAlias, TypeVar

import msgspec

from ..counts import Array
from ..labels import in_blocks, in_order_of_arrival
from ..support.errors import InputError
from .source import Source, fault, line_at

Document = TypeVar("Document")
# JSON Schema counts 1.0 as an integer.
Id: TypeAlias = str | int | Annotated[float, msgspec.Meta(multiple_of=1)]


class Attributes(msgspec.Struct, gc=False):
    """Any object. All is skipped but what may name a node."""

    name: Any = None
    label: Any = None


def decode(source: Source, shape: type[Document], standard: str) -> Document:
    text = source.text()
    try:
        return msgspec.json.decode(text, type=shape)
    except msgspec.ValidationError as error:
        cause = str(error).replace("`float` that's a multiple of 1.0", "`int | str`")
        raise InputError(f"not valid {standard}: {cause}") from None
    except msgspec.DecodeError as error:
        byte = re.search(r" \(byte (\d+)\)", str(error))
        if byte is None:
            raise fault(line_at(text, len(text) - 1), "the JSON stops before its end") from None
        raise fault(line_at(text, int(byte[1])), str(error).removesuffix(byte[0])) from None
    except RecursionError:
        raise InputError("the JSON is nested too deeply") from None


def numbered(ids: Iterable[Hashable]) -> tuple[Array, tuple[Hashable, ...]]:
    """The place of each id among the distinct ones, in order of appearance, and those."""
    rows, distinct = in_order_of_arrival(in_blocks(ids))
    if float in set(map(type, distinct)):
        return rows, tuple(int(id) if isinstance(id, float) else id for id in distinct)
    return rows, tuple(distinct)


def names(described: Mapping[Hashable, Attributes]) -> dict[Hashable, str]:
    found = ((id, attributes.name or attributes.label) for id, attributes in described.items())
    return {id: name for id, name in found if isinstance(name, str)}
