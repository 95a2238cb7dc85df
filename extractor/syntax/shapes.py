"""The broad kind of a value, as a type, a phrase or an expression gives it away."""

import re
from typing import Literal, NamedTuple

from .brackets import bracketed, split_outside

Family = Literal["boolean", "number", "string", "list", "mapping", "tuple", "generator"]

_FAMILIES: dict[str, Family] = {
    **dict.fromkeys(("bool", "boolean"), "boolean"),
    **dict.fromkeys(("int", "integer", "float", "double", "long", "number", "usize"), "number"),
    **dict.fromkeys(("str", "string"), "string"),
    **dict.fromkeys(("list", "array", "vec", "slice", "set", "hashset", "frozenset"), "list"),
    **dict.fromkeys(("dict", "dictionary", "map", "mapping", "hashmap", "btreemap"), "mapping"),
    **dict.fromkeys(("tuple", "pair"), "tuple"),
    **dict.fromkeys(("iterator", "generator"), "generator"),
}
_TEST = r"""(?:!|not )[\w.]+|[\w.]+ (?:[!=]==|instanceof|is|is not) (?:[\w.]+|"[^"]*"|'[^']*')"""
_ITEMS = (
    r"(?:(?:an?|the) (?:tuple|pair)(?: of)?:? )?"
    r"\((\w[\w ]*(?:, \w[\w ]*)+)\)(?! (?:pair|tuple)s)"
)
_VAGUE = ("number", "pair", "iterator", "generator")
_WRAPPERS = ("optional", "option", "promise", "task", "deferred", "awaitable", "result")


class Shape(NamedTuple):
    """`size` is a tuple's, or 0 if it is not known."""

    family: Family
    size: int = 0

    def __str__(self) -> str:
        return f"a tuple of {self.size}" if self.size else f"a {self.family}"


def core_type(text: str) -> str:
    """The type inside those that only delay a value, or let it be missing."""
    text = re.sub(r"^[?&]|\?$| ?(?:\||or) ?(?:None|null|undefined)$", "", text.strip("`'\" "))
    found = re.fullmatch(r"(?:\w+(?:\.|::))*(\w+)[\[<](.*)[\]>]", text, re.DOTALL)
    inner = split_outside(found[2], angles=True) if found else []
    return core_type(inner[0]) if found and inner and found[1].lower() in _WRAPPERS else text


def shape_of_type(text: str) -> Shape | None:
    text = core_type(text)
    if len(split_outside(text, "|", angles=True)) > 1 or " or " in text:
        return None
    if text.startswith("(") and text.endswith(")") and "=>" not in text:
        size = len(split_outside(text[1:-1], angles=True))
        return Shape("tuple", size) if size > 1 else None
    if not (found := re.fullmatch(r"(?:typing\.|t\.)?(\w+)(?:[\[<](.+)[\]>])?", text, re.DOTALL)):
        return None
    family = _FAMILIES.get(found[1].lower())
    items = split_outside(found[2] or "", angles=True)
    is_fixed = family == "tuple" and len(items) > 1 and "..." not in items
    return Shape(family, len(items) if is_fixed else 0) if family else None


def shape_of_phrase(text: str) -> Shape | None:
    """Of what "returns" is followed by: `true if`, `a list of`, `a tuple (x, y)`."""
    text = re.sub(r"\{@\w+ |[`}]|</?(?:code|tt|c)>", "", text[:300]).lower()
    if re.match(r"(?:true|false) (?:if|iff|when)\b|whether\b", text):
        return Shape("boolean")
    if "for each" in text and "tuple" in text[:20]:
        return None
    if items := re.match(_ITEMS, text):
        return Shape("tuple", items[1].count(",") + 1)
    if re.match(r"a pair of [\w ]+ and ", text):
        return Shape("tuple", 2)
    found = re.match(
        r"(?:results in )?an? (?:new |deferred )?(?:(\d)-)?(\w+)(?: of| mapping| \(|[.,]|$)", text
    )
    family = _FAMILIES.get(found[2]) if found and found[2] not in _VAGUE else None
    return Shape(family, int(found[1] or 0)) if found and family else None


def shape_of_expression(text: str) -> Shape | None:
    """Only a literal or a plain test has one."""
    if len(items := split_outside(text)) > 1:
        return Shape("tuple", 0 if any(item.startswith("*") for item in items) else len(items))
    if text in ("True", "False", "true", "false") or re.fullmatch(_TEST, text):
        return Shape("boolean")
    if text[:1] not in ("(", "[", "{"):
        return None
    inside, after = bracketed(text)
    if after.strip():
        return None
    if text[0] == "(":
        return None if " for " in inside else shape_of_expression(inside.strip())
    is_mapping = text[0] == "{" and (not inside.strip() or ":" in inside or "**" in inside)
    return Shape("mapping" if is_mapping else "list")
