"""Parsed files by blob id, kept in memory and in the cache, and shared by every snapshot."""

from collections import OrderedDict
from typing import NamedTuple

from ..core.text import decode, tokens
from ..extractor.document import Document
from ..extractor.extract import TooSlowError, extract, from_plain, parse_seconds, to_plain
from ..extractor.file_roles import is_our_json
from ..extractor.language import Language
from ..extractor.outline import Outline
from ..repository.cache import fingerprint
from ..repository.repo import Repository
from ..repository.snapshot import Snapshot

_MAX_KEPT_CHARACTERS = 4_000_000
_MAX_KEPT_DIGESTS = 20_000
_PARSER_FILES = (
    "core/text.py",
    "extractor/comments.py",
    "extractor/extract.py",
    "extractor/languages",
    "extractor/outline.py",
    "extractor/parsing.py",
    "resolver/shelf.py",
)


class Digest(NamedTuple):
    """A file's tokens by where they stand, each between spaces. Far lighter than its outline."""

    defined: str
    code: str
    strings: str
    has_errors: bool = False


class Shelf:
    def __init__(self, repo: Repository, keywords: tuple[str, ...] = ()) -> None:
        self._keywords = keywords
        self._repo = repo
        self._version = fingerprint(*_PARSER_FILES)
        self._documents: OrderedDict[tuple[str, str], Document] = OrderedDict()
        self._characters = 0
        self._digests: dict[str, Digest] = {}

    def document(self, snapshot: Snapshot, path: str, blob: str, language: Language) -> Document:
        """Raises UnreadableError."""
        if document := self._documents.get((path, blob)):
            self._documents.move_to_end((path, blob))
            return document
        text = decode(snapshot.read_blob(blob))
        key = f"{language.name} {blob}"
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

    def digest(self, snapshot: Snapshot, path: str, blob: str, language: Language | None) -> Digest:
        """With no language, every token may be code. Raises UnreadableError."""
        key = f"{language.name if language else ''} {blob}"
        if key not in self._digests:
            if len(self._digests) > _MAX_KEPT_DIGESTS:
                self._digests.clear()
            if not language:
                text = decode(snapshot.read_blob(blob))
                digest = Digest("", _spaced(set() if is_our_json(text) else tokens(text)), "")
            elif plain := self._repo.cache.get(f"digest {self._version}", key):
                digest = Digest(*plain)
            else:
                digest = _digest(self.document(snapshot, path, blob, language))
            self._digests[key] = digest
        return self._digests[key]

    def parsed(self) -> set[str]:
        """The blobs whose outline the cache holds."""
        return {key.rpartition(" ")[2] for key in self._repo.cache.keys(f"digest {self._version}")}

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
        self._characters += len(document.text)
        while self._characters > _MAX_KEPT_CHARACTERS and len(self._documents) > 8:
            self._characters -= len(self._documents.popitem(last=False)[1].text)


def _digest(document: Document) -> Digest:
    source, ranges = document.text.encode(), document.outline.string_ranges
    strings = b" ".join([source[a:b] for a, b in zip(ranges[::2], ranges[1::2], strict=True)])
    code = tokens("\n".join(document.bare_code))
    in_strings = tokens(strings.decode(errors="replace")) - code
    return Digest(
        _spaced({definition.name for definition in document.definitions}),
        _spaced(code),
        _spaced(in_strings & tokens("\n".join(document.code)) if in_strings else in_strings),
        document.outline.has_errors,
    )


def _spaced(names: set[str]) -> str:
    return f" {' '.join(names)} "
