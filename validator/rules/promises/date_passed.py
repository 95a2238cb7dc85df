"""A comment puts something off until a date, and the date has passed."""

from collections.abc import Iterator
from datetime import date, timedelta

from ....extractor.claim import Claim
from ....extractor.claims.date_promise import DatePromise
from ....extractor.claims.promise import promises_of
from ....resolver.view import View
from ...rule import HOLDS, Lead, Rule, Verdict, stale


def read(claim: Claim) -> Iterator[DatePromise]:
    promises = promises_of(claim)
    yield from promises.dates
    for marker in promises.markers:
        if isinstance(marker.condition, date):
            yield DatePromise(marker.subject, marker.condition, marker.bracketed)


def check(deadline: DatePromise, claim: Claim, view: View) -> Verdict | Lead:
    verdict = judge(deadline, claim, view)
    return verdict if deadline.is_order or verdict is HOLDS else Lead("written")


def bind(deadline: DatePromise, claim: Claim, view: View) -> DatePromise | None:
    """A date that had come by then signs the note, or tells when something was seen."""
    return deadline if view.day and deadline.due > view.day + timedelta(days=2) else None


def judge(deadline: DatePromise, claim: Claim, view: View) -> Verdict:
    if view.today < deadline.due:
        return HOLDS
    message = f"this comment waits for {deadline.subject}, which has passed"
    advice = "make the change that it asks for, or move the date"
    return stale(message, doubts={"clock": True}, help=advice)


RULES = (
    Rule(
        names=("date-passed",),
        kind="promise",
        cues=("number",),
        read=read,
        check=check,
        bind=bind,
        judge=judge,
        reads=("comments", "code"),
        needs="sentence",
    ),
)
