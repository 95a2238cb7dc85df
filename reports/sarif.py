"""SARIF 2.1.0, within what GitHub's code scanning accepts."""

import re
from collections.abc import Hashable, Mapping
from typing import Any

from .. import __version__
from ..core.finding import SEVERITIES, Finding, Result
from ..core.text import counted
from ..validator.catalogue import catalogue
from .diff_lines import Place, identity
from .fingerprint import fingerprinted
from .forge import url_path
from .inert import loggable_json, visible
from .wording import explanation

MAX_RESULTS = 25_000
_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)


def render(result: Result, places: Mapping[Hashable, Place | None] | None = None) -> str:
    """A finding in `places` is reported there, and its sentence becomes a related location.

    A pull request shows an alert only on a line of its diff.
    """
    ranked = sorted(fingerprinted(result.findings), key=lambda f: SEVERITIES.index(f[0].severity))
    rules = [_rule(name) for name in sorted({finding.rule for finding in result.findings})]
    notices = [*result.notices, *(f"skipped {s.path}: {s.reason}" for s in result.skipped)]
    if (more := len(ranked) - MAX_RESULTS) > 0:
        notices.append(f"{counted(more, 'finding')} left out; --format json has them all")
    warnings = [{"level": "warning", "message": _message(notice)} for notice in notices]
    run = {
        "tool": {"driver": {"name": "stilltrue", "semanticVersion": __version__, "rules": rules}},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": warnings}],
        "columnKind": "unicodeCodePoints",
        "results": [
            _result(finding, fingerprint, (places or {}).get(identity(finding)))
            for finding, fingerprint in ranked[:MAX_RESULTS]
        ],
    }
    return loggable_json({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})


def _rule(name: str) -> dict[str, Any]:
    info = catalogue()[name]
    ignore = f"`stilltrue: ignore[{name}] <reason>`"
    return {
        "id": name,
        "shortDescription": {"text": info.summary},
        "fullDescription": {"text": info.summary},
        "help": {"text": f"Update or delete it, or add {ignore} above it."},
        "properties": {"tags": ["maintainability", "documentation", *filter(None, [info.family])]},
    }


def _result(finding: Finding, fingerprint: str, place: Place | None) -> dict[str, Any]:
    lines = explanation(finding)
    location = _location(finding.path, finding.line, finding.end_line)
    related = [
        {"message": _message(item.message)} | _location(item.path, item.line, item.line)
        for item in finding.evidence
        if item.commit is None
    ]
    if place:
        if place.path != finding.path or not finding.line <= place.line <= finding.end_line:
            lines[:1] = [f"{finding.path}:{finding.line}: {lines[0]}", *finding.excerpt]
        related.insert(0, {"message": _message("the stale sentence")} | location)
        location = _location(place.path, place.line, place.line)
    return {
        "ruleId": finding.rule,
        "level": finding.severity,
        "properties": {"confidence": finding.confidence, "doubts": finding.doubts},
        "message": _message(*lines),
        "locations": [location],
        "relatedLocations": [{"id": number} | each for number, each in enumerate(related, 1)],
        # The uploader computes `primaryLocationLineHash`, and warns of one that differs.
        "partialFingerprints": {"stilltrue/v1": fingerprint},
    } | _fixes(finding)


def _fixes(finding: Finding) -> dict[str, Any]:
    """SARIF cannot mark a fix as unsafe, so those are left out."""
    if not finding.fix or not finding.fix.safe:
        return {}
    replacements = [
        {
            "deletedRegion": {
                "startLine": each.line,
                "startColumn": each.column,
                "endLine": each.end_line,
                "endColumn": each.end_column,
            },
            "insertedContent": {"text": each.text},
        }
        for each in finding.fix.edits
    ]
    change = {"artifactLocation": _artifact(finding.path), "replacements": replacements}
    return {"fixes": [{"description": _message(finding.message), "artifactChanges": [change]}]}


def _location(path: str, first: int, last: int) -> dict[str, Any]:
    region = {"startLine": max(first, 1), "endLine": max(last, 1)}
    return {"physicalLocation": {"artifactLocation": _artifact(path), "region": region}}


def _artifact(path: str) -> dict[str, str]:
    return {"uri": url_path(path), "uriBaseId": "%SRCROOT%"}


def _message(*lines: str) -> dict[str, str]:
    """In a SARIF message, square brackets make links and braces make placeholders."""
    text = re.sub(r"[\\\[\]]", r"\\\g<0>", "\n".join(map(visible, lines)))
    return {"text": text.replace("{", "{{").replace("}", "}}")}
