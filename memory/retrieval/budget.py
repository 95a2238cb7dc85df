"""Fills a budget of tokens with facts."""

from collections.abc import Callable, Iterable

from ...core.fact import Fact
from ...core.secrets import masked_fact
from ..facts.entry import FactEntry

DEFAULT_TOKENS = 2000
# Paths, dates and commit ids make more tokens than prose, which has about four characters to one.
CHARACTERS_A_TOKEN = 3.5
# The heading, and the lines that say what was left out.
_FRAME_CHARACTERS = 420
_SMALLEST_FACT = 80

# The number of characters in which a fact will be shown.
Size = Callable[[Fact], int]


def fill(
    entries: Iterable[FactEntry], tokens: int, size: Size
) -> tuple[list[FactEntry], list[FactEntry]]:
    """The entries that fit, in order and with secrets masked, and the rest.

    A shorter fact may take the room of a longer one.
    """
    room = tokens * CHARACTERS_A_TOKEN
    room -= min(_FRAME_CHARACTERS, room / 2)
    kept, cut = [], []
    for entry in entries:
        # Masking is slow and changes the size, so a fact is measured before it and after.
        if room > _SMALLEST_FACT and size(entry.fact) <= room:
            entry = entry._replace(fact=masked_fact(entry.fact))
        if room > _SMALLEST_FACT and (needed := size(entry.fact)) <= room:
            room -= needed
            kept.append(entry)
        else:
            cut.append(entry)
    return kept, cut
