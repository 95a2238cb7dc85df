"""Files such as `.env.example`. Each line that offers a variable is a statement to be checked."""

import re

from ..language import Language
from ..prose.blocks import CODE, LineKind, lay_out
from ..syntax.comments import scan_comments
from ..syntax.outline import Comment, Outline

_OFFER = r"(?:export )?[A-Z][A-Z0-9_]*="
_SAMPLES = ("example", "sample", "template", "dist", "defaults")
_FILES = tuple(name for end in _SAMPLES for name in (f".env.{end}", f"env.{end}", f"{end}.env"))


def _scan(text: str) -> Outline:
    outline, _ = scan_comments(text, rb"(?m)^(#.*)")
    # The value is left out, since it may be a secret.
    offers = [
        Comment(number, (offer[0],), "trailing")
        for number, line in enumerate(text.split("\n"), 1)
        if (offer := re.match(_OFFER, line))
    ]
    return outline._replace(comments=tuple(sorted((*outline.comments, *offers))))


def _lay_out(comment: Comment) -> list[LineKind]:
    kinds = zip(comment.lines, lay_out(comment), strict=True)
    return [CODE._replace(fence="env") if re.match(_OFFER, line) else kind for line, kind in kinds]


LANGUAGES = (Language("env", _FILES, scan=_scan, layout=_lay_out),)
