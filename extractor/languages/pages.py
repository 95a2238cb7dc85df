"""Markdown and reST. A page is one long comment on no code in particular."""

import re
from itertools import pairwise

from ..export_block import BEGIN, END, markers_in
from ..language import Language
from ..prose.blocks import BLANK, CODE, HEADING, PROSE, LineKind
from ..syntax.outline import Comment, Outline


def _scan(text: str) -> Outline:
    """Our own exported block is blanked, or its corrections would be read as claims."""
    lines = [line.rstrip() for line in text.split("\n")]
    for begin, end in pairwise(markers_in(text) if BEGIN in text else ()):
        if begin[1] != END:
            first, last = (text.count("\n", 0, marker.start()) for marker in (begin, end))
            lines[first : last + 1] = [""] * (last + 1 - first)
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
            code = CODE._replace(fence=language[0] if language else "")
            kinds[first:end] = [code] * (end - first)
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
