"""What one run needs at hand: the checked view, earlier views, the policy and the rules."""

import re
from collections.abc import Callable, Collection, Iterator
from datetime import date
from functools import cache, cached_property, lru_cache, partial
from typing import TYPE_CHECKING, NamedTuple

from ...core.clock import utc_today
from ...core.config import load_config, reject_misnamed
from ...core.errors import StilltrueError, UnreadableError
from ...core.text import decode, lines_with
from ...extractor.claim import Claim
from ...extractor.claims.cues import cues_of
from ...extractor.document import Document
from ...repository.history.line import History
from ...repository.history.sentences import SentenceTracker
from ...repository.repo import Repository
from ...repository.snapshot import Snapshot
from ...resolver.changes.comparison import Comparison
from ...resolver.finder import EarlierFinder, SnapshotFinder
from ...resolver.parse_cache import ParseCache
from ...resolver.view import RunContext, View
from ..catalogue import catalogue
from ..rule import AnyRule, ChangeRule, Rule, Statement, all_rules
from .dismissals import Dismissal, dismissals_in
from .failures import Failures
from .policy import Policy, level_of
from .time_limit import TimeLimit

if TYPE_CHECKING:
    from ...repository.history.index import HistoryIndex


class Options(NamedTuple):
    """`paths` limit where findings lie, not the evidence.

    With `comment_rules`, only the rules of those names read comments. All read pages.
    """

    paths: tuple[str, ...] = ()
    notes: bool = False
    today: date | None = None
    comment_rules: tuple[str, ...] | None = None


class Session:
    """With `changed`, it serves a gate: it knows which files differ, and reads no other history."""

    def __init__(
        self,
        repo: Repository,
        snapshot: Snapshot,
        options: Options = Options(),  # noqa: B008
        *,
        policy_from: Snapshot | None = None,
        changed: Collection[str] | None = None,
    ) -> None:
        self.repo = repo
        self.options = options
        self.policy = policy_of(policy_from or snapshot)
        parse_cache = ParseCache(repo, self.policy.config.keywords)
        self.context = RunContext(
            repo, parse_cache, self.policy.config, options.today or utc_today()
        )
        self.finder = SnapshotFinder(repo, snapshot)
        self.view = View(self.context, snapshot, self.finder)
        self.missing_edits = 0
        # The rules that have had something to read since this was last cleared.
        self.stating: set[AnyRule] = set()
        self.failures = Failures()
        self.time_limit = TimeLimit()
        self._is_gate = changed is not None
        index = None if self._is_gate else lambda: self.history_index
        differing = snapshot.changes if changed is None else changed
        self._earlier = partial(EarlierFinder, self.finder, differing, index)
        self._readers, self._cues = cache(self._find_readers), cache(self._find_cues)
        self.view_at = lru_cache(maxsize=12)(self._view_at)
        self.comparison_at = lru_cache(maxsize=6)(self._comparison_at)
        self.defined = lru_cache(maxsize=4_000)(self._defined)
        self.has_line = lru_cache(maxsize=4_000)(self._has_line)

    @cached_property
    def history_index(self) -> "HistoryIndex":
        from ...repository.history.index import HistoryIndex

        history_index = HistoryIndex(self.repo, self.view.snapshot.commit)
        self.missing_edits = history_index.update()
        return history_index

    @cached_property
    def history(self) -> History:
        return (
            History(self.repo, self.view.snapshot.commit) if self._is_gate else self.history_index
        )

    @cached_property
    def tracker(self) -> SentenceTracker:
        return SentenceTracker(self.history, follows_all=self.options.notes)

    @cached_property
    def dismissals(self) -> dict[str, Dismissal]:
        return dismissals_in(self.view.snapshot)

    @cached_property
    def uncommitted_removals(self) -> set[str]:
        return self.comparison_at(None).removed_tokens

    @cached_property
    def rules(self) -> list[AnyRule]:
        wants_notes = self.options.notes or self._is_gate
        rules = [rule for rule in self._enabled if isinstance(rule, Rule)]
        return [rule for rule in rules if wants_notes or not self.makes_only_notes(rule)]

    def makes_only_notes(self, rule: AnyRule) -> bool:
        """An audit runs such a rule only when notes are asked for."""
        levels = (level_of(e, self.policy.config) or catalogue()[e].level for e in rule.names)
        return set(levels) <= {"note", "off"}

    @property
    def change_rules(self) -> list[ChangeRule]:
        return [rule for rule in self._enabled if isinstance(rule, ChangeRule)]

    def checked_document(self, path: str) -> Document | None:
        """The file, unless it is generated or cannot be read."""
        document = self.view.document(path)
        return document if document and self.policy.covers_text(path, document.text) else None

    def statements(
        self, claim: Claim, is_wanted: Callable[[AnyRule], bool] | None = None
    ) -> Iterator[tuple[AnyRule, Statement]]:
        place = claim.in_page, claim.role
        if cues := self._cues(*place):
            cues = cues.intersection(cues_of(claim))
        for rule in filter(is_wanted, self._readers(*place, cues)):
            try:
                for statement in rule.read(claim):
                    self.stating.add(rule)
                    yield rule, statement
            except Exception as error:
                self.failures.add(error, rule, claim)

    def notices(self) -> tuple[str, ...]:
        """The evidence that was missing."""
        notices = []
        if self.repo.shallow_ends and not self._is_gate:
            notices.append(
                "This clone is shallow: what broke before its oldest commit cannot be seen or "
                "dated. `git fetch --unshallow` brings the rest."
            )
        if self.missing_edits:
            notices.append(
                f"Old versions of files ({self.missing_edits:,} or more) are not in this clone, "
                "so what they would prove cannot be told."
            )
        return (*notices, *self.failures.notices())

    @cached_property
    def _enabled(self) -> list[AnyRule | ChangeRule]:
        self.policy.require_known_rules()
        off = {name for name in catalogue() if level_of(name, self.policy.config) == "off"}
        return [rule for rule in all_rules() if not off.issuperset(rule.names)]

    def _find_cues(self, in_page: bool, role: str) -> frozenset[str]:
        return frozenset(cue for rule in self._readers(in_page, role, None) for cue in rule.cues)

    def _find_readers(self, in_page: bool, role: str, cues: frozenset[str] | None) -> list[AnyRule]:
        """With None, whatever a sentence's cues are."""
        only = self.options.comment_rules
        return [
            rule
            for rule in self.rules
            if rule.can_read(in_page, role)
            if cues is None or not rule.cues or not cues.isdisjoint(rule.cues)
            if in_page or only is None or not set(rule.names).isdisjoint(only)
        ]

    def _defined(self, path: str, blob: str, name: str) -> bool:
        """Whether one version of a file defines the name."""
        file = Snapshot(self.repo.git, self.repo.objects, None, {path: blob})
        return View(self.context, file, self._earlier(file)).defines(path, name)

    def _has_line(self, blob: str, token: str, pattern: str) -> bool:
        lines = lines_with(decode(self.repo.objects.read(blob)), token)
        return any(re.search(pattern, line) for line in lines)

    def _comparison_at(self, commit: str | None) -> Comparison:
        """A commit and its first parent, or with None all that is not committed."""
        snapshot = self.view.snapshot
        if not commit:
            return Comparison(self.view_at(snapshot.commit), self.view, sorted(snapshot.changes))
        paths = sorted(edit.path for edit in self.history.edits_in(commit))
        return Comparison(self.view_at(self.history.parent(commit)), self.view_at(commit), paths)

    def _view_at(self, commit: str | None) -> View:
        snapshot = self.repo.at(commit)
        view = View(self.context, snapshot, self._earlier(snapshot), self.view)
        view.made_by = partial(self.comparison_at, commit) if commit else None
        return view


def policy_of(snapshot: Snapshot) -> Policy:
    def read(path: str) -> bytes | None:
        try:
            return snapshot.read(path)
        except UnreadableError as error:
            raise StilltrueError(f"{path} cannot be read: {error}", "make it readable") from error

    reject_misnamed(snapshot.listing(""))
    return Policy(load_config(read), snapshot)
