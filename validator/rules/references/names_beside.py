"""A comment names something in its own code, and another name has taken its place there."""

import re
from collections.abc import Iterator

from ....core.change import Thing
from ....core.finding import TextEdit
from ....core.text import offsets_of
from ....extractor.claim import Claim
from ....extractor.claims.entries import entries_opened
from ....extractor.claims.mention import mentions
from ....extractor.claims.path_mention import FILE_ENDINGS
from ....extractor.prose.stance import is_asserted
from ....extractor.prose.tokens import is_distinctive
from ....extractor.syntax.signature import signature_of
from ....resolver.mentions.beside import NameBeside
from ....resolver.names.symbols import stands_in
from ....resolver.resolve import Missing
from ....resolver.view import View
from ...fixes.edits import edits_at
from ...rule import Lead, Verdict, cannot_tell
from ._mention_rule import Sort

# Two plain words that a dot makes code, as in `os.rename`.
_DOTTED = r"(?<![\w./@-])([A-Za-z]{2,}\.)([a-z]{3,})\b(?![./-]\w)"


def read(claim: Claim) -> Iterator[NameBeside]:
    """The entry for a parameter or an exception is judged by the signature."""
    if not claim.document.language.grammar or claim.sentence.block in ("disabled", "history"):
        return
    named, attributes = mentions(claim), _attributes(claim)
    yield from attributes
    entries = entries_opened(claim, "parameter", "exception") if named else ()
    listed = {*(each.name for each in entries), *(each.name for each in attributes)}
    for each in named:
        if each.name not in listed and len(each.name) > 2 and not each.place:
            is_a_member = claim.text.endswith(".", 0, each.offsets[0]) and not each.is_own
            yield NameBeside(each.name, each.offsets, each.form != "bare" and not is_a_member)
    taken = {each.name for each in named}
    for dotted in re.finditer(_DOTTED, claim.text) if claim.role == "prose" else ():
        if dotted[2] not in taken and dotted[2] not in FILE_ENDINGS:
            yield NameBeside(dotted[2], (dotted.start(2),), True, dotted[1])


def _attributes(claim: Claim) -> list[NameBeside]:
    """A class with no constructor of its own has its fields for parameters."""
    if not (entries := entries_opened(claim, "attribute", "parameter")):
        return []
    if not claim.owner or claim.owner.kind != "class" or claim.comment.style != "docstring":
        return []
    names = (e.name for e in entries if e.kind == "attribute" or not signature_of(claim))
    found = ((name, next(offsets_of(claim.text, name), -1)) for name in names)
    return [NameBeside(name, (at,), True, is_entry=True) for name, at in found if at >= 0]


def lead(mention: NameBeside, missing: Missing, claim: Claim, view: View) -> Lead | Verdict:
    name = mention.name
    if mention.is_entry:
        return Lead("nearby", name)
    may_be_local = not name[0].isupper() and not stands_in(view, claim.path, name)
    if may_be_local or mention.holder or is_distinctive(name):
        return Lead("swap", name)
    return cannot_tell("a plain word may mean anything else that has the name")


def respell(mention: NameBeside, claim: Claim, view: View, new: Thing) -> tuple[TextEdit, ...]:
    """A sentence that has the new name already compares the two."""
    is_compared = new.name in claim.text.split() or claim.reading.has("rather", "old")
    if mention.holder or is_compared or not is_asserted(claim, mention.name):
        return ()
    return edits_at(claim, mention.offsets, mention.name, new.name)


# A variable that the code beside it had was no history, whatever words stand around it.
_BESIDE = Sort(read=read, lead=lead, respell=respell, is_prose=lambda each: False)
RULES = (
    _BESIDE.rule("missing-symbol", cues=("code", "entry"), reads=("comments",), needs="function"),
)
