"""Instructions for agents say that a name does not exist, and it has been defined since."""

from collections.abc import Iterator

from ....extractor.claim import Claim
from ....extractor.claims.mention import NameMention, mentions
from ....extractor.file_roles import is_agent_instructions, is_test
from ....extractor.prose.tokens import is_distinctive
from ....resolver.changes.comparison import Comparison
from ....resolver.names.symbols import definitions_named, is_defined
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Lead, Rule, SearchTerm, Verdict, stale


def read(claim: Claim) -> Iterator[NameMention]:
    if not is_agent_instructions(claim.path) or not claim.reading.has("exist"):
        return
    for mention in mentions(claim):
        is_whole = is_distinctive(mention.name) and not mention.qualifier
        for clause, at in claim.reading.places_of(mention.name) if is_whole else ():
            said = clause.after(at, 5)
            is_denied = said.has("negation") and said.has("exist") and not said.has("name")
            # "Does not exist on Windows" and "if it does not exist" leave room for it.
            is_limited = clause.after(at).has("preposition") or clause.opener.is_a("trigger")
            if is_denied and not is_limited:
                yield mention


def check(mention: NameMention, claim: Claim, view: View) -> Verdict | Lead:
    return Lead("written") if is_defined(view, mention.name) else CANNOT_TELL


def bind(mention: NameMention, claim: Claim, view: View) -> NameMention | None:
    return None if is_defined(view, mention.name) else mention


def judge(mention: NameMention, claim: Claim, view: View) -> Verdict:
    for symbol in definitions_named(view, mention.name):
        if not is_test(symbol.path) and not symbol.definition.local:
            evidence = symbol.evidence(view, "it is defined here")
            return stale(f"`{mention.name}` exists now", evidence, doubts={"namesake": True})
    return HOLDS


def watch(change: Comparison) -> Iterator[SearchTerm]:
    for _, definition in change.added_symbols:
        if is_distinctive(name := definition.name):
            yield SearchTerm((name,), rf"{name}\W+(?:\w+ )?(?:not|\w+n't)\b")


RULES = (
    Rule(
        names=("now-exists",),
        kind="reference",
        cues=("exist",),
        read=read,
        check=check,
        bind=bind,
        judge=judge,
        watch=watch,
        reads=("pages",),
        needs="sentence",
    ),
)
