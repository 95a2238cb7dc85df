"""The last audit's verdicts, kept for as long as nothing that they rest on has changed.

A verdict depends on other files, so each comment's entry lists every question that was asked for
it. An entry is dropped when a newer commit or an uncommitted change may alter any answer.
"""

import marshal
import zlib
from collections import Counter
from dataclasses import asdict
from itertools import islice
from typing import Any, NamedTuple

from ...core.errors import UnreadableError
from ...core.finding import Finding
from ...core.plain import from_plain
from ...repository.cache import fingerprint
from ...repository.history.line import History
from ...resolver.changes.comparison import Comparison
from .session import Session
from .unstated import SOURCES

_MAX_NEW_COMMITS = 50
_MAX_CHANGED_FILES = 400


class CommentAudit(NamedTuple):
    findings: tuple[Finding, ...]
    counts: dict[str, int]
    # The keys of `View.reads`, joined by NUL.
    reads: str


class FileAudit(NamedTuple):
    """The sum of a file's comments. `packed` has each one's own, since few runs need those."""

    findings: tuple[Finding, ...]
    counts: dict[str, int]
    problem: str
    reads: str
    packed: bytes
    failures: tuple[str, ...] = ()

    @classmethod
    def of(cls, comments: list[CommentAudit], problem: str, reads: set[str]) -> "FileAudit":
        counts: Counter[str] = Counter()
        for each in comments:
            counts.update(each.counts)
        reads = reads.union(*(each.reads.split("\0") for each in comments))
        packed = marshal.dumps([(_plain(each.findings), *each[1:]) for each in comments])
        findings = tuple(finding for each in comments for finding in each.findings)
        return cls(findings, dict(counts), problem, "\0".join(reads), zlib.compress(packed, 1))

    def comments(self) -> list[CommentAudit]:
        stored = marshal.loads(zlib.decompress(self.packed))
        return [CommentAudit(_findings(plain), *rest) for plain, *rest in stored]


class AuditCache:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._snapshot = session.view.snapshot
        self._space = f"audit {fingerprint(*SOURCES)}"
        options = session.options
        self._key = f"{session.repo.git.git_dir!a} {options.notes} {options.comment_rules}"
        self._terms = repr((session.policy.config, sorted(session.repo.shallow_ends)))
        self._state = (self._snapshot.commit, dict(self._snapshot.changes))
        self._is_saved = False
        self.files: dict[str, FileAudit] = {}
        # For the files that are unchanged but not whole: the comments that stand, by position.
        self.standing: dict[str, dict[int, CommentAudit]] = {}
        try:
            self._load()
        except UnreadableError:
            self.files, self.standing = {}, {}

    def add(self, files: dict[str, FileAudit]) -> None:
        self.files.update(files)
        self._is_saved = False

    def save(self) -> None:
        if self._is_saved or len(self._snapshot.changes) > _MAX_CHANGED_FILES:
            return
        files = {path: (_plain(file.findings), *file[1:]) for path, file in self.files.items()}
        stored = {
            "terms": self._terms,
            "state": self._state,
            "outside": self._outside(),
            "uncommitted": self._uncommitted_keys(),
            "missing": self._session.missing_edits,
            "packs": self._session.repo.packs(),
            "files": files,
        }
        self._session.repo.cache.put(self._space, self._key, stored)

    def _load(self) -> None:
        stored = self._session.repo.cache.get(self._space, self._key)
        if not stored or stored["terms"] != self._terms:
            return
        if stored["missing"] and stored["packs"] != self._session.repo.packs():
            return
        self._session.missing_edits = stored["missing"]
        outdated = {key for key, now in self._outside().items() if stored["outside"][key] != now}
        if stored["state"] != self._state:
            if (committed := self._keys_since(stored["state"][0])) is None:
                return
            outdated |= committed | stored["uncommitted"] | self._uncommitted_keys()
        if any(key.endswith(".gitattributes") for key in outdated):
            return
        self._is_saved = not outdated
        for path, (findings, counts, problem, reads, packed, failures) in stored["files"].items():
            if problem or failures or f"file:{path}" in outdated:
                continue
            file = FileAudit(_findings(findings), counts, problem, reads, packed)
            if not outdated or outdated.isdisjoint(reads.split("\0")):
                self.files[path] = file
                continue
            self.standing[path] = {
                at: comment
                for at, comment in enumerate(file.comments())
                if outdated.isdisjoint(comment.reads.split("\0"))
            }

    def _outside(self) -> dict[str, str]:
        """What verdicts may rest on besides the files."""
        context = self._session.context
        return {"today": str(context.today), **context.repo.outside_inputs()}

    def _uncommitted_keys(self) -> set[str]:
        return self._session.comparison_at(None).keys()

    def _keys_since(self, old_tip: str | None) -> set[str] | None:
        """None unless the old tip is a little way back on the first-parent line."""
        session = self._session
        history = History(session.repo, self._snapshot.commit)
        line = list(islice(history.line_from(history.tip), _MAX_NEW_COMMITS))
        if old_tip not in line or len(self._snapshot.changes) > _MAX_CHANGED_FILES:
            return None
        commits = line[: line.index(old_tip)]
        edits = list(history.diff(commits)) if commits else []
        if len(edits) > _MAX_CHANGED_FILES:
            return None
        keys: set[str] = set()
        for commit in commits:
            before, after = session.view_at(history.parent(commit)), session.view_at(commit)
            paths = [edit.path for edit in edits if edit.commit == commit]
            keys |= Comparison(before, after, paths).keys()
        return keys


def _plain(findings: tuple[Finding, ...]) -> list[dict[str, Any]]:
    return [asdict(finding) for finding in findings]


def _findings(plain: list[dict[str, Any]]) -> tuple[Finding, ...]:
    return tuple(from_plain(Finding, each) for each in plain)
