"""Finds the commit that wrote a stale sentence, and the one that broke it."""

from collections.abc import Iterator
from itertools import takewhile

from ...core.citation import Citation
from ...core.errors import UnreadableError
from ...core.finding import Finding
from ...extractor.claim import Claim
from ...repository.history.line import last_of_run
from ...repository.history.sentences import Trail
from ...resolver.names.symbols import defined_in
from ..rule import ChangeRule
from .candidate import Suspicion, finding_of, same_claim
from .session import Inquiry

_LONG_TRAIL = 8


def dated_finding(inquiry: Inquiry, suspicion: Suspicion) -> Finding:
    trail = trail_of(inquiry, suspicion.claim)
    rule = suspicion.rule
    written = broken_by = None
    if trail:
        written = inquiry.trails.written(trail, suspicion.claim.wording)
        if not (suspicion.was_never_true or isinstance(rule, ChangeRule) or rule.by_the_clock):
            try:
                broken_by = _Search(inquiry, suspicion, trail).broken_by()
            except UnreadableError:
                broken_by = None
        if getattr(suspicion.rule, "hindsight", None):
            suspicion = _with_hindsight(inquiry, suspicion, trail, broken_by)
    if broken_by and suspicion.rule.kind == "reference" and not suspicion.verdict.rename:
        suspicion = _with_rename(inquiry, suspicion, broken_by)
    return finding_of(suspicion, inquiry.policy.config, written, broken_by)


def _with_hindsight(
    inquiry: Inquiry, suspicion: Suspicion, trail: Trail, broken_by: Citation | None
) -> Suspicion:
    snapshot = inquiry.view.snapshot
    if broken_by and broken_by.commit:
        before = inquiry.repo.parents(broken_by.commit)[0]
    elif snapshot.changes and snapshot.commit:
        before = snapshot.commit
    else:
        return suspicion
    return suspicion.with_hindsight(inquiry.view_at(before), inquiry.trails.path_at(trail, before))


def _with_rename(inquiry: Inquiry, suspicion: Suspicion, broken_by: Citation) -> Suspicion:
    """A rename is plainest in the commit that made it, since the code has moved on since."""
    then = suspicion.rejudge(inquiry.view_at(broken_by.commit), suspicion.claim.path)
    if not then or not then.rename:
        return suspicion
    view, new = inquiry.view, then.rename.new
    if not view.exists(new) and not any(defined_in(view, each.path, new) for each in then.evidence):
        return suspicion
    verdict = suspicion.verdict._replace(message=then.message, help=then.help, rename=then.rename)
    return suspicion._replace(verdict=verdict)


def trail_of(inquiry: Inquiry, claim: Claim) -> Trail | None:
    """None for a sentence that is not committed yet, even under another path."""
    snapshot = inquiry.view.snapshot
    if claim.path not in snapshot.changes:
        return inquiry.trails.follow(claim.path, claim.wording)
    committed = inquiry.view_at(snapshot.commit).snapshot
    for path in (claim.path, *snapshot.changes):
        try:
            if inquiry.trails.has(committed.blob_of(path), claim.wording):
                return inquiry.trails.follow(path, claim.wording)
        except UnreadableError:
            continue
    return None


class _Search:
    """Looks back from the tip for the latest break: first parents first, then in the branch."""

    def __init__(self, inquiry: Inquiry, suspicion: Suspicion, trail: Trail) -> None:
        self._inquiry = inquiry
        self._history = inquiry.history
        self._suspicion = suspicion
        self._trail = trail
        evidence = (each.path for each in suspicion.verdict.evidence)
        self._paths = sorted({trail.path, *evidence, *(path for _, path in trail.moves)})
        self._states: dict[str, bool | None] = {}
        # For a verdict that rests on the code beside the sentence: each such text and its state.
        self._passages = {suspicion.claim.passage: True} if _is_local(suspicion) else {}

    def broken_by(self) -> Citation | None:
        tip = self._history.tip
        if not tip or tip == self._suspicion.bound_at:
            return None
        if self._inquiry.view.snapshot.changes and not self._is_broken(tip):
            return None
        if self._was_born_wrong():
            return None
        commit = self._on_first_parents(tip)
        if len(self._inquiry.repo.parents(commit)) > 1:
            path = self._inquiry.trails.path_at(self._trail, commit)
            commit = self._history.origin(commit, lambda each: bool(self._state(each, path)))
        # With no parent at which it held, it was born wrong or history is missing.
        parents = self._inquiry.repo.parents(commit)
        if not any(self._state(parent) is False for parent in parents):
            return None
        return self._history.cite(commit)

    def _was_born_wrong(self) -> bool:
        """One look at the start of a long trail spares a search that would end there."""
        edits = self._trail.edits
        if self._suspicion.bound_at or not self._trail.is_whole or len(edits) < _LONG_TRAIL:
            return False
        written = self._inquiry.trails.written(self._trail, self._suspicion.claim.wording)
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
        age = self._history.age.get(self._suspicion.bound_at or "", 0)
        return self._history.commits[age - 1] if age else None

    def _touching(self, tip: str) -> Iterator[str]:
        commits = {edit.commit for path in self._paths for edit in self._history.edits_of(path)}
        in_order = sorted({tip, *commits}, key=self._history.age.__getitem__)
        return takewhile(self._is_after_binding, in_order)

    def _is_after_binding(self, commit: str) -> bool:
        age = self._history.age
        return age[commit] < age.get(self._suspicion.bound_at or "", len(age))

    def _is_broken(self, commit: str) -> bool:
        return bool(self._state(commit))

    def _state(self, commit: str, path: str | None = None) -> bool | None:
        """Whether the sentence is broken there; None if it is not there at all."""
        if commit == self._suspicion.bound_at:
            return False
        if commit not in self._states:
            self._states[commit] = self._judge(commit, path)
        return self._states[commit]

    def _judge(self, commit: str, path: str | None) -> bool | None:
        trails, wording = self._inquiry.trails, self._suspicion.claim.wording
        view = self._inquiry.view_at(commit)
        places = (path or trails.path_at(self._trail, commit), *self._paths)
        path = next((p for p in places if trails.has(view.snapshot.blob_of(p), wording)), None)
        if not path:
            return None
        text = view.text(path) or "" if self._passages else ""
        for passage, is_broken in self._passages.items():
            if passage in text:
                return is_broken
        if not (verdict := self._suspicion.rejudge(view, path)):
            return None
        is_bound = bool(self._suspicion.bound_at)
        is_broken = verdict.outcome != "holds" if is_bound else verdict.outcome == "contradicted"
        if self._passages and (then := same_claim(self._suspicion.claim, view, path)):
            self._passages[then.passage] = is_broken
        return is_broken


def _is_local(suspicion: Suspicion) -> bool:
    """Whether the function that the sentence is on or in has all the evidence."""
    claim, rule, evidence = suspicion.claim, suspicion.rule, suspicion.verdict.evidence
    span = claim.document.surroundings(claim.comment)
    present = [span.holds(each.line) for each in evidence if not each.commit]
    is_here = bool(present) and all(present) and all(each.path == claim.path for each in evidence)
    return is_here and rule.kind != "reference" and not claim.in_page
