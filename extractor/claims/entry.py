"""The entries of a structured doc comment: its parameters, results and exceptions."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

EntryKind = Literal["parameter", "attribute", "result", "exception"]


class DocEntry(NamedTuple):
    """`first` and `last` count the comment's lines from 0, so they survive edits above it.

    `name` is a parameter's or an exception's, and `stars` are those written before it.
    """

    kind: EntryKind
    name: str
    type: str
    text: str
    first: int
    last: int
    stars: str = ""

    @property
    def subject(self) -> str:
        return self.name or self.kind

    @property
    def root(self) -> str:
        """The parameter that an entry such as `options.size` is a part of."""
        return self.name.partition(".")[0].partition("[")[0].strip()


def named_entries(
    kind: EntryKind, names: str, type_: str, text: str, first: int, last: int
) -> Iterator[DocEntry]:
    """One for each of `x, *rest`."""
    for written in names.split(","):
        written = written.replace("\\", "").strip("`+ ")
        name = written.lstrip("*&$.").rstrip("*.")
        stars = "" if written.endswith("*") else written[: len(written) - len(written.lstrip("*"))]
        if name:
            yield DocEntry(kind, name, type_.strip(), text.strip(), first, last, stars)
