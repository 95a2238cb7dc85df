"""Whose config judges a branch: the base's, so that the branch cannot excuse itself."""

from typing import NamedTuple

from ...core.config import CONFIG_FILES
from ...core.errors import StilltrueError
from ...repository.repo import Repository
from ...repository.snapshot import Snapshot
from .session import policy_of


class BasePolicy(NamedTuple):
    source: Snapshot
    notices: tuple[str, ...] = ()


def base_policy(repo: Repository, base: str, merge_base: str, head: Snapshot) -> BasePolicy:
    """A branch that breaks the config is stopped, and one that mends it can be checked."""
    start = repo.at(merge_base)
    if any(head.blob_of(file) != start.blob_of(file) for file in CONFIG_FILES):
        _require_usable(head)
    tip = repo.at(repo.resolve(base))
    try:
        _require_usable(tip)
    except StilltrueError as error:
        return BasePolicy(repo.at(None), (f"the defaults apply, since at the base {error.cause}",))
    return BasePolicy(tip)


def _require_usable(snapshot: Snapshot) -> None:
    policy_of(snapshot).require_known_rules()
