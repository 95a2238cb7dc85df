"""Vue, Svelte and Astro: markup around scripts, which are read as TypeScript."""

import re

from ..syntax.outline import TO_SPACES
from .javascript import TYPESCRIPT

_READ = (
    rb"(?s)\A\s*+---\n(?P<front>.*?)\n---|<!--(?P<comment>.*?)(?:-->|\Z)"
    rb"""|<script(?P<tag>\s(?:"[^"]*+"|'[^']*+'|[^<>"'])*+)?(?<!/)>(?P<script>.*?)(?:</script|\Z)"""
)


def _scripts_only(source: bytes) -> bytes:
    """The markup is blanked, and its comments become the script's."""
    kept = bytearray(source.translate(TO_SPACES))
    for match in re.finditer(_READ, source):
        start, end = match.span(match.lastgroup or 0)
        if match["comment"] is not None and end < match.end():
            kept[start - 4 : start - 2], kept[end + 1 : end + 3] = b"/*", b"*/"
        elif match["comment"] is None and b"json" not in (match["tag"] or b""):
            kept[start:end] = source[start:end]
    return bytes(kept)


LANGUAGES = tuple(
    TYPESCRIPT._replace(name=name, files=(f".{name}",), prepare=_scripts_only)
    for name in ("vue", "svelte", "astro")
)
