"""Finds the commit that wrote a stale sentence, and the one that broke it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

from ...core.change import Change
from ...core.errors import UnreadableError
from ...extractor.claim import Claim
from ...repository.history.line import last_of_run
from ...repository.history.sentences import SentenceHistory
from ...resolver.changes.listing import change_of
from ...resolver.view import View
from ..rule import Rule
from .candidate import Candidate, bind_and_judge, earlier_claim, same_statement
from .history_fold import followed, was_remade
from .session import Session

_MANY_EDITS = 8


def dated(session: Session, candidate: Candidate) -> Candidate:
    return candidate if candidate.dates else _dated(session, candidate)[0]


def explained(session: Session, candidate: Candidate) -> Candidate:
    """With the change that ended it, if its rule can tell what made it true."""
    rule = candidate.rule
    if not isinstance(rule, Rule) or not rule.bind:
        return candidate
    if candidate.is_bound and not candidate.verdict.ended:
        return candidate
    candidate, past, breaks = _dated(session, candidate)
    with session.failures.guard(rule, candidate.claim), suppress(UnreadableError):
        for commit in breaks:
            comparison = session.comparison_at(commit)
            ended = candidate.verdict.ended
            change = change_of(comparison, ended) if ended else None
            # It may not have been bound yet, or have been bound long before, in another place.
            if not change and past and (again := _bound(session, candidate, past, comparison.base)):
                candidate, ended = again, again.verdict.ended
                change = change_of(comparison, ended) if ended else None
            if change:
                change = _as_the_sentence_knew_it(session, candidate, change, comparison.base)
                age = session.history.age.get(breaks[-1] or "", -1)
                return candidate.ended_by(followed(session, change, age))
    return candidate


def _as_the_sentence_knew_it(
    session: Session, candidate: Candidate, change: Change, before: View
) -> Change:
    """What was renamed long after it had been rewritten is not what the sentence spoke of."""
    written = candidate.dates and candidate.dates[0]
    if change.verb != "renamed" or change.old.kind not in ("symbol", "member") or not written:
        return change
    is_other = was_remade(change.old, session.view_at(written.commit), before)
    return change._replace(verb="replaced") if is_other else change


def _dated(
    session: Session, candidate: Candidate
) -> tuple[Candidate, SentenceHistory | None, list[str | None]]:
    """Also gives the commit that broke it, and then the merge of that. None is not committed."""
    past = written = broken_by = None
    breaks: list[str | None] = [None] if session.view.snapshot.changes else []
    rule = candidate.rule
    with session.failures.guard(rule, candidate.claim), suppress(UnreadableError):
        if past := sentence_history(session, candidate.claim):
            written = session.tracker.written(past, candidate.claim.wording)
        is_timeless = isinstance(rule, Rule) and "clock" not in candidate.verdict.doubts
        if candidate.was_never_true:
            breaks = [child] if (child := _child_of_binding(session, candidate)) else breaks
        elif past and is_timeless and (commits := _Search(session, candidate, past).breaks()):
            breaks, broken_by = [*commits], session.history.cite(commits[0])
    return replace(candidate, dates=(written, broken_by)), past, breaks


def _bound(
    session: Session, candidate: Candidate, past: SentenceHistory, then: View
) -> Candidate | None:
    rule, claim, commit = candidate.rule, candidate.claim, then.snapshot.commit
    assert isinstance(rule, Rule)
    statement = same_statement(rule, candidate.subject, claim)
    if not statement or not commit or candidate.was_never_true:
        return None
    path = session.tracker.path_at(past, commit)
    if not session.tracker.has(then.snapshot.blob_of(path), claim.wording):
        return None
    found = bind_and_judge(rule, statement, claim, then, path, session.view)
    return replace(found, dates=candidate.dates) if isinstance(found, Candidate) else None


def _child_of_binding(session: Session, candidate: Candidate) -> str | None:
    """A lead's binding is from just before the change that it suspects."""
    age = session.history.age.get(candidate.bound_at or "", 0)
    return session.history.commits[age - 1] if age else None


def sentence_history(session: Session, claim: Claim) -> SentenceHistory | None:
    """None for a sentence that is not committed yet, even under another path."""
    snapshot = session.view.snapshot
    if claim.path not in snapshot.changes:
        return session.tracker.follow(claim.path, claim.wording)
    committed = session.view_at(snapshot.commit).snapshot
    for path in (claim.path, *snapshot.changes):
        try:
            if session.tracker.has(committed.blob_of(path), claim.wording):
                return session.tracker.follow(path, claim.wording)
        except UnreadableError:
            continue
    return None


class _Search:
    """Looks back from the tip for the latest break: first parents first, then in the branch."""

    def __init__(self, session: Session, candidate: Candidate, past: SentenceHistory) -> None:
        self._session = session
        self._history = session.history
        self._candidate = candidate
        self._sentence_history = past
        evidence = (each.path for each in candidate.verdict.evidence)
        self._paths = sorted({past.path, *evidence, *(path for _, path in past.moves)})
        self._states: dict[str, bool | None] = {}
        # For a verdict that rests on the code beside the sentence: each such text and its state.
        self._passages = {candidate.claim.passage: True} if _is_local(candidate) else {}

    def breaks(self) -> list[str]:
        """The commit that broke it, and the merge that brought that to the first-parent line."""
        tip = self._history.tip
        if not tip or tip == self._candidate.bound_at:
            return []
        if self._session.view.snapshot.changes and not self._is_broken(tip):
            return []
        if self._was_born_wrong():
            return []
        commit = merge = self._on_first_parents(tip)
        if len(self._session.repo.parents(commit)) > 1:
            path = self._session.tracker.path_at(self._sentence_history, commit)
            commit = self._history.origin(commit, lambda each: bool(self._state(each, path)))
        # With no parent at which it held, it was born wrong or history is missing.
        parents = self._session.repo.parents(commit)
        return list(dict.fromkeys((commit, merge))) if any(map(self._held, parents)) else []

    def _held(self, commit: str) -> bool:
        """A commit may move a sentence beyond our following as it removes what that names."""
        state, candidate = self._state(commit), self._candidate
        if state is None and candidate.bound_at and candidate.rule.kind == "reference":
            verdict = candidate.rejudge(self._session.view_at(commit), candidate.claim.path)
            return bool(verdict and verdict.outcome == "holds")
        return state is False

    def _was_born_wrong(self) -> bool:
        """One look at the start of a long history spares a search that would end there."""
        candidate, past = self._candidate, self._sentence_history
        # A link is cheap to judge, and a site may have served it in a way that never "holds".
        is_name = candidate.rule.kind == "reference" and candidate.name != "broken-link"
        if candidate.bound_at or not past.is_whole:
            return False
        if len(past.edits) < _MANY_EDITS and not is_name:
            return False
        written = self._session.tracker.written(past, candidate.claim.wording)
        if not written or not written.commit:
            return False
        if not is_name:
            return bool(self._state(written.commit, past.edits[-1].path))
        # Had the name come and gone since, the search through history would have bound it.
        verdict = candidate.rejudge(self._session.view_at(written.commit), past.edits[-1].path)
        return bool(verdict and verdict.outcome != "holds")

    def _on_first_parents(self, tip: str) -> str:
        self._states[tip] = True
        if (child := _child_of_binding(self._session, self._candidate)) and self._is_broken(child):
            return child
        commit = last_of_run(self._touching(tip), self._is_broken)
        # The cause may lie in a file that the evidence does not name.
        line = takewhile(self._is_after_binding, self._history.line_from(commit))
        return last_of_run(line, self._is_broken)

    def _touching(self, tip: str) -> Iterator[str]:
        commits = {edit.commit for path in self._paths for edit in self._history.edits_of(path)}
        in_order = sorted({tip, *commits}, key=self._history.age.__getitem__)
        return takewhile(self._is_after_binding, in_order)

    def _is_after_binding(self, commit: str) -> bool:
        age = self._history.age
        return age[commit] < age.get(self._candidate.bound_at or "", len(age))

    def _is_broken(self, commit: str) -> bool:
        return bool(self._state(commit))

    def _state(self, commit: str, path: str | None = None) -> bool | None:
        """Whether the sentence is broken there; None if it is not there at all."""
        if commit == self._candidate.bound_at:
            return False
        if commit not in self._states:
            self._states[commit] = self._judge(commit, path)
        return self._states[commit]

    def _judge(self, commit: str, path: str | None) -> bool | None:
        tracker, wording = self._session.tracker, self._candidate.claim.wording
        self._session.context.parse_cache.forget_sentences(self._candidate.claim.document)
        view = self._session.view_at(commit)
        places = (path or tracker.path_at(self._sentence_history, commit), *self._paths)
        path = next((p for p in places if tracker.has(view.snapshot.blob_of(p), wording)), None)
        if not path:
            return None
        text = view.text(path) or "" if self._passages else ""
        for passage, is_broken in self._passages.items():
            if passage in text:
                return is_broken
        if not (verdict := self._candidate.rejudge(view, path)):
            return None
        is_bound = bool(self._candidate.bound_at)
        is_broken = verdict.outcome != "holds" if is_bound else verdict.outcome == "contradicted"
        rule = self._candidate.rule
        assert isinstance(rule, Rule)
        if self._passages and (then := earlier_claim(rule, self._candidate.claim, view, path)):
            self._passages[then.passage] = is_broken
        return is_broken


def _is_local(candidate: Candidate) -> bool:
    """Whether the function that the sentence is on or in has all the evidence."""
    claim, rule, evidence = candidate.claim, candidate.rule, candidate.verdict.evidence
    span = claim.document.surroundings(claim.comment)
    present = [span.holds(each.line) for each in evidence if not each.commit]
    is_here = bool(present) and all(present) and all(each.path == claim.path for each in evidence)
    return is_here and rule.kind != "reference" and not claim.in_page
