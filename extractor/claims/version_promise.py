"""Reads sentences that wait for a version: of a runtime, a dependency or the project itself."""

from .awaited import MaskedSentence, VersionPromise
from .intent import LONGEST_PROMISE, plain
from .version_clause import read_clause
from .version_deadline import read_deadline


def read_version_promise(
    text: str, paragraph: str = "", keywords: tuple[str, ...] = ()
) -> VersionPromise | None:
    context = plain(paragraph, keywords) if len(paragraph) < 2 * LONGEST_PROMISE else ""
    sentence = MaskedSentence(plain(text, keywords), context)
    return read_clause(sentence) or read_deadline(sentence)
