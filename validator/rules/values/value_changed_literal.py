"""A comment quotes a string, a flag or a member that its code had, and another is in its place."""

import re
from typing import NamedTuple

from ....core.finding import Evidence
from ....core.text import words
from ....extractor.claim import Claim
from ....extractor.prose.stance import is_plain_statement
from ....extractor.syntax.expression import Token, name_parts, tokenize
from ....resolver.names.symbols import definitions_named
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Lead, Rule, Verdict, stale

_MAX_LINES = 4
_MAX_LINE_LENGTH = 1000
_STATED = (
    r"""(?<!\w)["'`]{1,2}(?P<text>[\w./:-]{3,60})["'`]"""
    r"|(?:\b(?:to|is|be|as) |= ?)`{0,2}(?P<flag>[Tt]rue|[Ff]alse)\b"
    r"|(?<=[a-z] )(?P<member>[A-Z][A-Za-z]{3,40})\b(?![(:]|\.\w)"
)


class Literal(NamedTuple):
    subject: str
    kind: str


class Binding(NamedTuple):
    """`before` and `after` are the rest of the line that it stood on."""

    literal: Literal
    before: str
    after: str
    evidence: Evidence


class _Place(NamedTuple):
    line: int
    text: str
    before: str
    after: str


def read(claim: Claim) -> list[Literal]:
    found = re.finditer(_STATED, claim.text)
    return [Literal(each[kind], kind) for each in found if (kind := each.lastgroup)]


def check(literal: Literal, claim: Claim, view: View) -> Verdict | Lead:
    if not _places(literal, claim) or _is_in_code(literal, claim):
        return CANNOT_TELL
    return Lead("nearby", literal.subject) if literal.kind == "member" else Lead("rewritten")


def bind(literal: Literal, claim: Claim, view: View) -> Binding | None:
    if not is_plain_statement(claim) or _is_conditional(claim):
        return None
    said = literal.subject.lower()
    ours = [each for each in _places(literal, claim) if each.text.lower() == said]
    if len(ours) != 1:
        return None
    [(line, _, before, after)] = ours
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
    for line, text, before, after in _places(literal, claim):
        is_told = text.lower() in claim.comment.text.lower()
        if (before, after) == (binding.before, binding.after) and not is_told:
            message = f"this says {literal.subject}, but the value is now {text}"
            now = view.evidence(claim.path, line, f"it is {text}")
            return stale(message, now, binding.evidence, doubts={"nearby": True})
    return CANNOT_TELL


def _is_conditional(claim: Claim) -> bool:
    said = claim.reading.words
    is_open = said.says("when", "otherwise", "can", "may", "or") or "default" in claim.text.lower()
    # "Set to true to ..." tells what would happen.
    is_open = is_open or (said[0].word == "set" and said[1].word in ("to", "this", "it"))
    return is_open or said.has("supposing", "negation", "keyword")


def _places(literal: Literal, claim: Claim) -> list[_Place]:
    first, last = claim.scope
    if last - first >= _MAX_LINES or (claim.owner and claim.owner.kind == "function"):
        return []
    found = []
    for line, code in enumerate(claim.document.code[first - 1 : last], first):
        for token in tokenize(code[:_MAX_LINE_LENGTH]):
            if text := _literal_in(token, literal.kind, code):
                before, _, end = code[: token.end].rpartition(text)
                sides = (" ".join(side.split()) for side in (before, end + code[token.end :]))
                found.append(_Place(line, text, *sides))
    return found


def _literal_in(token: Token, kind: str, code: str) -> str:
    if kind == "text":
        return token.text[1:-1] if token.text[0] in "\"'" and " " not in token.text else ""
    if kind == "flag":
        is_given = code[: token.start].rstrip().endswith(("=", ":", "("))
        return token.text if is_given and token.text.lower() in ("true", "false") else ""
    *owners, last = name_parts(token.text)
    is_member = token.kind == "name" and owners and not code.startswith(tuple(".(:{<"), token.end)
    return last if is_member and last[:1].isupper() else ""


def _is_in_code(literal: Literal, claim: Claim) -> bool:
    """In any spelling, since a comment need not follow one that was only tidied."""
    code = claim.document.code_in(claim.scope)
    return "".join(words(literal.subject)) in "".join(words(code))


RULES = (
    Rule(
        names=("value-changed",),
        kind="value",
        read=read,
        check=check,
        bind=bind,
        judge=judge,
        needs="function",
    ),
)
