"""Renames or deletes the entry of a parameter that was renamed or removed."""

from ....core.change import Change
from ....core.finding import TextEdit
from ....core.text import offsets_of
from ....extractor.claim import Claim
from ....extractor.claims.entries import entries_of
from ....extractor.claims.entry import DocEntry
from ....extractor.syntax.signature import Signature, signature_of
from ...fixes.edits import edits_at
from ...rule import Verdict
from ._entry_doubts import undocumented


def with_entry_edit(entry: DocEntry, claim: Claim, verdict: Verdict, change: Change) -> Verdict:
    name, signature = entry.root, signature_of(claim)
    assert signature
    if not change.new:
        return verdict._replace(edits=_deletion(entry, signature, claim), help="delete the entry")
    if change.new.name not in undocumented(signature, claim):
        return verdict
    # The name comes after the tag and any type, and before the words that describe it.
    described = claim.text.rfind(entry.text[:20]) if entry.text else -1
    opening = claim.text[:described] if described > 0 else claim.text
    places = list(offsets_of(opening, name))
    is_after_type = claim.text[0] in "@:\\"
    new = change.new.name
    return verdict._replace(
        message=f"the parameter `{name}` was {change.outcome} `{new}`",
        help=f"write {new}",
        edits=edits_at(claim, places[-1:] if is_after_type else places[:1], name, new),
    )


def _deletion(entry: DocEntry, signature: Signature, claim: Claim) -> tuple[TextEdit, ...]:
    """The entry's lines, if they hold nothing else, and it cannot be that of a new parameter."""
    comment, listed = claim.comment, [e for e in entries_of(claim) if e.kind == "parameter"]
    last = max(n for n in range(entry.first, entry.last + 1) if comment.lines[n].strip())
    is_inside = comment.style == "line" or (entry.first > 0 and last < len(comment.lines) - 1)
    is_shared = sum(each.first == entry.first for each in listed) > 1
    # A section's title would be left with nothing under it, and a type may have a tag of its own.
    is_last = claim.text[0] not in "@:\\<" and not any(signature.parameter(e.root) for e in listed)
    has_more = sum(1 for _ in offsets_of(comment.text, entry.root)) > sum(
        1 for _ in offsets_of("\n".join(comment.lines[entry.first : last + 1]), entry.root)
    )
    is_wanted = undocumented(signature, claim) - {"", "self", "cls"}
    if not is_inside or is_shared or is_last or has_more or is_wanted:
        return ()
    return (TextEdit(comment.line + entry.first, 1, comment.line + last + 1, 1, ""),)
