"""Tells from the changed lines alone that an edit leaves a file's facts as they were.

Most edits touch no import, and most edits of a manifest only raise a version.
"""

import re

from ...extractor.language import Language
from ...extractor.syntax.import_scan import scan_instances
from ...repository.history.removed_tokens import _unmatched
from .file_facts import Scan, code_language, has_settings, variable_code

# A digit that follows a letter is part of a name, as in psycopg2. In `v2` it is not.
_VERSION = re.compile(rb"(?<![A-Za-uw-z_\d])\d[\d.]*")


def is_idle(path: str, before: Scan, source: bytes) -> bool:
    """`source` is the new version, in the form of `Scan.source`."""
    if before.anchors is None or not all(anchor in source for anchor in before.anchors):
        return False
    if has_settings(path):
        return _VERSION.sub(b"", before.source) == _VERSION.sub(b"", source)
    language = code_language(path)
    if not language:
        return False
    went, came = (b"\n" + part for part in _unmatched(before.source, source))
    if _lines_with_facts(path, language, went) != _lines_with_facts(path, language, came):
        return False
    # A quote that opens above the last import may hide those after it.
    last = before.anchors[-1] if before.anchors else b""
    return all(
        before.source.count(opener, 0, before.source.rfind(last))
        == source.count(opener, 0, source.rfind(last))
        for opener in language.long_openers
        if last and (opener in went or opener in came)
    )


def _lines_with_facts(path: str, language: Language, lines: bytes) -> list[object]:
    """Each line that imports is kept whole, since a mark before it may comment it out."""
    imports = [
        lines[lines.rfind(b"\n", 0, found.start(1)) : found.end()]
        for pattern in language.import_patterns
        for found in re.finditer(pattern, lines)
    ]
    return [imports, list(scan_instances(lines)), variable_code(path, lines)]
