"""Fills a budget of tokens with facts, and points each at the code to check."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from ...core.errors import UnreadableError
from ...core.fact import Fact, Place
from ...core.secrets import masked_fact
from ...repository.cache import fingerprint
from ..facts.entry import FactEntry
from ..facts.knowledge import Knowledge

DEFAULT_TOKENS = 2000
# Paths, dates and commit ids make more tokens than prose, which has about four characters to one.
CHARACTERS_A_TOKEN = 3.5
# The heading, and the lines that say what was left out.
_FRAME_CHARACTERS = 420
_SMALLEST_FACT = 80

# The number of characters in which a fact will be shown.
Size = Callable[[Fact], int]


def fill(
    knowledge: Knowledge, entries: Iterable[FactEntry], tokens: int, size: Size
) -> tuple[list[FactEntry], list[FactEntry]]:
    """Those that fit, in order and with secrets masked, and the rest.

    A shorter fact may take the room of a longer one.
    """
    room = tokens * CHARACTERS_A_TOKEN
    room -= min(_FRAME_CHARACTERS, room / 2)
    kept, cut = [], []
    for entry in entries:
        if room > _SMALLEST_FACT and size(entry.fact) <= room:
            entry = _with_symbols(knowledge, entry._replace(fact=masked_fact(entry.fact)))
        if room > _SMALLEST_FACT and (needed := size(entry.fact)) <= room:
            room -= needed
            kept.append(entry)
        else:
            cut.append(entry)
    return kept, cut


def _with_symbols(knowledge: Knowledge, entry: FactEntry) -> FactEntry:
    """Done last and by blob, so that an edit which changes no import derives no fact anew."""
    if entry.role not in ("migration", "transition"):
        return entry
    library = entry.subjects[0]
    places = (Place(p.path, _user_of(knowledge, p.path, library)) for p in entry.fact.check)
    return entry._replace(fact=replace(entry.fact, check=tuple(places)))


def _user_of(knowledge: Knowledge, path: str, library: str) -> str:
    cache, blob = knowledge.repo.cache, knowledge.snapshot.blob_of(path)
    space, key = f"user {fingerprint('extractor', 'memory')}", f"{blob} {path!a} {library}"
    symbol: str | None = cache.get(space, key)
    if symbol is None:
        from ..timeline.file_facts import first_user

        try:
            symbol = first_user(path, knowledge.snapshot.read(path) or b"", library)
        except UnreadableError:
            return ""
        cache.put(space, key, symbol)
    return symbol
