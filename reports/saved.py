"""Reads back the output of `check --format json`, and joins the parts of a split audit."""

import json
from collections import Counter
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import Any, TypeVar

from ..core.citation import Citation
from ..core.errors import StilltrueError, UnreadableError
from ..core.finding import (
    CONFIDENCES,
    SEVERITIES,
    Evidence,
    Finding,
    Fix,
    Rename,
    Result,
    Skipped,
    TextEdit,
    Waiver,
)
from ..core.text import decode
from .json import SCHEMA

T = TypeVar("T")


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
    return Result(
        findings=tuple(map(_finding, document["findings"])),
        skipped=tuple(Skipped(**_texts(s, "path", "reason")) for s in document.get("skipped", ())),
        waivers=tuple(
            Waiver(line=_typed(entry["line"], int), **_texts(entry, "kind", "path", "reason"))
            for entry in document.get("waivers", ())
        ),
        notices=tuple(_typed(notice, str) for notice in document.get("notices", ())),
        counts={name: _typed(count, int) for name, count in document.get("counts", {}).items()},
        commit=_commit(document),
        paths=tuple(_typed(path, str) for path in document.get("paths", ())),
    )


def _finding(entry: dict[str, Any]) -> Finding:
    if entry["severity"] not in SEVERITIES:
        raise ValueError(f"{entry['severity']!r} is not a severity")
    # The first release wrote only a severity.
    confidence = entry.get("confidence", CONFIDENCES[SEVERITIES.index(entry["severity"])])
    if confidence not in CONFIDENCES:
        raise ValueError(f"{confidence!r} is not a confidence")
    return Finding(
        **_texts(entry, "fact", "rule", "severity", "path", "message", "symbol", "subject", "help"),
        line=_typed(entry["line"], int),
        end_line=_typed(entry["end_line"], int),
        written=_citation(entry.get("written")),
        broken_by=_citation(entry.get("broken_by")),
        evidence=tuple(
            Evidence(
                line=_typed(item["line"], int),
                commit=_commit(item),
                **_texts(item, "path", "message", "excerpt"),
            )
            for item in entry.get("evidence", ())
        ),
        excerpt=tuple(_typed(line, str) for line in entry.get("excerpt", ())),
        rename=Rename(**_texts(entry["rename"], "old", "new")) if entry.get("rename") else None,
        other_renames=tuple(
            Rename(**_texts(each, "old", "new")) for each in entry.get("other_renames", ())
        ),
        fix=_fix(entry.get("fix")),
        confidence=confidence,
        doubts=tuple(_typed(doubt, str) for doubt in entry.get("doubts", ())),
    )


def _fix(entry: dict[str, Any] | None) -> Fix | None:
    if entry is None:
        return None
    edits = (
        TextEdit(
            line=_typed(each["line"], int),
            column=_typed(each["column"], int),
            end_line=_typed(each["end_line"], int),
            end_column=_typed(each["end_column"], int),
            text=_typed(each["text"], str),
        )
        for each in entry["edits"]
    )
    return Fix(_typed(entry["safe"], bool), tuple(edits))


def _citation(entry: dict[str, Any] | None) -> Citation | None:
    if entry is None:
        return None
    day = date.fromisoformat(entry["date"]).isoformat()
    return Citation(_commit(entry), day, **_texts(entry, "subject"))


def _commit(entry: dict[str, Any]) -> str | None:
    return _typed(entry.get("commit") or "", str) or None


def _texts(entry: dict[str, Any], *names: str) -> dict[str, Any]:
    """Those of the named fields that are there; a dataclass complains of the ones it needs."""
    return {name: _typed(entry[name], str) for name in names if name in entry}


def _typed(value: object, expected: type[T]) -> T:
    if not isinstance(value, expected):
        raise TypeError(f"{value!r:.40} should be of type {expected.__name__}")
    return value
