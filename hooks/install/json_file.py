"""Adds to a JSON settings file in place, so that its comments and layout stay."""

import json
import re
from collections.abc import Sequence
from typing import Any

_STRING = r'"(?:\\.|[^"\\])*"'
_STRING_OR_COMMENT = re.compile(rf"{_STRING}|(//[^\n]*|/\*.*?\*/)", re.DOTALL)
_NEXT_KEY = re.compile(rf"\s*[{{,]\s*({_STRING})\s*:\s*")


def load(text: str) -> Any:
    """Comments are allowed, as several clients allow them. Raises ValueError."""
    return json.loads(_without_comments(text))


def add(text: str, keys: Sequence[str], value: Any) -> str:
    """Puts `value` under `keys`. If a list is there already, the item of `value` ends that list."""
    bare, missing = _without_comments(text), list(keys)
    start = len(bare) - len(bare.lstrip())
    while missing and (inner := _members(bare, start).get(missing[0])):
        start, missing = inner, missing[1:]
    for key in reversed(missing):
        value = {key: value}
    end = _end_of_value(bare, start) - 1
    after_last = len(bare[:end].rstrip())
    comma = "," if after_last > start + 1 else ""
    if comma and "\n" not in text[start:end]:
        return f"{text[:after_last]}, {json.dumps(value)[1:-1]}{text[after_last:]}"
    line = text[:start].rpartition("\n")[2]
    new_line = "\n" + line.removesuffix(line.lstrip())
    added = new_line.join(json.dumps(value, indent=indent_of(text)).split("\n")[1:-1])
    # A comment after the last item stays with that item.
    comments = text[after_last:end].rstrip()
    space = text[after_last + len(comments) : end]
    closing = (space if "\n" in space else new_line) + text[end:]
    return text[:after_last] + comma + comments + new_line + added + closing


def indent_of(text: str) -> str:
    first_indented_key = re.search(r'\n([ \t]+)"', text)
    return first_indented_key[1] if first_indented_key else "  "


def _without_comments(text: str) -> str:
    """Each comment becomes as many spaces, so that everything else keeps its offset."""
    return _STRING_OR_COMMENT.sub(lambda m: re.sub(".", " ", m[1]) if m[1] else m[0], text)


def _members(bare: str, offset: int) -> dict[str, int]:
    """Where the value of each key starts, in the object at `offset`."""
    members = {}
    while key := _NEXT_KEY.match(bare, offset):
        members[json.loads(key[1])] = key.end()
        offset = _end_of_value(bare, key.end())
    return members


def _end_of_value(bare: str, start: int) -> int:
    return json.JSONDecoder().raw_decode(bare, start)[1]
