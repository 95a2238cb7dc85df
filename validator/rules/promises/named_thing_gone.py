"""A comment waits for something, and a thing that it calls by name has left the project.

No wording is asked for but a sign of waiting. The repository says which of its words were a name.
"""

import posixpath
import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from ....core.change import Kind, Thing
from ....core.text import words
from ....extractor.claim import Claim
from ....extractor.claims.migration_promise import MigrationPromise, migration_promises
from ....extractor.claims.waiting import awaited_phrases
from ....extractor.file_roles import is_product
from ....extractor.prose.phrases import Name
from ....resolver.changes.comparison import Comparison
from ....resolver.changes.listing import changes
from ....resolver.names.presence import own_files
from ....resolver.names.symbols import definitions_named, is_used
from ....resolver.names.usage import is_imported
from ....resolver.view import View
from ...rule import Lead, Rule, SearchTerm
from ._given_up import code_goes, library_goes
from ._verdicts import Test, first_met

_WAITS = r"\b(?:todo|fixme|xxx|once|until|till|soon as|long as|when|whenever|after|while)\b"
_GIVEN_UP: tuple[Kind, ...] = ("dependency", "import", "tool", "folder", "file", "symbol", "member")
_MOST_NAMES = 25


class Waiting(NamedTuple):
    """`phrases` are the runs of words that may be a name, the longest first."""

    phrases: tuple[tuple[str, ...], ...]
    subject: str = "what it waits for"


def read(claim: Claim) -> list[Waiting]:
    """What is plainly named as the old thing is judged by the code that the comment is about."""
    phrases = awaited_phrases(claim)
    olds = (name for each in migration_promises(claim) for name in each.old)
    is_named = phrases and any(not name.is_plain for name in olds)
    return [Waiting(phrases)] if phrases and not is_named else []


def check(waiting: Waiting, claim: Claim, view: View) -> Lead:
    tokens = (each for phrase in waiting.phrases for each in _spellings(phrase))
    return Lead("removal", " ".join(dict.fromkeys(tokens)), any_token=True)


def bind(waiting: Waiting, claim: Claim, then: View) -> list[Test] | None:
    tests = (_goes(phrase, claim, then) for phrase in waiting.phrases)
    return list(filter(None, tests)) or None


def _goes(phrase: tuple[str, ...], claim: Claim, then: View) -> Test | None:
    """One word must be a library's, a module's or a folder's whole name."""
    spellings = _spellings(phrase)
    if then.later and any(is_used(then.later, each) for each in spellings):
        return None
    # What the code beside it handles is what the program waits for.
    document = claim.document
    if phrase[-1] in words(document.code_in(document.surroundings(claim.comment), strings=False)):
        return None
    test = _test_of(phrase, claim, then)
    # Asked last, since it parses each old file that has the words in a comment.
    return test if test and any(is_used(then, each) for each in spellings) else None


def _test_of(phrase: tuple[str, ...], claim: Claim, then: View) -> Test | None:
    said = " ".join(phrase)
    name = Name(said, is_plain=True)
    promise = MigrationPromise((name,), is_sure=True, is_awaited=True)
    library = Name("-".join(phrase), is_plain=claim.text.islower() or said in claim.text)
    if test := library_goes(promise._replace(is_sure=False), library, claim, then):
        return test
    if any(map(is_product, own_files(then, claim.path, said))):
        return code_goes(promise, name, claim, then)
    for each in _spellings(phrase) if len(phrase) > 1 else ():
        if any(is_product(symbol.path) for symbol in definitions_named(then, each)):
            return code_goes(promise, Name(each), claim, then)
    return None


def _spellings(phrase: tuple[str, ...]) -> list[str]:
    title = "".join(map(str.title, phrase))
    return list(dict.fromkeys(("_".join(phrase), title, phrase[0] + title[len(phrase[0]) :])))


def watch(comparison: Comparison) -> Iterator[SearchTerm]:
    gone = (e.old for e in changes(comparison, *_GIVEN_UP) if e.verb in ("removed", "replaced"))
    names = {_spoken(each) for each in gone if is_product(each.path) and _is_gone(each, comparison)}
    names -= {()}
    if len(names) > _MOST_NAMES:
        term = SearchTerm((), f"(?i){_WAITS}", concerns=partial(_has_any, names))
        yield from (term._replace(tokens=(cue,)) for cue in ("todo", "once", "until"))
        return
    for name in names:
        pattern = rf"(?is)\A(?=.*{_WAITS}).*{'.?'.join(name[:2])}"
        yield from (SearchTerm((e,), pattern) for e in {name[0], "".join(name), "_".join(name)})


def _is_gone(thing: Thing, comparison: Comparison) -> bool:
    """Most imports and definitions that leave one file are still in others."""
    if thing.kind == "import":
        return not is_imported(comparison.head, thing.owner or thing.name)
    return thing.kind not in ("symbol", "member") or not is_used(comparison.head, thing.name)


def _has_any(names: set[tuple[str, ...]], waiting: Waiting, claim: Claim) -> bool:
    starts = {"".join(name[:2]) for name in names}
    return any("".join(phrase[:2]) in starts for phrase in waiting.phrases)


def _spoken(thing: Thing) -> tuple[str, ...]:
    """The words by which a comment would call it."""
    if thing.kind in ("dependency", "import"):
        module = (thing.kind == "import" and thing.owner) or thing.name
        return tuple(words(re.split(r"[/:.]", module)[-1])[:1])
    said = words(posixpath.basename(thing.name).partition(".")[0])
    return tuple(said) if len(said) > 1 or thing.kind not in ("symbol", "member") else ()


RULES = (
    Rule(
        names=("migration-done",),
        kind="promise",
        cues=("keyword", "trigger"),
        read=read,
        check=check,
        bind=bind,
        judge=first_met,
        watch=watch,
        needs="sentence",
    ),
)
