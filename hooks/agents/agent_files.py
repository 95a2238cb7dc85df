"""Keeps our block in an agent's instruction files, and every other byte as it is."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ...core.errors import StilltrueError, UnreadableError
from ...core.text import encoding_of
from ...reports.agent_files import BEGIN, END, AgentFile, Page, checksum
from ...repository.files import write_atomically

_MARKER = re.compile(rf"(?m)^\ufeff?({BEGIN}[^\n]*|{END}[^\n]*)\n?")
_STAMP = re.compile(r"facts=(\w+) text=(\w+)")
_FRONT_MATTER = re.compile(r"(?s)\A---\r?\n.*?\n---\r?\n")


class _File(NamedTuple):
    """`block` is empty if the file has none."""

    before: str
    block: str
    after: str
    encoding: str


def write_pages(root: Path, pages: Sequence[Page], target: AgentFile) -> Iterator[str]:
    """Says what it did. Every file is read first, so that a bad one leaves all as they were."""
    files = {page: _read(root, page.path) for page in pages}
    leftovers = dict(_leftovers(root, pages, target))
    for page, file in files.items():
        before = file.before
        if target.scoped:
            if before.strip() and not file.block:
                cause = f"{page.path} was not written by stilltrue"
                raise StilltrueError(cause, "rename it and run again")
            before = _FRONT_MATTER.sub("", before)
        newline = "\r\n" if "\r\n" in "".join(file[:3]) else "\n"
        if before.strip("\ufeff") and not file.block:
            before += newline if before.endswith("\n") else newline * 2
        front_matter, block = (text.replace("\n", newline) for text in page[1:])
        text = front_matter + before + block + file.after
        if text == "".join(file[:3]):
            yield f"{page.path} is up to date"
        else:
            write_atomically(root / page.path, _encode(text, file.encoding))
            yield f"wrote {page.path}"
    for path, file in leftovers.items():
        if (_FRONT_MATTER.sub("", file.before) + file.after).strip():
            write_atomically(root / path, _encode(file.before + file.after, file.encoding))
        else:
            (root / path).unlink()
        yield f"removed the facts in {path}"


def outdated_pages(root: Path, pages: Sequence[Page], target: AgentFile) -> Iterator[str]:
    """Compares ids and statuses, not dates and commits, which a squash changes."""
    for page in pages:
        marker, _, rest = _read(root, page.path).block.partition("\n")
        stamp, wanted = _STAMP.search(marker), _STAMP.search(page.block)
        if not stamp or not wanted:
            yield f"{page.path} has no exported facts"
        elif stamp[1] != wanted[1]:
            yield f"{page.path} is out of date"
        elif stamp[2] != checksum(rest.rpartition(END)[0]):
            yield f"the facts in {page.path} were edited by hand"
    yield from (f"{path} is out of date" for path, _ in _leftovers(root, pages, target))


def _leftovers(root: Path, pages: Sequence[Page], target: AgentFile) -> Iterator[tuple[str, _File]]:
    """Our pages for folders that have no facts any more."""
    wanted = {page.path for page in pages}
    for found in sorted(root.glob(target.file.format("-*"))) if target.scoped else ():
        path = found.relative_to(root).as_posix()
        if path not in wanted and (file := _read(root, path)).block:
            yield path, file


def _read(root: Path, path: str) -> _File:
    place = root / path
    if not os.path.isabs(path) and not place.resolve().is_relative_to(root.resolve()):
        raise StilltrueError(f"{path} is a link out of the repository", "make it a regular file")
    try:
        data = place.read_bytes() if place.is_file() else b""
        encoding = _exact_encoding(data)
        text = data.decode(encoding, "surrogateescape" if encoding == "utf-8" else "strict")
    except (OSError, UnreadableError, UnicodeError) as error:
        raise StilltrueError(f"cannot read {path}: {error}", "make it a text file") from error
    markers = list(_MARKER.finditer(text))
    if not markers:
        return _File(text, "", "", encoding)
    if [marker[1].startswith(BEGIN) for marker in markers] != [True, False]:
        remedy = f"leave one `{BEGIN}` line and one `{END}` line after it, or neither"
        raise StilltrueError(f"the markers in {path} do not pair up", remedy)
    start, end = markers[0].start(1), markers[1].end()
    return _File(text[:start], text[start:end], text[end:], encoding)


def _exact_encoding(data: bytes) -> str:
    """A codec that gives the same bytes back, byte order mark and all."""
    encoding = encoding_of(data)
    return encoding if encoding.startswith("utf-") else "utf-8"


def _encode(text: str, encoding: str) -> bytes:
    return text.encode(encoding, "surrogateescape" if encoding == "utf-8" else "replace")
