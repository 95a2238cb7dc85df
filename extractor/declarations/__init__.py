"""What one file declares of its project: tools, commands, flags, variables, services and routes.

Each reader is imported when its first file is met.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..language import language_of
from .declaration import Declaration

if TYPE_CHECKING:
    from ..document import Document

__all__ = ["Declaration", "declarations", "in_code", "is_code", "may_declare"]


def may_declare(path: str, *, code: bool = True) -> bool:
    """Judged by the path alone. Without `code`, only manifests and files of settings count."""
    from .files import is_read, named_by
    from .tools import tool_with_file

    return bool((code and is_code(path)) or tool_with_file(path) or named_by(path) or is_read(path))


def is_code(path: str) -> bool:
    language = language_of(path)
    return bool(language and language.grammar)


def declarations(path: str, text: str, *, code: bool = True) -> tuple[Declaration, ...]:
    """A file that cannot be read declares only what its name does, and so does a lock file.

    With `code`, a source file is parsed if it has the words of some framework.
    """
    from .files import in_file
    from .frameworks import has_framework

    found = list(in_file(path, text))
    if code and (language := language_of(path)) and is_code(path) and has_framework(text):
        from ...core.errors import UnreadableError
        from ..document import Document
        from ..extract import extract

        try:
            found += in_code(Document(path, text, language, extract(language, text)))
        except UnreadableError:
            return tuple(found)
    return tuple(found)


def in_code(document: "Document") -> Iterator[Declaration]:
    """What a parsed source file declares through the frameworks that it uses."""
    from .calls import in_calls
    from .members import in_members

    yield from in_calls(document)
    yield from in_members(document)
