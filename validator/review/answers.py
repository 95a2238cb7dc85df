"""Reads a model's answers, and finds each quotation in what its question showed."""

import json
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate, product
from typing import Any, NamedTuple

from ...core.errors import StilltrueError
from ...extractor.claim import Claim
from .question import Passage, Row

VERDICTS = ("contradicted", "holds", "unknown")
_TEXTS = ("quote", "why", "rewrite")
SCHEMA = {
    "type": "object",
    "properties": {
        "verdict": {"type": "string", "enum": list(VERDICTS)},
        "sentence": {"type": "integer"},
        **{name: {"type": "string"} for name in _TEXTS},
    },
    "required": ["verdict", "sentence", *_TEXTS],
    "additionalProperties": False,
}
# Less than this of a line, such as a lone keyword, is found anywhere.
_SHORTEST_PART = 8
_LONGEST_REPLY = 100_000


class Answer(NamedTuple):
    verdict: str
    quote: str = ""
    why: str = ""
    rewrite: str = ""
    # Which of the question's sentences it is about, from 1.
    sentence: int = 0


def answer_of(value: Any) -> Answer | None:
    verdict = str(value.get("verdict")).strip().lower() if isinstance(value, dict) else ""
    if verdict not in VERDICTS:
        return None
    texts = {name: value[name] for name in _TEXTS if isinstance(value.get(name), str)}
    number = str(value.get("sentence"))[:9]
    return Answer(verdict, **texts, sentence=int(number) if number.isdecimal() else 0)


def meant_claim(answer: Answer, claims: Sequence[Claim]) -> Claim | None:
    """The sentence that the answer numbers, or else the only one that its rewrite is like."""
    if len(claims) == 1 or 0 < answer.sentence <= len(claims):
        return claims[answer.sentence - 1 if claims[1:] else 0]
    alike = [e for e in claims if SequenceMatcher(None, e.text, answer.rewrite).ratio() > 0.6]
    return alike[0] if len(alike) == 1 else None


def answer_in(reply: str) -> Answer | None:
    """The last answer in the reply, since models wrap it in a fence or think aloud first."""
    reply, found, at = reply[-_LONGEST_REPLY:], None, 0
    while (at := reply.find("{", at)) >= 0:
        try:
            value, at = json.JSONDecoder(strict=False).raw_decode(reply, at)
        except (ValueError, RecursionError):
            at += 1
        else:
            found = answer_of(value) or found
    return found


def answers_in_file(data: bytes, name: str) -> dict[str, Answer]:
    """The answers by id. The question of one that cannot be read counts as unanswered."""
    remedy = 'write it as {"answers": [{"id": "...", "verdict": "holds"}]}'
    try:
        document = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise StilltrueError(f"{name} is not JSON: {error}", remedy) from error
    entries = document.get("answers") if isinstance(document, dict) else document
    if not isinstance(entries, list):
        raise StilltrueError(f"{name} has no list of answers", remedy)
    return {str(each.get("id")): answer for each in entries if (answer := answer_of(each))}


def quoted_row(quote: str, passages: Sequence[Passage]) -> Row | None:
    """The line at which the quotation starts. Today's code is searched before removed lines."""
    spellings = dict.fromkeys(map(_compact, (quote, _without_margins(quote))))
    for wanted, is_removed, passage in product(spellings, (False, True), passages):
        rows = [row for row in passage.rows if (row.mark == "-") == is_removed and row.code.strip()]
        if any(map(str.isalnum, wanted)) and (row := next(_rows_with(wanted, rows), None)):
            return row
    return None


def _rows_with(wanted: str, rows: list[Row]) -> Iterator[Row]:
    yield from (row for row in rows if wanted in (_compact(row.code), _compact(row.text)))
    codes = [_compact(row.code) for row in rows]
    if len(wanted) >= _SHORTEST_PART and (start := "".join(codes).find(wanted)) >= 0:
        ends = accumulate(map(len, codes))
        yield from (row for row, end in zip(rows, ends, strict=True) if end > start)


def _without_margins(quote: str) -> str:
    lines = (line.strip().strip("`").lstrip("+->").removeprefix("|") for line in quote.split("\n"))
    return "\n".join(lines)


def _compact(text: str) -> str:
    return "".join(text.split())
