"""Places the findings of a saved file in an editor's buffer, which may have been edited since."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from lsprotocol import types
from pygls.workspace import TextDocument

from ...core.finding import Finding


class Checked(NamedTuple):
    """A file's findings, and the lines that it had then."""

    lines: list[str]
    findings: list[Finding]


class Placed(NamedTuple):
    """`edits` are empty unless every line of the fix is as it was checked."""

    finding: Finding
    range: types.Range
    edits: list[types.TextEdit]


def placed(checked: Checked, document: TextDocument) -> Iterator[Placed]:
    """A finding whose lines have been edited is left out until the next check."""
    # Unlike pygls, the protocol takes no form feed for the end of a line.
    lines = re.split(r"\r\n?|\n", document.source)
    blocks = SequenceMatcher(None, checked.lines, lines).get_matching_blocks()

    def span(line: int, column: int, end_line: int, end_column: int) -> types.Range | None:
        shifts = (new - old for old, new, size in blocks if old < line <= end_line <= old + size)
        if (shift := next(shifts, None)) is None:
            return None
        start = types.Position(line + shift - 1, column - 1)
        end = types.Position(end_line + shift - 1, end_column - 1)
        return document.position_codec.range_to_client_units(lines, types.Range(start, end))

    for finding in checked.findings:
        edits = [
            (span(each.line, each.column, each.end_line, each.end_column), each.text)
            for each in (finding.fix.edits if finding.fix else ())
        ]
        kept = [types.TextEdit(where, text) for where, text in edits if where]
        if where := span(*_stale_words(finding, checked.lines)):
            yield Placed(finding, where, kept if len(kept) == len(edits) else [])


def _stale_words(finding: Finding, lines: list[str]) -> tuple[int, int, int, int]:
    """The subject where it can be found, or else the sentence's lines."""
    own = lines[finding.line - 1 : finding.end_line]
    for line, text in enumerate(own if finding.subject else (), finding.line):
        if found := re.search(rf"(?<!\w){re.escape(finding.subject)}(?!\w)", text):
            return line, found.start() + 1, line, found.end() + 1
    margin = len(own[0]) - len(own[0].lstrip())
    return finding.line, margin + 1, finding.end_line, len(own[-1]) + 1
