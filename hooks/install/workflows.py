"""Writes the CI job for GitHub or GitLab."""

import json
import re
from pathlib import Path

from ...repository.git import Git
from ...repository.remote import remote_name
from .scaffold import create, template
from .source import InstallSource
from .yaml_file import YamlFile, items_of

GITHUB = ".github/workflows/stilltrue.yml"
GITLAB = ".gitlab-ci.yml"
_SET_SOURCE = (
    "; set the CI variable STILLTRUE_SOURCE to git+URL@REV, the place to install stilltrue from"
    " (--source writes it into the file instead)"
)


def install_github(root: Path, git: Git, source: InstallSource | None) -> str:
    hosted = source and re.fullmatch(r"\w+://(?:git@)?github\.com/(.+?)(?:\.git)?/?", source.url)
    if source and hosted:
        steps = template("ci/github-action-step.yml", action=f"{hosted[1]}@{source.rev}")
    else:
        requirement = source.requirement if source else "${{ vars.STILLTRUE_SOURCE }}"
        steps = template("ci/github-install-steps.yml", source=requirement)
    branch = json.dumps(_default_branch(git))
    if not create(
        root / GITHUB, template("ci/github.yml", branch=branch, steps=steps.rstrip("\n"))
    ):
        return f"{GITHUB} is already there"
    return f"wrote {GITHUB}{'' if source else _SET_SOURCE}"


def install_gitlab(root: Path, source: InstallSource | None) -> str:
    config = YamlFile(root / GITLAB)
    if config.entry("stilltrue"):
        return f"stilltrue is already in {GITLAB}"
    stages = [node.value for node in items_of(config.entry("stages"))]
    stages = [name for name in stages if isinstance(name, str) and not name.startswith(".")]
    # In a project of branch pipelines, a merge request pipeline that held only this job would
    # become the one that decides whether a request may merge.
    on_requests = not config.text.strip() or "merge_request" in config.text.lower()
    job = template(
        "ci/gitlab.yml",
        stage=json.dumps("test" if "test" in stages or not stages else stages[0]),
        source=source.requirement if source else "$STILLTRUE_SOURCE",
        rules=template("ci/gitlab-rules.yml") if on_requests else "",
    )
    config.save(f"{config.text}\n{job}" if config.text.strip() else job)
    return f"added the stilltrue job to {GITLAB}{'' if source else _SET_SOURCE}"


def _default_branch(git: Git) -> str:
    prefix = f"refs/remotes/{remote_name(git)}/"
    if target := git.ask("symbolic-ref", "--quiet", f"{prefix}HEAD"):
        return target.removeprefix(prefix)
    for name in ("main", "master"):
        if git.ask("rev-parse", "--quiet", "--verify", f"refs/heads/{name}"):
            return name
    return git.ask("symbolic-ref", "--quiet", "--short", "HEAD") or "main"
