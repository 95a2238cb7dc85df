"""Markdown and reST. A page is one long comment on no code in particular."""

import re
from functools import cache
from typing import TYPE_CHECKING

from ..language import Language
from ..prose.blocks import BLANK, CODE, HEADING, PROSE, LineKind
from ..syntax.outline import Comment, Outline

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

EXPORT_BEGIN = "<!-- stilltrue:begin"
EXPORT_END = "<!-- stilltrue:end -->"
# CommonMark would take a fence under one of MDX's components for more HTML.
_COMPONENT = r"(?m)^[ \t]*</?[A-Z][a-z][^<>\n]*>$"


def _scan(text: str) -> Outline:
    """Our own exported block is blanked, or its corrections would be read as claims."""
    lines = []
    is_ours = False
    for line in text.split("\n"):
        is_ours = is_ours or line.startswith(EXPORT_BEGIN)
        lines.append("" if is_ours else line.rstrip())
        is_ours = is_ours and not line.startswith(EXPORT_END)
    return Outline((Comment(1, tuple(lines), "page"),))


@cache
def _block_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").disable(["inline", "text_join"])


def _lay_out_markdown(page: Comment) -> list[LineKind]:
    kinds = [PROSE if re.search(r"\w", line) else BLANK for line in page.lines]
    for token in _block_parser().parse(re.sub(_COMPONENT, "", page.text)):
        if not token.map:
            continue
        first, end = token.map[0], min(token.map[1], len(kinds))
        if token.type == "heading_open":
            kinds[first] = HEADING
        elif token.type in ("fence", "code_block"):
            language = re.match(r"[\w+{}-]*", token.info.strip())
            kinds[first:end] = [CODE._replace(fence=language[0] if language else "")] * (
                end - first
            )
            if token.type == "fence":
                kinds[first] = BLANK
                if page.lines[end - 1].strip().endswith(token.markup):
                    kinds[end - 1] = BLANK
    return kinds


LANGUAGES = (
    Language(
        "markdown",
        (".md", ".markdown", ".mdx", ".mdc", ".cursorrules", ".windsurfrules", ".clinerules"),
        scan=_scan,
        layout=_lay_out_markdown,
        is_page=True,
    ),
    Language("rst", (".rst",), scan=_scan, is_page=True),
)
