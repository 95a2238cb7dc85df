"""Follows a rule's lead to the earlier snapshots in which a statement may have held."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial
from itertools import islice

from ...core.change import Thing
from ...core.errors import UnreadableError
from ...core.groups import grouped
from ...core.text import squeeze, tokens
from ...extractor.claim import Claim
from ...extractor.document import Document
from ...extractor.file_roles import is_own_code
from ...extractor.prose.stance import is_plain_statement
from ...repository.change import Edit
from ...repository.history.removed_tokens import IMPORTED
from ...repository.history.sentences import SentenceHistory
from ...resolver.changes.swaps import is_swapped
from ...resolver.names.symbols import is_used
from ...resolver.view import View
from ..rule import CANNOT_TELL, AnyRule, Lead, Statement, Verdict
from .candidate import Candidate, bind_and_judge, was_code
from .dating import sentence_history
from .session import Session

_MAX_SNAPSHOTS = 6
_MAX_EDITS = 200
_FEW_EDITS = 2
_IN_OWN_FILE = ("nearby", "swap", "header")
_HEADER_LINES = 15
_LINES_ABOVE = 12
_LINES_BELOW = 10
_NO_CODE = re.compile(r"\s*(?:# |// |/?\*+ |>>> )")


class HistorySearch:
    """Serves one file, whose history it keeps at hand."""

    def __init__(self, session: Session, document: Document) -> None:
        self._session = session
        self._document = document
        self._tip = session.view.snapshot.commit
        self._histories: dict[Claim, SentenceHistory | None] = {}

    def follow(
        self, lead: Lead, rule: AnyRule, statement: Statement, claim: Claim
    ) -> Candidate | Verdict | None:
        """What has become of the statement since it held. None if history never had it hold."""
        if lead.or_written:
            first = self.follow(lead._replace(or_written=False), rule, statement, claim)
            return first or self.follow(Lead("written"), rule, statement, claim)
        if lead.any_token:
            leads = (lead._replace(token=each, any_token=False) for each in lead.token.split())
            gone = (
                e
                for e in filter(self._is_worth_following, leads)
                if not is_used(self._session.view, e.token)
            )
            answers = (self.follow(each, rule, statement, claim) for each in gone)
            return next((each for each in answers if isinstance(each, Candidate)), None)
        if not self._is_worth_following(lead):
            return None
        session, answer = self._session, None
        if lead.where == "swap" and not is_used(session.view, lead.token):
            lead = lead._replace(where="nearby")
        with suppress(UnreadableError):
            for commit in islice(self._commits(lead, claim), _MAX_SNAPSHOTS):
                then = session.view_at(commit)
                path = self._path_at(claim, then.snapshot.blob_of(claim.path), commit)
                if not path and not _counts_earlier(lead, claim):
                    break
                file = path or self._name_at(commit)
                found = bind_and_judge(rule, statement, claim, then, path, session.view, file)
                if isinstance(found, Candidate):
                    is_disabled = path and rule.needs == "sentence" and was_code(claim, then, path)
                    return (
                        CANNOT_TELL if is_disabled else self._declared(lead, rule, statement, found)
                    )
                answer = answer or found
        return answer

    def _declared(
        self, lead: Lead, rule: AnyRule, statement: Statement, found: Candidate
    ) -> Candidate:
        """The last use of a name may outlive its declaration, which is the better evidence."""
        if not (lead.line and (ended := found.verdict.ended) and ended.kind == "name"):
            return found
        lead = lead._replace(line="", any_time=False)
        earlier = self.follow(lead, rule, statement, found.claim)
        return earlier if isinstance(earlier, Candidate) else found

    def _is_worth_following(self, lead: Lead) -> bool:
        token, session = lead.token.lower(), self._session
        if lead.where in _IN_OWN_FILE:
            if self._is_uncommitted(lead):
                return True
            if lead.was_imported and token not in self._imported:
                token = IMPORTED + token
            return token in self._removed_here
        if lead.where in ("removal", "definition", "rename"):
            session.view.reads.add(f"name:{lead.token}")
            return self._is_uncommitted(lead) or session.history_index.was_removed(lead.token)
        if not lead.was_imported:
            return True
        session.view.reads.update((f"name:{token}", f"name:{lead.token}"))
        is_leaving = not session.uncommitted_removals.isdisjoint((token, lead.token))
        return is_leaving or session.history_index.was_removed(IMPORTED + token)

    def _path_at(self, claim: Claim, blob: str | None, commit: str) -> str | None:
        """Where the sentence was at a commit, if it had been written."""
        tracker = self._session.tracker
        if tracker.has(blob, claim.wording):
            return claim.path
        if not (past := self._sentence_history(claim)):
            return None
        path = tracker.path_at(past, commit)
        is_there = tracker.has(self._session.view_at(commit).snapshot.blob_of(path), claim.wording)
        return path if is_there else None

    def _name_at(self, commit: str) -> str:
        """What this file was called at a commit of the first-parent line."""
        age = self._session.history.age.get(commit, 0)
        names = self._session.tracker.names_of(self._document.path)
        return [path for path, since in names if since <= age][-1]

    def _commits(self, lead: Lead, claim: Claim) -> Iterator[str]:
        """Newest first."""
        if not self._tip:
            return
        if lead.where in ("written", "rewritten", "edited", "authored"):
            yield from self._when_written(lead, claim)
            return
        if self._is_uncommitted(lead):
            yield self._tip
        seen = set()
        for edit in self._edits(lead, claim):
            if edit.commit not in seen and (parent := self._session.history.parent(edit.commit)):
                seen.add(edit.commit)
                yield parent

    def _edits(self, lead: Lead, claim: Claim) -> Iterator[Edit]:
        history_index, reads = self._session.history_index, self._session.view.reads
        if lead.where == "deletion":
            name = lead.token.rpartition("/")[2]
            reads.add(f"part:{name}")
            edits: Sequence[Edit] = history_index.deletions.get(name, ())
            yield from (edit for edit in edits if _is_at(edit.path, lead.token))
        elif lead.where in _IN_OWN_FILE:
            edits = self._removed_here.get(lead.token.lower(), [])
            # In a swap the token left in this very case.
            if lead.where == "swap":
                edits = [e for e in edits if f" {lead.token} " in self._removals[e]]
            edits = self._since_written(edits, claim)
            yield from (edit for edit in edits if self._was_beside(edit, lead, claim))
            # The code may have got to a library through another function of the file.
            if lead.was_imported:
                yield from self._removed_here.get(IMPORTED + lead.token.lower(), ())[:1]
        else:
            edits = [edit for edit in history_index.removals(lead.token) if _is_in(edit.path, lead)]
            edits = edits if _counts_earlier(lead, claim) else self._since_written(edits, claim)
            yield from (edit for edit in edits[:_MAX_EDITS] if self._had(edit, lead))

    def _since_written(self, edits: Sequence[Edit], claim: Claim) -> Sequence[Edit]:
        """To date the sentence costs less than to look into a few more edits."""
        if len(edits) <= _FEW_EDITS or not (past := self._sentence_history(claim)):
            return edits
        age = self._session.history.age
        written = age[past.edits[-1].commit] if past.is_whole else len(age)
        return [edit for edit in edits if age[edit.commit] < written]

    def _had(self, edit: Edit, lead: Lead) -> bool:
        """Whether the file was as the lead asks, before the edit."""
        assert edit.old
        session = self._session
        if lead.where == "rename":
            read = partial(session.context.parse_cache.text, session.view.snapshot)
            return is_swapped(lead.token, read(edit.old), read(edit.new)) if edit.new else False
        is_definition = lead.where == "definition"
        if lead.line and session.has_line(edit.old, lead.token, lead.line):
            return True
        return session.defined(edit.path, edit.old, lead.token) if is_definition else not lead.line

    def _is_uncommitted(self, lead: Lead) -> bool:
        changes = self._session.view.snapshot.changes
        if lead.where == "deletion":
            return any(not blob and _is_at(p, lead.token) for p, blob in changes.items())
        if lead.where in _IN_OWN_FILE:
            return self._document.path in changes
        return lead.token in self._session.uncommitted_removals

    def _when_written(self, lead: Lead, claim: Claim) -> Iterator[str]:
        if not (past := self._sentence_history(claim)):
            return
        history = self._session.history
        commit = past.edits[-1].commit if past.is_whole else history.commits[-1]
        if lead.where == "edited" and not (past.is_whole and past.edits[-1].old):
            return
        if lead.where == "rewritten":
            path = self._session.tracker.path_at(past, commit)
            then = self._session.view_at(commit)
            blob = then.snapshot.blob_of(path)
            lines = self._document.lines[claim.scope.first - 1 : claim.scope.last]
            is_same = all(_is_spelled_alike(e, then, self._session.view) for e in lead.constants)
            if is_same and self._session.tracker.has(blob, squeeze("".join(lines).encode())):
                return
        yield commit
        if lead.where == "authored" and len(self._session.repo.parents(commit)) > 1:
            authored = self._session.tracker.written(past, claim.wording)
            if authored and authored.commit and authored.commit != commit:
                yield authored.commit

    def _was_beside(self, edit: Edit, lead: Lead, claim: Claim) -> bool:
        """A cheap look at the old text, which spares parsing most old files."""
        assert edit.old
        if not self._session.tracker.has(edit.old, claim.wording):
            return False
        if (old := self._lines_beside(edit.old, lead, claim)) is None:
            return True
        token = lead.token.lower()
        if not any(token in tokens(text.lower()) for text in old if token in text.lower()):
            return False
        if lead.where != "swap" or not (new := self._lines_beside(edit.new, lead, claim)):
            return True
        return is_swapped(lead.token, "\n".join(old), "\n".join(new))

    def _lines_beside(self, blob: str | None, lead: Lead, claim: Claim) -> list[str] | None:
        """The code near the sentence in one version of its file, if its place is plain to see."""
        session, lines = self._session, self._document.lines
        text = session.context.parse_cache.text(session.view.snapshot, blob) if blob else ""
        if (at := text.find(max(lines[claim.line - 1 : claim.end_line], key=len).strip())) < 0:
            return None
        line = text.count("\n", 0, at)
        first = max(line - (claim.line - min(claim.scope.first, claim.line)) - _LINES_ABOVE, 0)
        last = line + max(claim.scope.last - claim.line, 0) * 2 + _LINES_BELOW
        window = text.split("\n", last)[first:last]
        kept = lines[claim.comment.line - 1 : claim.comment.last]
        above, below = window[: line - first + 1], window[line - first :]
        is_inside = claim.comment.style == "docstring"
        if is_inside and kept[0] in above and kept[-1] in below:
            # The rest of the old docstring is no code either.
            above, below = above[: -above[::-1].index(kept[0]) - 1], below[below.index(kept[-1]) :]
        window = above + below
        if lead.where == "header":
            window = _header(above, claim) if is_inside else below[: len(kept) + _HEADER_LINES]
        return [each for each in window if each not in kept and not _NO_CODE.match(each)]

    def _sentence_history(self, claim: Claim) -> SentenceHistory | None:
        if claim not in self._histories:
            self._histories[claim] = sentence_history(self._session, claim)
        return self._histories[claim]

    @cached_property
    def _imported(self) -> set[str]:
        return tokens(" ".join(each.module for each in self._document.imports).lower())

    @cached_property
    def _removals(self) -> dict[Edit, str]:
        """The edits of this file, under its earlier names too, with the tokens that left."""
        history_index = self._session.history_index
        found: list[tuple[Edit, str]] = []
        for path, since in self._session.tracker.names_of(self._document.path):
            removals = history_index.removals_from(path).items()
            found += [each for each in removals if history_index.age[each[0].commit] >= since]
        return dict(sorted(found, key=lambda each: history_index.age[each[0].commit]))

    @cached_property
    def _removed_here(self) -> dict[str, list[Edit]]:
        """The same by lower-case token."""
        removals = self._removals.items()
        return grouped((each, edit) for edit, left in removals for each in {*left.lower().split()})


def _counts_earlier(lead: Lead, claim: Claim) -> bool:
    return lead.any_time and is_plain_statement(claim)


def _is_spelled_alike(constant: Thing, then: View, now: View) -> bool:
    line = now.evidence(constant.path, constant.line, "").excerpt
    return constant.value in line and f"\n{line}\n" in f"\n{then.text(constant.path)}"


def _header(above: list[str], claim: Claim) -> list[str]:
    """Of the lines above a docstring's sentence, those that declare its owner, if it shows."""
    opening = f" {claim.owner.name}(" if claim.owner else "\n"
    starts = [at for at, line in enumerate(above) if opening in line]
    lines = above[starts[-1] :] if starts else above
    ends = (at for at, line in enumerate(lines) if line.rstrip().endswith(":"))
    return lines[: next(ends, len(lines)) + 1] if starts else lines


def _is_in(path: str, lead: Lead) -> bool:
    if lead.paths:
        return path in lead.paths or path[: path.rfind("/") + 1] in lead.paths
    return is_own_code(path)


def _is_at(path: str, tail: str) -> bool:
    return f"/{tail}/" in f"/{path}/" or f"/{posixpath.splitext(path)[0]}".endswith(f"/{tail}")
