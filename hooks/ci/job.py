"""Judges the change that a CI job is for, fetching the history that its checkout lacks."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from ...core.finding import Result
from ...memory.lessons.drift import check
from ...repository.git import Git
from ...repository.remote import Fetcher
from ...repository.repo import Repository
from ...validator.check import Request
from .bases import event_bases, named_base, new_against_all
from .event import CiEvent

_NO_BASE = "this push has nothing to be compared with, so its findings do not fail it"


class JobOutcome(NamedTuple):
    """`judged` is annotated, and may fail the job if `may_fail`.

    `published` goes into the files: the audit if one ran, or else what broke since `base`.
    `is_merged` tells that the change is on the default branch, and so is not under review.
    """

    judged: Result
    may_fail: bool
    base: str | None
    published: Result
    is_merged: bool = False


def run_job(git: Git, event: CiEvent, base: str, audit: str, paths: tuple[str, ...]) -> JobOutcome:
    """`base` is a revision, "none", or "" for the event's. `audit` is auto, always or never."""
    fetcher = Fetcher(git)
    with Repository(git) as repo:
        head = repo.resolve("HEAD")
        parents = repo.objects.commit(head).parents
    wants_audit = audit == "always" or (audit == "auto" and event.updates_default_branch)
    if wants_audit:
        fetcher.complete()
    if base.lower() == "none":
        bases: Iterable[str] = ()
    elif base:
        bases = [named_base(fetcher, base, head)]
    else:
        bases = event_bases(fetcher, event, head, parents)
    request = Request(paths, head)
    change = new_against_all(git, bases, lambda base: _check(git, request._replace(base=base)))
    if change:
        first_base, judged = change
        published = _check(git, request) if wants_audit else judged
        return JobOutcome(judged, True, first_base, published, event.updates_default_branch)
    fetcher.complete()
    whole = _check(git, request)
    if event.kind == "push" and not base:
        return JobOutcome(replace(whole, notices=(*whole.notices, _NO_BASE)), False, None, whole)
    return JobOutcome(whole, True, None, whole)


def _check(git: Git, request: Request) -> Result:
    """Opens the repository afresh, since a fetch has moved the ends of its history."""
    with Repository(git) as repo:
        head = repo.resolve("HEAD")
        bases = (request.base, repo.merge_base(request.base, head)) if request.base else ()
        Fetcher(git).fill(head, *bases)
        return check(repo, request) or Result()
