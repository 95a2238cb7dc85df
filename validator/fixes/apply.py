"""Writes fixes to the work tree, or as a patch. No other byte of a file changes."""

import difflib
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from ...core.errors import UnreadableError
from ...core.finding import Finding, TextEdit
from ...core.groups import grouped
from ...core.text import decode, encoding_of
from ...repository.files import write_atomically
from ...repository.snapshot import Snapshot
from .edits import compatible, edited

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")


class Repairs:
    """`checked` is the snapshot that the findings' lines are of. `refusals` are notices."""

    def __init__(self, work_tree: str, checked: Snapshot, findings: Iterable[Finding]) -> None:
        self._top = Path(work_tree).resolve()
        self._checked = checked
        self.refusals: list[str] = []
        self.mended: list[Finding] = []
        # Each file's bytes before and after.
        self._rewrites: dict[str, tuple[bytes, bytes]] = {}
        for path, in_file in grouped((each.path, each) for each in findings).items():
            try:
                self._rewrite(path, in_file)
            except (UnicodeError, UnreadableError) as error:
                self.refusals.append(f"{path} is not fixed: {error}")

    def write(self) -> list[str]:
        """Gives a notice for each fix."""
        for path, (_, after) in self._rewrites.items():
            write_atomically(self._top / path, after)
        return [f"{each.path}:{each.line}: fixed: {each.message}" for each in self.mended]

    def patches(self) -> Iterator[bytes]:
        """One for each file, in its own encoding, since `git apply` compares bytes."""
        for path, (before, after) in self._rewrites.items():
            old, new = (_quoted(f"{side}/{path}") for side in "ab")
            was, now = (re.findall(rb"[^\n]*\n|[^\n]+", data) for data in (before, after))
            yield b"diff --git %s %s\n" % (old, new) + b"".join(
                line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"
                for line in difflib.diff_bytes(difflib.unified_diff, was, now, old, new)
            )

    def _rewrite(self, path: str, findings: list[Finding]) -> None:
        file = self._top / path
        if file.resolve() != file or not file.is_file():
            raise UnreadableError("it is no regular file of the work tree")
        data = file.read_bytes()
        encoding = encoding_of(data)
        text = data.decode(encoding)
        # Some East Asian encodings have two spellings of one character.
        if text.encode(encoding) != data:
            raise UnreadableError("saving it would change other bytes")
        mark = "\ufeff" * text.startswith("\ufeff")
        lines = _LINE.findall(text.removeprefix(mark))
        on_disk = [line.rstrip("\r\n") for line in (*lines, "")]
        checked = decode(self._checked.read(path) or b"").split("\n")
        in_place = (each for each in findings if self._is_in_place(each, on_disk, checked))
        mended = list(compatible(in_place, _edits_of))
        if edits := [edit for each in mended for edit in _edits_of(each)]:
            self._rewrites[path] = data, (mark + edited(lines, edits)).encode(encoding)
            self.mended += mended

    def _is_in_place(self, finding: Finding, on_disk: list[str], checked: list[str]) -> bool:
        """The index may differ from the file on disk."""
        spans = (slice(e.line - 1, min(e.end_line, len(checked))) for e in _edits_of(finding))
        if all(on_disk[span] == checked[span] for span in spans):
            return True
        place = f"{finding.path}:{finding.line}"
        self.refusals.append(f"{place} is not fixed: the file on disk has other lines there")
        return False


def _edits_of(finding: Finding) -> tuple[TextEdit, ...]:
    return finding.fix.edits if finding.fix else ()


def _quoted(path: str) -> bytes:
    """As git writes a path in a patch."""
    name = os.fsencode(path)
    escaped = re.sub(rb'[^!-~]|["\\]', lambda found: b"\\%03o" % ord(found[0]), name)
    return name if escaped == name else b'"%s"' % escaped
