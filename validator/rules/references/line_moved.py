"""A sentence cites a line of a file, and the code that stood there is elsewhere now."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from ....core.finding import Evidence
from ....core.text import longest_token
from ....extractor.claim import Claim
from ....extractor.claims.path_mention import PathMention
from ....extractor.prose.stance import is_meant
from ....resolver.changes.comparison import Comparison
from ....resolver.project.places import anywhere, is_kept_true, located
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Doubts, Lead, Rule, SearchTerm, Verdict, stale

_CITED = r"(?<![\w/:.-])([\w./-]+\.[a-z]{1,4}):(\d{1,5})\b(?!:\d)"
# A reader still finds what has moved by no more than this.
_SLACK = 5


class CitedLine(NamedTuple):
    path: str
    line: int

    @property
    def subject(self) -> str:
        return f"{self.path}:{self.line}"


def read(claim: Claim) -> Iterator[CitedLine]:
    text = claim.text
    # A stack trace tells where one run failed.
    is_cited = ":" in text and "." in text and not re.search(r"at [\w.$<>]+\(\w+\.\w+:", text)
    for path, line in re.findall(_CITED, text) if is_cited else ():
        yield CitedLine(path, int(line))


def check(cited: CitedLine, claim: Claim, view: View) -> Verdict | Lead:
    is_kept = not claim.in_page or is_kept_true(view, claim.path)
    return Lead("written") if is_kept and _file(cited, claim, view) else CANNOT_TELL


def bind(cited: CitedLine, claim: Claim, view: View) -> tuple[CitedLine, Evidence] | None:
    if not (path := _file(cited, claim, view)) or not is_meant(claim):
        return None
    return cited, view.evidence(path, cited.line, "this stood there", past=True)


def judge(binding: tuple[CitedLine, Evidence], claim: Claim, view: View) -> Verdict:
    cited, evidence = binding
    if not evidence.excerpt or (text := view.text(evidence.path)) is None:
        return CANNOT_TELL
    lines = text.rstrip("\n").split("\n")
    wanted = evidence.excerpt.strip()
    found = [number for number, line in enumerate(lines, 1) if line.strip() == wanted]
    is_past_end = cited.line > len(lines)
    if not is_past_end and any(abs(number - cited.line) <= _SLACK for number in found):
        return HOLDS
    doubts: Doubts = {"nearby": True}
    if len(found) == 1:
        message = f"what stood at `{cited.subject}` is now on line {found[0]}"
        advice = f"write {cited.path}:{found[0]}, or cite a name in place of a line"
        return stale(message, evidence, doubts=doubts, help=advice)
    if is_past_end:
        return stale(f"`{cited.path}` has only {len(lines)} lines", evidence, doubts=doubts)
    message = f"other code stands at `{cited.subject}` now"
    return stale(message, evidence, doubts=doubts | {"rival": True})


def watch(change: Comparison) -> Iterator[SearchTerm]:
    for path, before, after in change.pairs():
        if before and after and abs(len(before.lines) - len(after.lines)) > _SLACK:
            name = posixpath.basename(path)
            yield SearchTerm((longest_token(name),), rf"{re.escape(name)}:\d")


def _file(cited: CitedLine, claim: Claim, view: View) -> str:
    found = located(view, claim, PathMention(cited.path))
    paths = (found,) if found else anywhere(view, cited.path)
    return paths[0] if len(paths) == 1 else ""


RULES = (
    Rule(
        names=("line-moved",),
        kind="reference",
        cues=("number",),
        read=read,
        check=check,
        bind=bind,
        judge=judge,
        watch=watch,
        reads=("comments", "pages"),
        needs="sentence",
    ),
)
