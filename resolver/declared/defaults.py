"""The defaults that the code gives to a name which a page uses."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...core.text import lines_with, longest_token, offsets_of
from ...extractor.declarations import Kind, is_code
from ...extractor.declarations.arguments import arguments_at, literal, parts_at
from ...extractor.file_roles import is_product
from ...extractor.language import language_of
from ...extractor.syntax.expression import evaluate
from ...extractor.syntax.outline import Span
from ...extractor.syntax.value import Value, agree
from ..names.symbols import code_candidates
from ..values.constants import value_of
from ..view import View, per_view
from .index import places_of

# NUL stands for the name.
_GIVEN = r"""\0["']?(?:\??: [^=]{1,80})? *[=:]"""
_MOST_FILES = 40


class GivenDefault(NamedTuple):
    """`owner` tells it from its namesakes. With no `value`, it is worked out as the code runs."""

    owner: str
    written: str
    value: Value | None
    path: str
    line: int
    is_literal: bool = True


def agrees(said: str, given: GivenDefault) -> bool | None:
    """None if the two cannot be compared."""
    text = said.strip("\"'")
    if text.lower() == given.written.lower():
        return True
    value = _value(text)
    if not given.value or not given.written or value.kind == "none":
        return None
    if value.kind == given.value.kind == "text":
        # A page may describe a path or an address that the code completes.
        is_part = (text in given.written or given.written in text) and "," not in text
        return None if is_part or "<" in text else False
    return agree(value, given.value)


@per_view
def defaults_named(view: View, name: str) -> list[GivenDefault]:
    """A declaration's default comes before those of parameters, fields and constants."""
    kinds: tuple[Kind, ...] = ("flag",) if name.startswith("--") else ("variable", "key")
    declared = [
        GivenDefault(f"{kind} {name}", each.value, _value(each.value), path, each.line)
        for kind in kinds
        if kind != "variable" or name.isupper()
        for path, each in places_of(view, kind, name)
        if is_product(path)
    ]
    if name.startswith("--") or any(each.written for each in declared):
        return [each for each in declared if each.written]
    paths = [
        path
        for path in filter(is_product, code_candidates(view, longest_token(name)))
        if is_code(path) or "default" in path.lower()
        if any(re.search(_GIVEN, line) for line in lines_with(view.text(path) or "", name))
    ]
    read = (_in_code(view, p, name) if is_code(p) else _in_defaults(view, p, name) for p in paths)
    return [each for found in read for each in found] if len(paths) <= _MOST_FILES else []


def is_configured(view: View, name: str, written: str) -> bool:
    """Whether a file of settings that the project ships gives the name this value."""
    paths = (p for p in code_candidates(view, longest_token(name)) if not is_code(p))
    lines = (e for p in filter(is_product, paths) for e in lines_with(view.text(p) or "", name))
    return any(any(offsets_of(line, written.strip("\"'"))) for line in lines if "," not in line)


def _value(text: str) -> Value:
    value = evaluate(text) or evaluate(text.lower())
    return value or Value("text", text=text)


def _in_code(view: View, path: str, name: str) -> Iterator[GivenDefault]:
    document = view.document(path)
    for each in document.definitions if document else ():
        if each.local or not document:
            continue
        if each.name == name and each.value and each.kind in ("field", "variable"):
            # `self.size = size` only keeps what a parameter was given.
            if each.value != name:
                yield _given(view, path, each.qualified, _unwrapped(each.value), each.line)
        elif each.kind == "function" and name in str(each.parameters):
            code = document.code_in(Span(each.line, each.last))
            for part in parts_at(code, code.find("("))[0]:
                if re.match(rf"{re.escape(name)}\s*[:=]", part) and "=" in part:
                    line = each.line + code.count("\n", 0, code.find(part))
                    yield _given(view, path, each.qualified, part.partition("=")[2].strip(), line)


def _unwrapped(code: str) -> str:
    """The default in `Field(default=3)`."""
    if not code.startswith(("Field(", "field(")):
        return code
    texts = arguments_at(code, code.index("(")).texts
    return texts.get("default") or texts.get("0") or code


def _given(view: View, path: str, owner: str, code: str, line: int) -> GivenDefault:
    value = value_of(view, path, code, owner.rpartition(".")[0])
    if not value or value.kind in ("none", "list"):
        return GivenDefault(owner, "", None, path, line)
    written = literal(code) or value.text or str(value)
    return GivenDefault(owner, written, value, path, line, bool(literal(code)))


def _in_defaults(view: View, path: str, name: str) -> Iterator[GivenDefault]:
    """A file of defaults that the program ships."""
    language = language_of(path)
    for number, line in enumerate((view.text(path) or "").split("\n"), 1):
        if match := re.match(rf"""\s*"?{re.escape(name)}"? *[=:] *(\S.*)""", line):
            text = match[1].partition(" #")[0] if language else match[1]
            text = text.strip(" ,").strip("\"'")
            yield GivenDefault(path, text, _value(text), path, number)
