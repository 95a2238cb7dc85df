"""Keeps our block in an agent's instruction files, and every other byte as it is."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ...core.errors import StilltrueError, UnreadableError
from ...core.text import encoding_of
from ...reports.agent_files import BEGIN, END, AgentFile, Page, checksum
from ...repository.files import write_atomically
from ...repository.links import refuse_escaping_link
from ..install.scaffold import read_if_present

_MARKER = re.compile(rf"(?m)^\ufeff?({BEGIN}[^\n]*|{END}[^\n]*)\n?")
_STAMP = re.compile(r"facts=(\w+) text=(\w+)")
_FRONT_MATTER = re.compile(r"(?s)\A---\r?\n.*?\n---\r?\n")
_CONFLICT = re.compile(
    r"(?ms)^<{7,} [^\n]*\n(?P<ours>.*?)(?:^\|{7,}[^\n]*\n.*?)?"
    r"^={7,}\r?\n(?P<theirs>.*?)^>{7,} [^\n]*\n?"
)


class _File(NamedTuple):
    """`block` is empty if the file has none."""

    before: str
    block: str
    after: str
    encoding: str
    had_conflict: bool


def write_pages(root: Path, pages: Sequence[Page], target: AgentFile) -> Iterator[str]:
    """Says what it did. Every file is read first, so that a bad one leaves all as they were."""
    files = {page: _read(root, page.path, target) for page in pages}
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
        if text == "".join(file[:3]) and not file.had_conflict:
            yield f"{page.path} is up to date"
        else:
            write_atomically(root / page.path, _encode(text, file.encoding))
            yield f"wrote {page.path}" + ", resolving the conflict in its facts" * file.had_conflict
    for path, file in leftovers.items():
        if (_FRONT_MATTER.sub("", file.before) + file.after).strip():
            write_atomically(root / path, _encode(file.before + file.after, file.encoding))
        else:
            (root / path).unlink()
        yield f"removed the facts in {path}"


def outdated_pages(root: Path, pages: Sequence[Page], target: AgentFile) -> Iterator[str]:
    """Compares ids and statuses, not dates and commits, which a squash changes."""
    for page in pages:
        file = _read(root, page.path, target)
        marker, _, rest = file.block.partition("\n")
        stamp, wanted = _STAMP.search(marker), _STAMP.search(page.block)
        if file.had_conflict:
            yield f"the facts in {page.path} have a merge conflict"
        elif not stamp or not wanted:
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
        if path not in wanted and (file := _read(root, path, target)).block:
            yield path, file


def _read(root: Path, path: str, target: AgentFile) -> _File:
    place = root / path
    if not os.path.isabs(path):
        refuse_escaping_link(root, place)
    text, encoding = exact_text(path, (place.is_file() and read_if_present(place)) or b"")
    merged = _without_our_conflicts(path, text, is_ours_on_top=bool(target.scoped))
    if not (parts := _split(merged)):
        remedy = f"leave one `{BEGIN}` line and one `{END}` line after it, or neither"
        raise StilltrueError(f"the markers in {path} do not pair up", remedy)
    return _File(*parts, encoding, had_conflict=merged != text)


def _split(text: str) -> tuple[str, str, str] | None:
    """What stands before the block, the block, and the rest. None if the markers do not pair."""
    markers = list(_MARKER.finditer(text))
    if not markers:
        return text, "", ""
    if [marker[1].startswith(BEGIN) for marker in markers] != [True, False]:
        return None
    start, end = markers[0].start(1), markers[1].end()
    return text[:start], text[start:end], text[end:]


def _without_our_conflicts(path: str, text: str, is_ours_on_top: bool) -> str:
    """Takes one side of each merge conflict whose sides differ only in what we write anew."""
    conflicts = list(_CONFLICT.finditer(text))

    def taking(side: Callable[[re.Match[str]], str]) -> str:
        return _CONFLICT.sub(side, text)

    def words_outside(theirs: int) -> list[str] | None:
        parts = _split(taking(lambda each: each["theirs" if each.start() == theirs else "ours"]))
        if not parts:
            return None
        return (
            (_FRONT_MATTER.sub("", parts[0]) if is_ours_on_top else parts[0]) + parts[2]
        ).split()

    ours = words_outside(-1)
    kept = [each for each in conflicts if ours is None or words_outside(each.start()) != ours]
    if any(_MARKER.search(each[0]) for each in kept):
        cause = f"a merge conflict in {path} takes in both the exported facts and other text"
        raise StilltrueError(cause, "resolve it, keeping either side's facts, and run again")
    starts = {each.start() for each in kept}
    return taking(lambda each: each[0] if each.start() in starts else each["ours"])


def exact_text(name: str, data: bytes) -> tuple[str, str]:
    """A file's text with its own line ends, and the codec that gives its bytes back."""
    try:
        encoding = _exact_encoding(data)
        return data.decode(
            encoding, "surrogateescape" if encoding == "utf-8" else "strict"
        ), encoding
    except (UnreadableError, UnicodeError) as error:
        raise StilltrueError(f"cannot read {name}: {error}", "make it a text file") from error


def _exact_encoding(data: bytes) -> str:
    """A codec that gives the same bytes back, byte order mark and all."""
    encoding = encoding_of(data)
    return encoding if encoding.startswith("utf-") else "utf-8"


def _encode(text: str, encoding: str) -> bytes:
    return text.encode(encoding, "surrogateescape" if encoding == "utf-8" else "replace")
