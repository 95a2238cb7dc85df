"""Finds the fields, variants and parameters that a framework turns into settings and flags."""

import re
from collections.abc import Iterator

from ...core.text import words
from ..document import Document
from ..syntax.brackets import parts_at
from ..syntax.outline import Definition, Span
from .arguments import arguments_at, literal, string
from .calls import dashed_flag
from .declaration import Declaration
from .frameworks import OPTION_OBJECTS, SETTINGS_BASES, STRUCT_TAGS


def in_members(document: Document) -> Iterator[Declaration]:
    has_typer = any(each.module.startswith("typer") for each in document.imports)
    has_derive = "#[derive(" in document.text
    if any(each in document.text for each in OPTION_OBJECTS):
        yield from _options(document)
    types = {each.qualified: each for each in document.definitions if each.kind == "class"}
    for definition in document.definitions:
        owner = types.get(definition.parent)
        if definition.kind == "function" and has_typer:
            yield from _typer_flags(document, definition)
        elif definition.kind == "field":
            if owner and any(base in owner.bases for base in SETTINGS_BASES):
                yield from _setting(document, owner, definition)
            if document.code[definition.line - 1].rstrip().endswith('"`'):
                yield from _tagged(document, definition)
        if has_derive and definition.kind in ("field", "variable"):
            outermost = owner or types.get(definition.parent.rpartition(".")[0])
            yield from _derived(document, outermost, definition) if outermost else ()


def _options(document: Document) -> Iterator[Declaration]:
    """The keys of an object in which JavaScript describes its flags."""
    code = document.code_in(document.whole)
    for key in re.finditer(r"""(?m)^\s*["']?([a-z][\w-]+)["']?: (?:Flags\.\w+\()?\{""", code):
        given = arguments_at(code, key.end() - 1).texts
        is_described = not given.keys().isdisjoint(("type", "describe", "description", "alias"))
        if is_described and string(given.get("type", "")) not in ("positional", "object"):
            name, line = "-".join(words(key[1])), code.count("\n", 0, key.end()) + 1
            yield Declaration("flag", f"--{name}", literal(given.get("default", "")), line)


def _keywords(code: str, *callees: str) -> dict[str, str]:
    """The arguments of every call of these. A bare word among them is a keyword too."""
    found: dict[str, str] = {}
    for call in re.finditer(rf"\b(?:{'|'.join(callees)})\(", code):
        for place, text in arguments_at(code, call.end() - 1).texts.items():
            found |= {text: ""} if place.isdecimal() and text.isidentifier() else {place: text}
    return found


def _setting(document: Document, owner: Definition, field: Definition) -> Iterator[Declaration]:
    if field.name == "model_config" or field.name.startswith("_") or not field.returns:
        return
    prefix = re.search(r"""env_prefix\W+(\w*)["']""", document.code_in(owner.span))
    given = _keywords(document.code_in(field.span), "Field")
    default = literal(given.get("default") or given.get("0") or field.value)
    alias = string(given.get("validation_alias") or given.get("alias") or given.get("env") or "")
    name = alias or (prefix[1] if prefix else "") + field.name
    yield Declaration("variable", name.upper(), default, field.line)
    if field.name.islower():
        yield Declaration("key", field.name, default, field.line)


def _tagged(document: Document, field: Definition) -> Iterator[Declaration]:
    tags = dict(re.findall(r'([\w-]+):"([^"]*)"', document.code[field.line - 1]))
    default = tags.get("default") or tags.get("envDefault") or tags.get("env-default") or ""
    for tag, text in tags.items():
        kind, name = STRUCT_TAGS.get(tag), text.partition(",")[0]
        if kind and name.strip("-"):
            name = dashed_flag(name) if kind == "flag" else name
            yield Declaration(kind, name, default, field.line)


def _derived(document: Document, owner: Definition, member: Definition) -> Iterator[Declaration]:
    """A member of a Rust type that derives from clap or serde."""
    header = document.code_in(Span(owner.first, owner.line))
    traits = set(re.findall(r"\w+", header))
    above = document.code_in(Span(member.first, member.line))
    is_variant = member.name[:1].isupper()
    spelled = "-".join(words(member.name))
    if not traits.isdisjoint(("Parser", "Args", "Subcommand", "StructOpt")):
        given = _keywords(above, "arg", "clap", "command", "structopt")
        default = literal(given.get("default_value") or given.get("default_value_t") or "")
        if is_variant and "flatten" not in given:
            name = string(given.get("name", "")) or spelled
            yield Declaration("subcommand", name, "", member.line)
        for key, usual in (("long", spelled), ("short", spelled[:1])):
            if key in given:
                flag = dashed_flag(string(given[key]) or usual)
                yield Declaration("flag", flag, default, member.line)
        if "env" in given:
            name = string(given["env"]) or member.name.upper()
            yield Declaration("variable", name, default, member.line)
    elif "Deserialize" in traits and not is_variant:
        style = string(_keywords(header, "serde").get("rename_all", ""))
        first, *rest = member.name.split("_")
        styled = {"kebab-case": spelled, "camelCase": first + "".join(map(str.title, rest))}
        name = string(_keywords(above, "serde").get("rename", "")) or styled.get(style, member.name)
        yield Declaration("key", name, "", member.line)


def _typer_flags(document: Document, function: Definition) -> Iterator[Declaration]:
    """Typer makes an option of each parameter with a default, unless the option names itself."""
    above = document.code_in(Span(function.first, function.line))
    is_run = f"run({function.name})" in document.text
    if not is_run and ".command(" not in above and ".callback(" not in above:
        return
    code = document.code_in(Span(function.line, function.last))
    for parameter in parts_at(code, code.find("("))[0]:
        name = parameter.partition(":")[0].partition("=")[0].strip()
        is_named = '"--' in parameter or "'--" in parameter
        if "=" in parameter and "Argument(" not in parameter and not is_named:
            given = _keywords(parameter, "Option")
            default = given.get("default") or given.get("0") or parameter.rpartition("=")[2]
            line = function.line + code.count("\n", 0, code.find(parameter))
            yield Declaration("flag", "--" + name.replace("_", "-"), literal(default), line)
