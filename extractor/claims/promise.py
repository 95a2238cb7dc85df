"""The promises of a sentence. A glance turns most sentences away before any reader is loaded."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from ..claim import Claim

if TYPE_CHECKING:
    from .date_promise import DatePromise
    from .marker import Marker
    from .name_promise import NamePromise
    from .version_promise import VersionPromise


class Promises(NamedTuple):
    markers: "tuple[Marker, ...]" = ()
    versions: "tuple[VersionPromise, ...]" = ()
    dates: "tuple[DatePromise, ...]" = ()
    names: "tuple[NamePromise, ...]" = ()


_NONE = Promises()
_CUE = re.compile(
    r"todo|to-do|fixme|xxx|remov|delet|drop|once|until|till |when|after|soon as|if we|away|replace"
    r"|switch|change to|'d need|would|as long as|while we|msrv|minimum|rid of|keep"
)
_TASK = re.compile(r"todo|to-do|fixme|xxx")
_CONDITION = re.compile(r"once|until|when|after|soon as")
_CHANGE = re.compile(
    r"remov|delet|drop|rid of|away|replac|simplif|switch|revert|work.?around|hack|temporar|clean"
)
_DIGIT = re.compile(r"[0-9]")
_YEAR = re.compile(r"20[0-9][0-9]")


# Each promise rule asks in turn about the same sentence.
@lru_cache(maxsize=8)
def promises_of(claim: Claim) -> Promises:
    text, keywords = claim.text, claim.document.keywords
    lowered = text.lower()
    has_keyword = bool(keywords) and any(word.lower() in lowered for word in keywords)
    if not has_keyword and not _CUE.search(lowered):
        return _NONE
    is_task = has_keyword or bool(_TASK.search(lowered))
    if is_task and ("[" in text or "(on" in text or _DIGIT.search(text)):
        from .marker import read_markers

        if markers := read_markers(text, keywords):
            return Promises(markers)
    if claim.role != "prose" or claim.in_page:
        return _NONE
    found = _NONE
    if _DIGIT.search(claim.sentence.paragraph):
        from .version_promise import read_version_promise

        if version := read_version_promise(text, claim.sentence.paragraph, keywords):
            return Promises(versions=(version,))
    if _YEAR.search(text):
        from .date_promise import read_date_promise

        if day := read_date_promise(text, keywords):
            found = Promises(dates=(day,))
    if _CONDITION.search(lowered) and (is_task or _CHANGE.search(lowered)):
        from .name_promise import read_name_promise

        if name := read_name_promise(text, keywords):
            found = found._replace(names=(name,))
    return found
