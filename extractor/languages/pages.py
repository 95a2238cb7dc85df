"""Markdown and reST. A page is one long comment on no code in particular."""

import re

from ..language import Language
from ..prose.blocks import BLANK, CODE, HEADING, PROSE, LineKind
from ..syntax.outline import Comment, Outline

EXPORT_BEGIN = "<!-- stilltrue:begin"
EXPORT_END = "<!-- stilltrue:end -->"


def _scan(text: str) -> Outline:
    """Our own exported block is blanked, or its corrections would be read as claims."""
    lines = []
    is_ours = False
    for line in text.split("\n"):
        is_ours = is_ours or line.startswith(EXPORT_BEGIN)
        lines.append("" if is_ours else line.rstrip())
        is_ours = is_ours and not line.startswith(EXPORT_END)
    return Outline((Comment(1, tuple(lines), "page"),))


def _lay_out_markdown(page: Comment) -> list[LineKind]:
    from ..syntax.markdown import blocks_of

    kinds = [PROSE if re.search(r"\w", line) else BLANK for line in page.lines]
    for token in blocks_of(page.text):
        assert token.map
        first, end = token.map[0], min(token.map[1], len(kinds))
        if token.type == "heading_open":
            kinds[first] = HEADING
        elif token.type.startswith("math_block"):
            kinds[first:end] = [BLANK] * (end - first)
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
