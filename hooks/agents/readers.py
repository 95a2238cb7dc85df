"""Says when an agent will not read the block that was written to an AGENTS.md."""

import contextlib
import tomllib
from collections.abc import Iterator
from pathlib import Path

from ...extractor.export_block import BEGIN, END
from ...reports.agent_files import TARGETS
from .clients import CLIENTS

_SHARED = TARGETS["agents"].file
_CODEX_BYTES = 32 * 1024
_CLAUDE_FILES = ("CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md")


def unread_notices(root: Path, file: Path) -> Iterator[str]:
    if file.name != _SHARED or not file.is_file() or not file.is_relative_to(root):
        return
    name = file.relative_to(root).as_posix()
    if _content(file.with_name("AGENTS.override.md")).strip():
        yield f"Codex reads AGENTS.override.md in place of {name}; export there too, with -o"
    elif (end := _block_end(root, file)) > (limit := _codex_limit(root)):
        yield (
            f"Codex reads only the first {limit / 1024:g} KiB of instructions, and the facts in "
            f"{name} end at {end / 1024:.1f} KiB; move the block up, or lower --budget"
        )
    if hider := _hiding_file(root, file):
        yield (
            f"Claude Code reads {hider} in place of {name}; add a line `@{_SHARED}` to a "
            "CLAUDE.md beside it, or run `stilltrue export --to claude`"
        )


def _block_end(root: Path, file: Path) -> int:
    """Codex joins the files from the top of the repository down, under one limit."""
    above = (folder for folder in file.parent.parents if folder.is_relative_to(root))
    before = sum(len(_content(folder / _SHARED)) for folder in above)
    return before + _content(file).find(END.encode())


def _codex_limit(root: Path) -> int:
    with contextlib.suppress(ValueError, TypeError):
        config = tomllib.loads(_content(root / CLIENTS["codex"].servers_file).decode("utf-8-sig"))
        return int(config.get("project_doc_max_bytes", _CODEX_BYTES))
    return _CODEX_BYTES


def _hiding_file(root: Path, file: Path) -> str | None:
    """None also if the facts reach Claude Code by an import, a link or a block of its own."""
    present = [path for name in _CLAUDE_FILES if (path := file.parent / name).is_file()]
    for path in (*present, root / TARGETS["claude"].file.format("")):
        text = _content(path).decode(errors="replace")
        words = (word.rstrip(".,;:)") for word in text.split())
        imported = (path.parent / word[1:] for word in words if word.startswith("@"))
        if BEGIN in text or file.resolve() in (x.resolve() for x in imported if x.name == _SHARED):
            return None
    return present[0].relative_to(root).as_posix() if present else None


def _content(path: Path) -> bytes:
    with contextlib.suppress(OSError):
        return path.read_bytes() if path.is_file() else b""
    return b""
