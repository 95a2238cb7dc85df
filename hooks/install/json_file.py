"""Adds to a JSON settings file in place, so that its comments, layout and line ends stay."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser


def load(text: str) -> Any:
    """Comments are allowed, as several clients allow them. Raises ValueError."""
    data = bytearray(_as_expression(text))
    for comment in _comments(_parse(bytes(data))):
        lines = data[comment.start_byte : comment.end_byte].split(b"\n")
        data[comment.start_byte : comment.end_byte] = b"\n".join(b" " * len(x) for x in lines)
    return json.loads(_as_text(bytes(data)))


def add(text: str, keys: Sequence[str], value: Any) -> str:
    """Puts `value` under `keys`, which `load` has shown to lead through objects.

    If a list is there already, the one item of `value` goes at its end.
    """
    data = _as_expression(text)
    node = _items(_items(_items(_parse(data))[0])[0])[0]
    newline = b"\r\n" if b"\r\n" in data else b"\n"
    step = next(filter(None, (_margin(data, item) for item in _items(node))), b"  ")
    missing = list(keys)
    while missing and (inner := _member(node, missing[0])):
        node, missing = inner, missing[1:]
    for key in reversed(missing):
        value = {key: value}
    items, start, end = _items(node), node.start_byte + 1, node.end_byte - 1
    after_last = items[-1].end_byte if items else start
    comma = b"," if items else b""
    if items and b"\n" not in data[start:end]:
        added = b", " + json.dumps(value)[1:-1].encode()
        return _as_text(data[:after_last] + added + data[after_last:])
    margin = _margin(data, node)
    lines = json.dumps(value, indent=step.decode()).encode().split(b"\n")[1:-1]
    added = b"".join(newline + margin + line for line in lines)
    # A comment after the last item stays with that item.
    comments = data[after_last:end].rstrip()
    closing = data[after_last + len(comments) : end]
    closing = closing if b"\n" in closing else newline + margin
    return _as_text(data[:after_last] + comma + comments + added + closing + data[end:])


def _as_expression(text: str) -> bytes:
    """In brackets, JSON is JavaScript, whose grammar we have."""
    return b"(" + text.encode(errors="surrogateescape") + b"\n)"


def _as_text(expression: bytes) -> str:
    return expression[1:-2].decode(errors="surrogateescape")


def _parse(data: bytes) -> Node:
    return Parser(Language(tree_sitter_javascript.language())).parse(data).root_node


def _comments(node: Node) -> Iterator[Node]:
    if node.type == "comment":
        yield node
    for child in node.named_children:
        yield from _comments(child)


def _items(node: Node) -> list[Node]:
    return [child for child in node.named_children if child.type != "comment"]


def _member(node: Node, key: str) -> Node | None:
    """Of two members with one name, the last counts."""
    members = {name.text: value for name, value in map(_items, _items(node))}
    return members.get(json.dumps(key).encode())


def _margin(data: bytes, node: Node) -> bytes:
    line = data[data.rfind(b"\n", 0, node.start_byte) + 1 : node.start_byte]
    return line[: len(line) - len(line.lstrip(b" \t"))]
