"""Reads a dataclass back from what `asdict` or JSON made of it, by the types of its fields."""

from collections.abc import Mapping
from dataclasses import MISSING, Field, fields, is_dataclass
from types import UnionType
from typing import Any, Literal, get_args, get_origin


def from_plain(kind: Any, value: Any, name: str = "") -> Any:
    """Raises KeyError for a field that is missing, and ValueError for one of the wrong form.

    Unknown fields are passed over, since a later release may have added them.
    """
    origin, parts = get_origin(kind), get_args(kind)
    if origin is UnionType:
        return None if value is None else from_plain(parts[0], value, name)
    if origin is Literal:
        if value not in parts:
            raise ValueError(f"{value!r:.40} is not a {name}")
        return value
    if origin is tuple:
        items = value if isinstance(value, tuple) else from_plain(list, value)
        return tuple(from_plain(parts[0], item, name) for item in items)
    if origin is Mapping:
        return {key: from_plain(parts[1], each) for key, each in from_plain(dict, value).items()}
    if isinstance(kind, type) and is_dataclass(kind):
        given = from_plain(dict, value)
        read = (each for each in fields(kind) if each.name in given or _is_required(each))
        return kind(**{f.name: from_plain(f.type, given[f.name], f.name) for f in read})
    if not isinstance(value, kind):
        raise ValueError(f"{name} {value!r:.40} should be of type {kind.__name__}".lstrip())
    return value


def _is_required(field: Field[Any]) -> bool:
    return field.default is MISSING and field.default_factory is MISSING
