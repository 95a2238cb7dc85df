"""Puts a model's sentence in place of the old one, and refuses any change beyond that."""

import re
import textwrap
from collections.abc import Sequence

from ...core.errors import UnreadableError
from ...core.finding import Fix, TextEdit
from ...core.secrets import MASK
from ...extractor.claim import Claim
from ...extractor.document import Document
from ...extractor.extract import extract
from .answers import Answer, meant_claim

# In a comment or a page, these are read by some program: an escape, a test, a template or a
# directive. A rewrite may keep those that its lines had, and add none.
_ACTIVE = r"""\ >>> ``` ~~~ <! --> <? ?> /* */ {{ {% ${ $( :// stilltrue: go: +build noqa nosec
    nolint pragma type: coding eslint- @ts- lint. <script <reference
    frozen_string_literal""".split()
_ACTIVE_IN_A_PAGE = ("<", "{", "::", "![", " @")
_NARROWEST = 79
_ROOM_TO_GROW = 200


class RefusedError(Exception):
    """Its text says why the file was left alone."""


def rewrite(claims: Sequence[Claim], answer: Answer) -> Fix:
    """The fix that puts the answer's sentence in the place of the one that it means."""
    if MASK in answer.rewrite:
        raise RefusedError("it gives a value that was masked")
    if not (claim := meant_claim(answer, claims)):
        raise RefusedError("the answer does not say which sentence it replaces")
    try:
        new = _replaced(claim, " ".join(answer.rewrite.split()))
    except UnreadableError as error:
        raise RefusedError(f"the file cannot hold it: {error}") from error
    end = len(claim.document.lines[claim.end_line - 1]) + 1
    return Fix(False, (TextEdit(claim.line, 1, claim.end_line, end, "\n".join(new)),))


def _replaced(claim: Claim, sentence: str) -> list[str]:
    """The sentence's lines as they will be."""
    lines = list(claim.document.lines)
    old = lines[claim.line - 1 : claim.end_line]
    ends = (0, *claim.sentence.breaks, len(claim.text))
    opening, closing = claim.text[: ends[1]].strip(), claim.text[ends[-2] :].strip()
    if len(old) != len(ends) - 1 or opening not in old[0] or closing not in old[-1]:
        raise RefusedError("the file spells the sentence otherwise")
    start = old[0].rfind(opening)
    margin = old[-1][: old[-1].find(closing)] if len(old) > 1 else ""
    tail = old[-1][(len(margin) if len(old) > 1 else start) + len(closing) :]
    bullet = re.match(r"(?:[-*+]|\d+[.)]) ", claim.text)
    if bullet and not sentence.startswith(bullet[0]):
        sentence = bullet[0] + sentence
    _require_inert(sentence, claim)
    new = [old[0][:start] + sentence]
    if len(old) > 1:
        width = max(_NARROWEST, *map(len, old))
        wrapper = textwrap.TextWrapper(width, old[0][:start], margin)
        wrapper.break_long_words = wrapper.break_on_hyphens = False
        new = wrapper.wrap(sentence)
    lines[claim.line - 1 : claim.end_line] = new = [*new[:-1], new[-1] + tail]
    if not claim.in_page and not _is_same_code(claim, "\n".join(lines), sentence):
        raise RefusedError("it would change more than the comment's text")
    return new


def _require_inert(sentence: str, claim: Claim) -> None:
    if sentence == claim.text or not any(map(str.isalnum, sentence)):
        raise RefusedError("it says nothing new")
    if not sentence.isprintable() or len(sentence) > len(claim.text) * 2 + _ROOM_TO_GROW:
        raise RefusedError("it is not one plain sentence")
    if claim.role != "prose" and not claim.in_page:
        raise RefusedError("the line is an example, which may be run")
    for mark in (*_ACTIVE, *(_ACTIVE_IN_A_PAGE if claim.in_page else ())):
        if _count(mark, sentence) > _count(mark, claim.text):
            raise RefusedError(f"it adds {mark.strip()!r}, which a program may act on")


def _count(mark: str, text: str) -> int:
    """A mark that is a word counts only where a word starts."""
    before = f" {text.lower()}".split(mark)[:-1]
    return sum(not (mark[0].isalpha() and part[-1:].isalpha()) for part in before)


def _is_same_code(claim: Claim, new: str, sentence: str) -> bool:
    """Whether the file's new text parses to the same code and comments, but for the sentence."""
    old, language = claim.document.text, claim.document.language
    before, after = (Document(claim.path, t, language, extract(language, t)) for t in (old, new))
    code = [[line.split() for line in each.code if line.strip()] for each in (before, after)]
    prose = [["".join(c.text.split()) for c in each.comments] for each in (before, after)]
    was, now = ("".join(text.split()) for text in (claim.text, sentence))
    if code[0] != code[1] or len(prose[0]) != len(prose[1]):
        return False
    edited = [(one, other) for one, other in zip(*prose, strict=True) if one != other]
    is_inside = len(edited) == 1 and len(edited[0][1]) - len(edited[0][0]) == len(now) - len(was)
    has_new_errors = after.outline.has_errors and not before.outline.has_errors
    return is_inside and now in edited[0][1] and not has_new_errors
