"""Finds the code that a lesson cites, and hashes it so that a formatter changes nothing."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...core.fact import Place
from ...extractor.document import Document
from ...extractor.syntax.outline import Definition
from ...resolver.names.symbols import files_defining
from ...resolver.view import View
from .records import Cite

_TOKEN = re.compile(r"""(?:"(?:[^"\\\n]++|\\.)*+"|'(?:[^'\\\n]++|\\.)*+'|\w++|[^\s\\])""")
_ANCHOR = re.compile(r"\b[A-Za-z_]{4,30}\b")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
# Formatters add and remove parentheses around a whole expression between these.
_OPENS_EXPRESSION = frozenset({"=", ">", "return", "yield", "if", "elif", "while", "in", "import"})
_INDENTATION_MATTERS = ("python", "yaml", "make", "")
_MAX_CANDIDATES = 200
# Stored with each new hash, to tell it from those that an `earlier_scan` may have made.
_READING = 1


class Located(NamedTuple):
    """`code` is the hash to store, and is empty if the file is there but cannot be read.

    A record may hold another hash of the same code: `as_text` if the file's language was not
    known when it was written, and `as_earlier` if that language was read in another way.
    """

    place: Place
    line: int
    code: str
    as_text: str = ""
    as_earlier: str = ""

    def matches(self, cite: Cite) -> bool:
        hashes = (self.code, self.as_text, "" if cite.reading else self.as_earlier)
        return cite.code in filter(None, hashes)


def read_cited(view: View, place: Place) -> Located | None:
    """The code at exactly this place, or None if there is none."""
    document = view.document(place.path)
    located = _read(view, place, document)
    if not document or not (scan := document.language.earlier_scan):
        return located
    text = document.text
    earlier = _read(view, place, Document(place.path, text, document.language, scan(text)))
    return located._replace(as_earlier=earlier.code) if located and earlier else located or earlier


def _read(view: View, place: Place, document: Document | None) -> Located | None:
    if not place.symbol:
        text = view.text(place.path)
        if text is None:
            return Located(place, 1, "") if view.exists(place.path) else None
        lines = document.code if document and not document.language.is_page else text.split("\n")
        return Located(place, 1, _hash(lines, document), _hash(text.split("\n"), None))
    if not document or not (found := definitions_of(document, place.symbol)):
        is_unsure = place.path in view.unreadable or (document and document.outline.has_errors)
        is_there = place.symbol.rpartition(".")[2] in (view.text(place.path) or place.symbol)
        return Located(place, 1, "") if is_unsure and is_there else None
    lines = [line for each in found for line in document.code[each.first - 1 : each.last]]
    return Located(place, found[0].line, _hash(lines, document))


def definitions_of(document: Document, symbol: str) -> list[Definition]:
    """Overloads share a qualified name, and are cited together."""
    named = document.named(symbol.rpartition(".")[2])
    return [definition for definition in named if definition.qualified == symbol]


def locate(view: View, versions: Sequence[Cite]) -> Located | None:
    """Follows a move. `versions` are what one citation is known to have been, oldest first."""
    cite = versions[-1]
    if located := read_cited(view, cite.place):
        return located
    if cite.symbol:
        paths = list(files_defining(view, cite.symbol.rpartition(".")[2]))
    else:
        paths = view.files_ending(cite.path.rpartition("/")[2])
        paths += view.candidates(cite.anchor) if cite.anchor else []
    found = (read_cited(view, Place(path, cite.symbol)) for path in paths[:_MAX_CANDIDATES])
    others = list(dict.fromkeys(filter(None, found)))
    same = [other for other in others if any(map(other.matches, versions))]
    is_only_candidate = cite.symbol and len(others) == 1 and not view.exists(cite.path)
    return next(iter(same or (others if is_only_candidate else [])), None)


def are_as_cited(found: Sequence[Located | None], cites: Sequence[Cite]) -> bool:
    pairs = zip(found, cites, strict=True)
    return len(found) == len(cites) and all(each and each.matches(cite) for each, cite in pairs)


def cite_of(view: View, located: Located) -> Cite:
    path, symbol = located.place.path, located.place.symbol
    document = view.document(path)
    text = "\n".join(document.code).strip() if document else ""
    words = [] if symbol else _ANCHOR.findall(text or view.text(path) or "")
    anchor = max(words, key=len, default="")
    return Cite(path=path, symbol=symbol, code=located.code, anchor=anchor, reading=_READING)


def _hash(lines: list[str], document: Document | None) -> str:
    language = document.language if document else None
    if language and language.is_page:
        tokens = " ".join(lines).split()
    else:
        is_indented = (language.kin if language else "") in _INDENTATION_MATTERS
        tokens = _without_optional_marks(list(_tokens(lines, is_indented)), is_indented)
    return hashlib.sha256("\0".join(tokens).encode(errors="replace")).hexdigest()[:16]


def _tokens(lines: list[str], is_indented: bool) -> Iterator[str]:
    """A line's end is "\\n"; where indentation has meaning, with the next line's depth."""
    margins: list[int] = []
    depth, is_continued = 0, False
    for line in filter(str.strip, lines):
        if not is_indented:
            yield "\n"
        elif depth <= 0 and not is_continued:
            margin = len(line) - len(line.lstrip())
            margins = [*(each for each in margins if each < margin), margin]
            yield f"\n{len(margins)}"
        is_continued = line.endswith("\\")
        for token in _TOKEN.findall(line):
            depth += (token in _CLOSERS) - (token in (")", "]", "}"))
            is_string = len(token) > 1 and token[0] in "'\""
            yield '"' + re.sub(r"\\(['\"])", r"\1", token[1:-1]) if is_string else token
    yield "\n"


def _without_optional_marks(tokens: list[str], is_indented: bool) -> list[str]:
    """Drops trailing commas, final semicolons and parentheses that only wrap."""
    kept: list[str] = []
    opened: list[tuple[int, bool]] = []
    for at, token in enumerate(tokens):
        after = tokens[at + 1] if at + 1 < len(tokens) else "\n"
        if (token == "\n" and not is_indented) or (token == ";" and after[0] in "\n}"):
            continue
        if token in _CLOSERS:
            opened.append((len(kept), bool(kept) and kept[-1] in _OPENS_EXPRESSION))
        elif token in _CLOSERS.values() and opened:
            start, may_wrap = opened.pop()
            is_single = is_indented and may_wrap and token == ")" and kept[start:].count(",") == 1
            if kept[-1] == "," and not is_single:  # `(x,)` is a tuple.
                kept.pop()
            is_parameter = len(kept) == start + 2 and tokens[at + 1 : at + 3] == ["=", ">"]
            is_wrapping = may_wrap and after[0] in "\n:;" and len(kept) > start + 1
            if token == ")" and (is_wrapping or is_parameter):
                del kept[start]
                continue
        kept.append(token)
    return kept
