"""The sentences that a change may have made false, each with how likely that is."""

import math
import posixpath
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from itertools import islice
from typing import NamedTuple

from ...core.text import lines_with, longest_token, squeeze
from ...extractor.claim import Claim
from ...extractor.document import Document
from ...extractor.file_roles import (
    is_generated,
    is_test,
    is_vendored,
    may_be_code,
)
from ...extractor.language import language_of
from ...extractor.syntax.outline import Comment, Span
from ...repository.search import may_be_text
from ...resolver.changes.comparison import Comparison, Pair
from ...resolver.names.lookup import resolve
from ...resolver.names.symbols import Symbol, kin_of
from ..engine.session import Session
from .evidence import called_code, changes, in_its_place
from .hunks import Hunk, file_hunk, hunks_of, text_document
from .pages import page_sentences
from .privacy import Privacy
from .prompt import question_of
from .question import Question
from .relevance import HunkIndex, Rarity
from .sentences import importance, is_worth_asking
from .terms import sentence_terms, terms_of

# A sentence that only its words tie to the change needs this score.
_PLAIN, _FAINT = 3.2, 1.5
_FAINT_A_HUNK = 2
_ENOUGH_IN_A_COMMENT = 2.6
# What standing on the changed code, or calling it, adds.
_OWN_CODE, _CALLED_CODE = 1.7, 1.0
_ALWAYS_ASKED = 3
_LONG_SCOPE = 60
_CALLER_FILES, _CALLERS = 12, 2
_HUNKS_SHOWN = 5
# What an earlier question on the same file, the same hunk or the same words costs.
_CROWDING = (0.15, 0.15, 1)


class Suspect(NamedTuple):
    score: float
    claim: Claim
    hunks: tuple[Hunk, ...]


class ChangeQuestions:
    def __init__(
        self, session: Session, change: Comparison, privacy: Privacy, covers: Callable[[str], bool]
    ) -> None:
        self._session = session
        self._change = change
        self._privacy = privacy
        self._covers = covers
        self._old_wording = cache(lambda path: squeeze((change.base.text(path) or "").encode()))

    def suspects(self) -> list[Suspect]:
        """The likeliest first. A sentence that the change itself wrote is not among them."""
        if not self._index.hunks:
            return []
        pages = self._in_pages()
        comments = [*self._in_changed_files(), *self._in_callers()]
        found = pages + _spread(each for each in comments if self._stood_before(each.claim))
        best: dict[tuple[str, int, str], Suspect] = {}
        for each in sorted(found, key=_order):
            best.setdefault((each.claim.path, each.claim.line, each.claim.text), each)
        return list(best.values())

    def question(self, suspect: Suspect) -> Question | None:
        claim, head = suspect.claim, self._change.head
        diff = changes(suspect.hunks[:_HUNKS_SHOWN], "The change")
        passages = [in_its_place(claim), *diff, *called_code(claim, head)]
        return question_of(claim, passages, self._privacy, self._change.base.snapshot.commit)

    @cached_property
    def _index(self) -> HunkIndex:
        change = self._change
        paths = sorted(self._privacy.allowed(p for p in change.paths if not is_vendored(p)))
        moves = {new: old for new, old in change.moved_from.items() if old in paths}
        pairs = [
            Pair(
                path,
                text_document(change.base, moves.get(path, path)),
                text_document(change.head, path),
            )
            for path in sorted(set(paths) - set(moves.values()))
            if may_be_code(path) and may_be_text(path) and self._is_ours(path)
        ]
        pairs = [p for p in pairs if not any(d and is_generated(d.text) for d in p[1:])]
        unmoved = set(paths) - {*moves, *moves.values()}
        files = [file_hunk(path, is_added=True) for path in change.added if path in unmoved]
        files += [file_hunk(path, is_added=False) for path in change.deleted if path in unmoved]
        return HunkIndex([*hunks_of(pairs), *files])

    def _is_ours(self, path: str) -> bool:
        return self._session.policy.covers(path) or not language_of(path)

    def _in_changed_files(self) -> Iterator[Suspect]:
        by_path: dict[str, list[Hunk]] = {}
        for hunk in self._index.hunks:
            by_path.setdefault(hunk.path, []).append(hunk)
        for path, hunks in by_path.items():
            document = self._session.checked_document(path) if self._covers(path) else None
            if document and not document.language.is_page:
                rarity = Rarity(sentence_terms(comment.text) for comment in document.comments)
                for comment in document.comments:
                    yield from self._in_comment(document, comment, hunks, rarity)

    def _in_comment(
        self, document: Document, comment: Comment, hunks: list[Hunk], rarity: Rarity
    ) -> Iterator[Suspect]:
        scope, index = document.scope_of(comment), self._index
        own = [hunk for hunk in hunks if hunk.touches(scope)]
        owner = document.owner_of(comment)
        # What is said of a whole class or file seldom rests on the few lines that changed.
        is_wide = not (owner and owner.kind == "function") and (
            scope.last - scope.first > _LONG_SCOPE
        )
        bonus = _OWN_CODE if own and not is_wide else 0
        terms = sentence_terms(comment.text)
        if not bonus and not index.match(terms, rarity, document.path, _ENOUGH_IN_A_COMMENT).hunks:
            return
        claims = list(filter(is_worth_asking, document.claims_of(comment)))
        for at, claim in enumerate(claims):
            score, like = index.match(sentence_terms(claim.text), rarity, document.path)
            is_main = at == 0 or len(claims) <= _ALWAYS_ASKED
            if (bonus and is_main) or score + bonus / 2 >= _ENOUGH_IN_A_COMMENT:
                shown = (*(h for h in like if h in own), *(own if bonus else ()), *like)
                is_extended = not any(hunk.went for hunk in own)
                weight = importance(claim.path) * (0.8 if is_extended else 1)
                yield Suspect((score * 0.6 + bonus) * weight, claim, tuple(dict.fromkeys(shown)))

    def _in_callers(self) -> Iterator[Suspect]:
        changed: dict[Symbol, list[Hunk]] = {}
        for hunk in self._index.hunks:
            if symbol := self._altered(hunk):
                changed.setdefault(symbol, []).append(hunk)
        rarity, files_left = Rarity(), _CALLER_FILES * 5
        for symbol, hunks in changed.items():
            index, found = HunkIndex(hunks), []
            for path in islice(self._users_of(symbol), min(_CALLER_FILES, files_left)):
                files_left -= 1
                for claim in self._comments_on_uses(path, symbol):
                    score = index.match(sentence_terms(claim.text), rarity).score
                    found.append(Suspect(score / 2 + _CALLED_CODE, claim, tuple(hunks)))
            found.sort(key=lambda each: -each.score)
            yield from found[:_CALLERS]
            yield from (each for each in found[_CALLERS:] if each.score >= _ENOUGH_IN_A_COMMENT)

    def _altered(self, hunk: Hunk) -> Symbol | None:
        """The function or constant that the hunk lies in, if the base had it too."""
        before, after = (v.document(hunk.path) for v in (self._change.base, self._change.head))
        if not before or not after or is_test(hunk.path):
            return None
        constants = (d for d in after.definitions if d.kind == "variable" and not d.local)
        found = after.function_around(hunk.span.first) or next(
            (each for each in constants if hunk.touches(each.span)), None
        )
        is_altered = found and hunk.touches(found.span) and before.named(found.name)
        return Symbol(hunk.path, found) if found and is_altered else None

    def _users_of(self, symbol: Symbol) -> Iterator[str]:
        """The nearest files first."""
        head, name = self._change.head, symbol.definition.name
        paths = [
            path
            for path in head.candidates(name)
            if kin_of(path) == kin_of(symbol.path) and not is_test(path) and self._covers(path)
        ]
        paths.sort(key=lambda path: -len(posixpath.commonprefix([path, symbol.path])))
        return (path for path in paths if any(lines_with(head.text(path) or "", name)))

    def _comments_on_uses(self, path: str, symbol: Symbol) -> Iterator[Claim]:
        name = symbol.definition.name
        if not (document := self._session.checked_document(path)):
            return
        lines = [
            line
            for line, code in enumerate(document.bare_code, 1)
            if name in code and _is_use(self._change, document, line, symbol)
        ]
        for comment in document.comments if lines else ():
            scope = document.scope_of(comment)
            if scope.last - scope.first <= _LONG_SCOPE and any(map(scope.holds, lines)):
                yield from filter(is_worth_asking, document.claims_of(comment))

    def _in_pages(self) -> list[Suspect]:
        """All that plainly speak of the change, and the best of the rest: more for a larger one."""
        pages = page_sentences(self._session, self._index, self._covers, _FAINT, self._is_in_code)
        found = [Suspect(score, c, hunks) for c, (score, hunks) in pages if self._stood_before(c)]
        found = _spread(found)
        plain = sum(each.score >= _PLAIN for each in found)
        losing = sum(bool(hunk.went) and not is_test(hunk.path) for hunk in self._index.hunks)
        return found[: plain + 1 + round(losing**0.7 * _FAINT_A_HUNK)]

    def _is_in_code(self, name: str) -> bool:
        head = self._change.head
        paths = (path for path in head.candidates(longest_token(name)) if may_be_code(path))
        return any(any(lines_with((head.text(path) or "").lower(), name.lower())) for path in paths)

    def _stood_before(self, claim: Claim) -> bool:
        paths = self._change.paths
        return claim.path not in paths or any(
            claim.wording in self._old_wording(path)
            for path in (claim.path, *paths)
            if language_of(path)
        )


def _is_use(change: Comparison, document: Document, line: int, symbol: Symbol) -> bool:
    """A method called on a value cannot be resolved, so there its name has to do."""
    definition, around = symbol.definition, document.enclosing(line)
    if document.path == symbol.path and definition.span.holds(line):
        return False
    for parts, _ in document.uses(Span(line, line)):
        if definition.name in parts:
            parts = parts[: parts.index(definition.name) + 1]
            meaning = resolve(change.head, document.path, parts, around.qualified if around else "")
            is_unsure = not isinstance(meaning, Symbol) or meaning.definition.name != parts[-1]
            is_long = len(terms_of(definition.name)) > 1
            if meaning == symbol or (is_unsure and is_long):
                return True
    return False


def _order(suspect: Suspect) -> tuple[float, str, int]:
    return -round(suspect.score, 6), suspect.claim.path, suspect.claim.line


def _spread(suspects: Iterable[Suspect]) -> list[Suspect]:
    """Each further sentence of a file or on a hunk ranks lower, so that none fills the limit."""
    seen: Counter[object] = Counter()
    spread = []
    for each in sorted(suspects, key=_order):
        kinds = (each.claim.path, each.hunks[:1], each.claim.text)
        crowding = sum(seen[kind] * cost for kind, cost in zip(kinds, _CROWDING, strict=True))
        spread.append(each._replace(score=each.score / math.pow(1 + crowding, 0.25)))
        seen.update(kinds)
    return sorted(spread, key=_order)
