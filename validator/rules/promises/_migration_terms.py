"""Finds the comments that name what a change gave up or took on."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from posixpath import basename

from ....core.text import longest_token, tokens, words
from ....extractor.file_roles import may_be_code
from ....extractor.manifest_names import may_be_manifest
from ....extractor.package_names import spoken_names
from ....extractor.prose.lexicon import entries, words_of
from ....resolver.changes.comparison import Comparison
from ....resolver.changes.dependency_changes import gained, lost
from ....resolver.names.symbols import is_used
from ....resolver.project.formats import CONVERSIONS
from ....resolver.view import folders_above
from ...rule import SearchTerm

_MAX_NAMES = 200
_GRAMMAR = ("determiner", "this", "we", "be", "and", "preposition")
_PENDING = ("keyword", "ahead", "will", "under-way")


def promise_terms(change: Comparison) -> Iterator[SearchTerm]:
    went = lost(change)
    came = gained(change) if went and went.libraries else went
    names = {*_gone_files(change), *_conversions(change), *_dependencies(change)}
    names.update(e.definition.name for e in change.removed_symbols if not e.definition.local)
    if went and came:
        names.update(_spoken({*went.libraries, *came.libraries}), went.own, came.own)
        yield from (SearchTerm((), _outline("callers"), under=home) for home in sorted(went.homes))
    # For a large change, it is quicker to look at every promise.
    is_large = not (went and came) or len(names) > _MAX_NAMES
    if is_large:
        phrases = words_of("migrate", "swap", "leaves", "off", "for-now")
        names = {longest_token(" ".join(_telling(each.split())) or each) for each in phrases}
    for name in sorted(names if is_large else _telling(names)):
        yield SearchTerm((name,), _outline("migrate", "swap", "leaves", "off", "cease", "rather"))


def library_terms(change: Comparison) -> Iterator[SearchTerm]:
    """The libraries whose last trace may have gone."""
    modules = set(_dependencies(change))
    for _, before, after in change.pairs():
        kept = {each.module for each in after.imports} if after else set()
        modules.update(e.module for e in (before.imports if before else ()) if e.module not in kept)
    names = {token for module in modules for token in tokens(module.lower())}
    gone = (name for name in names if not is_used(change.head, name))
    # In such a sentence it is a product's name, which has a capital.
    return (SearchTerm((n,), f"{n[0].upper()}(?i:{n[1:]})") for n in sorted(_spoken(gone)))


def _telling(names: Iterable[str]) -> list[str]:
    """Nearly every comment has the others, and none can wait for them."""
    return [name for name in names if name not in words_of(*_GRAMMAR)]


@cache
def _outline(*classes: str) -> str:
    """A word of these classes and a pending one. Stems keep it quick to compile."""
    verb, pending = _stems(*classes), f"{_stems(*_PENDING)}|when|yet|to be|should|must|need|we"
    return rf"(?is)\A(?:(?=.*?\b(?:{verb}))(?=.*?\b(?:{pending}))|.*?\b(?:{_stems('for-now')}))"


def _stems(*classes: str) -> str:
    bare = (word for word in words_of(*classes) if entries()[word].isdisjoint(("s", "ed", "ing")))
    return "|".join(sorted({word.removesuffix("e").replace(" ", r"\W+") for word in bare}))


def _spoken(libraries: Iterable[str]) -> set[str]:
    return {longest_token(each) for name in libraries for each in spoken_names(name)} - {""}


@lru_cache(maxsize=1)
def _dependencies(change: Comparison) -> frozenset[str]:
    if not any(map(may_be_manifest, change.edited)):
        return frozenset()
    from ._bumps import come_and_gone

    return frozenset(_spoken(word for name in come_and_gone(change) for word in tokens(name)))


def _gone_files(change: Comparison) -> Iterator[str]:
    """The names of the files and folders that went, and of the tools that they were for."""
    if not (deleted := list(filter(may_be_code, change.deleted))):
        return
    from ....extractor.declarations.tools import TOOLS, tool_with_file

    folders = {folder for path in deleted for folder in folders_above(path)[:-1]}
    names = {basename(each[:-1]) for each in folders}
    emptied = (name for name in names if not any(change.head.files_under(name)))
    for path in (*set(deleted).intersection(change.edited), *emptied):
        stem = basename(path).lstrip(".").partition(".")[0]
        yield from filter(None, (longest_token(stem), *words(stem)[:1], "".join(words(stem))))
        yield stem.lower().removesuffix("file").removesuffix("rc") or stem
        if tool := tool_with_file(path):
            yield from (each.name for each in TOOLS if each.role == tool.role)


def _conversions(change: Comparison) -> Iterator[str]:
    for each in CONVERSIONS:
        paths = (path for path in change.edited if path.endswith(each.old_endings))
        was_old = (
            p for p in paths if change.base.exists(p) and each.side_of(change.base, p) == "old"
        )
        if any(not change.head.exists(p) or each.side_of(change.head, p) != "old" for p in was_old):
            yield from map(longest_token, f"{each.old},{each.new}".split(","))
