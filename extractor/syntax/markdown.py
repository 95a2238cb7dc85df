"""A Markdown page as markdown-it reads it: its blocks, the addresses of its links, its titles."""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache

from markdown_it import MarkdownIt, rules_inline
from markdown_it.helpers import parseLinkDestination, parseLinkLabel
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

# CommonMark would take what a component of MDX or a marked element holds for more HTML.
_COMPONENT = r"(?m)^([ \t]*)<(?:/?[A-Z][a-z]|\w+ [^<>\n]*\bmarkdown\b)[^<>\n]*>$"
# MkDocs indents what an admonition or a tab holds, as an item of a list does.
_ADMONITION = r"""(?m)^( *)(?:!!!|\?\?\?|===)[+!]? (?=["\w])"""
_ATTRIBUTE = (
    r"(?s)<!--.*?(?:-->|$)|<(?:a|img|source|video|[A-Z]\w*)\s[^<>]*?"
    r"""(?<=\s)(?:href|to(?==./)|src|srcset(?==.[^\s,]+["']))=["']([^"'\n]+)"""
)
_InlineRule = Callable[[StateInline, bool], bool]


@lru_cache(maxsize=4)
def blocks_of(page: str) -> list[Token]:
    """Those that stand on lines of their own. What is inside a paragraph is not parsed yet."""
    plain, components = re.subn(_COMPONENT, _emptied, re.sub(_ADMONITION, r"\1-   ", page))
    return [each for each in _parser("$$" in page, components > 0).parse(plain) if each.map]


def _emptied(tag: re.Match[str]) -> str:
    """One with an address stays a block of HTML, which ends with its line as a comment does."""
    return f"{tag[1]}<!---->" if re.search(_ATTRIBUTE, tag[0]) else ""


def addresses_in(block: Token, lines: tuple[str, ...]) -> Iterator[tuple[int, int, str]]:
    """Where the block's links and images lead, as written, each after its line and column."""
    assert block.map
    source = "\n".join(lines[slice(*block.map)])
    found: list[tuple[int, str]] = []
    if block.type == "inline":
        source, found = block.content, _inline(block.content)[1]
    elif block.type == "html_block":
        found = _in_html(source, 0)
    elif block.type == "definition" and not block.meta["label"].startswith("^"):
        found = _destination(source, source.find("]:") + 2)
    for offset, address in found:
        start = source.rfind("\n", 0, offset) + 1
        line = block.map[0] + source.count("\n", 0, offset)
        # The content of a paragraph lacks the marks of the lists and quotations around it.
        if (margin := lines[line].rfind(source[start:].partition("\n")[0])) >= 0:
            yield line + 1, margin + offset - start, address


def text_of(content: str) -> str:
    """A heading without its markup. A link by reference counts as its label."""
    tokens = _inline(re.sub(r"\]\[[^\]]*\]", "]()", content))[0]
    kinds = ("text", "text_special", "code_inline", "math_inline")
    return "".join(each.content for each in tokens if each.type in kinds)


@lru_cache(maxsize=64)
def _inline(content: str) -> tuple[list[Token], list[tuple[int, str]]]:
    parser, found = _parser("$" in content), list[tuple[int, str]]()
    return parser.inline.parse(content, parser, {"content": content, "found": found}, []), found


@cache
def _parser(has_formulas: bool, is_mdx: bool = False) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"inline_definitions": True}).disable(["inline", "text_join"])
    # In MDX, only a fence is code.
    parser.disable(["code"] * is_mdx)
    for name in ("link", "image", "html_inline"):
        parser.inline.ruler.at(name, _noting(getattr(rules_inline, name)))
    if has_formulas:
        from mdit_py_plugins.dollarmath import dollarmath_plugin

        strict = dict.fromkeys(("allow_space", "allow_digits", "allow_blank_lines"), False)
        parser.use(dollarmath_plugin, double_inline=True, **strict)
    return parser


def _noting(rule: _InlineRule) -> _InlineRule:
    """Inline tokens have no positions, so each address is noted as its rule reads it."""

    def noting(state: StateInline, silent: bool) -> bool:
        start, source = state.pos, state.src
        if not rule(state, silent):
            return False
        # An image's own label is parsed apart, and links to nothing.
        if not silent and source == state.env["content"]:
            if source[start] == "<":
                state.env["found"] += _in_html(source[start : state.pos], start)
            else:
                label_end = parseLinkLabel(state, source.index("[", start))
                state.env["found"] += _destination(source, label_end + 2)
        return True

    return noting


def _destination(source: str, start: int) -> list[tuple[int, str]]:
    start = len(source) - len(source[start:].lstrip())
    found = parseLinkDestination(source, start, len(source))
    return [(start + source.startswith("<", start), found.str)] if found.ok else []


def _in_html(html: str, start: int) -> list[tuple[int, str]]:
    return [(start + each.start(1), each[1]) for each in re.finditer(_ATTRIBUTE, html) if each[1]]
