"""A comment quotes a string, a flag or a member that its code had, and another is in its place."""

import re
from typing import NamedTuple

from ....core.finding import Evidence
from ....core.text import words
from ....extractor.claim import Claim
from ....extractor.prose.stance import is_plain_statement
from ....resolver.names.symbols import definitions_named
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Lead, Rule, Verdict, stale

_MAX_LINES = 4
_STATED = (
    r"""(?<!\w)["'`]{1,2}(?P<text>[\w./:-]{3,60})["'`]"""
    r"|(?:\b(?:to|is|be|as) |= ?)`{0,2}(?P<flag>[Tt]rue|[Ff]alse)\b"
    r"|(?<=[a-z] )(?P<member>[A-Z][A-Za-z]{3,40})\b(?![(:]|\.\w)"
)
# Each has the literal as its one group.
_IN_CODE = {
    "text": r"""["']([^"'\s]+)["']""",
    "flag": r"(?:[=:] ?|\()([Tt]rue|[Ff]alse)\b",
    "member": r"\w(?:\.|::)([A-Z]\w+)\b(?![.(:{<])",
}
_CONDITIONAL = r"(?i)\b(?:if|when|unless|not|no|n't|otherwise|default\w*|todo|can|may|or)\b"


class Literal(NamedTuple):
    subject: str
    kind: str


class Binding(NamedTuple):
    """`before` and `after` are the rest of the line that it stood on."""

    literal: Literal
    before: str
    after: str
    evidence: Evidence


def read(claim: Claim) -> list[Literal]:
    found = re.finditer(_STATED, claim.text)
    return [Literal(each[kind], kind) for each in found if (kind := each.lastgroup)]


def suspect(literal: Literal, claim: Claim, view: View) -> Verdict | Lead:
    if not _places(literal, claim) or _is_in_code(literal, claim):
        return CANNOT_TELL
    return Lead("nearby", literal.subject) if literal.kind == "member" else Lead("rewritten")


def bind(literal: Literal, claim: Claim, view: View) -> Binding | None:
    if not is_plain_statement(claim) or re.search(_CONDITIONAL, claim.text):
        return None
    said = literal.subject.lower()
    ours = [(line, match) for line, match in _places(literal, claim) if match[1].lower() == said]
    if len(ours) != 1:
        return None
    [(line, match)] = ours
    before, after = _around(match)
    # Any sentence may say "true", so it has to name what is.
    if literal.kind == "flag" and not set(words(before)[-1:]) & set(words(claim.text)):
        return None
    named = definitions_named(view, literal.subject) if literal.kind == "member" else ()
    if any(each.definition.kind in ("class", "type", "function") for each in named):
        return None
    evidence = view.evidence(claim.path, line, f"it was {literal.subject}", past=True)
    return Binding(literal, before, after, evidence)


def judge(binding: Binding, claim: Claim, view: View) -> Verdict:
    literal = binding.literal
    if _is_in_code(literal, claim):
        return HOLDS
    for line, match in _places(literal, claim):
        is_told = match[1].lower() in claim.comment.text.lower()
        if _around(match) == (binding.before, binding.after) and not is_told:
            message = f"this says {literal.subject}, but the value is now {match[1]}"
            now = view.evidence(claim.path, line, f"it is {match[1]}")
            return stale(message, now, binding.evidence, doubts={"nearby": True})
    return CANNOT_TELL


def _places(literal: Literal, claim: Claim) -> list[tuple[int, re.Match[str]]]:
    first, last = claim.scope
    if last - first >= _MAX_LINES or (claim.owner and claim.owner.kind == "function"):
        return []
    lines = enumerate(claim.document.code[first - 1 : last], first)
    return [(at, each) for at, code in lines for each in re.finditer(_IN_CODE[literal.kind], code)]


def _around(match: re.Match[str]) -> tuple[str, str]:
    before, after = match.string[: match.start(1)], match.string[match.end(1) :]
    return " ".join(before.split()), " ".join(after.split())


def _is_in_code(literal: Literal, claim: Claim) -> bool:
    """In any spelling, since a comment need not follow one that was only tidied."""
    code = claim.document.code_in(claim.scope)
    return "".join(words(literal.subject)) in "".join(words(code))


RULES = (
    Rule(name="value-changed", kind="value", read=read, suspect=suspect, bind=bind, judge=judge),
)
