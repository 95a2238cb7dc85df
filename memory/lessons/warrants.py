"""Runs a check that the config names, and keeps the outcome. Nothing else runs a project's code."""

import os
import subprocess
from collections.abc import Iterator
from typing import NamedTuple

from ...core.config import Check, Config, reject_unknown
from ...core.errors import StilltrueError
from ...core.fact import fact_id
from ...core.processes import end_process_tree
from ...repository.repo import Repository
from ...validator.engine.session import policy_of
from .cited_code import are_as_cited, cite_of
from .records import Records, Warrant, stamp
from .trust import Lessons, command_hash, is_backed, may_attest

_STDERR = 2


class CheckOutcome(NamedTuple):
    """`failure` is empty if the check passed."""

    lesson: str
    check: str
    failure: str


def confirm(repo: Repository, id: str, name: str) -> CheckOutcome:
    lessons = Lessons(Records(repo, repo.snapshot()))
    lesson = lessons.records.find(id)
    name = name.strip().lower()
    check = _check_named(lessons.view.config, name)
    state = lessons.state_of(lesson)
    found = [located for located in state.found if located and located.code]
    if state.status == "ended" or len(found) < len(lesson.cites):
        cause = f"lesson {lesson.id} cannot be confirmed: {state.reason}"
        raise StilltrueError(cause, "forget it, or remember a new one")
    if not may_attest(check, [place.path for place in state.places]):
        cause = f"check {name} attests only lessons on {', '.join(check.paths)}"
        raise StilltrueError(cause, "name a check that covers the cited code")
    failure = _run(repo, check)
    if Lessons(Records(repo, repo.snapshot())).state_of(lesson).found != state.found:
        raise StilltrueError("the cited code changed while the check ran", "run this again")
    cites = tuple(cite_of(lessons.view, located) for located in found)
    # Branches that confirm different code write different files, and merge without conflict.
    version = fact_id("lesson", name, *(cite.code for cite in cites))[:8]
    by = repo.git.ask("config", "user.name") or os.environ.get("GIT_AUTHOR_NAME", "")
    file = f"warrants/{lesson.id}-{version}.json"
    warrant = Warrant(
        lesson.id, name, command_hash(check), cites, not failure, stamp(), by, lesson.scope, file
    )
    lessons.records.write(warrant)
    for old in lessons.records.warrants_of(lesson):
        if old.check == name and old.file != file and not failure:
            lessons.records.delete(old)
    return CheckOutcome(lesson.id, name, failure)


def recheck(repo: Repository, ref: str) -> Iterator[CheckOutcome]:
    """Reruns the warrants added since the merge base, with the base's checks. Writes nothing."""
    records = Records(repo, repo.work_tree(), ("team",))
    base = repo.at(repo.merge_base(ref, repo.resolve("HEAD")))
    checks = policy_of(repo.at(repo.resolve(ref))).config.checks
    lessons = Lessons(records)
    by_id = {lesson.id: lesson for lesson in records.lessons}
    failures: dict[str, str] = {}
    for warrant in added_warrants(records, Records(repo, base, ("team",))):
        lesson = by_id.get(warrant.lesson)
        found = [each for each in lessons.state_of(lesson).found if each] if lesson else []
        if not are_as_cited(found, warrant.cites):
            failure = "was run on other code than this change has"
        elif not is_backed(warrant, checks.get(warrant.check), [f.place.path for f in found]):
            failure = f"is not a check that {ref} has for this code"
        else:
            if warrant.check not in failures:
                failures[warrant.check] = _run(repo, checks[warrant.check])
            failure = failures[warrant.check]
        yield CheckOutcome(warrant.lesson, warrant.check, failure)


def added_warrants(head: Records, base: Records) -> list[Warrant]:
    """The passing warrants that are new, or whose lesson has been edited."""
    reworded = {lesson.id for lesson in head.lessons if lesson not in base.lessons}
    return [
        warrant
        for warrant in head.warrants
        if warrant.passed and (warrant not in base.warrants or warrant.lesson in reworded)
    ]


def _check_named(config: Config, name: str) -> Check:
    if not config.checks:
        remedy = f'add {name} = "COMMAND" under [checks] in stilltrue.toml'
        raise StilltrueError("the config names no checks", remedy)
    if name not in config.checks:
        reject_unknown(config.source, "check", name, config.checks)
    return config.checks[name]


def _run(repo: Repository, check: Check) -> str:
    """Why the check failed, or nothing. Its output goes to stderr, as it is no result of ours."""
    with subprocess.Popen(
        check.command,
        shell=True,
        cwd=repo.git.work_tree,
        stdin=subprocess.DEVNULL,
        stdout=_STDERR,
        start_new_session=True,
    ) as process:
        try:
            code = process.wait(check.timeout)
        except subprocess.TimeoutExpired:
            return f"timed out after {check.timeout:g} s"
        finally:
            if process.poll() is None:
                end_process_tree(process.pid)
    return f"failed with exit code {code}" if code else ""
