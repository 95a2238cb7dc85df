"""Deletes the words that are there only to name a thing which has gone with no successor."""

import re

from ...core.finding import TextEdit
from ...extractor.claim import Claim
from ...extractor.claims.mention import heads_an_entry, mentions
from ...extractor.claims.path_mention import links, path_mentions
from ...extractor.prose.blocks import indented
from ..rule import Verdict
from .edits import edits_at

# A link's own brackets may stand inside it.
_ASIDE = r" \((?:[^()]|\([^()]*\))*\)(?=[.,;:]?(?: |$))"
# In words. More would say something of its own.
_LONGEST_ASIDE, _LONGEST_POINTER = 4, 10
_LINKED_ENTRY = r"[-*+] [*_]*\[[^\]]+\]\([^()]+\)[*_]*(?: *[-:\u2013\u2014] [^\[\]]*)?"
_POINTER = r"(?i)(?:for [\w ]+, )?@?see "


def with_deletion(verdict: Verdict, name: str, claim: Claim) -> Verdict:
    """Such an edit is never safe: its author may know what to name in the thing's place."""
    if verdict.doubts and claim.role == "prose":
        return verdict
    ways = [("entry", _entry), ("anchor", _anchor), ("brackets", _aside), ("sentence", _pointer)]
    for what, find in ways:
        if edits := find(name, claim):
            return verdict._replace(edits=edits, is_guess=True, help=f"delete the {what}")
    return verdict


def _entry(name: str, claim: Claim) -> tuple[TextEdit, ...]:
    """An item, a row or a leaf of a tree that is about the thing alone."""
    text, lines, at = claim.text, claim.document.lines, claim.end_line - 1
    if claim.sentence.block == "tree" or "\u2500\u2500 " in text:
        below = "".join(lines[at + 1 : at + 2])
        is_entry = 0 <= below.find("\u2500") <= lines[at].find("\u2500") or "```" in below
    else:
        is_entry = bool(re.fullmatch(_LINKED_ENTRY, text)) and f"({name}" in text
        is_entry |= claim.role == "prose" and heads_an_entry(claim, text.find(name))
        under = "".join(lines[at + 1 : claim.line + indented(lines, claim.line - 1)])
        is_entry &= text == claim.sentence.paragraph and not under.strip()
    return _lines_of(claim) if is_entry and claim.in_page else ()


def _anchor(name: str, claim: Claim) -> tuple[TextEdit, ...]:
    """The link still leads to its page."""
    page, mark, anchor = name.partition("#")
    starts = (each.start() + len(page) for each in re.finditer(re.escape(name), claim.text))
    return edits_at(claim, starts, mark + anchor, "") if page and anchor else ()


def _aside(name: str, claim: Claim) -> tuple[TextEdit, ...]:
    """A few words in brackets, as in "(via `load_rows`)"."""
    for found in re.finditer(_ASIDE, claim.text) if claim.role == "prose" else ():
        is_short = _length(found[0]) <= _LONGEST_ASIDE
        is_whole = found[0].count(name) == claim.text.count(name) > 0
        if is_short and is_whole and _names_no_other(name, claim, range(*found.span())):
            return edits_at(claim, [found.start()], found[0], "")
    return ()


def _pointer(name: str, claim: Claim) -> tuple[TextEdit, ...]:
    """A sentence that only sends the reader there. It has lines of its own, or ends one."""
    text, comment = claim.text, claim.comment
    is_pointer = claim.role == "prose" and re.match(_POINTER, text) and text[-1] != ":"
    is_pointer = is_pointer and _length(text) <= _LONGEST_POINTER and "://" not in text
    if not is_pointer or not _names_no_other(name, claim, range(len(text))):
        return ()
    own = comment.lines[claim.line - comment.line : claim.end_line - comment.line + 1]
    if " ".join(own).split() != text.split():
        line, column = claim.position_of(0)
        is_last = column > 0 and own[0].rstrip().endswith(f". {text}")
        return (TextEdit(line, column, line, column + 1 + len(text), ""),) if is_last else ()
    # The first and last lines of a block have its marks.
    is_inside = comment.line < claim.line and claim.end_line < comment.last
    return _lines_of(claim) if is_inside or comment.style in ("line", "page") else ()


def _length(text: str) -> int:
    """A link counts as one word."""
    return len(re.sub(r"\[.*?\]", "", text).split())


def _names_no_other(name: str, claim: Claim, offsets: range) -> bool:
    """What qualifies the name is a part of it."""
    own = next((each.qualifier for each in mentions(claim) if each.name == name), ())
    named = [(each.name, each.offsets[0]) for each in mentions(claim)]
    named += [(e.name, at) for e in (*path_mentions(claim), *links(claim)) for at in e.offsets]
    inside = (each for each, at in named if at in offsets)
    return all(each in name or each in own for each in inside)


def _lines_of(claim: Claim) -> tuple[TextEdit, ...]:
    return (TextEdit(claim.line, 1, claim.end_line + 1, 1, ""),)
