"""The sentences of a whole snapshot, by how far their code has moved since they were written."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial

from ...core.finding import Finding
from ...core.secrets import masked_finding
from ...core.text import tokens
from ...extractor.claim import Claim, claims_in
from ...extractor.file_roles import is_agent_instructions
from ...extractor.syntax.outline import Span
from ...resolver.changes.comparison import Pair
from ..engine.candidate import same_claim
from ..engine.dating import sentence_history
from ..engine.session import Session
from .evidence import called_code, hunk_passages, related_code, surrounding_span
from .hunks import hunks_of, text_document
from .question import Passage, Pending, remark, rows_of
from .relevance import HunkIndex, Rarity
from .sentences import group_of, importance, is_promise, is_worth_asking
from .since_written import lost_names, promise_history, word_history
from .terms import terms_of

# History is read for this many questions for each one that is asked.
_LOOKED_INTO, _FEWEST_LOOKED_INTO = 3, 100
_HUNKS_SHOWN = 4


class AuditQuestions:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._past = lru_cache(maxsize=256)(self._find_past)

    def ranked(self, paths: Iterable[str], limit: int) -> list[Pending]:
        """A rough score orders all sentences, and history then orders the first of them again."""
        groups: dict[Claim, tuple[float, Claim]] = {}
        rough = (each for path in paths for each in self._rough_scores(path))
        for score, claim in sorted(rough, key=lambda each: -each[0]):
            groups.setdefault(group_of(claim)[0], (score, claim))
        scored, count = list(groups.values()), max(limit * _LOOKED_INTO, _FEWEST_LOOKED_INTO)
        first, closer = sorted(scored[:count], key=lambda each: each[1].path), []
        for done, (score, claim) in enumerate(first, 1):
            moved = self._share_changed(claim)
            is_urgent = moved > 0 and is_agent_instructions(claim.path)
            closer.append(((is_urgent, moved > 0, score + moved * 2), claim))
            self._session.repo.progress("Choosing questions", done, len(first))
        closer.sort(key=lambda each: each[0], reverse=True)
        return [self.pending(each[1]) for each in (*closer, *scored[count:])]

    def pending(self, claim: Claim, finding: Finding | None = None) -> Pending:
        """With a finding, it asks only for a rewrite."""
        group = (claim,) if finding else group_of(claim)
        evidence = partial(self._evidence, claim, finding and masked_finding(finding))
        return Pending(claim, group, evidence, not finding and is_promise(claim), finding)

    def _evidence(self, claim: Claim, finding: Finding | None) -> Iterator[Passage]:
        session, (since, then) = self._session, self._past(claim)
        if finding:
            yield Passage("Why it is stale", (remark(finding.message), remark(finding.help)))
        for each in finding.evidence if finding else ():
            rows = [remark(each.message, each.path), remark(each.excerpt, each.path)]
            if not each.commit and (document := text_document(session.view, each.path)):
                rows[1:] = rows_of(document, Span(each.line - 5, each.line + 10))
            yield Passage(f"{each.path}, {'as it was' if each.commit else 'now'}", tuple(rows))
        if then and then.passage != claim.passage:
            hunks = hunks_of([Pair(claim.path, then.document, claim.document)], since)
            hunks = [each for each in hunks if each.touches(surrounding_span(claim))]
            like = HunkIndex(hunks).match(terms_of(claim.text), Rarity()).hunks
            shown = dict.fromkeys([*like[:2], *(e for e in hunks if e.touches(claim.scope)), *like])
            title = "Changed since the sentence was written"
            yield from hunk_passages([*shown][:_HUNKS_SHOWN], title)
        if not finding and is_promise(claim):
            yield from promise_history(session, claim, since)
        for name in lost_names(session, claim, since)[:2]:
            yield word_history(session, name, claim, since)
        yield from called_code(claim, session.view)
        yield from related_code(claim, session)

    def _rough_scores(self, path: str) -> Iterator[tuple[float, Claim]]:
        """A comment scores by its words that left its file, and a page by names that left any."""
        if not (document := (session := self._session).checked_document(path)):
            return
        removals = {} if document.language.is_page else session.history_index.removals_from(path)
        left = terms_of("\n".join(tokens(" ".join(removals.values()))))
        weight = importance(path) * (3 if is_agent_instructions(path) else 1)
        for claim in filter(is_worth_asking, claims_in(document)):
            if claim.in_page:
                score = min(len(lost_names(session, claim)), 3) / 2
            else:
                (first, last), terms = claim.scope, terms_of(claim.text)
                here = terms_of(document.code_in(Span(first, min(last, first + 60))))
                lost = len(terms & left - here) / math.sqrt(len(terms) + 1)
                score = lost + math.log1p(len(removals)) / 10
            if is_promise(claim):
                score += 2 if claim.reading.has("trigger") else 0.5
            yield (score + 0.1) * weight, claim

    def _share_changed(self, claim: Claim) -> float:
        """From 0 to 1: how much of what the sentence rests on has changed since it was written."""
        since, then = self._past(claim)
        lost = len(lost_names(self._session, claim, since)) if since else 0
        is_old = is_promise(claim) and since not in (None, self._session.history.tip)
        old, new = (set(map(str.strip, c.passage.split("\n"))) for c in (then or claim, claim))
        return max(lost / (lost + 1) * claim.in_page, is_old / 4, len(old ^ new) / len(old | new))

    def _find_past(self, claim: Claim) -> tuple[str | None, Claim | None]:
        """The first-parent commit that wrote the sentence and, in a comment, the claim there."""
        session = self._session
        if not (past := sentence_history(session, claim)):
            return None, None
        commit = past.edits[-1].commit if past.is_whole else session.history.commits[-1]
        path = session.tracker.path_at(past, commit)
        return commit, None if claim.in_page else same_claim(claim, session.view_at(commit), path)
