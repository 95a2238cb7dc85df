"""Answers Claude Code's PostToolUse hook: what is stale in a file read, and what an edit broke."""

import json
import os
from typing import Any

from ...core.errors import StilltrueError
from ...memory.retrieval.briefing import briefing, broken_by_work
from ...reports.briefing import render_briefing, render_broken
from ...reports.facts import size
from ...repository.repo import Repository

EVENT = "PostToolUse"
READING = ("Read",)
EDITING = ("Edit", "MultiEdit", "Write")
# Claude Code puts longer context into a file instead.
_MAX_CHARACTERS = 10_000


def answer(payload: bytes) -> str:
    """The hook's output, which is empty when there is nothing to say."""
    try:
        event = json.loads(payload)
        tool, file = event.get("tool_name"), (event.get("tool_input") or {}).get("file_path")
    except (ValueError, AttributeError) as error:
        raise StilltrueError("stdin holds no hook event", "pass Claude Code's JSON") from error
    is_ours = event.get("hook_event_name") == EVENT and tool in (*READING, *EDITING)
    if not is_ours or not isinstance(file, str):
        return ""
    folder = str(event.get("cwd") or ".")
    try:
        repo = Repository.open(folder)
        path = repo.relative(os.path.abspath(os.path.join(folder, file)))
    except StilltrueError:
        return ""  # An agent also opens files that lie in no repository, or in another.
    with repo:
        if tool in READING:
            context = render_briefing(path, briefing(repo, path, size))
        else:
            context = _just_broken(repo, event)
    if not context:
        return ""
    lines = f"stilltrue: {context}"[:_MAX_CHARACTERS].rpartition("\n")[0]
    output = {"hookSpecificOutput": {"hookEventName": EVENT, "additionalContext": lines}}
    return json.dumps(output) + "\n"


def _just_broken(repo: Repository, event: dict[str, Any]) -> str:
    """Leaves out what this conversation was told after its last edit."""
    findings = broken_by_work(repo)
    conversation = ascii(event.get("session_id"))
    told = repo.cache.get("told", conversation) or []
    if event.get("session_id"):
        repo.cache.put("told", conversation, [finding.fact for finding in findings])
    return render_broken([finding for finding in findings if finding.fact not in told])
