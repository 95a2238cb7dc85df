"""Puts a result in its setting: the project's name, its forge and its migrations."""

import os
from datetime import date

from ..core.finding import Result
from ..repository.git import Git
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
    return Overview(result, name, today or date.today(), forge, base=base)


def _folder_name(git: Git) -> str:
    return os.path.basename(git.common_dir.removesuffix(".git").rstrip(os.sep))
