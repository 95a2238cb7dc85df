"""The noun phrases on either side of a word, and the names that they may hold."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .reading import Words
from .tokens import EDGE, Token

_GRAMMAR = ("preposition", "and", "be", "have", "modal", "we", "negation", "adverb", "this")
_ENDS_A_PHRASE = (
    *_GRAMMAR,
    *(
        "determiner",
        "they",
        "before",
        "trigger",
        "reason",
        "relative",
        "keyword",
        "origin",
        "goal",
        "aside",
    ),
    *("migrate", "swap", "leaves", "cease", "ed", "mark", "operator", "url", "quotation", "edge"),
)
_BEFORE_A_NAME = ("determiner", "old", "plain", "employ", "adverb", "callers")
_AFTER_A_NAME = ("code", "project", "support", "kind", "part", "callers")
_LONGEST = 4


class Name(NamedTuple):
    """One that `is_plain` is written as any English word is. One that `is_whole` is all that
    its phrase says, where "React" is only a part of "React hooks".
    """

    text: str
    is_plain: bool = False
    is_whole: bool = True


def is_proper(token: Token) -> bool:
    """Whether it is written as a name is: as code, or with a capital inside the sentence."""
    is_capital = token.start > 0 and token.is_a("word") and token.text[0].isupper()
    return token.is_a("name", "path", "marked") or (
        is_capital and token.classes <= {"word", "label"}
    )


def actors_in(words: Words) -> list[Token]:
    """The names in plain text, and an opening word that may be the subject of the next."""
    named = [e for e in words if is_proper(e) and e.text.isalpha() and not e.is_a("marked")]
    named = [each for each in named if not each.text.isupper()]
    at = int(words[0].is_a("determiner"))
    verb = words.following(at, "plain")
    is_verb = verb.word.endswith("s") and not verb.word.endswith("ss") and not verb.is_a(*_GRAMMAR)
    return named + [words[at]] * (is_verb and words[at].classes == {"word"})


def phrase_after(words: Words, at: int) -> list[Token]:
    """Empty if a version follows: to leave Vue 2 is not to leave Vue."""
    rest = [each for each in words.after(at, 4 * _LONGEST) if each.word not in ("[", "]")]
    last = words[at]
    while rest and (_is_filler(rest[0]) or _links(last, rest[0]) or _links(*(*rest, EDGE)[:2])):
        last = rest.pop(0)
    return _name_in(_run(rest))


def phrase_before(words: Words, at: int) -> list[Token]:
    """The subject of the verb at this position, or what stands to the left of an arrow."""
    rest = [each for each in reversed(words.tokens[:at]) if each.word not in ("[", "]")]
    while rest and rest[0].is_a("be", "have", "modal", "adverb", "negation", "goal", "done"):
        rest.pop(0)
    run = _run(rest[1:] if rest and rest[0].word == "all" else rest)[::-1]
    return _name_in([each for each in run if not _is_filler(each)])


def names_in(phrase: Sequence[Token]) -> Iterator[Name]:
    """The whole phrase, and then those of its words that may be a name alone."""
    text = " ".join(each.text.removesuffix("()") for each in phrase)
    if len(text) > 1:
        yield Name(text, not any(map(is_proper, phrase)))
    for each in phrase if len(phrase) > 1 else ():
        if (is_proper(each) or each is phrase[0]) and not each.is_a("version", "number"):
            yield Name(each.text.removesuffix("()"), not is_proper(each), is_whole=False)


def _is_filler(token: Token) -> bool:
    return token.is_a(*_BEFORE_A_NAME) or token.word.endswith("'s")


def _links(first: Token, second: Token) -> bool:
    """As in "off of", "support for" and "all callers of"."""
    is_leading = first.is_a("off", "support", "callers", "everything", "employ", "leaves")
    return (is_leading or first.word == "dependency") and second.word in ("of", "from", "for", "on")


def _run(tokens: Sequence[Token]) -> list[Token]:
    ends = (at for at, each in enumerate(tokens) if each.is_a(*_ENDS_A_PHRASE))
    return list(tokens[: min(next(ends, len(tokens)), _LONGEST)])


def _name_in(run: list[Token]) -> list[Token]:
    while run and run[-1].is_a(*_AFTER_A_NAME):
        run.pop()
    has_version = any(each.is_a("version", "number") for each in run[1:] or run)
    return [] if has_version else run
