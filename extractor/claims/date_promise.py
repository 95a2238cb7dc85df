"""Reads sentences that put off a change until a date."""

from datetime import date, timedelta
from itertools import takewhile
from typing import NamedTuple

from ...core.text import words
from ..prose.reading import Reading
from ..prose.stance import surely_plans
from ..prose.tokens import Token

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_QUARTERS = ("q1", "q2", "q3", "q4")
_FILLERS = ("the", "of", ":")


class DatePromise(NamedTuple):
    """`due` is the first overdue day. Unless it `is_order`, it may only date an observation."""

    subject: str
    due: date
    is_order: bool


def read_date_promise(reading: Reading) -> DatePromise | None:
    said = reading.words
    for at in said.find("deadline"):
        rest = [e for e in said.after(at) if not e.is_a("vague") and e.word not in _FILLERS]
        tokens = list(takewhile(_is_part_of_a_date, rest[:4]))
        is_order = any(each.is_a("discard") and each.is_a("base") for each in said.before(at))
        is_order = is_order and said[at].word in ("after", "by")
        # A year alone is often a count, a port or a standard.
        is_clear = tokens and (len(tokens) > 1 or tokens[0].is_a("date") or is_order)
        if is_clear and (is_order or surely_plans(reading)) and (last := _last_day(tokens)):
            text = reading.text[tokens[0].start : tokens[-1].end].lower().removesuffix(",")
            return DatePromise(text, last + timedelta(days=1), is_order)
    return None


def _is_part_of_a_date(token: Token) -> bool:
    is_number = token.is_a("number") and (token.is_a("date") or "." not in token.word)
    return is_number or token.is_a("month") or token.word in (",", *_QUARTERS)


def _last_day(tokens: list[Token]) -> date | None:
    """The last day that they can mean; of 01/02/2024, the later reading."""
    parts = [part for token in tokens for part in words(token.word)]
    years = [part for part in parts if len(part) == 4 and part.startswith("20") and part.isdigit()]
    if len(years) != 1:
        return None
    numbers = [int(part[:4]) for part in parts if part.isdigit() and part != years[0]]
    named = [_MONTHS.index(part[:3]) + 1 for part in parts if part[:3] in _MONTHS]
    named += [int(each.word[1]) * 3 for each in tokens if each.word in _QUARTERS]
    readings = [numbers or [12]] if parts[0] == years[0] else [numbers, numbers[::-1]]
    readings = [named[:1] + numbers] if named else readings
    days = [day for reading in readings if reading and (day := _day(int(years[0]), *reading[:2]))]
    return max(days, default=None)


def _day(year: int, month: int, day: int | None = None) -> date | None:
    try:
        if day is not None:
            return date(year, month, day)
        return (date(year, month, 28) + timedelta(days=4)).replace(day=1) - timedelta(days=1)
    except ValueError:
        return None
