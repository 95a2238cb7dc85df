"""The public Python interface. Each function does what the command of its name does.

`path` is any folder inside a git repository, and other paths are relative to it. All raise
`StilltrueError` where the command would exit with code 2.
"""

import os
from collections.abc import Iterable
from datetime import date

from .core.fact import Fact, Kind
from .core.finding import Result
from .memory.facts.knowledge import Knowledge
from .memory.facts.listing import list_facts
from .memory.lessons import drift
from .memory.retrieval import export as exporting
from .memory.retrieval import recall as recalling
from .memory.retrieval.budget import DEFAULT_TOKENS
from .reports.facts import size
from .repository.repo import Repository
from .validator.check import Request

Path = str | os.PathLike[str]


def check(
    path: Path = ".",
    *,
    paths: Iterable[Path] = (),
    rev: str | None = None,
    staged: bool = False,
    base: str | None = None,
    notes: bool = False,
    today: date | None = None,
) -> Result:
    """Audits the repository or, with `staged` or `base`, finds what one change breaks."""
    with Repository.open(os.fspath(path)) as repo:
        request = Request(_inside(repo, paths), rev, staged, base, notes, today)
        return drift.check(repo, request) or Result()


def facts(
    path: Path = ".",
    *,
    paths: Iterable[Path] = (),
    kinds: Iterable[Kind] = (),
    rev: str | None = None,
) -> list[Fact]:
    """Every dated fact, of whatever status."""
    with Repository.open(os.fspath(path)) as repo:
        asked = Knowledge(repo, repo.snapshot(rev)), _inside(repo, paths), tuple(kinds)
        return repo.surviving_cache_faults(lambda: list_facts(*asked))


def export(path: Path = ".", *, budget: int = DEFAULT_TOKENS, rev: str | None = None) -> list[Fact]:
    """The verified facts that no single file shows, within `budget` tokens."""
    with Repository.open(os.fspath(path)) as repo:
        return [entry.fact for entry in exporting.export(repo, rev, budget, size).entries]


def recall(
    path: Path = ".",
    query: str = "",
    *,
    about: Path | None = None,
    as_of: str | None = None,
    budget: int = DEFAULT_TOKENS,
    unverified: bool = False,
) -> list[Fact]:
    """The facts that answer `query`, best first. `about` is a file or folder that they bear on."""
    with Repository.open(os.fspath(path)) as repo:
        inside = repo.relative(os.fspath(about)) if about else ""
        question = recalling.Question(query, inside, as_of, budget, unverified)
        return recalling.recall(repo, question, size).facts


def _inside(repo: Repository, paths: Iterable[Path]) -> tuple[str, ...]:
    several = [paths] if isinstance(paths, str) else paths
    return tuple(repo.relative(os.fspath(each)) for each in several)
