"""Files such as `.env.example`. Each line that offers a variable is a statement to be checked."""

import re

from ..language import Language
from ..prose.blocks import CODE, LineKind, lay_out
from ..syntax.comments import RawComment, join_comments
from ..syntax.outline import Comment, Outline

_OFFER = r"(?:export )?[A-Z][A-Z0-9_]*="


def _scan(text: str) -> Outline:
    remarks, offers, offset = [], [], 0
    ranges: list[int] = []
    for number, line in enumerate(text.split("\n"), 1):
        size = len(line.encode())
        if line.startswith("#"):
            remarks.append(RawComment(line, number, 0, False))
            ranges += (offset, offset + size)
        elif offer := re.match(_OFFER, line):
            # The value is left out, since it may be a secret.
            offers.append(Comment(number, (offer[0],), "trailing"))
        offset += size + 1
    return Outline(tuple(sorted((*join_comments(remarks), *offers))), comment_ranges=tuple(ranges))


def _lay_out(comment: Comment) -> list[LineKind]:
    kinds = zip(comment.lines, lay_out(comment), strict=True)
    return [CODE._replace(fence="env") if re.match(_OFFER, line) else kind for line, kind in kinds]


_SAMPLES = ("example", "sample", "template", "dist", "defaults")

LANGUAGES = (
    Language(
        "env",
        tuple(name for end in _SAMPLES for name in (f".env.{end}", f"env.{end}", f"{end}.env")),
        scan=_scan,
        layout=_lay_out,
    ),
)
