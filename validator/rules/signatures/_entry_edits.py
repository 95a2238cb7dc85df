"""Renames or deletes an entry for what its declaration does not have."""

import re
from functools import lru_cache

from ....core.change import Change
from ....core.finding import TextEdit
from ....core.text import folded, offsets_of, words
from ....extractor.claim import Claim
from ....extractor.claims.entries import entries_of
from ....extractor.claims.entry import DocEntry
from ....extractor.syntax.signature import Signature, signature_of
from ...fixes.edits import edits_at, suits
from ...rule import Verdict
from ._entry_doubts import undocumented

_RECEIVERS = {"", "self", "cls"}


def with_guess(entry: DocEntry, signature: Signature, claim: Claim, verdict: Verdict) -> Verdict:
    """Adds the likely edit, as far as the declaration alone shows it."""
    meant = _meant(entry, signature, claim)
    # A name that the function still has may have become a local, and left its place to another.
    if meant and (not verdict.doubts or _closest(folded(entry.root), (folded(meant),))):
        return _renamed(entry, claim, verdict, meant)._replace(is_guess=True)
    if meant is None or verdict.doubts or entry.name != entry.root:
        return verdict
    return deleted(entry, signature, claim, verdict)._replace(is_guess=True)


def with_change(
    entry: DocEntry, claim: Claim, before: Signature, verdict: Verdict, change: Change
) -> Verdict:
    """`before` is the signature that had the old parameter."""
    name, signature = entry.root, signature_of(claim)
    assert signature
    wanted = undocumented(signature, claim) - _RECEIVERS
    if new := change.new:
        is_free = new.name in wanted or name != entry.name
        renamed = _renamed(entry, claim, verdict, new.name)._replace(is_guess=False)
        message = f"the parameter `{name}` was {change.outcome} `{new.name}`"
        return renamed._replace(message=message) if is_free else verdict
    if _meant(entry, signature, claim) != "":
        return verdict
    # Its words may suit a parameter that came since, and other sentences may speak of it.
    without = deleted(entry, signature, claim, verdict)
    gone = {line for each in without.edits for line in range(each.line, each.end_line)}
    rest = (text for n, text in enumerate(claim.comment.lines, claim.comment.line) if n not in gone)
    is_spoken_of = any(True for _ in offsets_of("\n".join(rest), name))
    came = wanted.difference(each.name for each in before.parameters)
    return without._replace(is_guess=is_spoken_of or bool(came))


def _meant(entry: DocEntry, signature: Signature, claim: Claim) -> str | None:
    """The parameter that is spelled alike, or else is in its place. None if that is unclear."""
    from difflib import SequenceMatcher

    declared = [each.name for each in signature.parameters if each.name not in _RECEIVERS]
    listed = list(dict.fromkeys(e.root for e in entries_of(claim) if e.kind == "parameter"))
    free = {folded(name): name for name in declared if name not in listed or "." in entry.name}
    for alike in _closest(folded(entry.root), (*free,)):
        unknown = tuple(folded(name) for name in listed if name not in declared)
        if _closest(alike, unknown) == [folded(entry.root)]:
            return free[alike]
    at, blocks = listed.index(entry.root), SequenceMatcher(None, listed, declared).get_opcodes()
    _, first, end, start, stop = next(each for each in blocks if each[1] <= at < each[2])
    there = [name for name in declared[start:stop] if name not in listed]
    if len(there) == end - first:
        new = there[at - first]
        is_short_for_it = re.fullmatch(".*".join(map(re.escape, new)) + ".*", entry.root)
        return new if is_short_for_it or suits(entry.text, entry.root, new) else None
    said = set(words(f"{entry.root} {entry.text}"))
    return None if any(said.intersection(words(name)) for name in there) else ""


@lru_cache(64)
def _closest(name: str, among: tuple[str, ...]) -> list[str]:
    """Each entry of a long list asks the same."""
    from difflib import get_close_matches

    return get_close_matches(name, among, 1, 0.75)


def _renamed(entry: DocEntry, claim: Claim, verdict: Verdict, new: str) -> Verdict:
    # The name comes after the tag and any type, and before the words that describe it.
    name, described = entry.root, claim.text.rfind(entry.text[:20]) if entry.text else -1
    places = list(offsets_of(claim.text[:described] if described > 0 else claim.text, name))
    edits = edits_at(claim, places[-1:] if claim.text[0] in "@:\\" else places[:1], name, new)
    for line in _type_lines(entry, claim) if edits else ():
        column = claim.document.lines[line - 1].index(f" {name}:") + 2
        edits += (TextEdit(line, column, line, column + len(name), new),)
    return verdict._replace(edits=edits, help=f"write {new}")


def deleted(entry: DocEntry, signature: Signature, claim: Claim, verdict: Verdict) -> Verdict:
    """Its lines go, with those of its parts, if they hold nothing else."""
    comment, listed = claim.comment, [e for e in entries_of(claim) if e.kind == entry.kind]
    own = [each for each in listed if entry.name in (each.name, each.root)]
    rows = {n for each in own for n in range(each.first, each.last + 1)}
    rows -= {n for n in rows if not "".join(comment.lines[n : max(rows) + 1]).strip()}
    is_free = rows.isdisjoint(each.first for each in entries_of(claim) if each not in own)
    is_any_kept = any(each.name and signature.parameter(each.root) for each in listed)
    if claim.text[0] not in "@:\\<" and not is_any_kept:
        # A section's title would be left with nothing under it.
        above = [text.strip() for text in comment.lines[: min(rows)][-2:]]
        is_free &= own == listed and len(above) == 2 and not above[0] and above[1].endswith(":")
        rows |= {min(rows) - 1, min(rows) - 2}
    lines = sorted({*(comment.line + n for n in rows), *_type_lines(entry, claim)})
    is_free &= comment.style == "line" or comment.line < lines[0] <= lines[-1] < comment.last
    edits = tuple(TextEdit(line, 1, line + 1, 1, "") for line in lines if is_free)
    return verdict._replace(edits=edits, help="delete the entry")


def _type_lines(entry: DocEntry, claim: Claim) -> list[int]:
    """Sphinx and Epydoc give a parameter's type a tag of its own."""
    lines = enumerate(claim.comment.lines, claim.comment.line)
    return [n for n, text in lines if re.match(rf"\s*[:@]type {re.escape(entry.root)}:", text)]
