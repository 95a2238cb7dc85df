"""Reads `LINT.IfChange` blocks, and the places that `LINT.ThenChange` ties them to."""

import posixpath
import re
from typing import NamedTuple

from ..syntax.outline import Span

_OPENING = r"^[ \t]*(?://+|#+|/?\*+|<!--|--|;+|%|\.\.|\{#|\{?/\*)[ \t]*"
_DIRECTIVE = "(?im)" + _OPENING + r"LINT\.(IfChange|ThenChange)\b(?: ?\(([^()]{0,4000})\))?"
_GUTTER = r"\n[ \t]*(?://+ |#+|\*+|--|;+)?"
_TARGET = r"""[^\s,"'\[\]\\]+"""
_FENCED = r"(?ms)^[ \t]*(```|~~~).*?^[ \t]*\1"


class TieTarget(NamedTuple):
    """`paths` are the files that it may mean, the likelier first. `label` is "" for all of one."""

    text: str
    paths: tuple[str, ...]
    label: str


class Block(NamedTuple):
    """`opens` is the line of its IfChange and `closes` those of its ThenChange; 0 if missing."""

    label: str
    opens: int
    closes: Span
    body: tuple[str, ...]
    targets: tuple[TieTarget, ...]


def read_blocks(path: str, text: str) -> list[Block]:
    """`body` holds the words between the two, so that spacing alone changes nothing."""
    if "LINT." not in text:
        return []
    if path.endswith((".md", ".mdx")):
        text = re.sub(_FENCED, lambda fenced: re.sub(r"(?i)lint\.", "lint ", fenced[0]), text)
    blocks: list[Block] = []
    opened: list[tuple[str, int, int]] = []
    line, seen = 1, 0
    for match in re.finditer(_DIRECTIVE, text):
        line, seen = line + text.count("\n", seen, match.start()), match.start()
        arguments = re.findall(_TARGET, re.sub(_GUTTER, " ", match[2] or ""))
        if match[1].lower() == "ifchange":
            opened.append(("".join(arguments[:1]), line, match.end()))
            continue
        label, opens, start = opened.pop() if opened else ("", 0, match.start())
        closes = Span(line, line + match[0].count("\n"))
        targets = tuple(_target(path, each) for each in arguments)
        blocks.append(Block(label, opens, closes, tuple(text[start:seen].split()), targets))
    return blocks + [Block(label, opens, Span(0, 0), (), ()) for label, opens, _ in opened]


def _target(path: str, text: str) -> TieTarget:
    file, _, label = text.replace("#", ":").partition(":")
    if not file:
        return TieTarget(text, (path,), label)
    if label.startswith("//"):
        return TieTarget(text, (), "")  # A URL.
    beside = posixpath.normpath(posixpath.join(posixpath.dirname(path), file))
    from_top = posixpath.normpath(file.lstrip("/"))
    return TieTarget(text, (from_top,) if file.startswith("/") else (beside, from_top), label)
