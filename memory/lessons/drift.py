"""The check of comments, docs and lessons. Every commit loads this, so it imports little."""

from ...core.finding import Result
from ...repository.repo import Repository
from ...validator.check import Request, checked_snapshot
from ...validator.check import check as check_claims


def check(repo: Repository, request: Request) -> Result | None:
    """The validator's check, and the lessons' too if the repository has any records."""
    head = checked_snapshot(repo, request)
    result = check_claims(repo, request, head)
    if {"lessons/", "warrants/"}.isdisjoint(head.listing(".stilltrue/")):
        return result
    from .findings import with_lessons

    return repo.surviving_cache_faults(lambda: with_lessons(repo, request, head, result))
