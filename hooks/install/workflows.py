"""Writes the CI job for GitHub or GitLab."""

import json
import re
from pathlib import Path

from ...repository.files import write_atomically
from ...repository.git import Git
from ...repository.links import refuse_escaping_link
from ...repository.remote import remote_name
from .gitlab_pipeline import placement
from .scaffold import template
from .source import InstallSource
from .yaml_file import YamlFile

GITHUB = ".github/workflows/stilltrue.yml"
GITLAB = ".gitlab-ci.yml"
_SET_SOURCE = (
    "; set the CI variable STILLTRUE_SOURCE to git+URL@REV, the place to install stilltrue from"
    " (--source writes it into the file instead)"
)


def install_github(root: Path, git: Git, source: InstallSource | None) -> str:
    refuse_escaping_link(root, root / GITHUB)
    # Its owner may have edited it.
    if (root / GITHUB).exists():
        return f"{GITHUB} is already there"
    hosted = source and re.fullmatch(r"\w+://(?:git@)?github\.com/(.+?)(?:\.git)?/?", source.url)
    if source and hosted:
        steps = template("ci/github-action-step.yml", action=f"{hosted[1]}@{source.rev}")
    else:
        requirement = source.requirement if source else "${{ vars.STILLTRUE_SOURCE }}"
        steps = template("ci/github-install-steps.yml", source=requirement)
    branch = json.dumps(_default_branch(git))
    workflow = template("ci/github.yml", branch=branch, steps=steps.rstrip("\n"))
    write_atomically(root / GITHUB, workflow.encode())
    return f"wrote {GITHUB}{'' if source else _SET_SOURCE}"


def install_gitlab(root: Path, source: InstallSource | None) -> str:
    refuse_escaping_link(root, root / GITLAB)
    config = YamlFile(root, GITLAB)
    if config.get("stilltrue"):
        return f"stilltrue is already in {GITLAB}"
    stage, conditions = placement(root, config)
    job = template(
        "ci/gitlab.yml",
        stage=json.dumps(stage),
        source=source.requirement if source else "$STILLTRUE_SOURCE",
        rules="".join(f"    - if: {condition}\n" for condition in conditions),
    )
    config.add((), f"\n{job}" if config.text.strip() else job)
    config.write()
    return f"added the stilltrue job to {GITLAB}{'' if source else _SET_SOURCE}"


def _default_branch(git: Git) -> str:
    prefix = f"refs/remotes/{remote_name(git)}/"
    if target := git.ask("symbolic-ref", "--quiet", f"{prefix}HEAD"):
        return target.removeprefix(prefix)
    for name in ("main", "master"):
        if git.commit_of(f"refs/heads/{name}"):
            return name
    return git.ask("symbolic-ref", "--quiet", "--short", "HEAD") or "main"
