"""Finds the line of a change's diff on which a forge can show each finding."""

from collections.abc import Hashable, Iterable
from typing import NamedTuple

from ..core.finding import Finding
from ..repository.repo import Repository


class Place(NamedTuple):
    path: str
    line: int


class _Hunk(NamedTuple):
    path: str
    old: range
    new: range


def places_in_diff(
    repo: Repository, findings: Iterable[Finding], base: str, rev: str | None
) -> dict[Hashable, Place | None]:
    """The line that stands in for each finding, by `identity`. None if the change wrote it all."""
    hunks = _hunks(repo, base, rev)
    return {identity(finding): _place(finding, hunks) for finding in findings}


def identity(finding: Finding) -> Hashable:
    """The same for the gate and the audit, though the audit dates a finding from more history."""
    return finding.fact, finding.rule, finding.path, finding.line


def _place(finding: Finding, hunks: list[_Hunk]) -> Place | None:
    """A changed line of the sentence, or the one nearest to its cause. Only added lines count."""
    added = [hunk for hunk in hunks if hunk.new]
    own = [
        line
        for line in range(finding.line, finding.end_line + 1)
        if any(hunk.path == finding.path and line in hunk.new for hunk in added)
    ]
    if own:
        is_whole = len(own) > finding.end_line - finding.line
        return None if is_whole else Place(finding.path, own[0])
    causes = [(item.path, item.line, bool(item.commit)) for item in finding.evidence]
    for path, line, is_old in (*causes, (finding.path, finding.line, False)):
        if near := [hunk for hunk in added if hunk.path == path]:
            hunk = min(near, key=lambda each: _distance(line, each.old if is_old else each.new))
            line += (hunk.new.start - hunk.old.start) * is_old
            return Place(path, max(hunk.new.start, min(line, hunk.new[-1])))
    return Place(added[0].path, added[0].new.start) if added else None


def _distance(line: int, lines: range) -> int:
    return max(lines.start - line, line - lines.stop + 1, 0)


def _hunks(repo: Repository, base: str, rev: str | None) -> list[_Hunk]:
    from pygit2 import Diff, GitError

    head = repo.resolve(rev or "HEAD")
    start = repo.merge_base(base, head)
    options = ("--patch", "--unified=0", "--find-renames", "--no-ext-diff", "--no-textconv")
    if rev is None and repo.git.work_tree:
        done = repo.git.attempt("diff-index", *options, start)
    else:
        done = repo.git.attempt("diff-tree", *options, start, head)
    try:
        patches = list(Diff.parse_diff(done.stdout.decode(errors="replace").replace("\0", " ")))
    except (GitError, KeyError, ValueError):
        return []  # The findings then stay on their sentences.
    return [
        _Hunk(
            patch.delta.new_file.path,
            range(hunk.old_start, hunk.old_start + hunk.old_lines),
            range(hunk.new_start, hunk.new_start + hunk.new_lines),
        )
        for patch in filter(None, patches)
        for hunk in patch.hunks
    ]
