"""What differs between two snapshots, as git's raw diff tells it."""

from collections.abc import Iterator
from typing import NamedTuple

from .git import path_text

RAW_DIFF = ("-r", "--raw", "-z", "--no-abbrev", "--no-renames", "--no-ext-diff", "--no-color")


class Edit(NamedTuple):
    """One file's change. A blob is None if the file is absent, and "" for a link or submodule."""

    commit: str
    path: str
    old: str | None
    new: str | None


def blob_id(mode: bytes, oid: str) -> str | None:
    if mode.startswith(b"100"):
        return oid
    return "" if mode in (b"120000", b"160000") else None


def parse_edits(output: bytes) -> Iterator[Edit]:
    """Reads a raw diff in which a commit id may precede each commit's files.

    A file with an unresolved conflict counts as unchanged, since it has no content yet.
    """
    commit = ""
    fields = iter(output.split(b"\0"))
    for field in fields:
        field = field.strip()
        if not field.startswith(b":"):
            commit = field.decode()
            continue
        old_mode, new_mode, old, new, status = field[1:].split()
        path = path_text(next(fields))
        if status != b"U":
            blobs = blob_id(old_mode, old.decode()), blob_id(new_mode, new.decode())
            yield Edit(commit, path, *blobs)
