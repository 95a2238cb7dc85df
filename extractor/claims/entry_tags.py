"""Entries behind a tag: JSDoc, Javadoc, KDoc, Doxygen, PHPDoc, YARD, Sphinx and XML."""

import re
from collections.abc import Iterator, Sequence

from ..language import Language
from ..prose.blocks import indent_of
from ..syntax.brackets import bracketed
from .entry import DocEntry, EntryKind, named_entries

_KINDS: dict[str, EntryKind] = {
    **dict.fromkeys(("param", "parameter", "arg", "argument", "keyword", "kwarg"), "parameter"),
    **dict.fromkeys(("ivar", "property"), "attribute"),
    **dict.fromkeys(("return", "returns", "rtype"), "result"),
    **dict.fromkeys(("throws", "throw", "exception", "raise", "raises"), "exception"),
}
# With one of these, the comment describes something other than the code below it.
_OF_ANOTHER = ("callback", "typedef", "overload", "event", "name", "fn", "method", "function")
_TAG = r"([@\\:<])(\w+)(?=[\s:\[{>]|$)(?:\[[a-z, ]{2,8}\])?"
# What follows the name in kernel-doc's `@name: text`. With only numbers, it is some tool's label.
_BARE_TEXT = r":[:, 0-9]*+."


def tag_entries(lines: Sequence[str], language: Language) -> Iterator[DocEntry]:
    starts = [
        (at, tag)
        for at, line in enumerate(lines)
        if line.lstrip()[:1] in "@\\:<" and (tag := re.match(_TAG, line.lstrip()))
    ]
    if any(tag[2] in _OF_ANOTHER and tag[1] in "@\\" for _, tag in starts):
        return
    for (first, tag), end in zip(starts, [*(at for at, _ in starts[1:]), len(lines)], strict=False):
        last = first
        while last + 1 < end and _goes_on(lines, first, last + 1):
            last += 1
        text = " ".join([tag.string[tag.end() :], *map(str.strip, lines[first + 1 : last + 1])])
        if kind := _KINDS.get(tag[2]):
            read = {":": _field, "<": _element}.get(tag[1], _block_tag)
            name, type_, text = read(kind, text.strip(), language)
            if kind == "result":
                type_, text = (text, "") if tag[2] == "rtype" else (type_, text)
                yield DocEntry(kind, "", type_, text, first, last)
            else:
                yield from named_entries(kind, name, type_, text, first, last)
        elif tag[1] == "@" and language.has_bare_doc_tags and re.match(_BARE_TEXT, text):
            kind = "parameter" if "()" in "".join(lines[:2]) else "attribute"
            yield from named_entries(kind, tag[2], "", text[1:], first, last)


def _goes_on(lines: Sequence[str], first: int, at: int) -> bool:
    below = next((line for line in lines[at:] if line), "")
    return bool(lines[at]) or indent_of(below) > indent_of(lines[first])


def _field(kind: EntryKind, text: str, language: Language) -> tuple[str, str, str]:
    head, _, text = f"{text} ".partition(": ")
    type_, _, name = head.rpartition(" ")
    if kind == "exception":
        name = head or text.partition(" ")[0]
    elif not name.lstrip("\\*").isidentifier() or len(head.split()) > 6:
        name = ""
    return name, type_, text.strip()


def _element(kind: EntryKind, text: str, language: Language) -> tuple[str, str, str]:
    head, _, text = text.partition(">")
    key, _, value = head.partition("=")
    name = value.replace("'", '"').partition('"')[2].partition('"')[0].partition("{")[0]
    name = name.rpartition(":")[2].lstrip("@") if key.strip() in ("name", "cref") else ""
    before, _, closer = text.rpartition("</")
    return name, "", (before if closer[:-1].isalnum() and closer[-1] == ">" else text).strip()


def _block_tag(kind: EntryKind, text: str, language: Language) -> tuple[str, str, str]:
    type_ = ""
    if opener := language.doc_type_opener:
        if text.startswith(opener) and not text.startswith("{@"):
            type_, text = bracketed(text)
            text = text.strip()
    elif kind == "result":
        type_, _, text = text.partition(" ")
    elif kind != "exception":
        # A callable's type may name parameters of its own.
        marks = (at for at, mark in enumerate(text[:400]) if mark == "$")
        outside = (at for at in marks if text.count("(", 0, at) == text.count(")", 0, at))
        at = next(outside, None)
        name = "" if at is None else text[at:].split()[0]
        if not name or name.rstrip(".").endswith((",", "]")) or "->" in name:
            return "", "", ""
        type_, text = text[:at], text[at:]
    if kind == "result":
        return "", type_, text.lstrip(":- ")
    if kind == "exception" and type_:
        return type_.replace("|", ","), "", text
    if text.startswith("["):
        inside, text = bracketed(text)
        name, _, default = inside.partition("=")
        return name, f"{type_}, default: {default}" if default else type_, text
    found = re.match(r"<(\w+)>|([*&.\\]*[\w$][\w$.\\]*(?:,\w+)*)(?![\w'|<-])", text)
    return (found[1] or found[2], type_, text[found.end() :].lstrip(":- ")) if found else ("",) * 3
