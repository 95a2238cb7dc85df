"""Reads what a TODO asks for, where the code beside it could show that it was done."""

import re
from typing import Literal, NamedTuple

from ...core.stems import stem
from ...core.text import words
from ..claim import Claim
from ..prose.tokens import is_distinctive

_TASK = r"@?(?:TODO|FIXME|[Tt]odo)(?: ?\([^()]*\))?[ :-]+(.{3,160}?)(?: ?\([^()]+\))?[.!]?"
_HEDGE = r"(?:(?:probably|maybe|ideally|eventually|we|this|it|should|needs? to|must),? )*"
_FILLERS = frozenset(
    "add implement support handle use call do a an the for of to here this it also auto some proper"
    " properly we should need needs and with on in from".split()
)
# These ask for less code or for a judgement, which no new word can show.
_OTHER_WISHES = frozenset(
    "remove delete drop move fix check test tests more better other all not no don t stop avoid if"
    " when once after until why is are be maybe consider make improve optimize refactor document"
    " clean cleanup replace instead or but can could without only merge split deprecate".split()
)
_MAX_WORDS = 3
_ASKS_FOR_NAME = (
    rf"(?i:{_HEDGE}(?:use|call|add|implement|pass|set|rename(?: this| it)? to|switch to"
    r"|(?:replace|rewrite)(?: this| it)? with|change(?: this| it)? to)(?: the| an?)?) "
    r"`*(?:\w+(?:\.|::|#))*(\w+)(?:\(\))?`*(?: \w+)?"
    r"(?: here| instead(?: of \S+)?|$| once .*| when .*)"
)
_ASKS_FOR_THING = rf"(?i){_HEDGE}should (?:\w+ly )?be an? ([a-z]{{3,}})(?: with .*| instead.*)?"
_ASKS_FOR_BODY = r"(?i)(?:implement|write|fill in)(?: this| me)?(?: function| method)?"
_UNWRITTEN = r"(?i)(?:this (?:\w+ )?is )?not (?:yet implemented|implemented yet)\.?"


class Wish(NamedTuple):
    """It `wants` code with all of `stems`, a use of one `name`, a `rename`, or a `body`."""

    subject: str
    wants: Literal["words", "name", "rename", "body"]
    stems: tuple[str, ...] = ()


def wishes(claim: Claim) -> list[Wish]:
    text = claim.text
    if len(text) < 50 and "implemented" in text and re.fullmatch(_UNWRITTEN, text):
        return [Wish(text, "body")]
    if not text.startswith(("TODO", "FIXME", "@todo", "Todo", "todo")) or "?" in text:
        return []
    if not (task := re.fullmatch(_TASK, text)):
        return []
    asked = task[1]
    if (name := re.fullmatch(_ASKS_FOR_NAME, asked)) and is_distinctive(name[1]):
        return [Wish(name[1], "name")]
    if thing := re.fullmatch(_ASKS_FOR_THING, asked):
        return [Wish(thing[1], "words", (stem(thing[1].lower()),))]
    if text != claim.sentence.paragraph:
        return []  # The rest may ask for more.
    if re.fullmatch(_ASKS_FOR_BODY, asked):
        return [Wish(asked, "body")]
    said = [word for word in words(asked) if word not in _FILLERS]
    if said == ["rename"]:
        return [Wish(asked, "rename")]
    is_telling = len(said) > 1 or asked.lower().startswith("add ")
    if is_telling and 0 < len(said) <= _MAX_WORDS and _OTHER_WISHES.isdisjoint(said):
        return [Wish(asked, "words", tuple(map(stem, said)))]
    return []
