"""Reads enough of a GitLab pipeline to add a job without changing what else runs."""

import contextlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ...core.errors import StilltrueError
from .config_file import listed, value_at
from .yaml_file import YamlFile

# A condition that holds in a merge request pipeline and in no other.
_IN_REQUEST = re.compile(
    r"""==\s*["']merge_request_event|=~\s*/[^/]*merge_request|merge_request_event["']\s*=="""
    r"""|(?<![!\w])\$\{?CI_MERGE_REQUEST_\w+\b\}?"""
    r"""(?!\}|\s*(?:==\s*(?:null|""|'')|!=\s*["'$][^"']|!~))"""
)
_MAX_INCLUDES = 150
_REQUEST = '$CI_PIPELINE_SOURCE == "merge_request_event"'
_PUSH = '$CI_PIPELINE_SOURCE == "push" && $CI_COMMIT_BRANCH'
_PUSH_TO_DEFAULT = f"{_PUSH} == $CI_DEFAULT_BRANCH"


def placement(root: Path, config: YamlFile) -> tuple[str, list[str]]:
    """The stage for our job, and the conditions under which it runs.

    In a project of branch pipelines, a merge request pipeline that held only this job would
    become the one that decides whether a request may merge.
    """
    names = _flat(config.get("stages"))
    stages = [name for name in names if isinstance(name, str) and not name.startswith(".")]
    on_requests = not config.data or _has_request_pipelines(list(_with_includes(root, config)))
    conditions = [_REQUEST, _PUSH_TO_DEFAULT] if on_requests else [_PUSH]
    if stages or not config.get("include"):
        return "test" if "test" in stages or not stages else stages[0], conditions
    # An include that we cannot read may list the stages, and ask for merge request pipelines.
    # `.post` always exists, and a job there makes no pipeline by itself.
    return ".post", [_REQUEST, _PUSH] if on_requests is None else conditions


def _has_request_pipelines(documents: list[dict[str, Any]]) -> bool | None:
    """The workflow's rules decide, if they speak of it. Otherwise one job that asks is enough."""
    workflow = next(filter(None, (value_at(each, "workflow", "rules") for each in documents)), None)
    if (verdict := _admits_requests(workflow)) is not None:
        return verdict
    for document in documents:
        templates = [str(value_at(each, "template")) for each in listed(document.get("include"))]
        if any("MergeRequest-Pipelines" in name for name in templates):
            return True
        for job in document.values():
            only = value_at(job, "only", "refs") or value_at(job, "only")
            if "merge_requests" in listed(only) or _admits_requests(value_at(job, "rules")):
                return True
    return None


def _admits_requests(rules: Any) -> bool | None:
    """None if no rule is about merge requests. A rule that turns away only some decides nothing."""
    verdict = None
    for rule in _flat(rules):
        condition = str(value_at(rule, "if"))
        if _IN_REQUEST.search(condition):
            if value_at(rule, "when") != "never":
                return True
            if "&&" not in condition and "=~" not in condition:
                return False
        elif value_at(rule, "when") == "never" and "$CI_OPEN_MERGE_REQUESTS" in condition:
            # Branch pipelines give way to those of merge requests.
            verdict = True
    return verdict


def _with_includes(root: Path, config: YamlFile) -> Iterator[dict[str, Any]]:
    """The config and the files of this repository that it includes."""
    files, seen = [config], {config.path}
    for file in files:
        if not isinstance(file.data, dict):
            continue
        yield file.data
        for include in listed(file.data.get("include")):
            pattern = include if isinstance(include, str) else value_at(include, "local")
            with contextlib.suppress(StilltrueError, ValueError, OSError):
                glob = str(pattern or "").lstrip("/").replace("**.", "**/*.")
                for path in sorted(set(root.glob(glob)) - seen)[: _MAX_INCLUDES - len(seen)]:
                    seen.add(path)
                    files.append(YamlFile(root, str(path.relative_to(root))))


def _flat(items: Any) -> list[Any]:
    return [each for group in listed(items) for each in listed(group)]
