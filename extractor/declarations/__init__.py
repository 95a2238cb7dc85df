"""What one file declares of its project: tools, commands, flags, variables, services and routes."""

from collections.abc import Iterator
from functools import lru_cache

from ..document import Document
from ..language import language_of
from .calls import in_calls
from .declaration import Declaration
from .files import is_read, named_by
from .members import in_members
from .tools import tool_with_file


@lru_cache(maxsize=20_000)
def may_declare(path: str, *, code: bool = True) -> bool:
    """Judged by the path alone. Without `code`, only manifests and files of settings count."""
    return bool((code and is_code(path)) or tool_with_file(path) or named_by(path) or is_read(path))


def is_code(path: str) -> bool:
    language = language_of(path)
    return bool(language and language.grammar)


def in_code(document: Document) -> Iterator[Declaration]:
    """What a parsed source file declares through the frameworks that it uses."""
    yield from in_calls(document)
    yield from in_members(document)
