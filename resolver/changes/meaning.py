"""Whether a thing that got a new name came to mean something else with it."""

import re
from collections import Counter
from itertools import pairwise

from ...core.change import Thing
from ...core.renames import without_name
from ...core.text import lines_with, words
from ..names.symbols import code_of, defined_in, definitions_named, is_defined
from ..view import View
from .comparison import Comparison

# A piece of code that turns a condition round, or changes an amount.
_TELLING = re.compile(r"[!+*/%]|not|\d+|true|false|True|False")
# In code with more pieces than this, no one edit is likely to be what the name was about.
_SHORT = 80


def means_otherwise(comparison: Comparison, old: Thing, new: Thing) -> bool:
    """The name lost a word, and its code changed a condition, an amount or a call to a library."""
    said, says = set(words(old.name)), set(words(new.name))
    if said <= says and (says - said).isdisjoint(("no", "not")):
        return False
    if "and" in said - says:
        return True  # It did two things.
    # What is now asked for its members holds the old thing, and is not that thing.
    is_holder = said.isdisjoint(says) and _has_members(comparison.head, new)
    if is_holder and not _has_members(comparison.base, old):
        return True
    (took, before), (takes, after) = _pieces(comparison.base, old), _pieces(comparison.head, new)
    # With other parameters it has rather learnt to do more.
    if before.total() > _SHORT or not after or took != takes:
        return False
    called = (each[:-1] for each in before - after if each.endswith("(") and each != "(")
    is_other_call = bool(took) and any(not is_defined(comparison.base, each) for each in called)
    gained = (each for each in after - before if not each.isalnum() or each == "not")
    # A word that left the name has left the code as a whole string, as "csv" gave way to "pdf".
    is_other_value = any(before[f'"{each}'] > after[f'"{each}'] for each in said - says)
    is_turned = before["<"] - before[">"] != after["<"] - after[">"]
    if is_other_call or is_other_value or is_turned:
        return True
    return any(map(_TELLING.fullmatch, (*(before - after), *gained)))


def _has_members(view: View, thing: Thing) -> bool:
    return any("\0." in line for line in lines_with(code_of(view, thing.path), thing.name))


def _pieces(view: View, thing: Thing) -> tuple[set[str], Counter[str]]:
    """A function's parameters and code, or another name's lines. A call has its bracket,
    and a string of one word its opening quote.
    """
    # A header has only the declaration.
    found = (
        {*definitions_named(view, thing.name), *defined_in(view, thing.path, thing.name)}
        if thing.kind in ("symbol", "member")
        else set()
    )
    functions = [
        e for e in found if (e.definition.kind, e.definition.parent) == ("function", thing.owner)
    ]
    bodies = (d.code_in(each.span) for path, each in functions if (d := view.document(path)))
    code = "\n".join(bodies if functions else lines_with(code_of(view, thing.path), thing.name))
    taken = {each.parameters or "" for _, each in functions} | set(re.findall(r"\$\d", code))
    code = re.sub(r"[-=]>|<-", " ", code.replace("\0", thing.name))
    pairs = pairwise(without_name(code, thing.name))
    pieces = [e + "(" * (then == "(" and e.isidentifier()) for e, then in pairs]
    return taken, Counter(
        pieces + [f'"{e.lower()}' for e in re.findall(r"""["'](\w+)["']""", code)]
    )
