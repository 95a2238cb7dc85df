"""Decides, when a lesson is written, whether it may be kept at all."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from ...core.errors import StilltrueError
from ...core.fact import Fact, Place, fact_id
from ...core.secrets import masked
from ...repository.links import refuse_ignored
from ...repository.repo import Repository
from ...resolver.view import View
from ..facts.entry import quoted
from .cited_code import Located, cite_of, definitions_of, read_cited
from .conflicts import likeness
from .records import TEAM_FOLDER, Lesson, Records, Scope, stamp
from .trust import MAX_TEXT, Lessons, overlap

_SHARE_OF_A_REPEAT = 0.5


def remember(
    repo: Repository,
    text: str,
    citations: Sequence[str],
    scope: Scope = "team",
    since: date | None = None,
    supersedes: str | None = None,
) -> Fact:
    """A lesson that is recorded again gives the first record, and renews nothing.

    One that may say the same in other words is kept with a caveat, since only its writer can tell.
    """
    text = _checked_text(text)
    records = Records(repo, repo.snapshot())
    lessons = Lessons(records)
    found = sorted({_located(repo, lessons.view, each) for each in citations}, key=str)
    if not found:
        raise StilltrueError("a lesson needs a citation", "name its code as PATH or PATH#SYMBOL")
    places = sorted(str(each.place) for each in found)
    cites = tuple(cite_of(lessons.view, each) for each in found)
    id = fact_id("lesson", " ".join(places), _gist(text))
    lesson = Lesson(id, text, cites, stamp(), str(since or ""), (), scope)
    twin = next((each for each in records.lessons if _is_same(lessons, each, lesson)), None)
    if twin:
        shared: Scope = "team" if "team" in (scope, twin.scope) else "user"
        lesson = replace(twin, scope=shared, since=twin.since or lesson.since)
    if supersedes:
        lesson = _superseding(lesson, records.find(supersedes))
    if lesson.scope == "team":
        remedy = f"take {TEAM_FOLDER}/ out of .gitignore, or use --scope user"
        refuse_ignored(repo.git, f"{TEAM_FOLDER}/{lesson.file}", remedy)
    if lesson != twin:
        records.write(lesson)
    if twin and twin.scope != lesson.scope:
        records.delete(twin)
    entries = Lessons(Records(repo, repo.snapshot())).entries()
    fact = next(each.fact for each in entries if each.fact.id == lesson.id)
    return replace(fact, caveats=(*fact.caveats, *_caveats_on_repeats(lessons, lesson)))


def forget(repo: Repository, id: str) -> Lesson:
    records = Records(repo, repo.snapshot())
    lesson = records.find(id)
    for each in records.lessons:
        if each.id == lesson.id:
            records.delete(each)
    return lesson


def _checked_text(text: str) -> str:
    text = " ".join(text.split())
    if not _gist(text):
        raise StilltrueError("the lesson is empty", "say what was learned, in a sentence or two")
    if len(text) > MAX_TEXT:
        cause = f"the lesson has {len(text)} characters"
        raise StilltrueError(cause, f"keep it to {MAX_TEXT}, and put the rest in the docs")
    if (shown := masked(text)) != text:
        cause = f"the lesson seems to hold a secret: {quoted(shown, MAX_TEXT)}"
        raise StilltrueError(cause, "say where the secret is kept instead; nothing was saved")
    return text


def _gist(text: str) -> str:
    """Case, spacing and sentence punctuation do not make another lesson. An operator does."""
    return " ".join(re.findall(r"\w+(?:\.\d+)*|[<>=+*/]|!=|-(?=\d)", text.casefold()))


def _is_same(lessons: Lessons, known: Lesson, new: Lesson) -> bool:
    """An id hashes the cited paths, so the same lesson gets another once its code has moved."""
    if known.id == new.id:
        return True
    if _gist(known.text) != _gist(new.text):
        return False
    places = {located and located.place for located in lessons.state_of(known).found}
    return places == {cite.place for cite in new.cites}


def _caveats_on_repeats(lessons: Lessons, new: Lesson) -> Iterator[str]:
    known = lessons.records.lessons
    passed_over = {new.id, *(id for each in (*known, new) for id in each.supersedes)}
    for other in (each for each in known if each.id not in passed_over):
        if (share := likeness(new.text, other.text)) < _SHARE_OF_A_REPEAT:
            continue
        if share == 1 or overlap(lessons.state_of(other).places, (c.place for c in new.cites)):
            yield (
                f"lesson {other.id} may say the same: {quoted(other.text, MAX_TEXT)} "
                f"If it does, run `stilltrue forget {new.id}`."
            )


def _superseding(lesson: Lesson, old: Lesson) -> Lesson:
    if old.id == lesson.id or lesson.id in old.supersedes:
        raise StilltrueError(f"lesson {lesson.id} would supersede itself", "word the new one anew")
    if (lesson.scope, old.scope) == ("user", "team"):
        cause = f"a private lesson cannot supersede the team's {old.id}"
        raise StilltrueError(cause, "use --scope team")
    return replace(lesson, supersedes=tuple(sorted({*lesson.supersedes, old.id})))


def _located(repo: Repository, view: View, citation: str) -> Located:
    typed, _, symbol = citation.strip().rpartition("#")
    if not typed or view.exists(repo.relative(citation)):
        typed, symbol = citation.strip(), ""
    path = repo.relative(typed)
    if not path or not view.exists(path):
        raise StilltrueError(f"{typed} is not a file that git sees", "cite PATH or PATH#SYMBOL")
    symbol = symbol.removesuffix("()").replace("::", ".")
    document = view.document(path)
    if symbol and document and not definitions_of(document, symbol):
        names = sorted({each.qualified for each in document.named(symbol)})
        if len(names) > 1:
            cause = f"{path} defines {symbol} more than once"
            raise StilltrueError(cause, f"cite one of {', '.join(names)}")
        symbol = names[0] if names else symbol
    if not (located := read_cited(view, Place(path, symbol))):
        remedy = "check the spelling, or cite the whole file"
        raise StilltrueError(f"{path} does not define {symbol}", remedy)
    if not located.code:
        reason = view.unreadable.get(path, "it is a link, or does not parse")
        raise StilltrueError(f"{citation} cannot be read: {reason}", "cite another file")
    return located
