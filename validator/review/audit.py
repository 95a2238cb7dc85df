"""The sentences of a whole snapshot, by how far their code has moved since they were written."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from ...core.finding import Finding
from ...core.secrets import masked_finding
from ...core.text import longest_token, tokens
from ...extractor.claim import Claim, claims_in
from ...extractor.document import Document
from ...extractor.file_roles import is_agent_instructions
from ...extractor.syntax.outline import Span
from ...resolver.changes.comparison import Pair
from ..engine.candidate import same_claim
from ..engine.dating import sentence_history
from ..engine.session import Session
from .evidence import called_code, changes, excerpt, in_its_place, setting_of
from .hunks import Hunk, hunks_of, hunks_within, text_document
from .privacy import Privacy
from .prompt import question_of
from .question import Passage, Question, Row, remark
from .related import is_evidence, related_places
from .relevance import HunkIndex, Rarity
from .sentences import importance, is_promise, is_worth_asking
from .since_written import SinceWritten
from .terms import terms_of

# History is read for this many sentences for each one that is asked about.
_LOOKED_INTO = 3
_FEWEST_LOOKED_INTO = 100
_HUNKS_SHOWN = 4
_SINCE = "Changed since the sentence was written"


class _Past(NamedTuple):
    """The commit of the first-parent line that brought a sentence, and the sentence in it."""

    commit: str | None = None
    claim: Claim | None = None


class AuditQuestions:
    def __init__(self, session: Session, privacy: Privacy) -> None:
        # A scan matches more loosely than the index, and would choose other evidence.
        session.finder.search.index()
        self._session = session
        self._privacy = privacy
        self._since = SinceWritten(session)
        self._past = lru_cache(maxsize=256)(self._find_past)
        self._file_changes = lru_cache(maxsize=64)(self._find_file_changes)

    def ranked(self, documents: Iterable[Document], limit: int) -> list[Claim]:
        """A glance orders all sentences, and history then orders the first of them again."""
        glanced = [each for document in documents for each in self._glance(document)]
        glanced.sort(key=lambda each: -each[0])
        count = max(limit * _LOOKED_INTO, _FEWEST_LOOKED_INTO)
        first, closer = sorted(glanced[:count], key=lambda each: each[1].path), []
        for done, (score, claim) in enumerate(first, 1):
            moved = self._moved(claim)
            is_urgent = moved > 0 and is_agent_instructions(claim.path)
            closer.append(((is_urgent, moved > 0, score + moved * 2), claim))
            self._session.repo.progress("Choosing questions", done, len(first))
        closer.sort(key=lambda each: each[0], reverse=True)
        return [claim for _, claim in closer] + [claim for _, claim in glanced[count:]]

    def question(self, claim: Claim, finding: Finding | None = None) -> Question | None:
        """With a finding, it asks only for a rewrite."""
        view, since = self._session.view, self._past(claim).commit
        waits = not finding and is_promise(claim)
        passages = [
            in_its_place(claim),
            *(self._reasons(masked_finding(finding)) if finding else ()),
        ]
        passages += changes(self._own_changes(claim), _SINCE)
        if waits:
            passages[2:2] = [self._dates(since), *self._since.of_promise(claim, since)]
        else:
            passages += self._since.of_names(claim, since)
        places = related_places(claim, view, 4 if claim.in_page else 1 if waits else 2)
        terms = terms_of(claim.text)
        passages += [*called_code(claim, view), *(place.passage(terms) for place in places)]
        for path in dict.fromkeys(
            place.document.path for place in places[: 2 if claim.in_page else 0]
        ):
            if since:
                hunks = self._file_changes(path, since).match(terms, Rarity()).hunks
                passages += changes(hunks[:2], _SINCE)
        return question_of(claim, passages, self._privacy, since, is_promise=waits, finding=finding)

    def _glance(self, document: Document) -> Iterator[tuple[float, Claim]]:
        """Whether the sentence has words that left its file or, in a page, names that left any."""
        path, history = document.path, self._session.history_index
        removals = {} if document.language.is_page else history.removals_from(path)
        left = terms_of("\n".join(tokens(" ".join(removals.values()))))
        weight = importance(path) * (3 if is_agent_instructions(path) else 1)
        for claim in filter(is_worth_asking, claims_in(document)):
            if claim.in_page:
                score = min(len(self._ages_of_losses(claim)), 3) / 2
            else:
                first, last = claim.scope
                terms = terms_of(claim.text)
                here = terms_of(document.code_in(Span(first, min(last, first + 60))))
                lost = len(terms & left - here) / math.sqrt(len(terms) + 1)
                score = lost + math.log1p(len(removals)) / 10
            if is_promise(claim):
                score += 2 if claim.reading.has("trigger") else 0.5
            yield (score + 0.1) * weight, claim

    def _moved(self, claim: Claim) -> float:
        """From 0 to 1: how much of what the sentence rests on has changed since it was written."""
        since, then = self._past(claim)
        age = self._session.history_index.age.get(since or "", 0)
        if claim.in_page or is_promise(claim):
            later = sum(loss < age for loss in self._ages_of_losses(claim))
            is_old = age > 0 and is_promise(claim)
            return max(later / (later + 1), is_old / 4)
        if not then:
            return 0
        old, new = (
            set(map(str.strip, c.document.code_in(c.scope).split("\n"))) for c in (then, claim)
        )
        return len(old ^ new) / len(old | new)

    def _ages_of_losses(self, claim: Claim) -> list[int]:
        """For each name in the sentence that some code has lost, how many commits ago that was."""
        history = self._session.history_index
        names = {
            longest_token(t.text) for t in claim.reading.words if t.is_a("name", "marked", "flag")
        }
        edits = (
            [e for e in history.removals(name) if is_evidence(e.path)] for name in names if name
        )
        return [history.age[each[0].commit] for each in edits if each]

    def _find_past(self, claim: Claim) -> _Past:
        session = self._session
        if not (past := sentence_history(session, claim)):
            return _Past()
        commit = past.edits[-1].commit if past.is_whole else session.history.commits[-1]
        if claim.in_page:
            return _Past(commit)
        path = session.tracker.path_at(past, commit)
        return _Past(commit, same_claim(claim, session.view_at(commit), path))

    def _own_changes(self, claim: Claim) -> list[Hunk]:
        if not (then := self._past(claim).claim):
            return []
        # Outside a function, the neighbours of then and of now may have nothing in common.
        is_inside = claim.document.function_around(claim.line)
        old, new = (setting_of(each) if is_inside else each.scope for each in (then, claim))
        hunks = hunks_within(then.document, old, claim.document, new)
        like = HunkIndex(hunks).match(terms_of(claim.text), Rarity()).hunks
        own = [hunk for hunk in hunks if hunk.touches(claim.scope)]
        return list(dict.fromkeys([*like[:2], *own, *like]))[:_HUNKS_SHOWN]

    def _find_file_changes(self, path: str, since: str) -> HunkIndex:
        views = self._session.view_at(since), self._session.view
        pair = Pair(path, *(text_document(view, path) for view in views))
        return HunkIndex(hunks_of([pair]) if pair.before else [])

    def _dates(self, since: str | None) -> Passage:
        history = self._session.history
        moments = (("The sentence was written", since), ("The last commit is", history.tip))
        rows = (Row(f"{what} on {history.cite(c).date}.") for what, c in moments if c)
        return Passage("Dates", tuple(rows))

    def _reasons(self, finding: Finding) -> Iterator[Passage]:
        yield Passage("Why it is stale", (remark(finding.message), remark(finding.help)))
        for each in finding.evidence:
            rows = [remark(each.message, each.path), remark(each.excerpt, each.path)]
            if not each.commit and (document := text_document(self._session.view, each.path)):
                rows[1:] = excerpt(document, Span(max(each.line - 5, 1), each.line + 10), set(), 20)
            yield Passage(f"{each.path}, {'as it was' if each.commit else 'now'}", tuple(rows))
