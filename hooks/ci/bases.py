"""The commits that a change is compared with, and the history that it takes to reach them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from ...core.errors import StilltrueError
from ...core.finding import Finding, Result
from ...repository.git import Git
from ...repository.remote import Fetcher
from ...repository.repo import Repository
from .event import CiEvent

_REMEDY = "check out all history (fetch-depth: 0, or GIT_DEPTH: 0), or name another base"


def bases_of(fetcher: Fetcher, event: CiEvent, named: str, head: str) -> Iterator[str]:
    """The bases, each fetched when asked for. A change answers for what is new against all.

    A push to a side branch has two. Against its previous tip alone, it would be blamed for
    whatever a rebase or a merge brought over from the default branch.
    """
    if named.lower() == "none":
        return
    if named:
        yield _connected(fetcher, fetcher.commit(named), named, head)
    elif event.kind == "proposal":
        yield _proposal_base(fetcher, event, head)
    elif event.kind == "push":
        if event.base:
            yield from _if_related(fetcher, fetcher.commit(event.base), event.base, head)
        if event.branch != event.default_branch:
            trunk = fetcher.branch(event.default_branch)
            yield from _if_related(fetcher, trunk, event.default_branch, head)


def new_against_all(
    git: Git, bases: Iterable[str], judge: Callable[[str], Result]
) -> tuple[str, Result] | None:
    """The first base, with what is new against it and the others. None if there is no base."""
    remaining = iter(bases)
    if (first := next(remaining, None)) is None:
        return None
    result = judge(first)
    while result.findings and (other := next(remaining, None)):
        new = {(finding.path, finding.line) for finding in judge(other).findings}
        kept = [f for f in result.findings if (f.path, f.line) in new or _never_had(git, other, f)]
        result = replace(result, findings=tuple(kept))
    return first, result


def _never_had(git: Git, base: str, finding: Finding) -> bool:
    """A sentence that the branch wrote is its own, though this base never saw it hold."""
    if not finding.written or not finding.written.commit or not finding.excerpt:
        return False
    ancestry = git.attempt("merge-base", "--is-ancestor", finding.written.commit, base)
    # After a squash, the base has the sentence and not its commit.
    line = max(map(str.strip, finding.excerpt), key=len)
    return ancestry.returncode == 1 and git.attempt("grep", "-qFe", line, base).returncode == 1


def _proposal_base(fetcher: Fetcher, event: CiEvent, head: str) -> str:
    with Repository(fetcher.git) as repo:
        parents = repo.objects.commit(head).parents
    # The base in GitHub's event can be older than the commit that it merged the request into.
    if event.head in parents[1:]:
        return _connected(fetcher, fetcher.commit(parents[0]), parents[0], head)
    tip = (event.branch and fetcher.branch(event.branch)) or fetcher.commit(event.base)
    base = _connected(fetcher, tip, event.branch or event.base, head)
    if event.head not in ("", head) and fetcher.merge_base(base, head) == head:
        cause = "the checkout is the base branch, not the pull request"
        raise StilltrueError(cause, "run on the pull_request event, with the default checkout")
    return base


def _if_related(fetcher: Fetcher, commit: str | None, name: str, head: str) -> Iterator[str]:
    """A force push can leave the old tip unrelated or gone, but the remote must answer."""
    if commit and fetcher.merge_base(commit, head):
        yield commit
    elif not fetcher.complete():
        raise _missing(fetcher, f"cannot find the base {name!r}")


def _connected(fetcher: Fetcher, commit: str | None, name: str, head: str) -> str:
    if commit is None:
        raise _missing(fetcher, f"cannot find the base {name!r}")
    if not fetcher.merge_base(commit, head):
        raise _missing(fetcher, f"cannot find a merge base of {name!r} and {head[:7]}")
    return commit


def _missing(fetcher: Fetcher, cause: str) -> StilltrueError:
    return StilltrueError(f"{cause} ({fetcher.problem})" if fetcher.problem else cause, _REMEDY)
