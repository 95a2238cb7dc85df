"""A sentence says that the project uses a library, or waits for it to go, and no code has it."""

from collections.abc import Iterator
from typing import NamedTuple

from ....core.finding import Evidence
from ....core.migration import Migration
from ....core.text import longest_token, squeeze
from ....extractor.claim import Claim
from ....extractor.claims.migration_promise import migration_promises
from ....extractor.file_roles import is_agent_instructions
from ....extractor.prose.reading import Clause, Reading
from ....extractor.prose.stance import is_meant, is_plain_statement, surely_plans
from ....resolver.changes.comparison import Comparison
from ....resolver.names.symbols import is_used
from ....resolver.names.usage import importers, is_imported
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Lead, Rule, SearchTerm, Verdict, stale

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
        return CANNOT_TELL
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
    for path, statement in importers(view, library.subject):
        message = f"{library.subject} was used here"
        return Binding(library, view.evidence(path, statement.line, message, past=True))
    return None


def judge(binding: Binding, claim: Claim, view: View) -> Verdict:
    from ....resolver.names.presence import declaring

    library, name = binding.library, binding.library.subject
    if (
        _is_in_code(library, view)
        or is_imported(view, name, family=True)
        or declaring(view, claim.path, name)
    ):
        return HOLDS
    if binding.evidence.path in view.unreadable:
        return CANNOT_TELL
    said = (
        f"waits for {name} to go"
        if library.is_awaited
        else f"speaks of {name} as if it were in use"
    )
    is_for_agents = library.is_stated and is_agent_instructions(claim.path)
    return stale(
        f"this {said}, and the project has left {name}",
        binding.evidence,
        doubts={"nearby": not (is_for_agents or (library.is_awaited and not claim.in_page))},
        refuted=True,
        migration=Migration(name, "", files=(claim.path, binding.evidence.path)),
    )


def _is_in_code(library: Library, view: View) -> bool:
    return is_used(view, library.token) or is_used(view, longest_token(library.subject))


def watch(change: Comparison) -> Iterator[SearchTerm]:
    from ._migration_terms import library_terms

    return library_terms(change)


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
