"""Parses many files on all cores, so that whoever reads them finds them in the cache."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from ...extractor.language import language_of
from ...repository.repo import Repository
from ...repository.snapshot import Recipe, Snapshot
from ...repository.workers import batches, run_jobs
from ...resolver.parse_cache import ParseCache
from ...resolver.view import View
from .session import Session

_FILES_A_JOB = 25


def parse_ahead(session: Session, view: View, paths: Iterable[str]) -> None:
    snapshot, parsed = view.snapshot, session.context.parse_cache.parsed()
    code = (path for path in paths if (language := language_of(path)) and not language.is_page)
    unparsed = [path for path in code if (blob := snapshot.blob_of(path)) and blob not in parsed]
    jobs = batches(unparsed, _FILES_A_JOB)
    for _ in run_jobs(session.repo, "Parsing", partial(_parser, snapshot.recipe), jobs):
        pass


def _parser(recipe: Recipe, repo: Repository) -> Callable[[Sequence[str]], None]:
    return partial(ParseCache(repo).store, Snapshot(repo.git, repo.objects, *recipe))
