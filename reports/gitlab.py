"""GitLab's code quality report."""

from ..core.finding import Result
from .fingerprint import fingerprinted
from .inert import loggable_json, visible
from .wording import explanation

_SEVERITIES = {"error": "major", "warning": "minor", "note": "info"}


def render(result: Result) -> str:
    return loggable_json(
        [
            {
                "description": visible("; ".join(explanation(finding))),
                "check_name": f"stilltrue/{finding.rule}",
                "fingerprint": fingerprint,
                "severity": _SEVERITIES[finding.severity],
                "location": {
                    "path": finding.path,
                    "lines": {"begin": finding.line, "end": finding.end_line},
                },
            }
            for finding, fingerprint in fingerprinted(result.findings)
        ]
    )
