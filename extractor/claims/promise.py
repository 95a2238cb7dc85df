"""The promises of a sentence. A glance turns most sentences away before any reader runs."""

import re
from functools import lru_cache
from typing import NamedTuple

from ..claim import Claim, claims_of
from ..prose.reading import Reading
from .awaited import VersionedSentence, VersionPromise
from .date_promise import DatePromise, read_date_promise
from .marker import Marker, read_markers
from .name_promise import NamePromise, read_name_promise
from .version_condition import read_condition
from .version_deadline import read_deadline


class Promises(NamedTuple):
    markers: tuple[Marker, ...] = ()
    versions: tuple[VersionPromise, ...] = ()
    dates: tuple[DatePromise, ...] = ()
    names: tuple[NamePromise, ...] = ()


_NONE = Promises()
_LONGEST_PROMISE = 600
# A number that is dotted, or follows a word or a comparison, and is no part of a formula.
_VERSION = re.compile(
    r"\d(?:\.[\dx]|(?:(?<=[A-Za-z<>=][ (@-].)|(?<=[A-Za-z<>=].))\d*+(?![\w*/^=\]]))"
)
_PLANS = ("keyword", "discard", "stopgap")
_OF_VERSIONS = ("minimum", "raise-floor", "support", "version-word")
_MAY_WAIT = (*_PLANS, "trigger", "rework", "modal", "will", "minimum", "support", "needed")


# Each promise rule asks in turn about the same sentence.
@lru_cache(maxsize=8)
def promises_of(claim: Claim) -> Promises:
    reading, text = claim.reading, claim.text
    if reading.may_have("keyword") and (markers := read_markers(reading)):
        return Promises(markers)
    is_prose = claim.role == "prose" and claim.sentence.block != "history"
    if not is_prose or len(text) > _LONGEST_PROMISE or not reading.may_have(*_MAY_WAIT):
        return _NONE
    found = _NONE
    if (version := _version_promise(claim)) and not _is_restated(version, claim):
        found = Promises(versions=(version,))
    if "20" in text and reading.may_have(*_PLANS) and (day := read_date_promise(reading)):
        found = found._replace(dates=(day,))
    is_ours = reading.may_have("we") and reading.may_have("departs", "cease")
    is_open = (not version or version.loose) and reading.may_have("departs", "arrives", "cease")
    may_wait = is_open and reading.may_have("trigger") and (reading.may_have(*_PLANS) or is_ours)
    if may_wait and (name := read_name_promise(reading)):
        found = found._replace(names=(name,))
    return found


def _version_promise(claim: Claim) -> VersionPromise | None:
    """The version stands in a condition ("once we drop 3.8") or is a deadline ("remove in 4.0")."""
    reading, paragraph = claim.reading, claim.sentence.paragraph
    number = _VERSION.search(claim.text)
    # A whole number is seldom a version, unless the sentence speaks of plans or of support.
    is_dotted = number and ("." in claim.text[number.start() : -1] or "+" in claim.text)
    if not (is_dotted or (number and reading.may_have(*_PLANS, *_OF_VERSIONS, "will"))):
        # It may wait for the next release, or for a version that the paragraph names.
        refers_back = reading.may_have("trigger") and reading.may_have(*_OF_VERSIONS)
        may_borrow = (refers_back or reading.may_have("discard")) and _VERSION.search(paragraph)
        is_next = reading.may_have("next", "major") and reading.may_have(*_PLANS)
        if not (may_borrow or is_next):
            return None
    is_alone = paragraph == claim.text or len(paragraph) > 2 * _LONGEST_PROMISE
    around = reading if is_alone else Reading(paragraph, (), claim.document.keywords)
    sentence = VersionedSentence(reading, around)
    return read_condition(sentence) or read_deadline(sentence)


def _is_restated(promise: VersionPromise, claim: Claim) -> bool:
    """Whether the next sentence waits for the same, and so stands for both."""
    claims = claims_of(claim.document, claim.comment)
    following = claims[claims.index(claim) + 1 :][:1] if claim in claims else []
    return not promise.firm and any(
        other.sentence.paragraph == claim.sentence.paragraph
        and len(other.text) <= _LONGEST_PROMISE
        and (again := _version_promise(other))
        and again.awaited == promise.awaited
        for other in following
    )
