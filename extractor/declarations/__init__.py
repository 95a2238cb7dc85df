"""What one file declares of its project: tools, commands, flags, variables, services and routes."""

from collections.abc import Iterator
from contextlib import suppress

from ...core.errors import UnreadableError
from ..document import Document
from ..extract import extract
from ..language import language_of
from .calls import in_calls
from .declaration import Declaration
from .files import in_file, is_read, named_by
from .frameworks import has_framework
from .members import in_members
from .tools import tool_with_file

__all__ = ["Declaration", "declarations", "in_code", "is_code", "may_declare"]


def may_declare(path: str, *, code: bool = True) -> bool:
    """Judged by the path alone. Without `code`, only manifests and files of settings count."""
    return bool((code and is_code(path)) or tool_with_file(path) or named_by(path) or is_read(path))


def is_code(path: str) -> bool:
    language = language_of(path)
    return bool(language and language.grammar)


def declarations(path: str, text: str, *, code: bool = True) -> tuple[Declaration, ...]:
    """A file that cannot be read declares only what its name does, and so does a lock file.

    With `code`, a source file is parsed if it has the words of some framework.
    """
    found = list(in_file(path, text))
    if code and (language := language_of(path)) and is_code(path) and has_framework(text):
        with suppress(UnreadableError):
            found += in_code(Document(path, text, language, extract(language, text)))
    return tuple(found)


def in_code(document: Document) -> Iterator[Declaration]:
    """What a parsed source file declares through the frameworks that it uses."""
    yield from in_calls(document)
    yield from in_members(document)
