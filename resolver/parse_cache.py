"""Parsed files by blob id, kept in memory and in the cache, and shared by every snapshot."""

import contextlib
from collections import OrderedDict
from collections.abc import Hashable, Iterable
from sys import intern
from typing import NamedTuple
from weakref import WeakValueDictionary

from ..core.errors import UnreadableError
from ..core.recent import Recent
from ..core.text import byte_tokens, decode, tokens
from ..extractor.claim import Claim
from ..extractor.document import Document
from ..extractor.extract import TooSlowError, extract, from_plain, parse_seconds, to_plain
from ..extractor.file_roles import is_our_json
from ..extractor.language import Language, language_of
from ..extractor.syntax.import_scan import scan_imports
from ..extractor.syntax.outline import Outline
from ..repository.cache import fingerprint
from ..repository.repo import Repository
from ..repository.snapshot import Snapshot

_MAX_KEPT_CHARACTERS = 1_500_000
_MAX_KEPT_TEXT = 12_000_000
_MAX_KEPT_DIGESTS = 10_000
_MAX_KEPT_MODULES = 40_000
_MAX_KEPT_ANSWERS = 15_000
_PARSER_FILES = (
    "core/text.py",
    "extractor/extract.py",
    "extractor/languages",
    "extractor/syntax",
    "resolver/parse_cache.py",
)


class Digest(NamedTuple):
    """A file's tokens by where they stand, each between spaces. Far lighter than its outline."""

    defined: str
    code: str
    strings: str

    def uses(self, token: str) -> bool:
        """Whether the token is anywhere but in comments."""
        return f" {token} " in self.code or f" {token} " in self.strings


class ParseCache:
    def __init__(self, repo: Repository, keywords: tuple[str, ...] = ()) -> None:
        self._keywords = keywords
        self._repo = repo
        self._version = fingerprint(*_PARSER_FILES)
        self._documents: OrderedDict[tuple[str, str], Document] = OrderedDict()
        self._characters = 0
        # One that is still in use comes back as it is, since claims compare by identity.
        self._alive: WeakValueDictionary[Hashable, Document] = WeakValueDictionary()
        self._digests: dict[str, Digest] = {}
        self._not_defined: set[tuple[str, str, str]] = set()
        self._imported: Recent[tuple[str, ...]] = Recent(_MAX_KEPT_MODULES)
        self._at_top: Recent[str] = Recent(_MAX_KEPT_TEXT)
        self._texts: Recent[str] = Recent(_MAX_KEPT_TEXT)

    def text(self, snapshot: Snapshot, blob: str) -> str:
        """Raises UnreadableError."""
        return self._texts.get(blob, lambda: decode(snapshot.read_blob(blob)))

    def document(self, snapshot: Snapshot, path: str, blob: str, language: Language) -> Document:
        """Raises UnreadableError."""
        if document := self._documents.get((path, blob)):
            self._documents.move_to_end((path, blob))
            return document
        if document := self._alive.get((path, blob)):
            self._keep(document, blob)
            return document
        text = self.text(snapshot, blob)
        key = _key(blob, language)
        cache = self._repo.cache
        if not language.is_page and (plain := cache.get(f"outline {self._version}", key)):
            document = Document(path, text, language, from_plain(plain), self._keywords)
        else:
            outline = self._extract(language, text, key)
            document = Document(path, text, language, outline, self._keywords)
            if not language.is_page:
                cache.put(f"outline {self._version}", key, to_plain(document.outline))
                cache.put(f"digest {self._version}", key, tuple(_digest(document)))
        self._keep(document, blob)
        return document

    def excerpt(
        self, claim: Claim, path: str, blob: str, text: str, language: Language
    ) -> Document | None:
        if whole := self._documents.get((path, blob)):
            return whole
        from ..extractor.excerpt import excerpt

        if document := excerpt(claim, path, text, language):
            self._alive[id(document)] = document
        return document

    def forget_sentences(self, in_use: Document | None = None) -> None:
        """They take most of a document's memory, and keep it alive after it has left the cache."""
        for document in list(self._alive.values()):
            if document is not in_use:
                document.forget()

    def store(self, snapshot: Snapshot, paths: Iterable[str]) -> None:
        """Parses files for later. One that cannot be read is named by whoever then asks for it."""
        for path in paths:
            with contextlib.suppress(UnreadableError):
                if (blob := snapshot.blob_of(path)) and (language := language_of(path)):
                    self.document(snapshot, path, blob, language)

    def digest(self, snapshot: Snapshot, path: str, blob: str, language: Language | None) -> Digest:
        """With no language, every token may be code. Raises UnreadableError."""
        if digest := self.known_digest(blob, language):
            return digest
        if language:
            document = self.document(snapshot, path, blob, language)
            digest = self.known_digest(blob, language) or _digest(document)
        else:
            text = self.text(snapshot, blob)
            digest = Digest("", _spaced(set() if is_our_json(text) else tokens(text)), "")
        self._digests[_key(blob, language)] = digest
        return digest

    def may_define(self, snapshot: Snapshot, blob: str, language: Language, name: str) -> bool:
        """Parses nothing. Raises UnreadableError."""
        if (key := (blob, language.name, name)) in self._not_defined:
            return False
        if self.known_digest(blob, language) or language.may_define(
            self.text(snapshot, blob), name
        ):
            return True
        if len(self._not_defined) >= _MAX_KEPT_ANSWERS:
            self._not_defined.clear()
        self._not_defined.add(key)
        return False

    def may_have_at_top(self, snapshot: Snapshot, blob: str, language: Language, name: str) -> bool:
        """Parses nothing. Raises UnreadableError."""
        if not (names_in := language.top_level_names):
            return True
        at_top = self._at_top.get(blob, lambda: _spaced(names_in(self.text(snapshot, blob))))
        return f" {name} " in at_top or not name.isascii()

    def imported(self, snapshot: Snapshot, blob: str, language: Language) -> tuple[str, ...]:
        """The modules that a file seems to import. Parses nothing. Raises UnreadableError."""

        def scan() -> tuple[str, ...]:
            scanned = scan_imports(language, self.text(snapshot, blob).encode())
            return tuple({intern(module) for each in scanned for module, _, _ in each.bindings})

        return self._imported.get(_key(blob, language), scan)

    def parsed(self) -> set[str]:
        """The blobs whose outline the cache holds."""
        return {key.rpartition(" ")[2] for key in self._repo.cache.keys(f"digest {self._version}")}

    def known_digest(self, blob: str, language: Language | None) -> Digest | None:
        """None if the file has not been parsed."""
        key = _key(blob, language)
        if key not in self._digests:
            if len(self._digests) > _MAX_KEPT_DIGESTS:
                self._digests.clear()
            if plain := self._repo.cache.get(f"digest {self._version}", key):
                self._digests[key] = Digest(*plain)
        return self._digests.get(key)

    def _extract(self, language: Language, text: str, key: str) -> Outline:
        """A file that ran out of time is not waited for again."""
        space = f"too slow {self._version} {parse_seconds()}"
        if self._repo.cache.get(space, key):
            raise TooSlowError(parse_seconds())
        try:
            return extract(language, text)
        except TooSlowError:
            self._repo.cache.put(space, key, True)
            raise

    def _keep(self, document: Document, blob: str) -> None:
        self._documents[document.path, blob] = document
        self._alive[document.path, blob] = document
        self._characters += len(document.text)
        while self._characters > _MAX_KEPT_CHARACTERS and len(self._documents) > 8:
            self._characters -= len(self._documents.popitem(last=False)[1].text)


def _key(blob: str, language: Language | None) -> str:
    return f"{language.name if language else ''} {blob}"


def _digest(document: Document) -> Digest:
    source, outline = document.text.encode(), document.outline
    ranges = [
        (start, end, is_string)
        for flat, is_string in ((outline.comment_ranges, False), (outline.string_ranges, True))
        for start, end in zip(flat[::2], flat[1::2], strict=True)
    ]
    code, strings, at = [], [], 0
    for start, end, is_string in sorted(ranges):
        if start >= at:
            code.append(source[at:start])
            strings.append(source[start:end] if is_string else b"")
        at = max(at, end)
    in_code = byte_tokens(b" ".join((*code, source[at:])))
    return Digest(
        _spaced({name for each in document.definitions for name in each.spellings}),
        f" {b' '.join(in_code).decode()} ",
        f" {b' '.join(byte_tokens(b' '.join(strings)) - in_code).decode()} ",
    )


def _spaced(names: set[str]) -> str:
    return f" {' '.join(names)} "
