"""The outline of one file, as a pure function of its text and language, within stated limits."""

import re
from typing import Any

from ..core.environment import number_from_environment
from ..core.errors import StilltrueError, UnreadableError
from ..core.text import is_minified
from .language import Language, language_named
from .syntax.isolation import CrashError, Isolated
from .syntax.outline import Comment, Definition, Import, Outline

MAX_INDENT_LEVELS = 200
MAX_PARSE_SECONDS = 10
_MAX_SECONDS_AHEAD = 0.5
_FAR_INDENTED = re.compile(rf"\n[ \t]{{{MAX_INDENT_LEVELS}}}")


class TooSlowError(UnreadableError):
    def __init__(self, seconds: float) -> None:
        super().__init__(f"parsing it takes over {seconds:g} seconds")


def extract(language: Language, text: str) -> Outline:
    """Raises UnreadableError for a file past the limits."""
    if language.scan:
        return language.scan(text)
    if is_minified(text):
        return Outline()
    if _nests_too_deeply(text):
        raise UnreadableError(f"it nests deeper than {MAX_INDENT_LEVELS} levels")
    seconds = parse_seconds()
    try:
        answer = _parser(seconds, language.name, text.encode())
    except CrashError as crash:
        if crash.ran_out_of_time:
            raise TooSlowError(seconds) from None
        raise UnreadableError("the parser crashed on it, or ran out of memory") from None
    if isinstance(answer, str):
        raise UnreadableError(answer)
    if answer is None:
        cause = f"the grammar for {language.name} cannot be loaded"
        raise StilltrueError(cause, "install stilltrue again, with its dependencies")
    return from_plain(answer)


def get_ready(language: Language, text: str = "") -> None:
    """Has another core load the grammar and parse the text, while this process loads the rest."""
    if language.grammar and not _nests_too_deeply(text):
        _parser.send_ahead(min(parse_seconds(), _MAX_SECONDS_AHEAD), language.name, text.encode())


def parse_seconds() -> float:
    """The processor time that one file may take."""
    return number_from_environment("STILLTRUE_PARSE_SECONDS", MAX_PARSE_SECONDS, below=1e6)


def _parse(name: str, source: bytes) -> tuple[Any, ...] | str | None:
    """The outline, or why there is none; None if the installation is at fault."""
    try:
        from .syntax.parsing import parse

        return to_plain(parse(language_named(name), source))
    except ImportError:
        return None
    except Exception as error:
        return f"the parser failed on it ({error!r:.200})"


_parser = Isolated(_parse)


def to_plain(outline: Outline) -> tuple[Any, ...]:
    """The outline as plain tuples, for the cache."""
    return (*([tuple(row) for row in rows] for rows in outline[:3]), *outline[3:])


def from_plain(plain: tuple[Any, ...]) -> Outline:
    comments, definitions, imports, *rest = plain
    return Outline(
        tuple(map(Comment._make, comments)),
        tuple(map(Definition._make, definitions)),
        tuple(map(Import._make, imports)),
        *rest,
    )


def _nests_too_deeply(text: str) -> bool:
    """Grammars that track indentation overflow their own state, and then misread or crash."""
    lines = text.split("\n") if _FAR_INDENTED.search(text) else ()
    return len({len(line) - len(line.lstrip()) for line in lines}) > MAX_INDENT_LEVELS
