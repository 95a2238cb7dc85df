"""The places in a Markdown page that a link can lead to, before a renderer spells them."""

import re
from functools import lru_cache
from typing import NamedTuple

_OWN_ID = r"\s*(?:\\?\{[^{}#]*#([^\s}*]+)[^{}]*\}|\[#([\w-]+)\])$"
_ID = r"""(?m)\b(?:id|name)=["']?([^"'\s>]+)|\{[^{}#\n]*#([^\s}*]+)|^\(([\w-]+)\)="""
_ANCHOR = r"""<a (?:id|name)=["']([\w-]+)["']"""
_BELOW_ALL = 7
# A generator reads headings in HTML, and where CommonMark sees only an indented example.
_NESTED = r"(?ms)^[ \t]*#{1,6} +([^\n]+)|<h\d[^>]*>(.+?)</h\d"
# With one of these a generator puts more into the page than the file shows.
_INCLUDES = (
    r"(?m)^\s*(?:::: ?\w+[.-]|-+8<-|\{[%{!]|<!-- ?@?include|<<< "
    r"|import .* from .(?!@theme|@docusaurus|@astrojs))"
)


class Heading(NamedTuple):
    """`own_id` is what its author set with `{#id}`. An anchor in HTML is one with no title."""

    title: str
    own_id: str
    level: int
    line: int


class Targets(NamedTuple):
    """`nested` are the titles of headings that only some renderers see."""

    headings: tuple[Heading, ...]
    nested: tuple[str, ...]
    ids: frozenset[str]
    is_open: bool


@lru_cache(maxsize=32)
def targets_in(page: str) -> Targets:
    from ..syntax.markdown import blocks_of, text_of

    blocks, headings, nested = blocks_of(page), [], []
    for at, block in enumerate(blocks):
        assert block.map
        is_front_matter = page.startswith("---") and block.markup == "-" and at == 1
        if block.type == "heading_open" and not is_front_matter:
            title, *ids = re.split(_OWN_ID, blocks[at + 1].content)
            own_id, level = "".join(filter(None, ids)), int(block.tag[1])
            headings.append(Heading(text_of(title), own_id, level, block.map[0] + 1))
        elif block.type in ("html_block", "code_block") or "<h" in block.content:
            nested += [text_of("".join(e).strip()) for e in re.findall(_NESTED, block.content)]
        for each in re.finditer(_ANCHOR, block.content if block.type != "fence" else ""):
            line = block.map[0] + block.content.count("\n", 0, each.start()) + 1
            headings.append(Heading("", each[1], _BELOW_ALL, line))
    is_open = any(
        each.info.startswith("{") if each.type == "fence" else re.search(_INCLUDES, each.content)
        for each in blocks
    )
    ids = ["".join(found).lower() for found in re.findall(_ID, page)]
    return Targets(tuple(headings), tuple(nested), frozenset(ids), is_open)
