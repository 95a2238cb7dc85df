"""The sentences that a change may have made false, or wrote wrongly, the likeliest first."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import zip_longest

from ...core.text import squeeze
from ...extractor.claim import Claim, claims_in
from ...extractor.file_roles import is_generated, is_own_code, is_test
from ...extractor.language import language_of
from ...repository.search import may_be_text
from ...resolver.changes.comparison import Comparison, Pair
from ..engine.session import Session
from ..rules.promises.maybe_due import Due, maybe_due
from .comments import in_changed_file, naming_what_left, tied_by_name
from .evidence import called_code, change_rows, hunk_passages, related_code, uses_of
from .hunks import file_hunk, hunks_of, text_document
from .pages import page_sentences
from .question import Passage, Pending
from .relevance import HunkIndex, Rarity, Suspect
from .sentences import group_of, importance, is_promise, is_worth_asking
from .terms import names_in, sentence_terms, telling_words

# A page's sentence is always asked about from the first score, and a comment from the second.
_PLAIN, _WEAK = 3.2, 1.3
# What an earlier question on the same file, the same hunk or the same words costs.
_CROWDING = (0.15, 0.15, 1)
_HUNKS_SHOWN = 5
# One question in so many is kept for new sentences.
_NEW_SHARE = 12


class ChangeQuestions:
    """`paths` are the changed files that may be sent, and `is_open` says what may be asked."""

    def __init__(
        self,
        session: Session,
        change: Comparison,
        paths: set[str],
        is_open: Callable[[Claim], bool],
    ) -> None:
        self._session, self._change, self._is_open = session, change, is_open
        self._old_wording = cache(lambda path: squeeze((change.base.text(path) or "").encode()))
        covered = sorted(filter(session.policy.covers, paths))
        self._documents = list(filter(None, map(session.checked_document, covered)))
        moves = {new: old for new, old in change.moved_from.items() if old in paths}
        pairs = [
            Pair(p, text_document(change.base, moves.get(p, p)), text_document(change.head, p))
            for p in sorted(paths - set(moves.values()))
            if is_own_code(p) and may_be_text(p) and (p in covered or not language_of(p))
        ]
        pairs = [p for p in pairs if not any(d and is_generated(d.text) for d in p[1:])]
        unmoved = paths.intersection(change.added + change.deleted) - {*moves, *moves.values()}
        files = [file_hunk(path, is_added=path in change.added) for path in sorted(unmoved)]
        self._index = HunkIndex([*hunks_of(pairs, change.base.snapshot.commit), *files])

    def ranked(self, limit: int) -> tuple[list[Pending], int]:
        """It also counts the new sentences that fall outside their share."""
        due = maybe_due(self._change)
        first = [Pending(e.claim, (e.claim,), partial(self._due_evidence, e), True) for e in due]
        taken = {each.claim for each in due}
        older = self._pending(self._old_sentences() if self._index.hunks else (), taken)
        written = self._grouped(self._new_sentences())
        new = self._pending(written[: sum(each.score > _WEAK for each in written) or 1], taken)
        share, at = max(limit // _NEW_SHARE, 1), limit - limit // _NEW_SHARE - len(first)
        return [*first, *older[:at], *new[:share], *older[at:]], len(new[share:])

    def _pending(self, suspects: Iterable[Suspect], taken: set[Claim]) -> list[Pending]:
        kept = [each for each in suspects if each.claim not in taken]
        taken.update(claim for each in kept for claim in group_of(each.claim))
        return [Pending(e.claim, group_of(e.claim), partial(self._evidence, e)) for e in kept]

    def _old_sentences(self) -> Iterator[Suspect]:
        """Comments and pages take turns. A larger change lets in more pages of low score."""
        session, index = self._session, self._index
        found = [e for d in self._documents for e in in_changed_file(d, index)]
        found += (*tied_by_name(session, index), *naming_what_left(session, index))
        comments = self._grouped(each for each in found if self._is_old(each.claim))
        comments = comments[: sum(each.score >= _WEAK for each in comments) or 2]
        found = list(page_sentences(session, self._change, index))
        pages = self._grouped(each for each in found if self._is_old(each.claim))
        losing = sum(bool(hunk.went) and not is_test(hunk.path) for hunk in index.hunks)
        pages = pages[: sum(each.score >= _PLAIN for each in pages) + 1 + round(losing**0.7 * 2)]
        return (each for turn in zip_longest(comments, pages) for each in turn if each)

    def _new_sentences(self) -> Iterator[Suspect]:
        """Doc comments and sentences with names come first, since code can settle those."""
        for claim in (e for d in self._documents if not is_test(d.path) for e in claims_in(d)):
            if is_worth_asking(claim) and not self._is_old(claim) and not is_promise(claim):
                score = min(len(names_in(claim.text, is_code=False)), 3) + 2 * bool(claim.owner)
                yield Suspect((score + 1) * importance(claim.path), claim, ())

    def _evidence(self, suspect: Suspect) -> Iterator[Passage]:
        yield from hunk_passages(suspect.hunks[:_HUNKS_SHOWN], "The change")
        yield from called_code(suspect.claim, self._change.head)
        yield from () if suspect.hunks else related_code(suspect.claim, self._session)

    def _due_evidence(self, due: Due) -> Iterator[Passage]:
        yield Passage("What the change gave up", change_rows(due.changes, "It"))
        for word in telling_words(due.awaited)[:3]:
            yield uses_of(word, due.claim, self._change.head)
        hunks = self._index.match(sentence_terms(due.awaited), Rarity()).hunks
        yield from hunk_passages(hunks[:2], "The change")

    def _grouped(self, suspects: Iterable[Suspect]) -> list[Suspect]:
        """Keeps one suspect of each group. Each further one of a file or a hunk ranks lower."""
        groups: dict[Claim, Suspect] = {}
        seen: Counter[object] = Counter()
        for each in sorted(suspects, key=_order):
            if known := groups.get(first := group_of(each.claim)[0]):
                hunks = (*known.hunks[:3], *each.hunks[:1], *known.hunks[3:])
                groups[first] = known._replace(hunks=tuple(dict.fromkeys(hunks)))
            elif self._is_open(each.claim):
                kinds = (each.claim.path, each.hunks[:1], each.claim.text)
                crowding = sum(seen[k] * cost for k, cost in zip(kinds, _CROWDING, strict=True))
                groups[first] = each._replace(score=each.score / (1 + crowding) ** 0.25)
                seen.update(kinds)
        return sorted(groups.values(), key=_order)

    def _is_old(self, claim: Claim) -> bool:
        paths, wording = self._change.paths, claim.wording
        sources = filter(language_of, (claim.path, *paths))
        return claim.path not in paths or any(wording in self._old_wording(p) for p in sources)


def _order(suspect: Suspect) -> tuple[float, str, int]:
    return -round(suspect.score, 6), suspect.claim.path, suspect.claim.line
