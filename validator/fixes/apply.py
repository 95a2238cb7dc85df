"""Writes fixes to the work tree, or as a patch. No other byte of a file changes."""

import difflib
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ...core.errors import UnreadableError
from ...core.finding import Finding
from ...core.groups import grouped
from ...core.text import decode, encoding_of
from ...repository.files import write_atomically
from ...repository.snapshot import Snapshot
from .edits import edited, together

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")


class Rewrite(NamedTuple):
    """One file's bytes before and after the fixes of the findings that are `mended`."""

    path: str
    before: bytes
    after: bytes
    mended: list[Finding]


class Repairs:
    """`checked` is the snapshot that the findings' lines are of. `refusals` are notices."""

    def __init__(self, work_tree: str, checked: Snapshot, findings: Iterable[Finding]) -> None:
        self._top = Path(work_tree).resolve()
        self._checked = checked
        self.refusals: list[str] = []
        by_path = grouped((finding.path, finding) for finding in findings)
        self._rewrites = [each for path in by_path for each in self._rewrite(path, by_path[path])]
        self.mended = [finding for each in self._rewrites for finding in each.mended]

    def write(self) -> list[str]:
        """Gives a notice for each fix."""
        for each in self._rewrites:
            write_atomically(self._top / each.path, each.after)
        return [f"{each.path}:{each.line}: fixed: {each.message}" for each in self.mended]

    def patches(self) -> Iterator[bytes]:
        """One for each file, in its own encoding, since `git apply` compares bytes."""
        for path, before, after, _ in self._rewrites:
            old, new = (_quoted(f"{side}/{path}") for side in "ab")
            was, now = (re.findall(rb"[^\n]*\n|[^\n]+", data) for data in (before, after))
            yield b"diff --git %s %s\n" % (old, new) + b"".join(
                line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"
                for line in difflib.diff_bytes(difflib.unified_diff, was, now, old, new)
            )

    def _rewrite(self, path: str, findings: list[Finding]) -> Iterator[Rewrite]:
        file = self._top / path
        try:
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
            checked = decode(self._checked.read(path) or b"").split("\n")
            findings = [each for each in findings if self._is_in_place(each, lines, checked)]
            edits, fits = together(each.fix.edits for each in findings if each.fix)
            if edits:
                mended = [each for each, is_in in zip(findings, fits, strict=True) if is_in]
                yield Rewrite(path, data, (mark + edited(lines, edits)).encode(encoding), mended)
        except (UnicodeError, UnreadableError) as error:
            self.refusals.append(f"{path} is not fixed: {error}")

    def _is_in_place(self, finding: Finding, lines: list[str], checked: list[str]) -> bool:
        """The index may differ from the file on disk."""
        assert finding.fix
        spans = [slice(each.line - 1, each.end_line) for each in finding.fix.edits]
        on_disk = ([line.rstrip("\r\n") for line in (*lines[span], "")] for span in spans)
        if all(
            now[: len(checked[span])] == checked[span]
            for now, span in zip(on_disk, spans, strict=True)
        ):
            return True
        place = f"{finding.path}:{finding.line}"
        self.refusals.append(f"{place} is not fixed: the file on disk has other lines there")
        return False


def _quoted(path: str) -> bytes:
    """As git writes a path in a patch."""
    name = os.fsencode(path)
    escaped = re.sub(rb'[^!-~]|["\\]', lambda found: b"\\%03o" % ord(found[0]), name)
    return name if escaped == name else b'"%s"' % escaped
