"""What a CI job leaves behind: files to upload, and on GitHub a summary and step outputs."""

import os
from collections.abc import Collection, Mapping
from pathlib import Path

from ...memory.retrieval.budget import DEFAULT_TOKENS
from ...memory.retrieval.export import export
from ...reports import facts, html, markdown, sarif
from ...reports.context import overview_of
from ...reports.diff_lines import places_in_diff
from ...reports.formats import render
from ...reports.wording import fix_since
from ...repository.files import write_atomically
from ...repository.links import refuse_escaping_link
from ...repository.repo import Repository
from ...validator.check import Request, repairs
from .event import ci_service
from .job import JobOutcome

FILES = {
    "report": "report.html",
    "sarif": "stilltrue.sarif",
    "facts": "facts.md",
    "json": "stilltrue.json",
    "gitlab": "code-quality.json",
}
# GitHub drops a summary of over 1 MiB whole.
_MAX_SUMMARY_BYTES = 1_000_000


def write_files(
    repo: Repository, outcome: JobOutcome, names: Collection[str], folder: Path
) -> dict[str, str]:
    """Returns the path of each file, and of the folder."""
    paths: dict[str, str] = {}
    for name in names:
        file = folder / FILES[name]
        if repo.git.work_tree:
            refuse_escaping_link(repo.git.work_tree, file)
        write_atomically(file, _content(repo, outcome, name).encode(errors="backslashreplace"))
        paths |= {"folder": str(folder), name: str(file)}
    return paths


def tell_github(repo: Repository, outcome: JobOutcome, paths: Mapping[str, str]) -> None:
    overview = overview_of(repo, outcome.judged, base=outcome.base, forge_kind="github")
    patch = _safe_fixes(repo, outcome) if outcome.base and repo.git.work_tree else ""
    summary = markdown.render(overview, max_bytes=_MAX_SUMMARY_BYTES - len(patch.encode()))
    _append("GITHUB_STEP_SUMMARY", summary + patch)
    severities = [finding.severity for finding in outcome.judged.findings]
    counts = {"errors": severities.count("error"), "warnings": severities.count("warning")}
    outputs = {**counts, **paths}
    _append("GITHUB_OUTPUT", "".join(f"{name}={value}\n" for name, value in outputs.items()))


def _safe_fixes(repo: Repository, outcome: JobOutcome) -> str:
    """A forge suggests an edit only inside the diff, and most stale sentences lie outside it."""
    made = repairs(repo, repo.at(outcome.judged.commit), Request(), outcome.judged)
    return markdown.patch(made.patches(), fix_since(outcome.base)) if made.mended else ""


def _content(repo: Repository, outcome: JobOutcome, name: str) -> str:
    result = outcome.audit or outcome.judged
    if name == "report":
        base = None if outcome.audit else outcome.base
        return html.render(overview_of(repo, result, base=base, forge_kind=ci_service()))
    if name == "facts":
        return facts.render_export(export(repo, "HEAD", DEFAULT_TOKENS, facts.size))
    if name == "sarif" and outcome.base and not outcome.is_merged:
        places = places_in_diff(repo, outcome.judged.findings, outcome.base, "HEAD")
        return sarif.render(result, places)
    return render(result, name)


def _append(variable: str, text: str) -> None:
    if path := os.environ.get(variable):
        with open(path, "ab") as file:
            file.write(text.encode(errors="backslashreplace"))
