"""A page gives a version of a runtime, a dependency or the project that the manifests have left."""

import re
from collections.abc import Iterator

from ....extractor.manifest_names import may_declare_versions
from ....resolver.changes.comparison import Comparison
from ...rule import Rule, SearchTerm
from . import _page_versions as page


def watch(change: Comparison) -> Iterator[SearchTerm]:
    """By the old number, since a page may call its owner anything."""
    numbers = {
        rf"{major}(?:\.{minor or 0}\b|\.x|(?![\w-]|\.\d))"
        for path, line in change.removed_lines
        if may_declare_versions(path) or path.endswith("nvmrc") or "Dockerfile" in path
        if not path.endswith((".yml", ".yaml")) or "workspace" in path
        if "__init__" not in path or "version" in line.lower()
        for major, minor in re.findall(r"(?<![\w.])v?(\d+)(?:\.(\d+))?", line)[:1]
    }
    if numbers:
        yield SearchTerm((), rf"[A-Za-z][^\w\n]{{1,6}}v?(?:{'|'.join(sorted(numbers))})")


RULES = (
    Rule(
        names=("version-changed",),
        kind="value",
        read=page.read,
        check=page.check,
        bind=page.bind,
        judge=page.judge,
        watch=watch,
        reads=("pages", "code"),
        needs="sentence",
    ),
    Rule(
        names=("version-changed",),
        kind="value",
        read=page.read,
        check=page.judge_alone,
        reads=("pages", "code"),
        needs="sentence",
    ),
)
