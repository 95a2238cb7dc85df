"""The promises of a sentence. A glance turns most sentences away before any reader runs."""

import re
from functools import lru_cache
from typing import NamedTuple

from ..claim import Claim
from ..prose.reading import Reading
from .date_promise import DatePromise, read_date_promise
from .marker import Marker, read_markers
from .version_promise import VersionPromise, read_version_promise


class Promises(NamedTuple):
    markers: tuple[Marker, ...] = ()
    versions: tuple[VersionPromise, ...] = ()
    dates: tuple[DatePromise, ...] = ()


_LONGEST_PROMISE = 600
# A number that is dotted, or follows a word or a comparison, and is no part of a formula.
_VERSION = r"\d(?:\.[\dx]|(?:(?<=[A-Za-z<>=][ (@-].)|(?<=[A-Za-z<>=].))\d*+(?![\w*/^=\]]))"
_PLANS = ("keyword", "discard", "stopgap")
_OF_VERSIONS = ("minimum", "raise-floor", "support", "version-word", "migrate")
_MAY_WAIT = (*_PLANS, "trigger", "rework", "modal", "will", "minimum", "support", "needed")


# Each promise rule asks in turn about the same sentence.
@lru_cache(maxsize=8)
def promises_of(claim: Claim) -> Promises:
    reading, text = claim.reading, claim.text
    if reading.may_have("keyword") and (markers := read_markers(reading)):
        return Promises(markers)
    is_prose = claim.role == "prose" and claim.sentence.block != "history"
    if not is_prose or len(text) > _LONGEST_PROMISE or not reading.may_have(*_MAY_WAIT):
        return Promises()
    version = _version_promise(claim)
    day = read_date_promise(reading) if "20" in text and reading.may_have(*_PLANS) else None
    return Promises((), (version,) if version else (), (day,) if day else ())


def _version_promise(claim: Claim) -> VersionPromise | None:
    reading, paragraph = claim.reading, claim.sentence.paragraph
    number = re.search(_VERSION, paragraph if reading.may_have("raise-floor") else claim.text)
    # A whole number is seldom a version, unless the sentence speaks of plans or of support.
    if not number or not ("." in number[0] or reading.may_have(*_PLANS, *_OF_VERSIONS, "will")):
        return None
    is_alone = paragraph == claim.text or len(paragraph) > 2 * _LONGEST_PROMISE
    around = reading if is_alone else Reading(paragraph, (), claim.document.keywords)
    return read_version_promise(reading, around)
