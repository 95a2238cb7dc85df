"""The places in a Markdown page that a link can lead to."""

import re
from functools import lru_cache
from typing import NamedTuple

_HEADING = r"(?m)^[ >*-]*#{1,6}[ \t]+(.+?)[ #]*$|^(\S.*)\n(?:=+|-{2,})[ \t]*$|<h\d[^>]*>(.+?)</h"
_EXPLICIT = r"""\b(?:id|name)=["']?([^"'\s>]+)|\{[:\s/*]*#([^\s}*]+)|\[#([\w-]+)\]|^\(([\w-]+)\)="""
# With one of these a site's generator puts more into the page than the file shows.
_GENERATES = r"(?m)^\s*(?:::: ?\w+[.-]|--8<--|\{[%{!]|import .* from |<!-- ?@include|<<< |```\{)"


class Anchors(NamedTuple):
    """Headings are in order, each as a forge spells it in a link and with its line."""

    headings: tuple[tuple[str, int], ...]
    keys: frozenset[str]
    is_open: bool

    def has(self, fragment: str) -> bool:
        """A repeated heading gets a number."""
        numbered = re.sub(r"[-_]\d+$", "", fragment)
        return not self.keys.isdisjoint((key_of(fragment), key_of(numbered)))


def key_of(text: str) -> str:
    """Generators differ in what they do with spaces and marks, and agree on letters and digits."""
    return "".join(filter(str.isalnum, text.lower().removeprefix("user-content-")))


@lru_cache(maxsize=32)
def anchors_of(text: str) -> Anchors:
    headings = []
    keys: set[str] = set()
    for match in re.finditer(_HEADING, text):
        title = match[match.lastindex or 0]
        plain = re.sub(r"!\[[^\]]*\]\([^)]*\)|\]\([^)]*\)|\]\[[^\]]*\]|&\w+;|\{[:#].*\}", "", title)
        bare = re.sub(r"<[^<>]*>", "", plain)
        keys.update(map(key_of, (title, plain, bare, re.sub(r":\w+:", "", bare))))
        slug = re.sub(r"[^\w -]", "", bare.strip().lower()).replace(" ", "-")
        headings.append((slug, text.count("\n", 0, match.start()) + 1))
    keys.update(key_of("".join(found)) for found in re.findall(_EXPLICIT, text, re.M))
    return Anchors(
        tuple(headings), frozenset((*keys, "top", "readme", "")), bool(re.search(_GENERATES, text))
    )
