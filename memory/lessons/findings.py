"""What a check says of the team's lessons: those whose code drifted, and warrants to review."""

from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from ...core.finding import Evidence, Finding, Result, Severity, Skipped, Waiver
from ...repository.repo import Repository
from ...repository.snapshot import Snapshot
from ...validator.check import Request
from ...validator.engine.base_policy import base_policy
from ...validator.engine.findings import in_order
from ...validator.engine.policy import within
from ...validator.engine.session import policy_of
from .records import RULE, TEAM_FOLDER, Records
from .trust import Lessons
from .warrants import added_warrants


def with_lessons(
    repo: Repository, request: Request, head: Snapshot, result: Result | None
) -> Result | None:
    parents = [repo.head, *repo.merging] if request.staged else []
    policy_from = head
    if request.base is not None:
        merge_base = repo.merge_base(request.base, head.commit or repo.resolve("HEAD"))
        parents = [merge_base]
        policy_from = base_policy(repo, request.base, merge_base, head).source
    config = policy_of(policy_from).config
    level = config.rules.get(RULE, "warning")
    lessons = Lessons(Records(repo, head, ("team",)))
    bases = [Lessons(Records(repo, repo.at(parent), ("team",))) for parent in parents]
    old = {
        each.id for base in bases for each in base.records.lessons if base.state_of(each).drifted
    }
    is_wanted = within(request.paths)
    is_shown = level != "off" and (level != "note" or request.notes)
    findings = [
        finding
        for finding in (_findings(lessons, cast("Severity", level)) if is_shown else ())
        if finding.fact not in old and is_wanted(finding.path)
    ]
    waivers = []
    for warrant in added_warrants(lessons.records, bases[0].records) if bases else ():
        reason = f"check {warrant.check} attests lesson {warrant.lesson}"
        waivers.append(Waiver("warrant", f"{TEAM_FOLDER}/{warrant.file}", 1, reason))
    skipped = [Skipped(*each) for each in lessons.records.unreadable.items()]
    if not findings and not waivers and not skipped:
        return result
    result = result or Result(commit=head.commit, fail_on=config.fail_on)
    return replace(
        result,
        findings=in_order([*result.findings, *findings]),
        waivers=(*result.waivers, *waivers),
        skipped=(*result.skipped, *skipped),
    )


def _findings(lessons: Lessons, severity: Severity) -> Iterator[Finding]:
    view, history = lessons.view, lessons.session.history
    for lesson in lessons.records.lessons:
        state = lessons.state_of(lesson)
        if not (cite := state.drifted):
            continue
        path = f"{TEAM_FOLDER}/{lesson.file}"
        lines = (view.text(path) or "").split("\n")
        line = next((number for number, text in enumerate(lines, 1) if '"text"' in text), 1)
        now = [each for each in state.found if each and each.place.symbol == cite.symbol]
        evidence = Evidence(cite.path, 0, state.reason)
        help = f"run `stilltrue forget {lesson.id}`"
        if now and state.status == "suspect":
            evidence = view.evidence(now[0].place.path, now[0].line, state.reason)
            confirm = f"run `stilltrue confirm {lesson.id} --check NAME`"
            help = f"if it still holds, {confirm}; else {help}"
        additions = [edit for edit in history.edits_of(path) if not edit.old]
        yield Finding(
            lesson.id,
            RULE,
            severity,
            path,
            line,
            line,
            f"the code that this lesson cites {'has changed' if now else 'is gone'}",
            written=history.cite(additions[0].commit) if additions else None,
            broken_by=lessons.span_of(cite)[1],
            evidence=(evidence,),
            excerpt=(lines[line - 1],),
            subject=cite.symbol or cite.path,
            help=help,
        )
