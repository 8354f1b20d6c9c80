"""Results as strictly valid JSON."""

import json
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from math import isfinite
from typing import Any


def record(result: Any) -> dict[str, Any]:
    """A result's public fields, by name."""
    public = (field.name for field in fields(result) if not field.name.startswith("_"))
    return {name: getattr(result, name) for name in public}


def as_json(value: Any) -> str:
    """One line of ASCII. JSON has no infinity and no NaN, so they become null."""
    return json.dumps(_plain(value), allow_nan=False)


def _plain(value: Any) -> Any:
    if isinstance(value, float):
        return value if isfinite(value) else None
    if value is None or isinstance(value, str | int):
        return value
    if is_dataclass(value):
        return _plain(record(value))
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if hasattr(value, "tolist"):
        return _plain(value.tolist())
    items = list(value)  # long ones hold labels or scores, which need not be visited one by one
    kinds = set(map(type, items))
    if kinds <= {int, str} or (kinds == {float} and all(map(isfinite, items))):
        return items
    return list(map(_plain, items))
