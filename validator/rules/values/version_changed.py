"""A page gives a version of a runtime, a dependency or the project that the manifests have left."""

import re
from collections.abc import Iterator

from ....extractor.manifest_names import may_declare_versions
from ....resolver.changes.comparison import Comparison
from ...lazy import lazily
from ...rule import Rule, SearchTerm


def search_terms(change: Comparison) -> Iterator[SearchTerm]:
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


RULES = tuple(
    Rule(
        name="version-changed",
        kind="value",
        search_terms=search_terms if "bind" in parts else None,
        roles=("prose", "code"),
        reads_comments=False,
        reads_pages=True,
        needs_own_code=False,
        **lazily(__package__, "_page_versions", read="read", **parts),
    )
    for parts in (
        {"suspect": "suspect", "bind": "bind", "judge": "judge"},
        {"judge": "judge_alone"},
    )
)
