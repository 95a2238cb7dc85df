"""A sentence says that the project uses a library, or waits for it to go, and no code has it."""

from collections.abc import Iterator
from typing import NamedTuple

from ....core.change import Thing
from ....core.finding import Evidence
from ....core.migration import Migration
from ....core.text import longest_token, squeeze, tokens
from ....extractor.claim import Claim
from ....extractor.claims.migration_promise import migration_promises
from ....extractor.file_roles import is_agent_instructions
from ....extractor.prose.reading import Clause, Reading
from ....extractor.prose.stance import is_meant, is_plain_statement, surely_plans
from ....resolver.changes.comparison import Comparison
from ....resolver.changes.listing import changes
from ....resolver.names.presence import declaring
from ....resolver.names.symbols import is_used
from ....resolver.names.usage import importers, is_imported
from ....resolver.view import View
from ...rule import HOLDS, Lead, Rule, SearchTerm, Verdict, cannot_tell, stale
from ._verdicts import place_of
from ._watch import spoken

_SHORTEST = 3
_CUES = ("employ", "runs-on", "keyword", "discard", "event", "leaves")


class Library(NamedTuple):
    """One that `is_stated` is said to be in use, where another is only named, or awaited to go."""

    subject: str
    is_stated: bool = False
    is_awaited: bool = False

    @property
    def token(self) -> str:
        return longest_token(self.subject).lower()


class Binding(NamedTuple):
    library: Library
    imported: Thing
    evidence: Evidence


def read(claim: Claim) -> Iterator[Library]:
    for promise in migration_promises(claim):
        if promise.is_sure and promise.old and not promise.old[0].is_plain:
            yield Library(promise.old[0].text, is_awaited=True)
        return
    reading, is_for_agents = claim.reading, claim.in_page and is_agent_instructions(claim.path)
    if not is_for_agents and (claim.text[1:].islower() or not reading.may_have(*_CUES)):
        return
    # An agent takes any name for a fact, and a plan's names are of the day that it was made.
    is_any = is_for_agents or (not claim.in_page and _is_pending(reading))
    for clause in reading.clauses:
        for at, token in enumerate(clause):
            is_name = token.classes in ({"word"}, {"name"}) and token.text[0].isupper()
            is_name = (
                is_name and len(token.text) >= _SHORTEST and not clause[at + 1].is_a("version")
            )
            if is_name and ((is_stated := _is_stated(clause, at)) or is_any):
                yield Library(token.text, is_stated)


def _is_pending(reading: Reading) -> bool:
    is_to_come = reading.has("will", "modal", "under-way") and reading.has("event", "leaves")
    return is_to_come or (reading.may_have("keyword", "discard") and surely_plans(reading))


def _is_stated(clause: Clause, at: int) -> bool:
    before = [each for each in clause.before(at, 3) if not each.is_a("determiner", "adverb")]
    is_used = any(each.is_a("employ") for each in before[-1:]) or (
        len(before) > 1 and before[-2].is_a("runs-on") and before[-1].is_a("preposition")
    )
    return is_used and not clause.opener.is_a("trigger") and not clause.has("modal", "reader")


def check(library: Library, claim: Claim, view: View) -> Verdict | Lead:
    if _is_in_code(library, view):
        return cannot_tell(f"the code has the word {library.subject}")
    return Lead("removal", library.token, any_time=library.is_awaited)


def _is_meant(library: Library, claim: Claim) -> bool:
    if library.is_awaited:
        return True
    if not claim.in_page and _is_pending(claim.reading):
        is_aside = claim.reading.has("aside", "past-tense") or claim.reading.words.says(
            "like", "unlike"
        )
        return is_meant(claim, library.subject) and not is_aside
    is_denied = claim.reading.has("negation", "migrate", "swap", "leaves", "avoid")
    return not is_denied and is_plain_statement(claim, library.subject)


def bind(library: Library, claim: Claim, view: View) -> Binding | None:
    if not _is_meant(library, claim):
        return None
    # A promise that stood while the library was there is for the rule that follows its code.
    if library.is_awaited and claim.wording in squeeze((view.text(claim.path) or "").encode()):
        return None
    thing = next(importers(view, library.subject), None)
    return thing and Binding(
        library, thing, place_of(view, thing, f"{library.subject} was used here")
    )


def judge(binding: Binding, claim: Claim, view: View) -> Verdict:
    library, imported, evidence = binding
    name = library.subject
    is_left = _is_in_code(library, view) or is_imported(view, name, family=True)
    if is_left or declaring(view, claim.path, name):
        return HOLDS
    if imported.path in view.unreadable:
        return cannot_tell(f"{imported.path} cannot be read")
    said = "waits for {} to go" if library.is_awaited else "speaks of {} as if it were in use"
    is_for_agents = library.is_stated and is_agent_instructions(claim.path)
    return stale(
        f"this {said.format(name)}, and the project has left {name}",
        evidence,
        doubts={"nearby": not (is_for_agents or (library.is_awaited and not claim.in_page))},
        ended=imported,
        migration=Migration(name, "", files=(claim.path, imported.path)),
    )


def _is_in_code(library: Library, view: View) -> bool:
    return is_used(view, library.token) or is_used(view, longest_token(library.subject))


def watch(comparison: Comparison) -> Iterator[SearchTerm]:
    lost = (each for each in changes(comparison, "import", "dependency") if each.verb != "changed")
    names = {token for e in lost for token in tokens((e.old.owner or e.old.name).lower())}
    gone = spoken(name for name in names if not is_used(comparison.head, name))
    # In such a sentence it is a product's name, which has a capital.
    return (SearchTerm((name,), f"{name[0].upper()}(?i:{name[1:]})") for name in sorted(gone))


RULES = (
    Rule(
        names=("migration-done",),
        kind="prose",
        read=read,
        check=check,
        bind=bind,
        judge=judge,
        watch=watch,
        reads=("comments", "pages"),
        needs="sentence",
    ),
)
