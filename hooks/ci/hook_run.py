"""Chooses the change that `check --hook` judges: a commit, a push, a range or a pull request.

Every commit loads this, so it imports little.
"""

import os
import shlex
from collections.abc import Callable, Iterator

from ...core.finding import Result
from ...memory.lessons.drift import check
from ...repository.repo import Repository
from ...validator.check import Request

_USUAL_DEFAULTS = ("HEAD", "main", "master", "trunk")
_NOTHING_STAGED = (
    "nothing is staged, so nothing was checked; to check all files use the hook stilltrue-audit "
    "or `stilltrue check`, and for a branch `stilltrue check --base REF`"
)
_NOTHING_BEFORE = "this push has nothing to be compared with, so it was not checked"


def check_for_hook(
    repo: Repository, request: Request, tell: Callable[[str], None]
) -> Result | None:
    """None if there is nothing to judge. Where that would surprise the user, `tell` says why."""
    start, end = _range()
    if _is_push():
        from .bases import new_against_all

        pushed = request._replace(staged=False, rev=end)
        bases = _push_bases(repo, start, end) if start and end else ()
        change = new_against_all(
            repo.git, bases, lambda base: check(repo, pushed._replace(base=base)) or Result()
        )
        if not change:
            tell(_NOTHING_BEFORE)
        return change[1] if change else None
    if start and end:
        return check(repo, request._replace(staged=False, base=start, rev=end))
    if _is_commit() or not request.staged or request.base or repo.index().changes:
        return check(repo, request)
    from .event import read_event
    from .job import run_job

    event = read_event()
    if event.kind != "proposal":
        tell(_NOTHING_STAGED)
        return None
    return run_job(repo.git, event, "", "never", request.paths).judged


def command_to_fix(request: Request, in_hook: bool) -> str:
    """It repairs what this run found, and leaves older findings alone."""
    base = (in_hook and _range()[0]) or request.base
    # `git commit -a` shows the hook an index of its own, which is gone once the hook has failed.
    if in_hook and not base and os.getenv("GIT_INDEX_FILE", "").endswith(".lock"):
        base = "HEAD"
    how = ["--base", base, "--fix"] if base else ["--fix"]
    how = ["--staged", "--fix", "--add"] if request.staged and not base else how
    return shlex.join(["stilltrue", "check", *request.paths, *how])


def advice_on_a_block(repo: Repository) -> Iterator[str]:
    """The hook reads what is committed, so what lies only in the work tree does not count."""
    if not _is_commit() or not repo.git.work_tree:
        return
    if os.path.basename(os.environ["GIT_INDEX_FILE"]).startswith("next-index-"):
        yield "only the paths that you named are committed: name the repaired files too"
    if "stilltrue.toml" in repo.work_tree().differences(repo.index()):
        yield "stilltrue.toml is not staged as it is now, so its new settings do not count yet"


def must_be_checked() -> bool:
    """A hook never blocks for a reason of its own, but CI must not pass unchecked."""
    from .event import ci_service

    return not _is_push() and (all(_range()) or (bool(ci_service()) and not _is_commit()))


def _range() -> tuple[str, str]:
    return os.getenv("PRE_COMMIT_FROM_REF", ""), os.getenv("PRE_COMMIT_TO_REF", "")


def _is_push() -> bool:
    return "PRE_COMMIT_REMOTE_NAME" in os.environ


def _is_commit() -> bool:
    """Git sets this for the hooks of a commit."""
    return "GIT_INDEX_FILE" in os.environ


def _push_bases(repo: Repository, old_tip: str, new_tip: str) -> Iterator[str]:
    """The old tip, then each remote's default branch as last fetched: a fork has two."""
    git, head = repo.git, repo.resolve(new_tip)
    refs, seen = [old_tip], set()
    for remote in (git.ask("remote") or "").split():
        names = (f"refs/remotes/{remote}/{name}" for name in _USUAL_DEFAULTS)
        refs.append(next(filter(git.commit_of, names), ""))
    for ref in filter(None, refs):
        base = git.ask("merge-base", "--end-of-options", ref, head)
        if base and base not in seen:
            seen.add(base)
            yield ref
