"""A page says which file a name is in, and another file defines it now."""

from collections.abc import Iterator
from typing import NamedTuple

from ....core.finding import Evidence
from ....extractor.claim import Claim
from ....extractor.claims.mention import mentions
from ....extractor.claims.path_mention import PathMention, path_mentions
from ....extractor.prose.reading import Reading
from ....extractor.prose.stance import is_asserted
from ....extractor.prose.tokens import is_distinctive
from ....resolver.changes.comparison import Comparison
from ....resolver.names.symbols import defined_in, definitions_named, kin_of
from ....resolver.project.places import located
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Lead, Rule, SearchTerm, Verdict, stale


class PlacedName(NamedTuple):
    subject: str
    file: PathMention


class Binding(NamedTuple):
    name: str
    evidence: Evidence


def read(claim: Claim) -> Iterator[PlacedName]:
    files = [each for each in path_mentions(claim) if kin_of(each.path)]
    if len(files) != 1:
        return
    before = Reading(claim.text.partition(files[0].path)[0]).words
    is_entry = claim.text[0] in "-*|" and not before.has("word")
    if not is_entry and before.previous(len(before)).word not in ("in", "(", "from"):
        return
    # "Called in" and "used in" do not say where a thing is defined.
    verb = before.previous(len(before) - 1)
    if verb.is_a("ed") and not verb.is_a("located"):
        return
    claims = [claim]
    if verb.is_a("located"):
        paragraph = claim.sentence.paragraph
        claims += [e for e in claim.document.claims() if e.sentence.paragraph == paragraph][:1]
    for named in (mention for each in claims for mention in mentions(each)):
        if named.form != "bare" and is_distinctive(named.name):
            yield PlacedName(named.name, files[0])


def check(placed: PlacedName, claim: Claim, view: View) -> Verdict | Lead:
    path = located(view, claim, placed.file)
    if not path or defined_in(view, path, placed.subject):
        return CANNOT_TELL
    return Lead("written") if definitions_named(view, placed.subject) else CANNOT_TELL


def bind(placed: PlacedName, claim: Claim, view: View) -> Binding | None:
    path = located(view, claim, placed.file)
    found = defined_in(view, path, placed.subject) if path and is_asserted(claim) else []
    evidence = found[0].evidence(view, "it was defined here", past=True) if found else None
    return Binding(placed.subject, evidence) if evidence else None


def judge(binding: Binding, claim: Claim, view: View) -> Verdict:
    name, path = binding.name, binding.evidence.path
    if defined_in(view, path, name):
        return HOLDS
    found = [each for each in definitions_named(view, name) if not each.definition.local]
    document = view.document(path)
    if len({each.path for each in found}) != 1 or not document or document.outline.has_errors:
        return CANNOT_TELL
    return stale(
        f"`{name}` has moved from `{path}` to `{found[0].path}`",
        binding.evidence,
        found[0].evidence(view, "it is defined here"),
        doubts={"nearby": True},
    )


def watch(change: Comparison) -> Iterator[SearchTerm]:
    arrived = {symbol.definition.name for symbol in change.added_symbols}
    for _, definition in change.removed_symbols:
        if definition.name in arrived and is_distinctive(definition.name):
            yield SearchTerm((definition.name,))


RULES = (
    Rule(
        names=("symbol-moved",),
        kind="reference",
        read=read,
        check=check,
        bind=bind,
        judge=judge,
        watch=watch,
        reads=("pages",),
        needs="sentence",
    ),
)
