"""What a CI service says about the change that a job is to judge."""

import json
import os
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ...core.errors import StilltrueError


class CiEvent(NamedTuple):
    """A proposal is a pull request, a merge request or an entry of a merge queue.

    `base` is the commit that a proposal was made against, or that a push moved the branch from.
    `branch` is the one that a proposal targets, or that was pushed. `head` is a proposal's tip.
    The push of a tag has none of them.
    """

    kind: Literal["proposal", "push", "other"] = "other"
    base: str = ""
    head: str = ""
    branch: str = ""
    default_branch: str = ""

    @property
    def updates_default_branch(self) -> bool:
        return self.kind == "push" and self.branch == self.default_branch != ""


def ci_service() -> Literal["github", "gitlab", ""]:
    if os.getenv("GITHUB_ACTIONS") == "true":
        return "github"
    return "gitlab" if os.getenv("GITLAB_CI") == "true" else ""


def read_event() -> CiEvent:
    if ci_service() != "github":
        return _gitlab_event() if ci_service() else CiEvent()
    path = os.getenv("GITHUB_EVENT_PATH", "")
    try:
        return _github_event(json.loads(Path(path).read_bytes()))
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        cause = f"cannot read the event in GITHUB_EVENT_PATH ({path}): {error!r}"
        raise StilltrueError(cause, "name the base with the `base` input or --base") from error


def _github_event(payload: dict[str, Any]) -> CiEvent:
    name = os.getenv("GITHUB_EVENT_NAME", "")
    if name.startswith("pull_request"):
        base, head = payload["pull_request"]["base"], payload["pull_request"]["head"]
        return CiEvent("proposal", base["sha"], head["sha"], base["ref"])
    if name == "merge_group":
        return CiEvent("proposal", payload["merge_group"]["base_sha"])
    if name == "push" and payload["ref"].startswith("refs/heads/"):
        branch = payload["ref"].removeprefix("refs/heads/")
        return _push(payload["before"], branch, payload["repository"]["default_branch"])
    return CiEvent("push" if name in ("push", "release") else "other")


def _gitlab_event() -> CiEvent:
    def value(name: str) -> str:
        return os.getenv(f"CI_{name}", "")

    # The first is set only where the job runs on the result of the merge.
    if base := value("MERGE_REQUEST_TARGET_BRANCH_SHA") or value("MERGE_REQUEST_DIFF_BASE_SHA"):
        return CiEvent("proposal", base)
    if value("PIPELINE_SOURCE") == "push" and value("COMMIT_BRANCH"):
        return _push(value("COMMIT_BEFORE_SHA"), value("COMMIT_BRANCH"), value("DEFAULT_BRANCH"))
    return CiEvent("push" if value("COMMIT_TAG") else "other")


def _push(before: str, branch: str, default_branch: str) -> CiEvent:
    """The first push of a branch comes from a commit of all zeros, and so has no base."""
    base = before if before.strip("0") else ""
    return CiEvent("push", base, branch=branch, default_branch=default_branch)
