"""Answers an agent's hook: what is stale in a file that it read, and what its edit broke."""

import hashlib
import os
from collections.abc import Iterator

from ...core.errors import StilltrueError
from ...core.finding import Finding
from ...memory.lessons.drift import check
from ...memory.lessons.records import RULE as LESSON_RULE
from ...memory.retrieval.briefing import briefing
from ...reports.briefing import render_briefing, render_broken, render_unknown
from ...reports.facts import size
from ...repository.repo import Repository
from ...validator.catalogue import catalogue
from ...validator.check import Request
from .events import ToolEvent, read_event

# Claude Code, Codex and Copilot cut longer context, or put it into a file.
_MAX_CHARACTERS = 10_000
_MAX_FILES, _MAX_NAMES = 3, 6


def answer(payload: bytes) -> str:
    """The hook's output, which is empty when there is nothing to say."""
    if not (event := read_event(payload)):
        return ""
    try:
        repo = Repository.open(event.folder)
    except StilltrueError:
        return ""  # An agent also works in folders that lie in no repository.
    with repo:
        context = repo.surviving_cache_faults(lambda: _context(repo, event))
    if not context:
        return ""
    return event.reply(f"stilltrue: {context}"[:_MAX_CHARACTERS].rpartition("\n")[0]) + "\n"


def _context(repo: Repository, event: ToolEvent) -> str:
    broken = _just_broken(repo, event) if event.may_edit else ""
    return "\n".join(filter(None, (broken, *_briefings(repo, event))))


def _briefings(repo: Repository, event: ToolEvent) -> Iterator[str]:
    files = (os.path.abspath(os.path.join(event.folder, word)) for word in event.reads)
    for file in [file for file in dict.fromkeys(files) if os.path.isfile(file)][:_MAX_FILES]:
        try:
            path = repo.relative(file)
        except StilltrueError:
            continue
        known = briefing(repo, path, size)
        text = render_briefing(path, [*filter(_is_certain, known.stale)], known.facts)
        # A shell reads a file a few lines at a time, and Copilot reports each call twice: to its
        # own hooks and to Claude Code's.
        may_repeat = event.may_edit or event.is_copilot
        if text and not (may_repeat and _is_repeat(repo, event, "read", text)):
            yield text


def _just_broken(repo: Repository, event: ToolEvent) -> str:
    """Leaves out what this conversation was told after its last edit."""
    # Most shell commands change nothing, and should not wait for a check.
    if _is_repeat(repo, event, "tree", (repo.head, sorted(repo.snapshot().changes.items()))):
        return ""
    request = Request(base="HEAD", undated_notes=True)
    findings = result.findings if repo.head and (result := check(repo, request)) else ()
    key = ascii(event.conversation)
    # A sentence that is mended and breaks again is told again. A doubt is raised only once.
    told, raised = repo.cache.get("told after edits", key) or ([], [])
    doubts = [each for each in findings if (each.fact, each.subject) not in raised]
    names = list(filter(_is_unknown_name, doubts))[:_MAX_NAMES]
    due = [each for each in doubts if each.rule == "maybe-due"]
    # A likely finding is told too if it has a fix, or would mislead its reader the most.
    shown = (each for each in findings if each.severity != "note" and not _is_unknown_name(each))
    stale = [e for e in shown if _is_certain(e) or e.fix or e.harm == "high"]
    if event.conversation:
        raised += [(each.fact, each.subject) for each in (*names, *due)]
        repo.cache.put("told after edits", key, ([each.fact for each in stale], raised))
    blocks = [render_broken([e for e in stale if e.fact not in told]), render_unknown(names)]
    if due:
        from .agent_review import due_questions

        blocks.append(due_questions(repo, findings, due))
    return "\n".join(filter(None, blocks))


def _is_unknown_name(finding: Finding) -> bool:
    return "never-held" in finding.doubts and catalogue()[finding.rule].family == "references"


def _is_repeat(repo: Repository, event: ToolEvent, topic: str, value: object) -> bool:
    """Whether this conversation had the same value the last time."""
    if not event.conversation:
        return False
    key = ascii((event.conversation, topic))
    last, digest = repo.cache.get("told", key), hashlib.sha256(ascii(value).encode()).hexdigest()
    repo.cache.put("told", key, digest)
    return bool(last == digest)


def _is_certain(finding: Finding) -> bool:
    """An agent acts on whatever it is told unasked. That a lesson's code changed is certain too."""
    return finding.confidence == "proven" or finding.rule == LESSON_RULE
