"""Judges the change that a CI job is for, fetching the history that its checkout lacks."""

from dataclasses import replace
from typing import NamedTuple

from ...core.finding import Result
from ...memory.lessons.drift import check
from ...repository.git import Git
from ...repository.remote import Fetcher
from ...repository.repo import Repository
from ...validator.check import Request
from .bases import bases_of, new_against_all
from .event import CiEvent

_NO_BASE = "this push has nothing to be compared with, so its findings do not fail it"


class JobOutcome(NamedTuple):
    """`judged` is annotated, and may fail the job if `may_fail`.

    `base` is what it was compared with. `audit` is of the whole repository, if the files are to
    hold that instead. `is_merged` tells that the change is on the default branch, and so is not
    under review.
    """

    judged: Result
    base: str | None = None
    audit: Result | None = None
    may_fail: bool = True
    is_merged: bool = False


def run_job(git: Git, event: CiEvent, base: str, audit: str, paths: tuple[str, ...]) -> JobOutcome:
    """`base` is a revision, "none", or "" for the event's. `audit` is auto, always or never."""
    fetcher, head = Fetcher(git), Repository(git).resolve("HEAD")
    wants_audit = audit == "always" or (audit == "auto" and event.updates_default_branch)
    if wants_audit:
        fetcher.complete()
    request, bases = Request(paths, head), bases_of(fetcher, event, base, head)
    change = new_against_all(git, bases, lambda base: _check(git, request._replace(base=base)))
    if change:
        first_base, judged = change
        whole = _check(git, request) if wants_audit else None
        return JobOutcome(judged, first_base, whole, is_merged=event.updates_default_branch)
    fetcher.complete()
    whole = _check(git, request)
    if event.kind == "push" and not base:
        judged = replace(whole, notices=(*whole.notices, _NO_BASE))
        return JobOutcome(judged, audit=whole, may_fail=False)
    return JobOutcome(whole)


def _check(git: Git, request: Request) -> Result:
    """Opens the repository afresh, since a fetch has moved the ends of its history."""
    with Repository(git) as repo:
        head = repo.resolve("HEAD")
        bases = (request.base, repo.merge_base(request.base, head)) if request.base else ()
        Fetcher(git).fill(head, *bases)
        return check(repo, request) or Result()
