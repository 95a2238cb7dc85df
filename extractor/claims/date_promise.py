"""Reads sentences that put off a change until a date."""

import re
from datetime import date, timedelta
from typing import NamedTuple

from .intent import EDIT, is_task, plain, surely_plans

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?:{'|'.join(_MONTHS)})[a-z]{{0,6}}\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
DATE = (
    rf"(?:20\d\d[-/]\d\d?(?:[-/]\d\d?)?|(?:\d\d?[-/.]\d\d?[-/.]|\d\d?/)20\d\d"
    rf"|(?:{_DAY}[ -](?:of )?)?{_MONTH}[ -](?:{_DAY},? |of )?20\d\d"
    r"|q[1-4][ /-]?20\d\d|20\d\d[ -]?q[1-4]|20\d\d)(?![\w/-]|\.\d)"
)
_YEAR = re.compile(r"20\d\d")
_DEADLINE = re.compile(
    r"\b(after|by|on|before|until|till|in|from|past|starting|expires?|due|deadline):? "
    rf"(?:(?:the )?end of |early |late |mid[ -]|around |about )?({DATE})"
)
_ACTS = re.compile(
    rf"\b(?:{EDIT}|removed|deleted|dropped|keep|expires?|due|deadline|temporar\w+)\b"
)
_TOLD = re.compile(
    r"\b(?:was|were|had|since|as of|(?<!be )(?<!ly )(?!need)\w+ed|written|broke\w*|dates?|data)"
    r"(?: \w+)? $"
)
_GOES = re.compile(rf"(?:^|[-;:,(.] ?)(?:remove|delete|drop) (?:after|by|on|in) {DATE}")


class DatePromise(NamedTuple):
    """`due` is the first day on which the sentence is overdue."""

    due: date
    text: str


def read_date_promise(text: str, keywords: tuple[str, ...] = ()) -> DatePromise | None:
    sentence = plain(text, keywords)
    if not (surely_plans(sentence) or _GOES.search(sentence)):
        return None
    for match in _DEADLINE.finditer(sentence):
        before = sentence[: match.start()]
        if _TOLD.search(before) or not (_ACTS.search(sentence) or not is_task(sentence)):
            continue
        # A year alone is often a count, a port or a standard.
        if match[2].isdigit() and not re.search(r"remov|delet|drop|revisit", before):
            continue
        if last := _last_day(match[2]):
            return DatePromise(last + timedelta(days=1), match[2])
    return None


def _last_day(text: str) -> date | None:
    """The last day that a match of DATE can mean; of 01/02/2024, the later reading."""
    year = _YEAR.search(text)
    if not year:
        return None
    rest = text[: year.start()] + " " + text[year.end() :]
    numbers = [int(number) for number in re.findall(r"\d+", rest)]
    if named := [number for number, month in enumerate(_MONTHS, 1) if month in rest]:
        readings = [named[:1] + numbers]
    elif "q" in rest:
        readings = [[numbers[0] * 3]]
    else:
        readings = [numbers or [12]] if year.start() == 0 else [numbers, numbers[::-1]]
    days = [day for reading in readings if (day := _day(int(year[0]), *reading[:2]))]
    return max(days, default=None)


def _day(year: int, month: int, day: int | None = None) -> date | None:
    try:
        if day is not None:
            return date(year, month, day)
        return (date(year, month, 28) + timedelta(days=4)).replace(day=1) - timedelta(days=1)
    except ValueError:
        return None
