"""Finds the promises that name what a change gave up or took on."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from ....core.text import longest_token, tokens, words
from ....extractor.declarations.tools import TOOLS, tool_with_file
from ....extractor.file_roles import may_be_code
from ....extractor.package_names import spellings_of, spoken_names
from ....extractor.prose.lexicon import entries, words_of
from ....resolver.changes.comparison import Comparison
from ....resolver.changes.listing import change_of, changes
from ....resolver.names.lookup import Library, Module, resolve
from ....resolver.names.reach import MAX_DEPTH, reach
from ....resolver.names.symbols import Symbol
from ....resolver.project.formats import CONVERSIONS
from ...rule import SearchTerm

_MAX_NAMES = 200
_MAX_WALKS = 40
_GRAMMAR = ("determiner", "this", "we", "be", "and", "preposition")
_PENDING = ("keyword", "ahead", "will", "under-way")
_LEAVING = ("migrate", "swap", "leaves", "off")
_TOO_COMMON = frozenset("com org net github golang gopkg java javax std node src lib".split())


def migration_terms(comparison: Comparison) -> Iterator[SearchTerm]:
    names = {*_gone_files(comparison), *spoken(gone_or_new_packages(comparison))}
    names.update(e.old.name for e in changes(comparison, "symbol", "member") if e.verb != "changed")
    went = came = _Lost(comparison)
    # A promise that names only its goal is met when a library was given up for that.
    if went.is_small and went.libraries:
        came = _Lost(comparison.undone)
    names.update(*({*spoken(each.libraries), *_words(" ".join(each.own))} for each in (went, came)))
    # For a large change, it is quicker to look at every promise.
    if not (went.is_small and came.is_small) or len(names) > _MAX_NAMES:
        phrases = words_of(*_LEAVING, "for-now")
        names = {longest_token(" ".join(_telling(each.split())) or each) for each in phrases}
    else:
        names = set(_telling(names))
        for path in sorted({each.path for each in went.symbols}):
            yield SearchTerm((), _pending("callers"), under=path)
    yield from (SearchTerm((n,), _pending(*_LEAVING, "cease", "rather")) for n in sorted(names))


def gone_or_new_packages(comparison: Comparison) -> set[str]:
    """What people call the dependencies that a manifest lost or gained."""
    found = (*changes(comparison, "dependency"), *changes(comparison.undone, "dependency"))
    return {name for e in found if e.verb != "changed" for name in spellings_of(e.old.name)}


def spoken(libraries: Iterable[str]) -> set[str]:
    """The tokens that a sentence may have for these modules or packages."""
    parts = _words(" ".join(libraries))
    return {longest_token(each) for part in parts for each in spoken_names(part)} - {""}


class _Lost:
    """What the base got to through the imports and the uses that the head lacks."""

    def __init__(self, comparison: Comparison) -> None:
        self.libraries = {e.old.owner or e.old.name for e in changes(comparison, "import")}
        self.symbols: set[Symbol] = set()
        self.own: set[str] = set()
        for _, use, _ in changes(comparison, "use"):
            meaning = resolve(comparison.base, use.path, tuple(use.name.split(".")), use.owner)
            if isinstance(meaning, Library):
                self.libraries.update((meaning.module, use.name))
            elif isinstance(meaning, Symbol):
                change = change_of(comparison, meaning.thing)
                self.symbols.update(() if change and change.verb == "renamed" else [meaning])
            elif isinstance(meaning, Module) or "." in use.name:
                self.own.add(use.name.partition(".")[0])
        self.is_small = len(self.symbols) <= _MAX_WALKS
        for symbol in self.symbols if self.is_small else ():
            reached = reach(comparison.base, symbol.path, symbol.definition.span, MAX_DEPTH - 1)
            self.libraries.update(reached.modules)
            for each in (symbol, *(s for s, step in reached.symbols.items() if not step.before)):
                self.own.update((each.definition.name, *re.split(r"[/.]", each.path)[-3:-1]))


def _gone_files(comparison: Comparison) -> Iterator[str]:
    """The names of the files, the folders, the tools and the languages that were given up."""
    base, head, edited = comparison.base, comparison.head, set(comparison.edited)
    for _, gone, _ in changes(comparison, "file", "folder"):
        if gone.kind == "folder" or (gone.path in edited and may_be_code(gone.path)):
            stem = gone.name.rpartition("/")[2].lstrip(".").partition(".")[0]
            yield from filter(None, (longest_token(stem), *words(stem)[:1], "".join(words(stem))))
            yield stem.lower().removesuffix("file").removesuffix("rc") or stem
        if tool := tool_with_file(gone.path):
            yield from (each.name for each in TOOLS if each.role == tool.role)
    for each in CONVERSIONS:
        was_old = (p for p in edited if base.exists(p) and each.side_of(base, p) == "old")
        if any(not head.exists(path) or each.side_of(head, path) != "old" for path in was_old):
            yield from map(longest_token, f"{each.old},{each.new}".split(","))


def _words(text: str) -> set[str]:
    return {word for word in tokens(text.lower()) if word[1:]} - _TOO_COMMON


def _telling(names: Iterable[str]) -> list[str]:
    """Nearly every comment has the others, and none can wait for them."""
    return [name for name in names if name not in words_of(*_GRAMMAR)]


@cache
def _pending(*classes: str) -> str:
    """A word of these classes and a pending one. Stems keep it quick to compile."""
    verb, pending = _stems(*classes), f"{_stems(*_PENDING)}|when|yet|to be|should|must|need|we"
    return rf"(?is)\A(?:(?=.*?\b(?:{verb}))(?=.*?\b(?:{pending}))|.*?\b(?:{_stems('for-now')}))"


def _stems(*classes: str) -> str:
    bare = (word for word in words_of(*classes) if entries()[word].isdisjoint(("s", "ed", "ing")))
    return "|".join(sorted({word.removesuffix("e").replace(" ", r"\W+") for word in bare}))
