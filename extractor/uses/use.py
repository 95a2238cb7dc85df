"""One mention of something that a project may declare."""

from collections.abc import Iterable
from typing import NamedTuple

from ...core.change import Kind


class Use(NamedTuple):
    """`owner` is a command's runner, or the program or package that the name was given to.

    `text` is the command as written, up to the name. `elsewhere` means that it runs in another
    folder, package or project, and `place` may name that. `offsets` are where the name stands in
    the sentence.
    """

    kind: Kind
    name: str
    offsets: tuple[int, ...]
    owner: str = ""
    text: str = ""
    elsewhere: bool = False
    place: str = ""

    @property
    def subject(self) -> str:
        return self.name


def merged(uses: Iterable[Use]) -> list[Use]:
    """One for each thing that is meant, with all its offsets."""
    found: dict[object, Use] = {}
    for use in uses:
        first = found.setdefault(key := use._replace(offsets=(), text=""), use)
        found[key] = first._replace(offsets=tuple(sorted({*first.offsets, *use.offsets})))
    return list(found.values())
