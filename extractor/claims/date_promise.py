"""Reads sentences that put off a change until a date."""

from datetime import date, timedelta
from itertools import takewhile
from typing import NamedTuple

from ...core.text import words as words_in
from ..prose.reading import EDITS, Reading, Words
from ..prose.stance import is_told, surely_plans
from ..prose.tokens import Token

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_QUARTERS = ("q1", "q2", "q3", "q4")
_ORDINALS = ("st", "nd", "rd", "th", "of")


class DatePromise(NamedTuple):
    """`due` is the first day on which the sentence is overdue."""

    due: date
    text: str


def read_date_promise(reading: Reading) -> DatePromise | None:
    words = reading.words
    for at in words.find("deadline"):
        before, rest = words.before(at), words.after(at).tokens
        start = next((n for n, each in enumerate(rest) if not _is_vague(each)), 0)
        tokens = list(takewhile(_is_part_of_a_date, rest[start : start + 5]))
        last = _last_day(tokens)
        if not last or _is_told(before):
            continue
        is_bare_order = before[at - 1].is_a("discard") and before[at - 1].is_a("base")
        acts = words.has(*EDITS, "keep", "stopgap", "expiry") or not words.has("keyword")
        # A year alone is often a count, a port or a standard.
        is_clear = len(tokens) > 1 or tokens[0].is_a("date") or before.has("discard")
        if (surely_plans(reading) or is_bare_order) and acts and is_clear:
            text = reading.text[tokens[0].start : tokens[-1].end].lower().removesuffix(",")
            return DatePromise(last + timedelta(days=1), text)
    return None


def _is_told(before: Words) -> bool:
    """As in "this was added on", unlike "to be removed on"."""
    recent = before.before(len(before), 2)
    is_done = any(
        before.previous(len(before) - len(recent) + e).word != "be" for e in recent.find("ed")
    )
    return is_done or is_told(recent) or recent.says("since", "written", "date", "dates", "data")


def _is_vague(token: Token) -> bool:
    return token.is_a("vague") or token.word in ("the", "of", ":")


def _is_part_of_a_date(token: Token) -> bool:
    parts = words_in(token.word)
    is_known = (e.isdigit() or e[:3] in _MONTHS or e in (*_QUARTERS, *_ORDINALS) for e in parts)
    is_word = token.word.isalpha() and not token.is_a("month") and token.word != "of"
    return token.word == "," or (bool(parts) and all(is_known) and not is_word)


def _last_day(tokens: list[Token]) -> date | None:
    """The last day that they can mean; of 01/02/2024, the later reading."""
    parts = [part for token in tokens for part in words_in(token.word)]
    years = [part for part in parts if len(part) == 4 and part.startswith("20")]
    if len(years) != 1 or any(
        each.is_a("version") and "." in each.word for each in tokens[-1:] if not each.is_a("date")
    ):
        return None
    numbers = [int(part[:4]) for part in parts if part.isdigit() and part != years[0]]
    named = [_MONTHS.index(part[:3]) + 1 for part in parts if part[:3] in _MONTHS]
    named += [int(part[1]) * 3 for part in parts if part in _QUARTERS]
    if named:
        readings = [named[:1] + numbers]
    else:
        readings = [numbers or [12]] if parts[0] == years[0] else [numbers, numbers[::-1]]
    days = [day for reading in readings if reading and (day := _day(int(years[0]), *reading[:2]))]
    return max(days, default=None)


def _day(year: int, month: int, day: int | None = None) -> date | None:
    try:
        if day is not None:
            return date(year, month, day)
        return (date(year, month, 28) + timedelta(days=4)).replace(day=1) - timedelta(days=1)
    except ValueError:
        return None
