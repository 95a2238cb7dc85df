"""SARIF 2.1.0, within what GitHub's code scanning accepts."""

import re
from typing import Any

from .. import __version__
from ..core.finding import SEVERITIES, Finding, Result
from ..validator.catalogue import RuleInfo, catalogue
from .fingerprint import fingerprinted
from .forge import url_path
from .inert import loggable_json, visible
from .wording import counted, explanation

MAX_RESULTS = 25_000
_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)


def render(result: Result) -> str:
    ranked = sorted(fingerprinted(result.findings), key=lambda f: SEVERITIES.index(f[0].severity))
    rules = sorted({finding.rule for finding in result.findings})
    notices = [*result.notices, *(f"skipped {s.path}: {s.reason}" for s in result.skipped)]
    if (more := len(ranked) - MAX_RESULTS) > 0:
        notices.append(f"{counted(more, 'finding')} left out; --format json has them all")
    run = {
        "tool": {
            "driver": {
                "name": "stilltrue",
                "semanticVersion": __version__,
                "rules": [_rule(name) for name in rules],
            }
        },
        "invocations": [
            {
                "executionSuccessful": True,
                "toolExecutionNotifications": [
                    {"level": "warning", "message": _message(notice)} for notice in notices
                ],
            }
        ],
        "results": [_result(*entry) for entry in ranked[:MAX_RESULTS]],
    }
    return loggable_json({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})


def _rule(name: str) -> dict[str, Any]:
    # A saved result may come from a release with other rules.
    info = catalogue().get(name) or RuleInfo(name, "", "A sentence no longer holds.")
    ignore = f"`stilltrue: ignore[{name}] <reason>`"
    return {
        "id": name,
        "shortDescription": {"text": info.summary},
        "fullDescription": {"text": info.summary},
        "help": {"text": f"Update or delete it, or add {ignore} above it."},
        "properties": {"tags": ["maintainability", "documentation", *filter(None, [info.family])]},
    }


def _result(finding: Finding, fingerprint: str) -> dict[str, Any]:
    return {
        "ruleId": finding.rule,
        "level": finding.severity,
        "properties": {"confidence": finding.confidence, "doubts": finding.doubts},
        "message": _message(*explanation(finding)),
        "locations": [_location(finding.path, finding.line, finding.end_line)],
        "relatedLocations": [
            {"id": number, "message": _message(item.message)}
            | _location(item.path, item.line, item.line)
            for number, item in enumerate(finding.evidence, 1)
            if item.commit is None
        ],
        # GitHub reads only the key that it names itself.
        "partialFingerprints": {
            "stilltrue/v1": fingerprint,
            "primaryLocationLineHash": fingerprint,
        },
    }


def _location(path: str, first: int, last: int) -> dict[str, Any]:
    return {
        "physicalLocation": {
            "artifactLocation": {"uri": url_path(path), "uriBaseId": "%SRCROOT%"},
            "region": {"startLine": max(first, 1), "endLine": max(last, 1)},
        }
    }


def _message(*lines: str) -> dict[str, str]:
    """In a SARIF message, square brackets make links and braces make placeholders."""
    text = re.sub(r"[\\\[\]]", r"\\\g<0>", "\n".join(map(visible, lines)))
    return {"text": text.replace("{", "{{").replace("}", "}}")}
