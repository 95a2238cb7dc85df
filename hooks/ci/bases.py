"""Chooses the commits that a CI job compares with, and fetches enough history to reach them."""

from collections.abc import Iterator

from ...core.errors import StilltrueError
from ...repository.remote import Fetcher
from .event import CiEvent

_REMEDY = "check out all history (fetch-depth: 0, or GIT_DEPTH: 0), or name another base"


def named_base(fetcher: Fetcher, rev: str, head: str) -> str:
    return _connected(fetcher, fetcher.commit(rev), rev, head)


def event_bases(
    fetcher: Fetcher, event: CiEvent, head: str, parents: tuple[str, ...]
) -> Iterator[str]:
    """The bases, each fetched when asked for. A change answers for what is new against all.

    A push to a side branch has two. Against its previous tip alone, it would be blamed for
    whatever a rebase or a merge brought over from the default branch.
    """
    if event.kind == "proposal":
        yield _proposal_base(fetcher, event, head, parents)
    elif event.kind == "push":
        if event.base:
            yield from _if_related(fetcher, fetcher.commit(event.base), event.base, head)
        if event.branch != event.default_branch:
            trunk = fetcher.branch(event.default_branch)
            yield from _if_related(fetcher, trunk, event.default_branch, head)


def _proposal_base(fetcher: Fetcher, event: CiEvent, head: str, parents: tuple[str, ...]) -> str:
    # The base in GitHub's event can be older than the commit that it merged the request into.
    if event.head in parents[1:]:
        return named_base(fetcher, parents[0], head)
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
