"""Where the project gives a default to a parameter, a field, a constant, a flag or a setting."""

import posixpath
import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ...core.change import Kind, Thing
from ...core.text import lines_with, longest_token, tokens, words
from ...extractor.claim import Claim
from ...extractor.declarations.arguments import arguments_at
from ...extractor.document import Document
from ...extractor.file_roles import is_product
from ...extractor.syntax.expression import evaluate, name_parts, tokenize
from ...extractor.syntax.outline import Definition, Span
from ...extractor.syntax.signature import Parameter, Signature, signature_of
from ...extractor.syntax.units import unit_in_name
from ...extractor.syntax.value import Value
from ..declared.index import things_named
from ..names.symbols import Symbol, code_candidates, definitions_named, kin_of
from ..view import View, per_view
from .constants import value_defined, value_of

# `declared` is the documented parameter's own default. `likely` is a namesake in a place for
# defaults that belongs with what is documented, and `possible` is any other namesake.
Fit = Literal["declared", "likely", "possible"]

_VAGUE = ("options", "option", "config", "default", "defaults", "user", "resolved", "settings")
# NUL stands for the name.
_GIVEN = r"""\0["']?(?:\??: [^=]{1,80}| \{[^{}]*\})? *[=:]"""
_MOST_FILES = 40


class GivenDefault(NamedTuple):
    """`thing` has the default's code as its value. A `name` is one that a function fills in.

    With no `value`, it is worked out as the program runs.
    """

    thing: Thing
    value: Value | None
    fit: Fit = "possible"

    @property
    def holder(self) -> tuple[str, str]:
        """Tells it from its namesakes, in whichever file it is."""
        return self.thing.owner, self.thing.name


def defaults_of(view: View, claim: Claim, name: str) -> list[GivenDefault]:
    """With no `name`, it gives the defaults of the definition that the comment documents."""
    last = name.rpartition(".")[2]
    if claim.in_page:
        return _anywhere(view, last) if last else []
    signature, owner, document = signature_of(claim), claim.owner, claim.document
    if signature and name:
        if parameter := signature.parameter(name):
            return list(_of_parameter(view, signature, parameter))
        span = signature.definition.span
        return list(_filled_in(view, document, span, last, "fallback", "option"))
    if owner and name and last != owner.name:
        fields = [each for each in document.named(last) if each.parent == owner.qualified]
        owner = fields[0] if len(fields) == 1 else None
    return list(_of_definition(view, document, owner, signature)) if owner else []


@per_view
def _anywhere(view: View, name: str) -> list[GivenDefault]:
    """A flag's, a variable's or a key's own default comes before those of its namesakes in code."""
    kinds: tuple[Kind, ...] = ("flag",) if name[0] == "-" else ("variable", "key")
    declared = [
        _written(each)
        for kind in kinds
        if kind != "variable" or name.isupper()
        for each in things_named(view, kind, name)
        if each.value and is_product(each.path)
    ]
    if declared or name[0] == "-":
        return declared
    paths = [
        path
        for path in filter(is_product, code_candidates(view, longest_token(name)))
        if kin_of(path) or is_of_defaults(path)
        if any(re.search(_GIVEN, line) for line in lines_with(view.text(path) or "", name))
    ]
    if len(paths) > _MOST_FILES:
        return []
    found = [each for path in paths for each in _in_file(view, path, name)]
    return list(dict.fromkeys([*found, *_among_defaults(view, "", name, "")]))


def is_of_defaults(path: str) -> bool:
    return "default" in path.lower() or path.endswith("/values.yaml")


def _in_file(view: View, path: str, name: str) -> Iterator[GivenDefault]:
    if not kin_of(path):  # It is a file of defaults that the program ships.
        for number, line in enumerate((view.text(path) or "").split("\n"), 1):
            if match := re.match(rf"""\s*"?{re.escape(name)}"? *[=:] *(\S.*?)(?: #.*)?$""", line):
                yield _written(Thing("key", name, path, number, path, match[1].strip(" ,\"'")))
    elif document := view.document(path):
        tests = [e.span for e in document.definitions if _is_for_tests(e, document)]
        for each in document.definitions:
            if each.local or any(span.holds(each.line) for span in tests):
                continue
            # `self.size = size` only keeps what a parameter was given.
            if each.name == name and each.value not in ("", name) and each.kind != "function":
                yield _defined(view, Symbol(path, each))
            elif each.offsets and name in (each.parameters or ""):
                signature = Signature(document, each)
                if (parameter := signature.parameter(name)) and parameter.default:
                    yield _declared(view, signature, parameter)._replace(fit="possible")
                    continue
            if each.offsets and not each.value:
                yield from _in_literal(view, document, each, name)


def _is_for_tests(definition: Definition, document: Document) -> bool:
    """Some languages keep tests, and the values that they run with, in a module of the source."""
    mark, header = document.language.test_mark, Span(definition.first, definition.line)
    return bool(mark) and definition.kind == "module" and mark in document.code_in(header)


def _in_literal(
    view: View, document: Document, function: Definition, name: str
) -> Iterator[GivenDefault]:
    """A key of an object that a function unpacks, or that a function for defaults builds."""
    is_builder = "default" in function.name.lower()
    code = document.code_in(function.span) if is_builder else function.parameters or ""
    for line in lines_with(code, name):
        given = re.search(rf"\0 ?{':' if is_builder else '='} ?([^,}}]+)", line)
        if given and (value := value_of(view, document.path, given[1].strip(), function.parent)):
            thing = Thing("name", name, document.path, function.line, function.qualified, given[1])
            yield _given(thing, value, "possible")


def _of_parameter(view: View, signature: Signature, parameter: Parameter) -> Iterator[GivenDefault]:
    own = _declared(view, signature, parameter)
    if own.value:
        yield own._replace(fit="possible") if own.value.kind == "none" else own
    if not own.value or own.value.is_empty:
        span = signature.definition.span
        yield from _filled_in(view, signature.document, span, parameter.name, "fallback")


def _of_definition(
    view: View, document: Document, owner: Definition, signature: Signature | None
) -> Iterator[GivenDefault]:
    path, name = document.path, owner.name
    if owner.kind == "function":
        if signature and (optional := [each for each in signature.parameters if each.default]):
            own = (each for one in optional for each in _of_parameter(view, signature, one))
            yield from (each._replace(fit="possible") for each in own)
            return
        verb = "".join(words(name)[:1])
        if verb in ("set", "with") and (rest := name[len(verb) :].lstrip("_")):
            # The field is spelled in the case that its setter starts with.
            name = rest if name[0].isupper() else rest[0].lower() + rest[1:]
    elif _is_enumerated(owner, document) or _only_overrides(owner, document):
        return
    elif owner.value:
        is_setting = owner.kind == "field" or "default" in words(owner.qualified)
        given = _defined(view, Symbol(path, owner), "likely" if is_setting else "possible")
        # A constant that spells its own name is a setting's key, and not its value.
        if given.value and words(given.value.text) != words(name):
            yield given
        return
    elif owner.kind not in ("field", "variable"):
        return
    for each in document.named(name):
        if each.kind == "field" and each.parent == owner.parent and each.value:
            yield _defined(view, Symbol(path, each))
    for each in document.definitions:
        if owner.parent and owner.parent in tokens(each.parameters or ""):
            unpacked = _in_literal(view, document, each, name)
            yield from (given._replace(fit="likely") for given in unpacked)
        is_builder = each.name.lower().startswith("new") or "default" in each.name.lower()
        if each.kind == "function" and (is_builder or each.name in document.language.constructors):
            is_own = each.parent == owner.parent or owner.parent in document.code_in(each.span)
            for given in _filled_in(view, document, each.span, name, "assigned"):
                yield given if is_own else given._replace(fit="possible")
    for given in _filled_in(view, document, document.whole, name, "fallback"):
        if f".{name}" in document.code_in(Span(max(given.thing.line - 1, 1), given.thing.line)):
            yield given
    yield from _among_defaults(view, path, name, owner.parent)


def _only_overrides(key: Definition, document: Document) -> bool:
    """A file of settings sets its own values, unless it is the one that holds the defaults."""
    said = words(f"{document.path} {key.parent}")
    is_settings = document.language.name in ("yaml", "toml", "env")
    return is_settings and {"default", "defaults", "values"}.isdisjoint(said)


def _is_enumerated(member: Definition, document: Document) -> bool:
    """The value of an enum's member only tells it from the others."""
    holders = document.named(member.parent.rpartition(".")[2])
    return any("enum" in words(document.code_in(Span(e.first, e.line))) for e in holders)


def _among_defaults(view: View, path: str, name: str, owner: str) -> Iterator[GivenDefault]:
    """Keys of an object of defaults, and constants such as `DEFAULT_SIZE`. `path` may be ""."""
    parts = words(name)
    title, upper = name[:1].upper() + name[1:], "_".join(parts).upper()
    spellings = (name, f"Default{title}", f"default{title}", f"DEFAULT_{upper}", f"{upper}_DEFAULT")
    ours = set(words(owner)) - {*_VAGUE, *parts}
    for symbol in (each for spelling in spellings for each in definitions_named(view, spelling)):
        file, definition = symbol
        is_ours = file == path or (is_product(file) and kin_of(path) in ("", kin_of(file)))
        if is_ours and "default" in definition.qualified.lower() and definition.value:
            is_near = bool(path) and posixpath.dirname(file) == posixpath.dirname(path)
            is_likely = (is_near and len(parts) > 1) or ours & set(words(definition.parent))
            yield _defined(view, symbol, "likely" if is_likely else "possible")


def _declared(view: View, signature: Signature, parameter: Parameter) -> GivenDefault:
    thing = signature.thing_of(parameter)
    value = value_of(view, thing.path, parameter.default, signature.definition.parent)
    return _given(thing, value, "declared")


def _defined(view: View, symbol: Symbol, fit: Fit = "possible") -> GivenDefault:
    """The value is the one that `Field(default=3)` wraps, or that an unset variable leaves."""
    definition, code = symbol.definition, symbol.definition.value
    if code.startswith(("Field(", "field(")):
        texts = arguments_at(code, code.index("(")).texts
        code = texts.get("default") or texts.get("0", "")
    elif {"env", "environ", "getenv"} & set(words(code.partition("(")[0])):
        document = view.document(symbol.path)
        assert document
        parts = (document.parts.in_lines(name, definition.span) for name in ("fallback", "option"))
        found = [part.text for some in parts for part in some]
        # A helper of the project's own takes the variable's name first, and its default last.
        given = re.fullmatch(rf"""(?s)\w+\(\s*["']{definition.name}["'],.*?([\w.]+),?\s*\)""", code)
        found = found or ([given[1]] if given else [])
        code = found[0] if found and code.rstrip(", \n)").endswith(found[0].rstrip(")")) else code
    value = value_defined(view, symbol._replace(definition=definition._replace(value=code)))
    return _given(symbol.thing, value, fit)


def _filled_in(
    view: View, document: Document, span: Span, name: str, *kinds: str
) -> Iterator[GivenDefault]:
    """The constants that these kinds of part give to a name."""
    for part in document.parts.values_for(name, span, *kinds):
        line = document.parts.line_at(part.start)
        inside = definition.qualified if (definition := document.enclosing(line)) else ""
        if value := value_of(view, document.path, part.text, inside) or _wrapped(part.text):
            yield _given(Thing("name", name, document.path, line, "", part.text), value, "likely")


def _wrapped(code: str) -> Value | None:
    """The one string in `Arc::new("name".into())`."""
    found = [token for token in tokenize(code) if token.kind != "mark"]
    calls = [name_parts(token.text)[-1] for token in found if token.kind != "text"]
    is_plain = all(call in ("new", "from", "into") or call.startswith("to_") for call in calls)
    texts = [token.text for token in found if token.kind == "text"]
    return evaluate(texts[0]) if len(texts) == 1 and calls and is_plain else None


def _written(thing: Thing) -> GivenDefault:
    """Its value is the text itself, with no quotes."""
    return _given(thing, evaluate(thing.value) or Value("text", text=thing.value), "likely")


def _given(thing: Thing, value: Value | None, fit: Fit) -> GivenDefault:
    names = (thing.name, *(each.name for each in (value.sources[:1] if value else ())))
    unit = next(filter(None, map(unit_in_name, names)), None)
    return GivenDefault(thing, value and value.in_unit(unit), fit)
