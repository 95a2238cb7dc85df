"""Two snapshots side by side: their files, lines and tokens. `listing.py` says what changed."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from posixpath import splitext
from typing import NamedTuple

from ...core.change import Change
from ...core.groups import grouped
from ...core.text import tokens
from ...extractor.document import Document
from ...extractor.file_roles import is_test, is_vendored, may_be_code
from ...extractor.language import is_page, language_of
from ...extractor.prose.tokens import is_distinctive
from ...extractor.syntax.outline import Definition
from ...repository.change import Edit
from ...repository.history.renames import moved_files
from ...repository.search import may_be_text
from ..names.symbols import Symbol
from ..project.workspace import names_in
from ..view import View, folders_above, start_key
from .swaps import edited_lines, edited_places, swapped_tokens


class Pair(NamedTuple):
    """One path's document before and after; None where it is absent or unreadable."""

    path: str
    before: Document | None
    after: Document | None


class Comparison:
    """`edited` are those of the `paths` whose content is compared."""

    def __init__(self, base: View, head: View, paths: list[str]) -> None:
        self.base = base
        self.head = head
        self.paths = self.edited = paths
        # What `listing.py` has worked out so far.
        self.listed: dict[tuple[str, str], dict[object, list[Change]]] = {}

    @cached_property
    def deleted(self) -> list[str]:
        return [path for path in self.paths if self.head.snapshot.blob_of(path) is None]

    @cached_property
    def added(self) -> list[str]:
        return [path for path in self.paths if self.base.snapshot.blob_of(path) is None]

    @cached_property
    def moved_from(self) -> dict[str, str]:
        """The old path of each file that moved, by its new one."""
        base, head = self.base.snapshot, self.head.snapshot
        edits = (Edit("", path, base.blob_of(path), head.blob_of(path)) for path in self.paths)
        return moved_files(edits, head.read_blob)

    @cached_property
    def added_copies(self) -> dict[str | None, list[str]]:
        """The added files, by their content."""
        return grouped((self.head.snapshot.blob_of(path), path) for path in self.added)

    @cached_property
    def added_stems(self) -> dict[str, list[str]]:
        """The added files, by their paths without an ending."""
        return grouped((splitext(path)[0], path) for path in self.added)

    @cached_property
    def emptied(self) -> dict[str, list[str]]:
        """The files of each folder that the head lacks, by its path as "a/b/"."""
        deleted = sorted(self.deleted)
        lost = grouped((folder, path) for path in deleted for folder in folders_above(path)[:-1])
        return {f: lost[f] for f in lost if not any(self.head.files_under(f"/{f}"))}

    @cached_property
    def undone(self) -> "Comparison":
        """The other way round, so that what arrived is listed as removed."""
        return Comparison(self.head, self.base, self.edited)

    def path_now(self, path: str) -> str:
        """Where the head has one of the base's files. The same path if it went for good."""
        return path if self.head.snapshot.blob_of(path) else self._moved_to.get(path, path)

    def files_gaining(self, token: str) -> list[str]:
        """The files of code that have the token on a new line."""
        return self._gained.get(token, [])

    def swapped_for(self, token: str, at_least: int = 1) -> str:
        """The one token that took its place on so many edited lines of code, or ""."""
        found = self._swaps.get(token, Counter())
        return next(iter(found)) if len(found) == 1 and found.total() >= at_least else ""

    @cached_property
    def came_for(self) -> dict[str, list[set[str]]]:
        """For each token, what came to each edited place that lost it."""
        paths = (path for path, (went, _) in self.edited_lines.items() if went)
        texts = ((self.base.text(path) or "", self.head.text(path) or "") for path in paths)
        places = (place for sides in texts for place in edited_places(*sides))
        edits = ([tokens(" ".join(lines)) for lines in place] for place in places)
        differences = ((went - came, came - went) for went, came in edits)
        return grouped((token, came) for went, came in differences for token in went)

    def pairs(self) -> Iterator[Pair]:
        """The changed files of code, parsed."""
        for path in self.edited:
            if (language := language_of(path)) and not language.is_page:
                yield Pair(path, self.base.document(path), self.head.document(path))

    @cached_property
    def removed_symbols(self) -> list[Symbol]:
        """Definitions that their file no longer has. They may have moved to another."""
        sides = ((path, by_name(before), by_name(after)) for path, before, after in self.pairs())
        return [Symbol(path, old[e][0]) for path, old, new in sides for e in old if e not in new]

    @property
    def added_symbols(self) -> list[Symbol]:
        return self.undone.removed_symbols

    @cached_property
    def removed_tokens(self) -> set[str]:
        """Tokens that left the code or the strings of one of the project's own files."""
        own = (path for path in self.edited if not is_vendored(path))
        return {token for path in own for token in self._moved_tokens(path)[0]}

    @cached_property
    def removed_lines(self) -> list[tuple[str, str]]:
        """The lines that left the project's own code and settings, each with its file's path."""
        lines = self.edited_lines
        return [(path, line) for path in lines if not is_test(path) for line in lines[path][0]]

    def keys(self) -> set[str]:
        """The keys of the `View` questions whose answers may differ."""
        names = {name for path in self.paths for side in self._moved_tokens(path) for name in side}
        reimported = []
        for path, before, after in self.pairs():
            then, now = _shapes(before), _shapes(after)
            names.update(name for name in then | now if then.get(name) != now.get(name))
            old, new = ({each[:3] for each in d.imports} if d else set() for d in (before, after))
            modules = " ".join(module for module, _, _ in old ^ new)
            names.update(tokens(f"{modules} {modules.lower()}"))
            if old != new or not before or not after:
                reimported.append(path)
        pages = (path for path in self.paths if is_page(path))
        worded = (tokens(self.base.text(e) or "") ^ tokens(self.head.text(e) or "") for e in pages)
        moved = (*self.added, *self.deleted)
        parts = {part for path in moved for part in path.split("/")}
        return {
            *(f"file:{path}" for path in self.paths),
            *(f"imports:{path}" for path in reimported),
            *(f"declared:{path}" for path in self.paths if self._declares_otherwise(path)),
            *(f"name:{name}" for name in names),
            *map(start_key, filter(is_distinctive, names.union(*worded))),
            *(f"part:{part}" for part in parts),
            *(f"folder:{folder}" for path in moved for folder in folders_above(path)),
            *(["paths"] if parts else []),
            *("packages" for e in self.paths if names_in(self.base, e) != names_in(self.head, e)),
        }

    def _declares_otherwise(self, path: str) -> bool:
        from ..declared.index import things_in

        sides = (things_in(view, path) for view in (self.base, self.head))
        then, now = ([each._replace(line=0) for each in side] for side in sides)
        return then != now

    def _moved_tokens(self, path: str) -> tuple[set[str], set[str]]:
        """The tokens that left code or strings, and those that arrived."""
        left: set[str] = set()
        arrived: set[str] = set()
        if may_be_code(path) and may_be_text(path):
            before, after = (v.digest(path) for v in (self.base, self.head))
            for part in ("code", "strings"):
                old, new = (set(getattr(each, part, "").split()) for each in (before, after))
                left |= old - new
                arrived |= new - old
        return left, arrived

    @cached_property
    def _moved_to(self) -> dict[str, str]:
        return {old: new for new, old in self.moved_from.items()}

    @cached_property
    def edited_lines(self) -> dict[str, tuple[list[str], list[str]]]:
        """The lines that went and those that came, for each file of code or settings."""
        return {
            path: edited_lines(self.base.text(path) or "", self.head.text(path) or "")
            for path in self.edited
            if may_be_code(path) and may_be_text(path) and not is_vendored(path)
        }

    @cached_property
    def _gained(self) -> dict[str, list[str]]:
        came = ((path, "\n".join(lines)) for path, (_, lines) in self.edited_lines.items())
        return grouped((token, path) for path, text in came for token in tokens(text))

    @cached_property
    def _swaps(self) -> dict[str, Counter[str]]:
        swaps: dict[str, Counter[str]] = {}
        for went, came in self.edited_lines.values():
            for (old, new), count in swapped_tokens(went, came).items() if went and came else ():
                swaps.setdefault(old, Counter())[new] += count
        return swaps


def by_name(document: Document | None) -> dict[str, list[Definition]]:
    """Its definitions by their qualified names."""
    definitions = document.definitions if document else ()
    return grouped((each.qualified, each) for each in definitions if each.kind != "extension")


def _shapes(document: Document | None) -> dict[str, list[Definition]]:
    """The definitions of each name, without their places."""
    found = document.definitions if document else ()
    return grouped((e.name, e._replace(line=0, first=0, last=0, offsets=None)) for e in found)
