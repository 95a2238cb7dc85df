"""Reads what a TODO asks for, where the code beside it could show that it was done."""

from typing import Literal, NamedTuple

from ...core.stems import stem
from ...core.text import words
from ..claim import Claim
from ..prose.lexicon import words_of
from ..prose.reading import Words
from ..prose.tokens import Token, is_distinctive

_LONGEST = 200
_MAX_WORDS = 3
_HEDGES = ("we", "this", "modal", "adverb", "mark")
_FILLERS = ("supply", "preposition", "determiner", "this", "we", "adverb", "filler")
# These ask for less code or for a judgement, which no new word can show.
_UNSHOWN = ("discard", "migrate", "swap", "negation", "trigger", "reason", "be", "judgement")


class Wish(NamedTuple):
    """It `wants` code with all of `stems`, a use of one `name`, a `rename`, or a `body`."""

    subject: str
    wants: Literal["words", "name", "rename", "body"]
    stems: tuple[str, ...] = ()


def wishes(claim: Claim) -> list[Wish]:
    text, reading = claim.text, claim.reading
    if len(text) > _LONGEST or "?" in text or not reading.may_have("keyword", "unwritten"):
        return []
    if not reading.words[0].is_a("keyword"):
        said = (each for each in reading.words if not each.is_a("this", "code", "be", "mark"))
        return [Wish(text, "body")] if [e.is_a("unwritten") for e in said] == [True] else []
    asked = _asked(reading.words)
    if not len(asked):
        return []
    if wish := _for_a_name(asked) or _for_a_thing(asked):
        return [wish]
    if text != claim.sentence.paragraph:
        return []  # The rest may ask for more.
    subject = text[asked[0].start : asked[len(asked) - 1].end]
    rest = [each for each in asked.after(0) if not each.is_a("this", "code")]
    if not rest and asked[0].word in ("implement", "write", "rename"):
        return [Wish(subject, "rename" if asked[0].word == "rename" else "body")]
    stems = tuple(stem(word) for word in words(subject) if word not in words_of(*_FILLERS))
    is_telling = len(stems) > 1 or (len(stems) == 1 and asked[0].word == "add")
    if is_telling and len(stems) <= _MAX_WORDS and not asked.has(*_UNSHOWN):
        return [Wish(subject, "words", stems)]
    return []


def _asked(sentence: Words) -> Words:
    """What follows the keyword, less brackets and the marks at either end."""
    kept: list[Token] = []
    depth = 0
    for token in sentence.after(0):
        depth += token.word == "("
        if not depth and (kept or not token.is_a("mark")):
            kept.append(token)
        depth -= bool(depth) and token.word == ")"
    return Words(kept[:-1] if kept and kept[-1].is_a("mark") else kept)


def _for_a_name(asked: Words) -> Wish | None:
    """As in "use `read_all` here", "rename this to `tick_once`" and "replace it with `Trie`"."""
    verb = asked.following(-1, *_HEDGES)
    if not verb.is_a("supply", "become"):
        return None
    at = asked.tokens.index(verb)
    target = asked.following(at, "this", "determiner", "preposition")
    if target.is_a("edge"):
        return None
    # "Replace X" is to lose the name, where "replace with X" is to gain it.
    is_goal = Words(asked.tokens[at : asked.tokens.index(target)]).says("to", "with")
    name = target.text.removesuffix("()").replace("::", ".").replace("#", ".").rpartition(".")[2]
    rest = asked.after(asked.tokens.index(target))
    is_whole = any(
        e.is_a("edge", "trigger") or e.word.startswith(("here", "instead"))
        for e in (rest[0], rest[1])
    )
    is_named = name.isidentifier() and is_distinctive(name) and (is_goal or verb.is_a("supply"))
    return Wish(name, "name") if is_named and is_whole else None


def _for_a_thing(asked: Words) -> Wish | None:
    """As in "this should be a trie"."""
    if not asked.says("should") or (be := asked.following(-1, *_HEDGES)).word != "be":
        return None
    rest = asked.after(asked.tokens.index(be))
    is_whole = rest[2].is_a("edge") or rest[2].word.startswith(("with", "instead"))
    if rest[0].word in ("a", "an") and rest[1].is_a("word") and len(rest[1].word) > 2 and is_whole:
        return Wish(rest[1].text, "words", (stem(rest[1].word),))
    return None
