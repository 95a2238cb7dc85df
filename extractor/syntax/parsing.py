"""Runs a language's tree-sitter query and turns its captures into an outline.

A query captures:
- `@comment`, `@docstring`, `@string` (text that is not code), `@import` (a whole statement);
- a definition as `@function`, `@class`, `@variable`, `@field`, `@type`, `@macro` or `@module`,
  with `@name` and optionally `@parameters`, `@returns`, `@value`, `@bases` and `@owner` (a type
  that it belongs to without lying inside it). Of two patterns for one name, the earlier wins;
- `@extension` with `@name` and optionally `@bases`: a block that adds members to a type.
  With no name, it adds its bases to the type around it;
- `@prototype`: a function without a body, unless it lies in a function and so is a variable;
- `@body`: a nameless function, whose variables are local;
- `@decoration`: a decorator or attribute, which belongs to the definition below it;
- under any other name, one of the parts of code that `parts.py` lists.

A first line `; inherits NAME` brings in the patterns of another query, after the file's own.
"""

import importlib
import os
from array import array
from collections import defaultdict
from functools import cache
from itertools import chain
from typing import Any, get_args

from tree_sitter import Language as Grammar
from tree_sitter import Node, Parser, Query, QueryCursor

from ..language import Captures, Language
from .comments import RawComment, join_comments
from .outline import Definition, DefinitionKind, Import, Outline
from .parts import PART_NAMES

_MAX_VALUE_BYTES = 400
_CONTAINERS = ("function", "class", "type", "module", "variable", "field", "extension", "body")
_KINDS = {*get_args(DefinitionKind), "body", "prototype"}


def parse(language: Language, source: bytes) -> Outline:
    """`source` is UTF-8 with LF line ends."""
    grammar = _grammar(language.grammar)
    root = Parser(grammar).parse(language.prepare(source) if language.prepare else source).root_node
    # One query has it all, since to walk the tree costs more than any pattern does.
    query = _query(language.grammar, language.query or language.name)
    found: dict[str, list[Node]] = defaultdict(list)
    declared = []
    for pattern, captures in QueryCursor(query).matches(root):
        if _KINDS.isdisjoint(captures):
            for name, nodes in captures.items():
                found[name] += nodes
        elif refined := language.refine(captures) if language.refine else captures:
            declared.append((pattern, refined))
    docstrings = set(found["docstring"])
    comments = _in_order([*found["comment"], *docstrings])
    imports = [
        Import(module, name, alias, node.start_point[0] + 1)
        for node in _in_order(found["import"])
        for module, name, alias in language.imports(_text(source, node))
    ]
    decorations = {_last_line(node): node.start_point[0] + 1 for node in found["decoration"]}
    joined = join_comments(_raw(source, node, node in docstrings) for node in comments)
    if language.has_bare_doc_tags:  # To Doxygen, `/*!` is `/**`.
        joined = tuple(e._replace(style="doc") if e.style == "inner" else e for e in joined)
    return Outline(
        joined,
        tuple(_definitions(source, declared, decorations)),
        tuple(imports),
        tuple(offset for node in comments for offset in node.byte_range),
        _ranges(found["string"]),
        root.has_error,
        {
            name: array("I", _ranges(nodes)).tobytes()
            for name, nodes in found.items()
            if name.partition(".")[0] in PART_NAMES
        },
    )


@cache
def _grammar(name: str) -> Grammar:
    module, function = name.split(":")
    return Grammar(getattr(importlib.import_module(module), function)())


@cache
def _query(grammar: str, name: str) -> Query:
    return Query(_grammar(grammar), _patterns(name))


def _patterns(name: str) -> str:
    file = os.path.join(os.path.dirname(__file__), "..", "languages", f"{name}.scm")
    with open(file, encoding="utf-8") as stream:
        own = stream.read()
    return own + (_patterns(own.split()[2]) if own.startswith("; inherits ") else "(ERROR) @error")


def _ranges(nodes: list[Node]) -> tuple[int, ...]:
    return tuple(chain.from_iterable(sorted({node.byte_range for node in nodes})))


def _in_order(nodes: list[Node]) -> list[Node]:
    return sorted(set(nodes), key=lambda node: node.start_byte)


def _text(source: bytes, node: Node) -> str:
    return source[node.start_byte : node.end_byte].decode(errors="replace")


def _last_line(node: Node) -> int:
    row, column = node.end_point
    return row + 1 if column else row


def _raw(source: bytes, node: Node, is_docstring: bool) -> RawComment:
    row, column = node.start_point
    follows_code = bool(source[node.start_byte - column : node.start_byte].strip())
    return RawComment(_text(source, node).rstrip("\n"), row + 1, column, follows_code, is_docstring)


def _definitions(
    source: bytes, matches: list[tuple[int, Captures]], decorations: dict[int, int]
) -> list[Definition]:
    chosen: dict[int, tuple[int, int, int, Any, Captures]] = {}
    for pattern, captures in sorted(matches, key=lambda match: match[0]):
        captured_as = next(name for name in captures if name in _KINDS)
        start, end = captures[captured_as][0].byte_range
        named = captures.get("name") or captures.get("bases")
        key = named[0].start_byte if named else -1 - start
        chosen.setdefault(key, (start, -end, pattern, captured_as, captures))

    def part(captures: Captures, name: str) -> str:
        if name not in captures:
            return ""
        return " ".join([_text(source, node) for node in captures[name]]).strip()

    definitions: list[Definition] = []
    around: list[tuple[int, int, str, str, bool]] = []  # start, end, name, kind, is local
    for start, minus_end, _, kind, captures in sorted(chosen.values(), key=lambda row: row[:3]):
        # Two names of one declaration share its range, and neither is inside the other.
        while around and (around[-1][1] <= start or around[-1][:2] == (start, -minus_end)):
            around.pop()
        parent, parent_kind, local = around[-1][2:] if around else ("", "", False)
        if local and kind in ("variable", "prototype") and parent_kind != "class":
            continue
        node = captures[kind][0]
        if kind == "prototype":
            kind = "function"
        if kind == "extension" and "name" not in captures:
            if parent_kind == "class":
                outer_name, _, name = parent.rpartition(".")
                line = node.start_point[0] + 1
                added = Definition(name, kind, outer_name, line, line, line, local)
                definitions.append(added._replace(bases=part(captures, "bases")))
            continue
        if "owner" in captures:
            parent, parent_kind, local = part(captures, "owner"), "class", False
        elif kind == "field" and parent_kind in ("function", "body"):
            # `self.size = 1` in a method declares a member of the class.
            outer = next((row for row in reversed(around) if row[3] == "class"), None)
            if not outer:
                continue
            parent, parent_kind, local = outer[2:]
        name = part(captures, "name").strip("'\":@")
        if kind == "type" and part(captures, "bases") == name:
            continue
        if kind in _CONTAINERS:
            qualified = f"{parent}.{name}" if parent and name else parent or name
            holds_locals = local or kind in ("function", "body")
            around.append((start, -minus_end, qualified, kind, holds_locals))
        if not name or (kind == "extension" and "bases" not in captures):
            continue
        first = node.start_point[0] + 1
        while decorations.get(first - 1, first) < first:
            first = decorations.pop(first - 1)
        value = captures["value"][0] if "value" in captures else None
        is_short = value and value.end_byte - value.start_byte <= _MAX_VALUE_BYTES
        listed = captures.get("parameters") or (kind == "function" and captures["name"])
        definitions.append(
            Definition(
                name,
                "field" if kind == "variable" and parent_kind in ("class", "extension") else kind,
                parent,
                captures["name"][0].start_point[0] + 1,
                first,
                _last_line(node),
                local,
                part(captures, "parameters") if "parameters" in captures else None,
                part(captures, "returns"),
                part(captures, "value") if is_short else "",
                part(captures, "bases"),
                (*listed[0].byte_range, -minus_end) if listed else None,
            )
        )
    return definitions
