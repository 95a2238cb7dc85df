"""Tells the new name of a definition that is gone, when its code lives on under that name."""

from typing import NamedTuple

from ...core.renames import renamed_names
from ...core.text import lines_with, tokens, words
from ...extractor.document import Document
from ...extractor.syntax.outline import Definition
from ..names.symbols import Symbol
from ..view import View

_MIN_LIKENESS = 0.85
# A definition with fewer different words than this, such as `size int`, is like many others.
_TELLING_TOKENS = 5


class Original(NamedTuple):
    """A definition, and its file as it was while the definition was there."""

    symbol: Symbol
    document: Document


def successor(view: View, original: Original) -> Symbol | None:
    """The one new definition in the file that is like the original, and like no other that went."""
    old, before = original.symbol.definition, original.document
    after = view.document(original.symbol.path)
    if not after or after.named(old.name):
        return None

    def peers(document: Document, other: Document) -> list[Definition]:
        alike = (d for d in document.definitions if (d.kind, d.parent) == (old.kind, old.parent))
        return [definition for definition in alike if not other.named(definition.name)]

    came = peers(after, before)
    news = _code(after, came)
    # Most names have no heir, and then the others that went need no comparing.
    if not (heir := renamed_names(_code(before, [old]), news, _MIN_LIKENESS).get(old.name)):
        return None
    renamed = renamed_names(_code(before, peers(before, after)), {heir: news[heir]}, _MIN_LIKENESS)
    new = next((each for each in came if each.name == renamed.get(old.name)), None)
    if not new or not _is_no_chance(original, new, after):
        return None
    return Symbol(after.path, new)


def _is_no_chance(original: Original, new: Definition, after: Document) -> bool:
    """A short field or type needs more than likeness: a name that only grew or shrank, or a use."""
    old, before = original.symbol.definition, original.document
    if old.kind == "function" or len(tokens(before.code_in(old.span))) >= _TELLING_TOKENS:
        return True
    said, says = set(words(old.name)), set(words(new.name))
    return said <= says or says <= said or bool(_uses(before, old) & _uses(after, new))


def _uses(document: Document, definition: Definition) -> set[str]:
    """The other lines of the file that have the name, with the name left out."""
    code = document.code[: definition.first - 1] + document.code[definition.last :]
    return {" ".join(line.split()) for line in lines_with("\n".join(code), definition.name)}


def _code(document: Document, definitions: list[Definition]) -> dict[str, list[str]]:
    """Overloads share a name."""
    code: dict[str, list[str]] = {}
    for definition in definitions:
        code.setdefault(definition.name, []).append(document.code_in(definition.span))
    return code
