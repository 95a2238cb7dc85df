"""Rewrites the names that history shows were renamed, and no other byte."""

import difflib
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from ...core.finding import Finding, Rename, Result
from ...core.text import encoding_of
from ...repository.files import write_atomically
from ...repository.repo import Repository

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")


class Rewrite(NamedTuple):
    """One file's lines, with their ends, before and after the renames that were `made`."""

    path: str
    encoding: str
    before: list[str]
    after: list[str]
    made: list[tuple[Finding, Rename]]


def apply_renames(repo: Repository, result: Result) -> Result:
    """The result without the findings that were repaired in the work tree."""
    made = []
    for rewrite in _rewrites(repo, result):
        write_atomically(_file(repo, rewrite.path), "".join(rewrite.after).encode(rewrite.encoding))
        made += rewrite.made
    notices = (f"{each.path}:{each.line}: rewrote {it.old} as {it.new}" for each, it in made)
    fixed = {finding for finding, rename in made if rename == finding.rename}
    remaining = tuple(finding for finding in result.findings if finding not in fixed)
    return replace(result, findings=remaining, notices=(*result.notices, *notices))


def diff_of_renames(repo: Repository, result: Result) -> str:
    """What `apply_renames` would do, as a patch."""
    lines = (
        line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"
        for each in _rewrites(repo, result)
        for line in difflib.unified_diff(
            each.before, each.after, f"a/{each.path}", f"b/{each.path}"
        )
    )
    return "".join(lines)


def places_of(rename: Rename, line: str) -> list[re.Match[str]]:
    found = re.finditer(rf"(?<![\w$]){re.escape(rename.old)}(?![\w$])", line)
    return list(found)[: 1 if rename.once else None]


def _file(repo: Repository, path: str) -> Path:
    assert repo.git.work_tree
    return Path(repo.git.work_tree, path)


def _rewrites(repo: Repository, result: Result) -> Iterator[Rewrite]:
    fixable = (finding for finding in result.findings if finding.renames)
    for path, findings in groupby(fixable, lambda finding: finding.path):
        file = _file(repo, path)
        if file.is_symlink() or not file.is_file():
            continue
        data = file.read_bytes()
        encoding = encoding_of(data)
        text = data.decode(encoding)
        rewrite = Rewrite(path, encoding, _LINE.findall(text), _LINE.findall(text), [])
        # Some East Asian encodings have two spellings of one character.
        for finding in findings if text.encode(encoding) == data else ():
            _rename(rewrite, finding)
        if rewrite.made:
            yield rewrite


def _rename(rewrite: Rewrite, finding: Finding) -> None:
    span = slice(finding.line - 1, finding.end_line)
    now = [line.lstrip("\ufeff") for line in rewrite.before[span]]
    # The index may differ from the file on disk.
    if len(now) != len(finding.excerpt) or not all(map(str.startswith, now, finding.excerpt)):
        return
    for at in range(span.start, span.stop):
        line = rewrite.after[at]
        # All places are found first, so that one rename's new name is not taken for another's old.
        places = [(each.span(), it) for it in finding.renames for each in places_of(it, line)]
        limit = len(line)
        for (start, end), rename in sorted(places, key=lambda each: each[0], reverse=True):
            if end <= limit:
                line, limit = line[:start] + rename.new + line[end:], start
                if (finding, rename) not in rewrite.made:
                    rewrite.made.append((finding, rename))
        rewrite.after[at] = line
