"""The sentences that a change may have made false, each with how likely that is."""

import math
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache, cached_property

from ...core.text import lines_with, longest_token, squeeze
from ...extractor.claim import Claim
from ...extractor.file_roles import (
    is_generated,
    is_test,
    is_vendored,
    may_be_code,
)
from ...extractor.language import language_of
from ...repository.search import may_be_text
from ...resolver.changes.comparison import Comparison, Pair
from ..engine.session import Session
from .comments import CommentSearch
from .evidence import called_code, changes, in_its_place
from .hunks import file_hunk, hunks_of, text_document
from .pages import page_sentences
from .privacy import Privacy
from .prompt import question_of
from .question import Question
from .relevance import HunkIndex, Suspect
from .terms import names_in

# A page's sentence is always asked about with the first score, and never below the second.
_PLAIN, _FAINT = 3.2, 1.5
_FAINT_A_HUNK = 2
_RETRACTED = 1.6
_HUNKS_SHOWN = 5
# What an earlier question on the same file, the same hunk or the same words costs.
_CROWDING = (0.15, 0.15, 1)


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
        comments = CommentSearch(self._session, self._change, self._index, self._covers).suspects()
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

    def _in_pages(self) -> list[Suspect]:
        """All that plainly speak of the change, and the best of the rest: more for a larger one."""
        pages = page_sentences(self._session, self._index, self._covers, _FAINT, self._is_in_code)
        found = [Suspect(score, c, hunks) for c, (score, hunks) in pages if self._stood_before(c)]
        found = _spread(map(self._with_retractions, found))
        plain = sum(each.score >= _PLAIN for each in found)
        losing = sum(bool(hunk.went) and not is_test(hunk.path) for hunk in self._index.hunks)
        return found[: plain + 1 + round(losing**0.7 * _FAINT_A_HUNK)]

    def _with_retractions(self, suspect: Suspect) -> Suspect:
        """A name that the change took out of some pages is likely to be wrong in the others."""
        if self._retracted.isdisjoint(names_in(suspect.claim.text, is_code=False)):
            return suspect
        return suspect._replace(score=suspect.score * _RETRACTED)

    @cached_property
    def _retracted(self) -> set[str]:
        change = self._change
        pages = [p for p in change.paths if (language := language_of(p)) and language.is_page]
        old, new = (
            names_in("\n".join(view.text(path) or "" for path in pages), is_code=False)
            for view in (change.base, change.head)
        )
        return old - new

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
