"""The places in which two versions of a file differ."""

from collections.abc import Iterator


def hunks(old: bytes, new: bytes, gap: int) -> Iterator[tuple[list[str], list[str]]]:
    """The lines that each removes and adds, stripped. Up to `gap` lines may lie within one."""
    from pygit2 import Patch

    for hunk in Patch.create_from(old, new, context_lines=0, interhunk_lines=gap).hunks:
        sides: dict[str, list[str]] = {"-": [], "+": []}
        for line in hunk.lines:
            if line.origin in sides:
                sides[line.origin].append(line.raw_content.decode(errors="replace").strip())
        yield sides["-"], sides["+"]
