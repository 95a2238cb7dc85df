"""A comment puts something off until a date, and the date has passed."""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import NamedTuple

from ....extractor.claim import Claim
from ....extractor.claims.promise import promises_of
from ....resolver.view import View
from ...rule import HOLDS, Lead, Rule, Verdict, stale

# How long a change may wait between the day it is signed and the day it is merged.
_REVIEW_TIME = timedelta(days=90)


class Deadline(NamedTuple):
    """`due` is the first day on which it is overdue. A date after TODO may only sign the note."""

    subject: str
    due: date
    may_sign: bool = False


def read(claim: Claim) -> Iterator[Deadline]:
    promises = promises_of(claim)
    for promise in promises.dates:
        yield Deadline(promise.text, promise.due)
    for marker in promises.markers:
        if isinstance(marker.condition, date):
            yield Deadline(marker.subject, marker.condition, may_sign=not marker.bracketed)


def check(deadline: Deadline, claim: Claim, view: View) -> Verdict | Lead:
    verdict = judge(deadline, claim, view)
    return Lead("written") if deadline.may_sign and verdict is not HOLDS else verdict


def bind(deadline: Deadline, claim: Claim, view: View) -> Deadline | None:
    written = view.day
    is_signature = not written or written - _REVIEW_TIME <= deadline.due <= written + timedelta(2)
    return None if is_signature else deadline


def judge(deadline: Deadline, claim: Claim, view: View) -> Verdict:
    if view.today < deadline.due:
        return HOLDS
    return stale(
        f"this comment waits for {deadline.subject}, which has passed",
        doubts={"clock": True},
        help="make the change that it asks for, or move the date",
    )


RULES = (
    Rule(
        names=("date-passed",),
        kind="promise",
        read=read,
        check=check,
        bind=bind,
        judge=judge,
        reads=("comments", "code"),
        needs="sentence",
    ),
)
