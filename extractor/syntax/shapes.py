"""The broad kind of a value, as its type gives it away."""

from typing import Literal, NamedTuple

from ..prose.lexicon import words_of
from .brackets import split_outside
from .expression import name_parts

Family = Literal["boolean", "number", "string", "list", "mapping", "tuple", "generator"]

FAMILIES: dict[str, Family] = {
    **dict.fromkeys(("bool", "boolean"), "boolean"),
    **dict.fromkeys(("int", "integer", "float", "double", "long", "number", "usize"), "number"),
    **dict.fromkeys(("str", "string"), "string"),
    **dict.fromkeys(("list", "array", "vec", "slice", "set", "hashset", "frozenset"), "list"),
    **dict.fromkeys(("dict", "dictionary", "map", "mapping", "hashmap", "btreemap"), "mapping"),
    **dict.fromkeys(("tuple", "pair"), "tuple"),
    **dict.fromkeys(("iterator", "generator"), "generator"),
}


class Shape(NamedTuple):
    """`size` is a tuple's, or 0 if it is not known."""

    family: Family
    size: int = 0

    def __str__(self) -> str:
        return f"a tuple of {self.size}" if self.size else f"a {self.family}"


def core_type(text: str) -> str:
    """The type inside those that only delay a value, or let it be missing."""
    text = text.strip("`'\" ").strip("?&")
    *others, last = text.replace(" or ", "|").split("|")
    if others and last.strip() in ("None", "null", "undefined"):
        text = "|".join(others).rstrip()
    name, inner = _applied(text)
    wrapper = name_parts(name)[-1].lower()
    is_wrapper = wrapper in ("optional", "option", "result", "task") or wrapper in words_of("later")
    return core_type(inner[0]) if inner and is_wrapper else text


def shape_of_type(text: str) -> Shape | None:
    text = core_type(text)
    if len(split_outside(text, "|", angles=True)) > 1 or " or " in text:
        return None
    if text.startswith("(") and text.endswith(")") and "=>" not in text:
        size = len(split_outside(text[1:-1], angles=True))
        return Shape("tuple", size) if size > 1 else None
    name, items = _applied(text.removeprefix("typing.").removeprefix("t."))
    family = FAMILIES.get(name.lower())
    is_fixed = family == "tuple" and len(items) > 1 and "..." not in items
    return Shape(family, len(items) if is_fixed else 0) if family else None


def _applied(text: str) -> tuple[str, list[str]]:
    """`Map<K, V>` as its name and its arguments."""
    name = text.replace("<", "[").partition("[")[0]
    items = split_outside(text[len(name) + 1 : -1], angles=True)
    return (name, items) if items and text.endswith(("]", ">")) else (text, [])
