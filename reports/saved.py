"""Reads back the output of `check --format json`, and joins the parts of a split audit."""

import json
from collections import Counter
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import Any

from ..core.errors import StilltrueError, UnreadableError
from ..core.finding import DEFAULT_SEVERITY, Result
from ..core.plain import from_plain
from ..core.text import decode
from ..validator.harm import harm_of
from .json import SCHEMA

_CONFIDENCE_OF = {severity: confidence for confidence, severity in DEFAULT_SEVERITY.items()}


def load(path: Path) -> Result:
    remedy = "give a file written by `stilltrue check --format json`"
    try:
        document = json.loads(decode(path.read_bytes()))
        if document["schema"] != SCHEMA:
            cause = f"{path} has schema {document['schema']!r}, not {SCHEMA}"
            raise StilltrueError(cause, "write and read it with one version of stilltrue")
        return _result(document)
    except OSError as error:
        raise StilltrueError(f"cannot read {path}: {error.strerror}", remedy) from error
    except KeyError as error:
        raise StilltrueError(f"{path} lacks the field {error}", remedy) from error
    except (ValueError, TypeError, AttributeError, RecursionError, UnreadableError) as error:
        raise StilltrueError(f"{path} is not a saved result: {error}", remedy) from error


def join(parts: Sequence[Result]) -> Result:
    """What two parts both hold is kept once. Counts add up, so they need parts that are apart."""
    parts = [part for index, part in enumerate(parts) if part not in parts[:index]]
    commits = sorted({part.commit for part in parts if part.commit})
    if len(commits) > 1:
        cause = f"the results are of different commits ({', '.join(c[:7] for c in commits)})"
        raise StilltrueError(cause, "check every part at the same commit")
    findings = dict.fromkeys(finding for part in parts for finding in part.findings)
    notices = [notice for part in parts for notice in part.notices]
    if len(findings) < sum(len(part.findings) for part in parts):
        notices.append("the joined results overlap, so some claims are counted twice")
    counts: Counter[str] = Counter()
    for part in parts:
        counts.update(part.counts)
    paths = (path for part in parts for path in part.paths)
    return Result(
        findings=tuple(sorted(findings, key=lambda finding: (finding.path, finding.line))),
        skipped=tuple(dict.fromkeys(entry for part in parts for entry in part.skipped)),
        waivers=tuple(dict.fromkeys(entry for part in parts for entry in part.waivers)),
        notices=tuple(dict.fromkeys(notices)),
        counts=dict(counts),
        commit=commits[0] if commits else None,
        paths=tuple(dict.fromkeys(paths)) if all(part.paths for part in parts) else (),
    )


def _result(document: dict[str, Any]) -> Result:
    for entry in document["findings"]:
        # The first release wrote only a severity.
        entry.setdefault("confidence", _CONFIDENCE_OF.get(entry["severity"]))
        entry.setdefault("harm", harm_of(entry["rule"], entry["path"]))
        for citation in filter(None, (entry.get("written"), entry.get("broken_by"))):
            citation["date"] = date.fromisoformat(citation["date"]).isoformat()
    result: Result = from_plain(Result, document)
    return result
