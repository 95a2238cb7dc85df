"""The constant values that a stretch of code uses, through named and imported constants."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from ...core.change import Thing
from ...core.text import lines_with
from ...extractor.language import language_of
from ...extractor.syntax.expression import Reader, Token, evaluate, name_parts, tokenize
from ...extractor.syntax.outline import Span
from ...extractor.syntax.units import unit_in_name
from ...extractor.syntax.value import NamedConstant, Value
from ..changes.comparison import Comparison
from ..changes.listing import changes
from ..names.lookup import follow
from ..names.symbols import Symbol, defined_in, definitions_named, kin_of
from ..view import View, per_view

_MAX_HOPS = 6
_FACTORS = ("*", "/", "%", "<<", ">>")
_ASSIGNS = ("=", ":", ":=", "=>")
_NOT_KEYS = ("new", "await", "return", "Some", "or", "and", "not")


class Site(NamedTuple):
    """A value in its place. `key` is the name it is given to, passed to or compared with."""

    key: str
    position: int
    value: Value
    line: int
    # Whether it is one operand of something that could not be worked out.
    is_operand: bool


def value_of(view: View, path: str, code: str, inside: str, hops: int = _MAX_HOPS) -> Value | None:
    """`inside` is the qualified name around the code."""
    return evaluate(code, partial(_constant, view, path, inside, hops))


def value_defined(view: View, symbol: Symbol, hops: int = _MAX_HOPS) -> Value | None:
    definition = symbol.definition
    if not definition.value or definition.parameters is not None:
        return None
    code = definition.value.removeprefix("=>").removesuffix(".freeze")
    return value_of(view, symbol.path, code, definition.parent, hops)


@per_view
def sites_in(view: View, path: str, span: Span, inside: str) -> tuple[Site, ...]:
    """The numeric values in these lines, in order."""
    document = view.document(path)
    code = document.code_in(span) if document else ""
    reader = Reader(tokens := tokenize(code), partial(_constant, view, path, inside, _MAX_HOPS))
    sites: list[Site] = []
    key, position, at = "", 0, 0
    while at < len(tokens):
        line = span.first + code.count("\n", 0, tokens[at].start)
        value, end = (None, at) if _is_target(tokens, at) else reader.longest_within(at)
        if value and value.is_numeric:
            # In `age * 1000` the number is a factor, and is not in the unit of its key.
            is_whole = not _is_operator(tokens, at - 1) and not _is_operator(tokens, end)
            named = value.sources[0].name if end == at + 1 and value.sources else ""
            unit = unit_in_name(named) or (unit_in_name(key) if is_whole else None)
            is_operand = not is_whole or any(_is_operator(tokens, n, "+-") for n in (at - 1, end))
            sites.append(Site(key, position, value.in_unit(unit), line, is_operand))
            position, at = position + 1, end
            continue
        kind, text = tokens[at][:2]
        if kind != "mark" and text not in _NOT_KEYS and not _is_annotation(tokens, at):
            key, position = name_parts(text.strip("'\"@:"))[-1], 0
        at += 1
    return tuple(sites)


def constants_in(view: View, value: Value) -> list[Thing]:
    """The named constants that went into a value."""
    found = ((each, defined_in(view, each.path, each.name)) for each in value.sources)
    return [s.thing for each, symbols in found for s in symbols if s.definition.line == each.line]


def first_changed(view: View, constants: Iterable[Thing]) -> Thing | None:
    """Of an earlier snapshot's constants, one that has other code in this one."""
    for old in constants:
        now = (each.thing for each in defined_in(view, old.path, old.name))
        values = [each.value for each in now if each.owner == old.owner]
        if values and old.value not in values:
            return old
    return None


@lru_cache(maxsize=1)
def changed_constants(comparison: Comparison) -> frozenset[str]:
    """The names whose value a change may have altered, directly or through one another."""
    names = {
        old.name
        for verb, old, new in changes(comparison, "symbol", "member")
        if verb == "changed" and new and kin_of(old.path)
        # A formatter may only have spelled it otherwise.
        if (was := _meaning(comparison.base, old)) and was != _meaning(comparison.head, new)
    }
    newest = set(names)
    for _ in range(_MAX_HOPS):
        newest = {user for name in newest for user in _users(comparison.head, name)} - names
        names |= newest
    return frozenset(names)


def _meaning(view: View, thing: Thing) -> object:
    value = value_of(view, thing.path, thing.value, thing.owner)
    if not value:
        # What wraps a value, as `Field(default=3)` does, is told by its numbers and strings.
        literals = (each.text for each in tokenize(thing.value) if each.kind in ("number", "text"))
        return [str(evaluate(each)) for each in literals] if "efault" in thing.value else None
    return value._replace(sources=()), [source.name for source in value.sources]


def _users(view: View, name: str) -> Iterator[str]:
    """Constants that are worked out from this one, and other names that it is imported under."""
    for path in view.candidates(name) if _looks_constant(name) else ():
        is_used = any(map(_may_derive, lines_with(view.text(path) or "", name)))
        if is_used and (document := view.document(path)):
            yield from (each.alias for each in document.imports if each.name == name)
            for each in document.definitions:
                if name in each.value and value_defined(view, Symbol(path, each)):
                    yield each.name


def _may_derive(line: str) -> bool:
    before = line.partition("\0")[0]
    return "=" in before or "\0 as " in line or ("#define" in before and len(before.split()) > 1)


def _looks_constant(name: str) -> bool:
    return name != name.lower()


def _is_operator(tokens: list[Token], at: int, marks: Iterable[str] = _FACTORS) -> bool:
    return 0 <= at < len(tokens) and tokens[at].text in tuple(marks)


def _is_target(tokens: list[Token], at: int) -> bool:
    """Whether the token is being declared, or is a sign that subtracts."""
    if tokens[at].text in ("-", "(", "["):
        return at > 0 and (tokens[at - 1].kind != "mark" or tokens[at - 1].text in (")", "]"))
    if at and tokens[at - 1].text in ("define", "const", "var", "import"):
        return True
    return tokens[at].kind != "number" and at + 1 < len(tokens) and tokens[at + 1].text in _ASSIGNS


def _is_annotation(tokens: list[Token], at: int) -> bool:
    if not 0 < at < len(tokens) - 1 or tokens[at + 1].text != "=":
        return False
    return tokens[at - 1].text == ":" and tokens[at].start - tokens[at - 1].end < 2


@per_view
def _constant(view: View, path: str, inside: str, hops: int, name: str) -> Value | None:
    parts = tuple(name_parts(name))
    if not hops or not (_looks_constant(parts[-1]) or _is_top_level(view, path, parts)):
        return None
    dotted = ("self", *parts[1:]) if parts[0] == "static" else parts
    found, rest = follow(view, path, dotted, inside)
    language = language_of(path)
    if found is None and parts[-1].isupper() and language and language.has_global_constants:
        alike = [s for s in definitions_named(view, parts[-1]) if kin_of(s.path) == kin_of(path)]
        found, rest = alike[0] if len(alike) == 1 else None, ()
    if not isinstance(found, Symbol) or rest:
        return None
    definition = found.definition
    # A name that is set twice has no one value.
    settings = [s for s in defined_in(view, found.path, definition.name) if s.definition.value]
    if sum(each.definition.parent == definition.parent for each in settings) != 1:
        return None
    value = value_defined(view, found, hops - 1)
    source = NamedConstant(definition.name, found.path, definition.line)
    return value and value._replace(sources=(source, *value.sources))


def _is_top_level(view: View, path: str, parts: tuple[str, ...]) -> bool:
    """A lower-case name is most often a local, so only this file's constants are looked for."""
    found = defined_in(view, path, parts[0]) if len(parts) == 1 else []
    return any(not each.definition.parent and each.definition.value for each in found)
