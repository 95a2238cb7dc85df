"""Puts a result in its setting: the project's name, its forge and its migrations."""

import os
from datetime import date

from ..core.clock import utc_today
from ..core.finding import Result
from ..core.migration import Migration
from ..memory.timeline.migrations import migrations
from ..repository.git import Git, MissingTreeError
from ..repository.remote import remote_url
from ..repository.repo import Repository
from .forge import forge_of
from .overview import Overview


def overview_of(
    repo: Repository,
    result: Result,
    *,
    base: str | None = None,
    today: date | None = None,
    forge_kind: str = "",
) -> Overview:
    forge = forge_of(remote_url(repo.git), forge_kind)
    name = forge.project if forge else _folder_name(repo.git)
    moves = () if base else _migrations(repo, result.commit)
    return Overview(result, name, today or utc_today(), forge, moves, base)


def _migrations(repo: Repository, commit: str | None) -> tuple[Migration, ...]:
    """A saved result may be of a commit that this clone lacks, in whole or in part."""
    if not commit or not repo.git.ask(
        "rev-parse", "--verify", "--end-of-options", f"{commit}^{{commit}}"
    ):
        return ()
    try:
        return tuple(repo.surviving_cache_faults(lambda: migrations(repo, repo.at(commit))))
    except MissingTreeError:
        return ()


def _folder_name(git: Git) -> str:
    return os.path.basename(git.common_dir.removesuffix(".git").rstrip(os.sep))
