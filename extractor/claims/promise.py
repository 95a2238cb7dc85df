"""The promises of a sentence. A glance turns most sentences away before any reader is loaded."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from ..claim import Claim
from ..prose.blocks import indent_of

if TYPE_CHECKING:
    from .awaited import VersionPromise
    from .date_promise import DatePromise
    from .marker import Marker
    from .name_promise import NamePromise


class Promises(NamedTuple):
    markers: "tuple[Marker, ...]" = ()
    versions: "tuple[VersionPromise, ...]" = ()
    dates: "tuple[DatePromise, ...]" = ()
    names: "tuple[NamePromise, ...]" = ()


_NONE = Promises()
_CUE = re.compile(
    r"todo|to-do|fixme|xxx|remov|delet|drop|once|until|till |when|after|soon as|away|replace"
    r"|switch|change|'d need|would|support|msrv|minimum|rid of|if we|\+: "
    r"|will |going to|could|can(?:'t|not| use)|we'd|need|work.?around|backport|shim|polyfill"
    r"|fallback|compat"
)
_TASK = re.compile(r"todo|to-do|fixme|xxx")
_CONDITION = re.compile(r"once|until|when|after|soon as")
_CHANGE = re.compile(
    r"remov|delet|drop|rid of|away|replac|simplif|switch|revert|work.?around|hack|temporar|clean"
)
_DIGIT = re.compile(r"[0-9]")
_YEAR = re.compile(r"20[0-9][0-9]")
# A number that is dotted, or follows a word or a comparison, and is no part of a formula.
_VERSION = re.compile(
    r"[0-9](?:\.[0-9x]|(?:(?<=[a-z][ (@-].)|(?<=[a-z][a-z].)|(?<=\bv.)|(?<=[<>].)|(?<=[<>=] .)"
    r"|(?<=[<>]=.))[0-9]*+(?![a-z_*/^=\]]))"
    r"|next[ -](?:major|minor|release|version|break|semver)|semver.major"
)
_BORROWS = re.compile(
    r"(?:once|until|when|after|soon as)"
    r".*(?:minim|lowest|oldest|requir|bump|upgrad|drop|depend|msrv)"
    r"|remov.*(?:then|afterwards|point)"
)
_LONGEST_PROMISE = 600


# Each promise rule asks in turn about the same sentence.
@lru_cache(maxsize=8)
def promises_of(claim: Claim) -> Promises:
    text, keywords = claim.text, claim.document.keywords
    lowered = text.lower()
    has_keyword = bool(keywords) and any(word.lower() in lowered for word in keywords)
    if not has_keyword and not _CUE.search(lowered):
        return _NONE
    is_task = has_keyword or bool(_TASK.search(lowered))
    if is_task and ("[" in text or "on:" in text or _DIGIT.search(text)):
        from .marker import read_markers

        if markers := read_markers(text, keywords):
            return Promises(markers)
    if claim.role != "prose" or len(text) > _LONGEST_PROMISE:
        return _NONE
    found = _in_words(claim, lowered, is_task)
    return _NONE if found is _NONE or _is_history(claim) else found


def _in_words(claim: Claim, lowered: str, is_task: bool) -> Promises:
    keywords = claim.document.keywords
    found = _NONE
    if version := _version_promise(claim, lowered):
        found = Promises(versions=() if _is_restated(version, claim) else (version,))
    if _YEAR.search(lowered) and (is_task or _CHANGE.search(lowered)):
        from .date_promise import read_date_promise

        if day := read_date_promise(_with_line_ends(claim), keywords):
            found = found._replace(dates=(day,))
    is_open = not version or version.loose
    if is_open and _CONDITION.search(lowered) and (is_task or _CHANGE.search(lowered)):
        from .name_promise import read_name_promise

        if name := read_name_promise(_with_line_ends(claim), keywords):
            found = found._replace(names=(name,))
    return found


def _version_promise(claim: Claim, lowered: str) -> "VersionPromise | None":
    paragraph = claim.sentence.paragraph
    may_borrow = _BORROWS.search(lowered)
    if not _VERSION.search(paragraph.lower() if may_borrow else lowered):
        return None
    from .version_promise import read_version_promise

    return read_version_promise(_with_line_ends(claim), paragraph, claim.document.keywords)


def _with_line_ends(claim: Claim) -> str:
    from .intent import punctuated

    return punctuated(claim.text, claim.sentence.breaks)


def _is_restated(promise: "VersionPromise", claim: Claim) -> bool:
    """Whether the next sentence waits for the same, and so stands for both."""
    claims = claim.document.claims_of(claim.comment)
    following = claims[claims.index(claim) + 1 :][:1] if claim in claims else []
    return not promise.firm and any(
        other.sentence.paragraph == claim.sentence.paragraph
        and len(other.text) <= _LONGEST_PROMISE
        and (again := _version_promise(other, other.text.lower()))
        and again.awaited == promise.awaited
        for other in following
    )


def _is_history(claim: Claim) -> bool:
    """Under `.. versionchanged::` a docstring keeps what an old release announced."""
    *above, own = claim.comment.lines[: claim.line - claim.comment.line + 1]
    outer = (line for line in reversed(above) if line and indent_of(line) < indent_of(own))
    return any(line.lstrip().startswith(".. version") for line in (own, next(outer, "")))
