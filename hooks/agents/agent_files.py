"""Keeps our block in an agent's instruction files, and every other byte as it is."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from ...core.errors import StilltrueError, UnreadableError
from ...core.text import encoding_of
from ...extractor.export_block import BEGIN, END, markers_in
from ...reports.agent_files import PLAIN_PATH, AgentFile, Page, checksum, front_matter, scope_line
from ...repository.files import write_atomically
from ...repository.links import refuse_escaping_link
from ..install.scaffold import read_if_present

_STAMP = re.compile(r"facts=(\w+) text=(\w+)(?: scope=(\w+))?")
_FRONT_MATTER = re.compile(r"(?s)\A\ufeff?---\r?\n.*?\n---\r?\n")
_CONFLICT = re.compile(
    r"(?ms)^<{7,} [^\n]*\n(?P<ours>.*?)(?:^\|{7,}[^\n]*\n.*?)?"
    r"^={7,}\r?\n(?P<theirs>.*?)^>{7,} [^\n]*\n?"
)


class _File:
    """An instruction file. `block` runs from marker to marker, and is empty if there is none."""

    def __init__(self, root: Path, path: str, target: AgentFile) -> None:
        self.path, self.place = path, root / path
        if not os.path.isabs(path):
            refuse_escaping_link(root, self.place)
        data = read_if_present(self.place) if self.place.is_file() else b""
        self.saved, self._encoding = _exact_text(path, data)
        text = _without_our_conflicts(self.saved, target)
        self.had_conflict = text != self.saved
        self.newline = "\r\n" if "\r\n" in text else "\n"
        self.before, self.block, self.after = _checked_parts(path, text)

    def write(self, text: str) -> None:
        errors = "surrogateescape" if self._encoding == "utf-8" else "replace"
        write_atomically(self.place, text.encode(self._encoding, errors))


def write_pages(root: Path, pages: Sequence[Page], target: AgentFile) -> Iterator[str]:
    """Says what it did. Every text is made first, so that a bad file leaves all as they were."""
    files = {page: _File(root, page.path, target) for page in pages}
    texts = {page: _with_block(file, page, target) for page, file in files.items()}
    leftovers = _leftovers(root, pages, target)
    for page, file in files.items():
        if texts[page] == file.saved:
            yield f"{page.path} is up to date"
        else:
            file.write(texts[page])
            yield f"wrote {page.path}" + ", resolving the conflict in its facts" * file.had_conflict
        if page.scope not in texts[page]:
            yield f"kept your own scope in {page.path}; its facts call for `{page.scope}`"
    for file in leftovers:
        ours = front_matter(target, _our_scope(file.before, file.block, target))
        if (file.before + file.after).lstrip("\ufeff").split() in ([], ours.split()):
            file.place.unlink()
        else:
            file.write(f"{file.before}{BEGIN} -->{file.newline}{END}{file.after}")
        yield f"removed the facts in {file.path}"


def _with_block(file: _File, page: Page, target: AgentFile) -> str:
    newline = file.newline
    before, block, after = file.before, page.block.replace("\n", newline), file.after
    if file.block:
        if page.scope and (scope := _our_scope(before, file.block, target)):
            before = re.sub(rf"(?m)^{re.escape(scope)}(?=\r?$)", page.scope, before, count=1)
        return before + block + after
    if not before.lstrip("\ufeff").strip():
        start = front_matter(target, page.scope).replace("\n", newline) if target.scoped else before
        return start + block + newline
    if target.scoped:
        cause = f"{page.path} was not written by stilltrue"
        raise StilltrueError(cause, "rename it and run again")
    text = before + newline * (1 if before.endswith("\n") else 2) + block + newline
    if len(markers_in(text)) != 2:
        cause = f"{page.path} ends inside a code fence, so the facts would be quoted"
        raise StilltrueError(cause, "close the fence and run again")
    return text


def _our_scope(before: str, block: str, target: AgentFile) -> str:
    """The line of the front matter that lists files, unless somebody has edited it."""
    settings, stamp = _FRONT_MATTER.match(before), _STAMP.search(block)
    for line in settings[0].splitlines() if settings and target.scope else ():
        is_plain = line == scope_line(target, PLAIN_PATH.findall(line)[1:])
        # A block that records no scope leaves only the line's form to go by.
        if is_plain and stamp and stamp[3] in (None, checksum(line)):
            return line
    return ""


def outdated_pages(root: Path, pages: Sequence[Page], target: AgentFile) -> Iterator[str]:
    """Compares ids and statuses, not dates and commits, which a squash changes."""
    for page in pages:
        file = _File(root, page.path, target)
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
    yield from (f"{file.path} is out of date" for file in _leftovers(root, pages, target))


def _leftovers(root: Path, pages: Sequence[Page], target: AgentFile) -> list[_File]:
    """Our pages for folders that have no facts any more."""
    found = root.glob(target.file.format("-*")) if target.scoped else ()
    paths = {each.relative_to(root).as_posix() for each in found} - {page.path for page in pages}
    files = (_File(root, path, target) for path in sorted(paths))
    return [file for file in files if _STAMP.search(file.block)]


def _checked_parts(path: str, text: str) -> tuple[str, str, str]:
    """As `_split`, but it refuses a block that we may not rewrite."""
    starts = [marker.start() for marker in markers_in(text)]
    if any(each.start() <= at < each.end() for each in _CONFLICT.finditer(text) for at in starts):
        cause = f"a merge conflict in {path} takes in both the exported facts and other text"
        raise StilltrueError(cause, "resolve it, keeping either side's facts, and run again")
    if not (parts := _split(text)):
        remedy = f"leave one `{BEGIN} -->` line and one `{END}` line after it, or neither"
        raise StilltrueError(f"the markers in {path} do not pair up", remedy)
    marker, _, rest = parts[1].partition("\n")
    if rest.removesuffix(END).strip() and not _STAMP.search(marker):
        cause = f"the text between the markers in {path} was not written by stilltrue"
        raise StilltrueError(cause, "move it out, or delete it, and run again")
    return parts


def _split(text: str) -> tuple[str, str, str] | None:
    """What stands before the block, the block, and the rest. None if the markers do not pair."""
    markers = markers_in(text)
    if not markers:
        return text, "", ""
    if [marker[1] == END for marker in markers] != [False, True]:
        return None
    start, end = markers[0].start(1), markers[1].end()
    return text[:start], text[start:end], text[end:]


def _without_our_conflicts(text: str, target: AgentFile) -> str:
    """Takes one side of each merge conflict whose sides differ, and only in what we write anew."""

    def read(side: Callable[[re.Match[str]], str]) -> tuple[list[str], tuple[str, str]] | None:
        """The user's lines, and what is ours."""
        if not (parts := _split(_CONFLICT.sub(side, text))):
            return None
        before, block, after = parts
        # The scope and its checksum may lie in different conflicts, so any side's may fit.
        scopes = (_our_scope(before, stamp[0], target) for stamp in _STAMP.finditer(text))
        scope = max(scopes, default="")
        lines = (before + after).splitlines()
        return [line for line in lines if line not in ("", scope)], (block, scope)

    def resolved(conflict: re.Match[str]) -> str:
        ours = read(lambda each: each["ours"])
        theirs = read(lambda each: each["theirs" if each.span() == conflict.span() else "ours"])
        is_in_facts = ours and theirs and ours[0] == theirs[0] and ours[1] != theirs[1]
        return conflict["ours" if is_in_facts else 0]

    return _CONFLICT.sub(resolved, text)


def _exact_text(name: str, data: bytes) -> tuple[str, str]:
    """A file's text with its own line ends, and the codec that gives its bytes back."""
    try:
        if (encoding := encoding_of(data)).startswith(("utf-16", "utf-32")):
            return data.decode(encoding), encoding
        return data.decode("utf-8", "surrogateescape"), "utf-8"
    except (UnreadableError, UnicodeError) as error:
        raise StilltrueError(f"cannot read {name}: {error}", "make it a text file") from error
