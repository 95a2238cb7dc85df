"""Where the code gives a parameter, a field or a setting its default."""

import posixpath
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ...core.text import words
from ...extractor.claim import Claim
from ...extractor.document import Document
from ...extractor.file_roles import is_sample, is_test
from ...extractor.syntax.expression import evaluate, name_parts, tokenize
from ...extractor.syntax.outline import Definition, Span
from ...extractor.syntax.signature import Parameter, Signature, signature_of
from ...extractor.syntax.units import unit_in_name
from ...extractor.syntax.value import Value
from ..names.symbols import Symbol, definitions_named, kin_of
from ..view import View, folders_above
from .constants import Site, value_defined, value_of

# `declared` is the documented declaration's own default. `likely` is a namesake in a place
# for defaults that belongs with it, and `possible` is such a namesake anywhere. `akin` is a
# default nearby whose name only shares a word.
Fit = Literal["declared", "likely", "possible", "akin"]

_VAGUE = ("options", "option", "config", "default", "defaults", "user", "resolved", "settings")


class DefaultSite(NamedTuple):
    site: Site
    fit: Fit


def defaults_of(view: View, claim: Claim, name: str) -> list[DefaultSite]:
    """With no `name`, those of the definition that the comment documents."""
    signature, owner = signature_of(claim), claim.owner
    if signature and (parameter := signature.parameter(name) if name else None):
        return list(_of_parameter(view, signature, parameter))
    last = name.rpartition(".")[2]
    if signature and name:
        code = _given(view, claim.document, signature.definition.span, last, "fallback", "option")
        return [DefaultSite(site, "likely") for site in code]
    if claim.in_page:
        return list(_elsewhere(view, claim.path, last, name)) if name else []
    if not owner or (name and last != owner.name):
        fields = [
            each for each in claim.document.named(last) if owner and each.parent == owner.qualified
        ]
        if len(fields) != 1:
            return []
        owner = fields[0]
    return list(_of_definition(view, claim.document, owner, signature))


def _of_parameter(view: View, signature: Signature, parameter: Parameter) -> Iterator[DefaultSite]:
    document, definition = signature.document, signature.definition
    value = value_of(view, document.path, parameter.default, definition.parent)
    if value and value.kind != "none":
        line = document.parts.line_at(parameter.offset)
        yield DefaultSite(_site(parameter.name, value, document.path, line), "declared")
    if not value or value.kind == "none" or not (value.number > 0 or value.text):
        sites = _given(view, document, definition.span, parameter.name, "fallback")
        yield from (DefaultSite(site, "likely") for site in sites)
    if value and value.kind == "none":
        yield DefaultSite(_site(parameter.name, value, document.path, definition.line), "possible")


def _of_definition(
    view: View, document: Document, owner: Definition, signature: Signature | None
) -> Iterator[DefaultSite]:
    path, name = document.path, owner.name
    if owner.kind == "function":
        optional = [each for each in signature.parameters if each.default] if signature else []
        if signature and optional:
            own = (each for one in optional for each in _of_parameter(view, signature, one))
            yield from (DefaultSite(each.site, "possible") for each in own)
            return
        verb = "".join(words(name)[:1])
        if verb in ("set", "with") and (rest := name[len(verb) :].lstrip("_")):
            # The field is spelled in the case that its setter starts with.
            name = rest if name[0].isupper() else rest[0].lower() + rest[1:]
    elif _is_enumerated(owner, document):
        return
    elif owner.value:
        value = _default_defined(view, Symbol(path, owner))
        # A constant that spells its own name is a setting's key, and not its value.
        if value and value.kind != "none" and words(value.text) != words(name):
            is_setting = owner.kind == "field" or "default" in words(owner.qualified)
            yield DefaultSite(
                _site(name, value, path, owner.line), "likely" if is_setting else "possible"
            )
        return
    elif owner.kind not in ("field", "variable"):
        return
    for each in document.named(name):
        is_field = each.kind == "field" and each.parent == owner.parent
        if is_field and (value := value_defined(view, Symbol(path, each))):
            yield DefaultSite(_site(name, value, path, each.line), "possible")
    for each in document.definitions:
        is_builder = each.name.lower().startswith("new") or "default" in each.name.lower()
        if each.kind == "function" and (is_builder or each.name in document.language.constructors):
            sites = _given(view, document, each.span, name, "assigned")
            is_own = each.parent == owner.parent or owner.parent in document.code_in(each.span)
            yield from (DefaultSite(site, "likely" if is_own else "possible") for site in sites)
    sites = _given(view, document, document.whole, name, "fallback", members=True)
    yield from (DefaultSite(site, "likely") for site in sites)
    found = list(_elsewhere(view, path, name, owner.parent))
    yield from found or _akin(view, path, name)


def _is_enumerated(member: Definition, document: Document) -> bool:
    """The value of an enum's member only tells it from the others."""
    holders = document.named(member.parent.rpartition(".")[2])
    return any("enum" in words(document.code_in(Span(e.first, e.line))) for e in holders)


def _akin(view: View, path: str, name: str) -> Iterator[DefaultSite]:
    """Constants such as `defaultServerIdleTime`, in this file or in one for defaults beside it."""
    folder, stems = folders_above(path)[0], {word[:3] for word in words(name)} - {"def"}
    beside = (folder + each for each in view.listing(folder) if each.startswith("default"))
    for file in dict.fromkeys((path, *beside)):
        document = view.document(file) if kin_of(file) == kin_of(path) else None
        for each in document.definitions if document else ():
            if each.local or "default" not in each.name.lower():
                continue
            is_akin = any(word[:3] in stems for word in words(each.name))
            if is_akin and (value := value_defined(view, Symbol(file, each))) and value.is_numeric:
                yield DefaultSite(_site(each.name, value, file, each.line), "akin")


def _elsewhere(view: View, path: str, name: str, holder: str) -> Iterator[DefaultSite]:
    """Keys of an object of defaults, and constants such as `DEFAULT_SIZE`."""
    parts = words(name)
    title, upper = name[:1].upper() + name[1:], "_".join(parts).upper()
    spellings = (name, f"Default{title}", f"default{title}", f"DEFAULT_{upper}", f"{upper}_DEFAULT")
    ours = set(words(holder)) - {*_VAGUE, *parts}
    for symbol in (each for spelling in spellings for each in definitions_named(view, spelling)):
        definition = symbol.definition
        if "default" not in definition.qualified.lower() or (
            symbol.path != path and (is_test(symbol.path) or is_sample(symbol.path))
        ):
            continue
        if (kin_of(path) or kin_of(symbol.path)) != kin_of(symbol.path):
            continue
        if not (value := _default_defined(view, symbol)):
            continue
        is_near = posixpath.dirname(symbol.path) == posixpath.dirname(path)
        is_likely = (is_near and len(parts) > 1) or ours & set(words(definition.parent))
        site = _site(definition.qualified, value, symbol.path, definition.line)
        yield DefaultSite(site, "likely" if is_likely else "possible")


def _default_defined(view: View, symbol: Symbol) -> Value | None:
    """Its value in an empty environment."""
    definition = symbol.definition
    is_read = {"env", "environ", "getenv"} & set(words(definition.value.partition("(")[0]))
    if is_read and (document := view.document(symbol.path)):
        parts = (document.parts.in_lines(name, definition.span) for name in ("fallback", "option"))
        if found := [part.text for some in parts for part in some]:
            is_last = definition.value.rstrip(", \n)").endswith(found[0].rstrip(")"))
            symbol = symbol._replace(definition=definition._replace(value=found[0] * is_last))
    return value_defined(view, symbol)


def _given(
    view: View, document: Document, span: Span, name: str, *kinds: str, members: bool = False
) -> Iterator[Site]:
    """The constants that these kinds of part give to a name, or only to `members` of that name."""
    for part in document.parts.values_for(name, span, *kinds):
        line = document.parts.line_at(part.start)
        if members and f".{name}" not in document.code_in(Span(max(line - 1, 1), line)):
            continue
        inside = definition.qualified if (definition := document.enclosing(line)) else ""
        if value := value_of(view, document.path, part.text, inside) or _wrapped(part.text):
            yield _site(name, value, document.path, line)


def _wrapped(code: str) -> Value | None:
    """The one string in `Arc::new("name".into())`."""
    found = [token for token in tokenize(code) if token.kind != "mark"]
    calls = [name_parts(token.text)[-1] for token in found if token.kind != "text"]
    is_plain = all(call in ("new", "from", "into") or call.startswith("to_") for call in calls)
    texts = [token.text for token in found if token.kind == "text"]
    return evaluate(texts[0]) if len(texts) == 1 and calls and is_plain else None


def _site(name: str, value: Value, path: str, line: int) -> Site:
    unit = unit_in_name(name) or (
        unit_in_name(value.sources[0].name) if len(value.sources) == 1 else None
    )
    return Site(name, 0, value.in_unit(unit), path, line)
