"""Makes a candidate's edits a fix, unless the sentence is still wrong once they are made."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...core.errors import UnreadableError
from ...core.finding import Fix
from ...core.groups import grouped
from ...extractor.claim import Claim, claims_of
from ...extractor.document import Document
from ...extractor.extract import extract
from ...extractor.prose.tokens import is_distinctive
from ...extractor.uses.surroundings import example_of
from ...resolver.mentions.anchors import is_linked_to
from ...resolver.names.symbols import stands_in
from ...resolver.view import View
from ..engine.candidate import Candidate
from ..engine.proof import is_safe_to_fix
from ..rule import Rule, without_history
from .alignment import NoRoomError, realigning
from .edits import compatible, edited

# In Markdown and in reST.
_LABEL = r"\[([^\[\]]+)\](?!\(|\[[^\]])|`([^`]+)`[_:]"
_DEFINITIONS = ("[{}]: ", ".. _{}: ", ".. _`{}`: ")


def with_fixes(candidates: Sequence[Candidate], view: View) -> Iterator[Candidate]:
    """They are all of one file, which is read again only once."""
    parts = [part for each in candidates for part in (each, *each.others) if part.verdict.edits]
    parts.sort(key=lambda part: (not is_safe_to_fix(part), -len(part.verdict.edits)))
    good, unsure = _that_mend(list(compatible(parts, lambda part: part.verdict.edits)), view)
    proven = {e for e in good if is_safe_to_fix(e) and not _may_do_harm(e, view)}
    # An example that is renamed in one line and not in the next no longer runs.
    shown = set(map(_rename_in_passage, proven))
    proven |= {e for e in good if e.claim.role == "code" and _rename_in_passage(e) in shown}
    for each in candidates:
        own = [part for part in (each, *each.others) if part in good or part in unsure]
        safe = [part for part in own if part in proven]
        # A finding must not be called fixed by an edit that mends only another of its faults.
        safe = safe if any(part.subject == each.subject for part in safe) else []
        edits = [edit for part in safe or own for edit in part.verdict.edits]
        try:
            edits += list(realigning(each.claim.document.lines, edits))
        except NoRoomError:
            edits = []
        fix = Fix(bool(safe), tuple(sorted(edits))) if edits else None
        used = (e if e in (safe or own) else _without_edits(e) for e in (each, *each.others))
        first, *others = (replace(part, fix=fix) for part in used)
        yield replace(first, others=tuple(others))


def _rename_in_passage(part: Candidate) -> tuple[int, str, str]:
    """The comment or the page's example that the part stands in, the old text and the new."""
    claim, edit = part.claim, part.verdict.edits[0]
    old = claim.document.lines[edit.line - 1][edit.column - 1 : edit.end_column - 1]
    return (example_of(claim).lines[0] if claim.in_page else claim.comment).line, old, edit.text


def _may_do_harm(part: Candidate, view: View) -> bool:
    claim, edit = part.claim, part.verdict.edits[0]
    if not claim.in_page:
        # An opening with the old name is left over if its comment has another with the new one.
        is_opening = claim.position_of(0) == (edit.line, edit.column - 1)
        return is_opening and claim.comment.has_line_opening_with(edit.text)
    # A link by reference goes by its label. A name is rewritten in the label's definition too,
    # but a value only where it is stated.
    line = claim.document.lines[edit.line - 1] if part.rule.kind == "value" else ""
    labels = [e[1] or e[2] for e in re.finditer(_LABEL, line) if edit.column in range(*e.span())]
    is_label = any(form.format(e) in claim.document.text for e in labels for form in _DEFINITIONS)
    # A heading's anchor is made of its words.
    return is_label or (claim.role == "heading" and is_linked_to(view, claim))


def _without_edits(part: Candidate) -> Candidate:
    return replace(part, verdict=part.verdict._replace(edits=()))


def _that_mend(parts: list[Candidate], view: View) -> tuple[set[Candidate], set[Candidate]]:
    """Those after which the sentence holds, and those whose new text history alone vouches for."""
    # What is deleted or moved whole needs no second reading, and would shift the lines below it.
    deletions = {part for part in parts if all(e.text[-1:] in "\n" for e in part.verdict.edits)}
    if not (rewrites := [part for part in parts if part not in deletions]):
        return deletions, set()
    old = parts[0].claim.document
    edits = (each for part in rewrites for each in part.verdict.edits)
    text = edited([f"{line}\n" for line in old.lines], edits)[:-1]
    try:
        new = Document(old.path, text, old.language, extract(old.language, text), old.keywords)
    except UnreadableError:
        return deletions, set()
    wanted = {line for part in rewrites for line in (part.claim.line, part.claim.end_line)}
    comments = (e for e in new.comments if not wanted.isdisjoint(range(e.line, e.last + 1)))
    claims = (claim for comment in comments for claim in claims_of(new, comment))
    by_line = grouped((line, e) for e in claims for line in range(e.line, e.end_line + 1))
    outcomes = {part: set(_outcomes(part, by_line, view)) for part in rewrites}
    unsure = {e for e in rewrites if e.has_held and "contradicted" not in outcomes[e]}
    good = {part for part in rewrites if "holds" in outcomes[part]}
    return deletions | good | {part for part in unsure if _is_in_code(part, view)}, unsure


def _is_in_code(part: Candidate, view: View) -> bool:
    """No reading vouches for a plain word or a number, so the code is asked for it directly."""
    if not (new := part.change and part.change.new):
        return False
    text = part.verdict.edits[0].text
    if new.kind == "number":
        return text in (view.text(new.path) or "")
    is_alone = text.isidentifier() and (part.subject.isidentifier() or not is_distinctive(text))
    return is_alone and new.name.strip("#?!") == text and stands_in(view, new.path, text)


def _outcomes(part: Candidate, by_line: dict[int, list[Claim]], view: View) -> Iterator[str]:
    """What its rule makes of the new text."""
    rule, edit = part.rule, part.verdict.edits[0]
    assert isinstance(rule, Rule)
    untouched = {each.subject for each in rule.read(part.claim)} - {part.subject}
    return (
        without_history(rule.check(statement, claim, view)).outcome
        for claim in by_line.get(edit.line, ())
        if edit.text in claim.text
        for statement in rule.read(claim)
        if statement.subject not in untouched or statement.subject == edit.text
    )
