"""Finds the promises that name what a change gave up or took on."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import accumulate

from ....core.text import longest_token, tokens, words
from ....extractor.claim import Claim
from ....extractor.claims.migration_promise import MigrationPromise
from ....extractor.declarations.tools import TOOLS, tool_with_file
from ....extractor.file_roles import may_be_code
from ....extractor.package_names import alternatives, spellings_of, spoken_names
from ....extractor.prose.lexicon import entries, words_of
from ....resolver.changes.comparison import Comparison
from ....resolver.changes.listing import change_of, changes
from ....resolver.names.lookup import Library, Module, follow
from ....resolver.names.reach import MAX_DEPTH, reach
from ....resolver.names.symbols import Symbol, is_used
from ....resolver.project.formats import CONVERSIONS
from ...rule import SearchTerm

_MAX_NAMES = 25
_MAX_FILES = 150
_MAX_WALKS = 40
_GRAMMAR = ("determiner", "this", "we", "be", "and", "preposition")
_LEAVING = ("migrate", "swap", "leaves", "off")
_TOO_COMMON = frozenset("com org net github golang gopkg java javax std node src lib".split())


def migration_terms(comparison: Comparison) -> Iterator[SearchTerm]:
    head, sides = comparison.head, (comparison, comparison.undone)
    packages = [e.old.name for s in sides for e in changes(s, "dependency") if e.verb != "changed"]
    imported = {each.old.owner or each.old.name for each in changes(comparison, "import")}
    left = [e for e in tokens(" ".join([*imported, *packages])) if not is_used(head, e)]
    # A sentence that says what is in use has the product's name, with a capital.
    yield from (SearchTerm((e,), f"{e[0].upper()}(?i:{e[1:]})") for e in sorted(_spoken(left)))
    declared = (name for each in packages for name in (*spellings_of(each), *alternatives(each)))
    gone = {*_spoken([*left, *declared]), *_gone_files(comparison)}
    gone.update(e.old.name for e in changes(comparison, "symbol", "member") if e.verb != "changed")
    names = gone | _spoken(imported)
    lost = _lost_uses(comparison, names)
    # A promise that names only its goal is met when a library was given up for that.
    if len(lost) <= _MAX_WALKS and (imported or lost):
        names |= _spoken(each.old.owner or each.old.name for each in changes(sides[1], "import"))
        _lost_uses(comparison.undone, names)
    gone.update(each.definition.name for each in lost)
    wanted = sorted({longest_token(each) for each in names} - words_of(*_GRAMMAR) - {""})
    in_lower_case, ended = set(map(str.lower, wanted)), tokens(" ".join(gone).lower())
    concerns = partial(_is_concerned, in_lower_case, ended, lost)
    having = accumulate(len(head.candidates(name)) for name in wanted)
    # Where the names are many or common, it is quicker to look at every promise.
    if len(lost) > _MAX_WALKS or len(wanted) > _MAX_NAMES or any(n > _MAX_FILES for n in having):
        forms = ((cue, form) for cues, form in _forms().items() for cue in cues.split())
        yield from (SearchTerm((e,), rf"(?i)\b(?:{form})", concerns=concerns) for e, form in forms)
    elif wanted or lost:
        term = SearchTerm((), rf"(?i)\b(?:{'|'.join(_forms().values())})", concerns=concerns)
        yield from (term._replace(under=e) for e in sorted({each.path for each in lost}))
        yield from (term._replace(tokens=(name,)) for name in wanted)


def _is_concerned(
    wanted: set[str], gone: set[str], lost: set[Symbol], promise: MigrationPromise, claim: Claim
) -> bool:
    """Some code may have left or taken up the `wanted`, but only the `gone` may have ended."""
    ends, rest = (
        tokens(" ".join(each.text for each in names).lower())
        for names in ((*promise.old, *promise.new), (*promise.moved, *promise.others))
    )
    is_unused = promise.is_of_callers and any(each.path == claim.path for each in lost)
    is_named = bool(wanted & ends or gone & rest)
    return is_named or is_unused or (len(lost) > _MAX_WALKS and bool(ends) and not claim.in_page)


def _lost_uses(comparison: Comparison, names: set[str]) -> set[Symbol]:
    """The definitions that some code no longer uses. It adds the names of what those led to."""
    symbols: set[Symbol] = set()
    for _, use, _ in changes(comparison, "use"):
        meaning, _ = follow(comparison.base, use.path, tuple(use.name.split(".")), use.owner)
        if isinstance(meaning, Library):
            names |= _spoken((meaning.module, use.name))
        elif isinstance(meaning, Symbol):
            change = change_of(comparison, meaning.thing)
            symbols.update(() if change and change.verb == "renamed" else [meaning])
        elif isinstance(meaning, Module) or "." in use.name:
            names |= _words(use.name.partition(".")[0])
    for symbol in symbols if len(symbols) <= _MAX_WALKS else ():
        reached = reach(comparison.base, symbol.path, symbol.definition.span, MAX_DEPTH - 1)
        names |= _spoken(reached.modules)
        for each in (symbol, *(s for s, step in reached.symbols.items() if not step.before)):
            names |= _words(" ".join((each.definition.name, *re.split(r"[/.]", each.path)[-3:-1])))
    return symbols


def _gone_files(comparison: Comparison) -> Iterator[str]:
    """The names of the files, the folders, the tools and the languages that were given up."""
    base, head, edited = comparison.base, comparison.head, set(comparison.edited)
    for _, gone, _ in changes(comparison, "file", "folder"):
        if gone.kind == "folder" or (gone.path in edited and may_be_code(gone.path)):
            stem = gone.name.rpartition("/")[2].lstrip(".").partition(".")[0]
            yield from (stem, *words(stem)[:1], "".join(words(stem)))
            yield stem.lower().removesuffix("file").removesuffix("rc")
        if tool := tool_with_file(gone.path):
            yield from (each.name for each in TOOLS if each.role == tool.role)
    for each in CONVERSIONS:
        was_old = (p for p in edited if base.exists(p) and each.side_of(base, p) == "old")
        if any(not head.exists(path) or each.side_of(head, path) != "old" for path in was_old):
            yield from (*each.old, *each.new)


def _spoken(libraries: Iterable[str]) -> set[str]:
    """The tokens that a sentence may have for these modules or packages."""
    parts = _words(" ".join(libraries))
    return {longest_token(each) for part in parts for each in spoken_names(part)} - {""}


def _words(text: str) -> set[str]:
    return {word for word in tokens(text.lower()) if word[1:]} - _TOO_COMMON


@cache
def _forms() -> dict[str, str]:
    """The patterns of a promise, by the words to look for. Stems keep them quick to compile."""
    moves, goes = _stems("migrate", "swap"), _stems(*_LEAVING, "cease", "rather")
    gap, ends = r"(?:[^.;={}]|\.\w){0,150}?", r"(?:once|until|till|soon as)\s"
    return {
        "todo fixme xxx": r"(?:todo|fixme|xxx)[^{}]{0,300}?"
        rf"(?:[-=]>|\b(?:{goes}|{ends}|when|after))",
        "once until till soon": rf"{ends}{gap}\b(?:we\b|this is)"
        rf"|(?:remov|delet|drop|keep|kept|needed|{_stems('stopgap')}){gap}\b{ends}",
        "once until till soon when after": rf"(?:{ends}|when\s|after\s){gap}\b(?:{goes})",
        "will should must being yet be we": r"(?:will|should|must|being|yet|to be|we)\W+"
        rf"(?:\w+\W+){{0,3}}(?:{moves}|\w+ in favou?r|stop|no longer)",
        "now moment being still": r"for (?:now|the moment|the time being)|still\W+(?:on|us)",
    }


def _stems(*classes: str) -> str:
    bare = (word for word in words_of(*classes) if entries()[word].isdisjoint(("s", "ed", "ing")))
    return "|".join(sorted({word.removesuffix("e").replace(" ", r"\W+") for word in bare}))
