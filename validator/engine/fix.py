"""Rewrites the names that history shows were renamed, and no other byte."""

import re
from dataclasses import replace
from pathlib import Path

from ...core.finding import Finding, Result
from ...core.text import encoding_of
from ...repository.files import write_atomically
from ...repository.repo import Repository

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n|$)")


def apply_renames(repo: Repository, result: Result) -> Result:
    """The result without the findings that were repaired in the work tree."""
    assert repo.git.work_tree
    fixed: set[Finding] = set()
    for path in sorted({finding.path for finding in result.findings if finding.rename}):
        findings = [each for each in result.findings if each.path == path and each.rename]
        fixed.update(_rewrite(Path(repo.git.work_tree, path), findings))
    notices = [
        f"{each.path}:{each.line}: rewrote {each.rename.old} as {each.rename.new}"
        for each in result.findings
        if each in fixed and each.rename
    ]
    remaining = tuple(finding for finding in result.findings if finding not in fixed)
    return replace(result, findings=remaining, notices=(*result.notices, *notices))


def _rewrite(file: Path, findings: list[Finding]) -> list[Finding]:
    if file.is_symlink() or not file.is_file():
        return []
    data = file.read_bytes()
    encoding = encoding_of(data)
    text = data.decode(encoding)
    # Some East Asian encodings have two spellings of one character.
    if text.encode(encoding) != data:
        return []
    before = _LINE.findall(text)
    lines = list(before)
    fixed = []
    for finding in findings:
        assert finding.rename
        span = slice(finding.line - 1, finding.end_line)
        now = [line.lstrip("\ufeff") for line in before[span]]
        # The index may differ from the file on disk.
        if len(now) != len(finding.excerpt) or not all(map(str.startswith, now, finding.excerpt)):
            continue
        old = re.compile(rf"(?<![\w$]){re.escape(finding.rename.old)}(?![\w$])")
        new = finding.rename.new.replace("\\", r"\\")
        renamed = [old.sub(new, line, count=finding.rename.once) for line in lines[span]]
        if renamed != lines[span]:
            lines[span] = renamed
            fixed.append(finding)
    if fixed:
        write_atomically(file, "".join(lines).encode(encoding))
    return fixed
