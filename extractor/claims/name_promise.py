"""Reads sentences that wait for a symbol, a setting or a dependency to appear or to go."""

from typing import Literal, NamedTuple

from ...core.text import longest_token
from ..prose.reading import Clause, Reading
from ..prose.stance import may_plan, surely_plans
from ..prose.tokens import Token


class NamePromise(NamedTuple):
    """The `form` of a name is `code` if it is written as code is, `literal` if it is a quoted
    value awaited in the same file, and `word` otherwise, when it may be plain English.
    """

    name: str
    awaits: Literal["arrival", "removal"]
    form: Literal["code", "literal", "word"]

    @property
    def subject(self) -> str:
        return self.name

    @property
    def parts(self) -> list[str]:
        return "".join(each if each.isalnum() or each == "_" else " " for each in self.name).split()

    @property
    def last(self) -> str:
        """The token to look for: a dotted name's last part, and a flag's longest."""
        return longest_token(self.name) if "-" in self.name else self.parts[-1]


# What may stand around a name without being part of it: "the old `Cart` class".
_AROUND = ("determiner", "old", "code", "project", "support", "kind", "adverb")
_CODE = ("marked", "name", "flag")


def read_name_promise(reading: Reading) -> NamePromise | None:
    for clause in reading.clauses:
        is_ahead = clause.opener.is_a("ahead") or clause.opener.word == "when"
        if not is_ahead or not (found := _awaited(clause)):
            continue
        name, arrives, rest = found
        is_ours = (
            clause[1].is_a("we")
            and not arrives
            and (clause[2].word == "can" or not clause.has("modal"))
        )
        if not (surely_plans(reading) or (is_ours and may_plan(reading))):
            return None
        if arrives and reading.has("elsewhere"):
            return None
        if name.is_a("this") or name.word in ("it's", "that's"):
            earlier = [e for e in reading.words if e.is_a(*_CODE) and e.end <= clause[0].start]
            if not arrives or len(earlier) != 1:
                return None
            name = earlier[0]
        return _promise(name, arrives, rest, reading.text[name.start - 1 : name.start] == '"')
    return None


def _awaited(clause: Clause) -> tuple[Token, bool, Token] | None:
    """The name, whether it is to arrive, and the token after the phrase that says so."""
    for at in clause.find("departs", "arrives", "cease"):
        arrives = clause[at].is_a("arrives")
        if clause[at].is_a("have") and clause.following(at).is_a("ed", "be", "departs"):
            continue
        if clause[at].is_a("cease"):
            if not clause[at + 1].is_a("serve") and not clause[at + 1].word.startswith(
                ("depend", "exist")
            ):
                continue
            at += 1 + (clause[at + 2].word == "on")
        actors = [
            each
            for each in clause.tokens[1:at]
            if not each.is_a("be", "have", "modal", "we", "cease", "negation", "adverb")
            or each.word in ("it's", "that's")
        ]
        actors = [each for each in actors if not each.word.startswith("depend")]
        is_passive = bool(actors)
        if is_passive and clause[at].is_a("base"):
            return None
        if not is_passive and arrives and not clause.has("we"):
            return None
        side = actors if is_passive else clause.tokens[at + 1 :]
        names = [
            e
            for e in side
            if not (e.is_a(*_AROUND) or e.word.endswith("'s"))
            or e.is_a("this")
            or e.word in ("it's", "that's")
        ]
        names = [
            e
            for e in names
            if not (e.word in ("for", "on") and e.start < names[-1].start and e is names[0])
        ]
        if not names or (is_passive and len(names) > 1):
            return None
        rest = (
            clause[at + 1]
            if is_passive
            else clause.following(clause.tokens.index(names[0]), *_AROUND)
        )
        is_whole = rest.is_a("edge", "we", "this", "and", "preposition", "place")
        return (names[0], arrives, rest) if is_whole or (is_passive and not arrives) else None
    return None


def _promise(name: Token, arrives: bool, rest: Token, is_quoted: bool) -> NamePromise | None:
    text = name.text.removesuffix("()").lstrip(".#")
    if arrives and is_quoted and rest.is_a("place"):
        return NamePromise(text, "arrival", "literal")
    # "Once it is added to X" waits for one place, which a namesake does not fill.
    if (
        text[:1].isdigit()
        or not name.is_a("word", "name", "flag", "path")
        or (arrives and rest.word in ("in", "into", "to"))
    ):
        return None
    is_code = name.is_a("name", "flag") or (name.is_a("marked") and not is_quoted)
    return NamePromise(text, "arrival" if arrives else "removal", "code" if is_code else "word")
