"""Finds the block that `stilltrue export` keeps in a page."""

import re

BEGIN = "<!-- stilltrue:begin"
END = "<!-- stilltrue:end -->"
_MARKER = rf"(?m)^\ufeff?({BEGIN} [^>\n]*>(?=[ \t\r]*$)|{END})"


def own_words(text: str) -> str:
    """The page without the block."""
    return re.sub(f"(?s){BEGIN}.*?{END}", "", text)


def markers_in(text: str) -> list[re.Match[str]]:
    """Those in a code fence are only quoted."""
    from markdown_it import MarkdownIt

    # A fence right under a tag is still meant as one. Lines are counted by line feeds alone.
    parser = MarkdownIt("commonmark", {"html": False}).disable(["inline", "text_join"])
    tokens = parser.parse(text.lstrip("\ufeff").replace("\r", ""))
    fences = [range(*token.map) for token in tokens if token.type == "fence" and token.map]
    return [
        marker
        for marker in re.finditer(_MARKER, text)
        if not any(text.count("\n", 0, marker.start()) in fence for fence in fences)
    ]
