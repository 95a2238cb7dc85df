"""The comments that a change bears on: on the changed code, on its callers, and on what it uses."""

import posixpath
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from ...core.text import lines_with, tokens
from ...extractor.claim import claims_of
from ...extractor.document import Document
from ...extractor.file_roles import is_test
from ...extractor.prose.tokens import is_distinctive
from ...extractor.syntax.outline import Span
from ...resolver.names.symbols import is_used, kin_of, stands_in
from ..engine.session import Session
from .hunks import Hunk
from .relevance import HunkIndex, Rarity, Suspect
from .sentences import importance, is_worth_asking
from .terms import sentence_terms

# What each tie between a comment and a change is worth. Shared words add to it.
_OWN_CODE, _NEARBY, _BY_NAME, _LEFT, _WORDS = 1.7, 0.8, 1.0, 4.0, 0.6
# With no such tie, a sentence needs this score from its words. With a loose one, the lower.
_PLAIN, _FAINT = 2.6, 1.2
_LONG_SCOPE, _LINES_NEARBY = 60, 4
_FILES_A_NAME, _NAMES_FOLLOWED, _CALLERS = 8, 12, 2


def in_changed_file(document: Document, index: HunkIndex) -> Iterator[Suspect]:
    path = document.path
    hunks = [each for each in index.hunks if each.path == path]
    rarity = Rarity(sentence_terms(comment.text) for comment in document.comments)
    for comment in document.comments if hunks else ():
        scope, owner = document.scope_of(comment), document.owner_of(comment)
        own = [hunk for hunk in hunks if hunk.touches(scope)]
        # What is said of a whole class or file seldom rests on the few lines that changed.
        is_whole = scope.last - scope.first < _LONG_SCOPE or (owner and owner.kind == "function")
        is_own = own and is_whole
        near = Span(comment.line - _LINES_NEARBY, max(scope.last, comment.last) + _LINES_NEARBY)
        is_nearby = bool(own) or (not owner and any(hunk.touches(near) for hunk in hunks))
        enough = _FAINT if is_nearby else _PLAIN
        if not (is_own or index.match(sentence_terms(comment.text), rarity, path, enough).hunks):
            continue
        weight = importance(document.path) * (1 if any(hunk.went for hunk in own) else 0.8)
        claims = (e for e in claims_of(document, comment) if is_worth_asking(e, examples=True))
        for at, claim in enumerate(claims):
            score, like = index.match(sentence_terms(claim.text), rarity, path)
            # A line of an example is all names, and so would outrank prose.
            if (is_own and not at) or score >= (enough if claim.role == "prose" else _PLAIN):
                tie = _OWN_CODE if is_own else _NEARBY * is_nearby
                shown = (*(h for h in like if h in own), *(own if is_own else ()), *like)
                yield Suspect((tie + score * _WORDS) * weight, claim, tuple(dict.fromkeys(shown)))


def tied_by_name(session: Session, index: HunkIndex) -> Iterator[Suspect]:
    """The comments that name or call what was altered, or are on what the altered lines use."""
    altered: dict[str, list[Hunk]] = {}
    used: dict[str, list[Hunk]] = {}
    counts: Counter[str] = Counter()
    for hunk in (each for each in index.hunks if each.is_edit and not is_test(each.path)):
        if hunk.around:
            altered.setdefault(hunk.around.name, []).append(hunk)
            counts[hunk.around.name] += 4
        shown = tokens("\n".join(row.code for row in hunk.passage.rows)) if hunk.went else ()
        for name in sorted(filter(is_distinctive, shown)):
            used.setdefault(name, []).append(hunk)
            counts[name] += 1 + (name in hunk.went)
    for name, _ in counts.most_common(_NAMES_FOLLOWED):
        hunks, found = altered.get(name) or used[name], []
        own, given = HunkIndex(hunks), sentence_terms(name)
        for document in _files_with(session, name, hunks[0].path, name in altered):
            is_known = is_distinctive(name) or document.path == hunks[0].path
            is_known = is_known or any(each.alias == name for each in document.imports)
            for comment in document.comments:
                scope, owner = document.scope_of(comment), document.owner_of(comment)
                code = document.code_in(scope) if scope.last - scope.first < _LONG_SCOPE else ""
                is_on_it = bool(owner and owner.name == name)
                is_use = is_known and not is_on_it and name in tokens(f"{comment.text} {code}")
                is_tied = is_use if name in altered else is_on_it
                claims = claims_of(document, comment) if is_tied else ()
                for claim in filter(is_worth_asking, claims):
                    score = own.match(sentence_terms(claim.text) - given, Rarity()).score
                    found.append((score + _FAINT * (name in claim.text and not is_on_it), claim))
        for rank, (score, claim) in enumerate(sorted(found, key=lambda each: -each[0])):
            if score >= _PLAIN or (rank < _CALLERS and (name in altered or score >= _FAINT)):
                yield Suspect(_BY_NAME + score * _WORDS, claim, tuple(hunks))


def naming_what_left(session: Session, index: HunkIndex) -> Iterator[Suspect]:
    """The sentences with a name that left their file's code, or all code."""
    view, losses = session.view, dict[str, list[Hunk]]()
    for hunk in index.hunks:
        for name in sorted(filter(is_distinctive, tokens(hunk.went) - tokens(hunk.came))):
            losses.setdefault(name, []).append(hunk)
    for name, hunks in losses.items():
        paths = {e.path for e in hunks if not stands_in(view, e.path, name, strings=True)}
        is_gone = bool(paths) and not is_used(view, name)
        having = _having(session, name, view.candidates(name) if is_gone else sorted(paths))
        for document in filter(None, map(session.checked_document, having)):
            for comment in (each for each in document.comments if name in each.text):
                for claim in claims_of(document, comment):
                    if any(lines_with(claim.text, name)) and is_worth_asking(claim, examples=True):
                        yield Suspect(_LEFT + _LEFT * is_gone, claim, tuple(hunks))


def _files_with(session: Session, name: str, near: str, is_any_use: bool) -> Iterator[Document]:
    """The nearest few files in the same language that define the name, or use it at all."""
    view = session.view
    paths = [p for p in view.candidates(name) if kin_of(p) == kin_of(near) and not is_test(p)]
    paths.sort(key=lambda path: -len(posixpath.commonprefix([path, near])))
    wanted = (p for p in _having(session, name, paths) if is_any_use or view.defines(p, name))
    return filter(None, map(session.checked_document, wanted))


def _having(session: Session, name: str, paths: list[str]) -> Iterator[str]:
    """The first few files with the name. Each is read, so that a scan and the index agree."""
    covered = filter(session.policy.covers, paths)
    having = (path for path in covered if any(lines_with(session.view.text(path) or "", name)))
    return islice(having, _FILES_A_NAME)
