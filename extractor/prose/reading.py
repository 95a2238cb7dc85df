"""One sentence as tokens and clauses. Each part is worked out once, when first asked for."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from ...core.text import offsets_of, tokens
from .lexicon import classes_among
from .tokens import EDGE, Token, tokens_of

EDITS = ("discard", "rework", "edit", "behave")
_BREAKS = frozenset(",;:()-.!?|")
_OPENERS = ("trigger", "reason", "relative")
_LEADS_ON = ("we", "modal", "and", "preposition", "determiner", "be", *_OPENERS)
_STARTS_A_THOUGHT = (*EDITS, "this", "we", "modal", "determiner")


class Words:
    """A run of tokens. An index past either end gives `EDGE`, so neighbours need no checks."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = tokens

    def __iter__(self) -> Iterator[Token]:
        return iter(self.tokens)

    def __len__(self) -> int:
        return len(self.tokens)

    def __getitem__(self, at: int) -> Token:
        return self.tokens[at] if 0 <= at < len(self.tokens) else EDGE

    @property
    def last(self) -> Token:
        return self[len(self.tokens) - 1]

    def has(self, *classes: str) -> bool:
        return any(not token.classes.isdisjoint(classes) for token in self.tokens)

    def says(self, *words: str) -> bool:
        return any(token.word in words for token in self.tokens)

    def find(self, *classes: str) -> list[int]:
        """The positions of the tokens of these classes."""
        return [at for at, token in enumerate(self.tokens) if not token.classes.isdisjoint(classes)]

    def before(self, at: int, reach: int = 1000) -> "Words":
        return Words(self.tokens[max(at - reach, 0) : at])

    def after(self, at: int, reach: int = 1000) -> "Words":
        return Words(self.tokens[at + 1 : at + 1 + reach])

    def previous(self, at: int, *passing: str) -> Token:
        """The nearest token before a position that is no adverb and of none of these classes."""
        return _first_other(reversed(self.tokens[:at]), passing)

    def following(self, at: int, *passing: str) -> Token:
        return _first_other(self.tokens[at + 1 :], passing)


class Clause(Words):
    """`mark` is the punctuation before it, if any. A thought that starts a line has ";"."""

    def __init__(self, tokens: Sequence[Token], mark: str) -> None:
        super().__init__(tokens)
        self.mark = mark
        self.opener = tokens[0] if tokens[0].is_a(*_OPENERS) else EDGE

    @property
    def head(self) -> Token:
        """Its first token that says anything: the verb, if it is an order."""
        return self.following(-1, "keyword", "and", "mark", *_OPENERS)

    def holds(self, offset: int) -> bool:
        return self.tokens[0].start <= offset < self.tokens[-1].end


class Reading:
    """`breaks` are the offsets at which lines start, and `keywords` a project's words for TODO."""

    def __init__(
        self, text: str, breaks: tuple[int, ...] = (), keywords: tuple[str, ...] = ()
    ) -> None:
        self.text = text
        self.vocabulary = tokens(text.lower())
        self._breaks = breaks
        self._keywords = keywords
        self._glance: set[str] | None = None

    @property
    def glance(self) -> set[str]:
        """The classes that its words may have, which errs toward too many. It needs no cutting."""
        if self._glance is None:
            self._glance = classes_among(self.vocabulary)
            if self._keywords and any(e.lower() in self.text.lower() for e in self._keywords):
                self._glance.add("keyword")
        return self._glance

    def may_have(self, *classes: str) -> bool:
        return not self.glance.isdisjoint(classes)

    def has(self, *classes: str) -> bool:
        """For classes of the lexicon. Ask `words` about shapes."""
        return self.may_have(*classes) and self.words.has(*classes)

    @cached_property
    def words(self) -> Words:
        return Words(tokens_of(self.text, self._keywords))

    @cached_property
    def clauses(self) -> list[Clause]:
        clauses: list[Clause] = []
        run: list[Token] = []
        mark = ""
        for at, token in enumerate(self.words):
            is_break = token.word in _BREAKS and not token.is_a("marked")
            is_new = token.start in self._breaks and _starts_anew(self.words[at - 1], token)
            # The comma after a condition is often left out: "once it is out we can drop this".
            if len(run) > 3 and run[0].is_a("trigger") and token.is_a("we", "this"):
                is_new = is_new or (self.words[at + 1].is_a("modal") and not run[-1].is_a("and"))
            if run and (is_break or is_new or token.is_a(*_OPENERS)):
                clauses.append(Clause(run, mark))
                run, mark = [], ";" if is_new else ""
            if is_break:
                mark = mark or token.word
            else:
                run.append(token)
        return [*clauses, Clause(run, mark)] if run else clauses

    def places_of(self, subject: str) -> Iterator[tuple[Clause, int]]:
        """The clause and the position of each token that the subject stands in."""
        for offset in offsets_of(self.text, subject):
            for clause in self.clauses:
                if clause.holds(offset):
                    yield clause, next(at for at, each in enumerate(clause) if each.end > offset)


def _starts_anew(previous: Token, token: Token) -> bool:
    """Comments often end a line, with no full stop, where a thought ends."""
    if previous.is_a(*_LEADS_ON):
        return False
    if token.is_a("discard", "url") and not token.is_a("ed"):
        return True
    return token.text.istitle() and (previous.is_a("version") or token.is_a(*_STARTS_A_THOUGHT))


def _first_other(tokens: Iterable[Token], passing: tuple[str, ...]) -> Token:
    return next((each for each in tokens if not each.is_a("adverb", *passing)), EDGE)
