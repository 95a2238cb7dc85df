"""Finds the commit that wrote a stale sentence, and the one that broke it."""

from collections.abc import Iterator
from itertools import takewhile

from ...core.citation import Citation
from ...core.errors import UnreadableError
from ...core.finding import Finding
from ...extractor.claim import Claim
from ...repository.history.line import last_of_run
from ...repository.history.sentences import SentenceHistory
from ...resolver.names.symbols import defined_in
from ..rule import ChangeRule
from .candidate import Candidate, finding_of, same_claim
from .session import Session

_MANY_EDITS = 8


def dated_finding(session: Session, candidate: Candidate) -> Finding:
    with session.failures.guard(candidate.rule.name, candidate.claim):
        others = (each for each in candidate.others if each.rule.kind in ("reference", "signature"))
        others_dated = tuple(_dated(session, each)[0] for each in others)
        candidate, written, broken_by = _dated(session, candidate._replace(others=others_dated))
        return finding_of(candidate, session.policy.config, written, broken_by)
    return finding_of(candidate, session.policy.config, None, None)


def _dated(
    session: Session, candidate: Candidate
) -> tuple[Candidate, Citation | None, Citation | None]:
    """The candidate with what its break shows, and the commits that wrote and broke it."""
    past = sentence_history(session, candidate.claim)
    rule = candidate.rule
    written = broken_by = None
    if past:
        written = session.tracker.written(past, candidate.claim.wording)
        if not (candidate.was_never_true or isinstance(rule, ChangeRule) or rule.by_the_clock):
            try:
                broken_by = _Search(session, candidate, past).broken_by()
            except UnreadableError:
                broken_by = None
        if getattr(candidate.rule, "hindsight", None):
            candidate = _with_hindsight(session, candidate, past, broken_by)
    if broken_by and candidate.rule.kind == "reference" and not candidate.verdict.rename:
        candidate = _with_rename(session, candidate, broken_by)
    return candidate, written, broken_by


def _with_hindsight(
    session: Session, candidate: Candidate, past: SentenceHistory, broken_by: Citation | None
) -> Candidate:
    snapshot = session.view.snapshot
    if broken_by and broken_by.commit:
        before = session.repo.parents(broken_by.commit)[0]
    elif snapshot.changes and snapshot.commit:
        before = snapshot.commit
    else:
        return candidate
    return candidate.with_hindsight(session.view_at(before), session.tracker.path_at(past, before))


def _with_rename(session: Session, candidate: Candidate, broken_by: Citation) -> Candidate:
    """A rename is plainest in the commit that made it, since the code has moved on since."""
    then = candidate.rejudge(session.view_at(broken_by.commit), candidate.claim.path)
    if not then or not then.rename:
        return candidate
    view, new = session.view, then.rename.new
    if not view.exists(new) and not any(defined_in(view, each.path, new) for each in then.evidence):
        return candidate
    verdict = candidate.verdict._replace(message=then.message, help=then.help, rename=then.rename)
    return candidate._replace(verdict=verdict)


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

    def broken_by(self) -> Citation | None:
        tip = self._history.tip
        if not tip or tip == self._candidate.bound_at:
            return None
        if self._session.view.snapshot.changes and not self._is_broken(tip):
            return None
        if self._was_born_wrong():
            return None
        commit = self._on_first_parents(tip)
        if len(self._session.repo.parents(commit)) > 1:
            path = self._session.tracker.path_at(self._sentence_history, commit)
            commit = self._history.origin(commit, lambda each: bool(self._state(each, path)))
        # With no parent at which it held, it was born wrong or history is missing.
        parents = self._session.repo.parents(commit)
        return self._history.cite(commit) if any(map(self._held, parents)) else None

    def _held(self, commit: str) -> bool:
        """A commit may move a sentence beyond our following as it removes what that names."""
        state, candidate = self._state(commit), self._candidate
        if state is None and candidate.bound_at and candidate.rule.kind == "reference":
            verdict = candidate.rejudge(self._session.view_at(commit), candidate.claim.path)
            return bool(verdict and verdict.outcome == "holds")
        return state is False

    def _was_born_wrong(self) -> bool:
        """One look at the start of a long history spares a search that would end there."""
        edits = self._sentence_history.edits
        if (
            self._candidate.bound_at
            or not self._sentence_history.is_whole
            or len(edits) < _MANY_EDITS
        ):
            return False
        written = self._session.tracker.written(
            self._sentence_history, self._candidate.claim.wording
        )
        return bool(written and written.commit and self._state(written.commit, edits[-1].path))

    def _on_first_parents(self, tip: str) -> str:
        self._states[tip] = True
        if (child := self._child_of_binding()) and self._is_broken(child):
            return child
        commit = last_of_run(self._touching(tip), self._is_broken)
        # The cause may lie in a file that the evidence does not name.
        line = takewhile(self._is_after_binding, self._history.line_from(commit))
        return last_of_run(line, self._is_broken)

    def _child_of_binding(self) -> str | None:
        """A lead's binding is from just before the change that it suspects."""
        age = self._history.age.get(self._candidate.bound_at or "", 0)
        return self._history.commits[age - 1] if age else None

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
        if self._passages and (then := same_claim(self._candidate.claim, view, path)):
            self._passages[then.passage] = is_broken
        return is_broken


def _is_local(candidate: Candidate) -> bool:
    """Whether the function that the sentence is on or in has all the evidence."""
    claim, rule, evidence = candidate.claim, candidate.rule, candidate.verdict.evidence
    span = claim.document.surroundings(claim.comment)
    present = [span.holds(each.line) for each in evidence if not each.commit]
    is_here = bool(present) and all(present) and all(each.path == claim.path for each in evidence)
    return is_here and rule.kind != "reference" and not claim.in_page
