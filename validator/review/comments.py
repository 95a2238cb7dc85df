"""The comments that a change bears on: on the changed code, on its callers, and on what it uses."""

import posixpath
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice

from ...core.text import lines_with, tokens
from ...extractor.claim import Claim, claims_of
from ...extractor.document import Document
from ...extractor.file_roles import is_test
from ...extractor.prose.tokens import is_distinctive
from ...extractor.syntax.outline import Comment, Span
from ...resolver.changes.comparison import Comparison
from ...resolver.names.lookup import resolve
from ...resolver.names.symbols import Symbol, kin_of
from ..engine.session import Session
from .hunks import Hunk
from .relevance import HunkIndex, Rarity, Suspect
from .sentences import importance, is_worth_asking
from .terms import sentence_terms

# What each tie between a comment and a change is worth. Shared words add to it.
_OWN_CODE, _NEARBY, _CALLED_CODE, _USED = 1.7, 0.8, 1.0, 1.0
_WORDS = 0.6
# With no such tie, a sentence needs this score from its words. With a loose one, the lower.
_PLAIN, _FAINT = 2.6, 1.2
_SENTENCES_A_COMMENT = 3
_LONG_SCOPE = 60
_LINES_NEARBY = 4
_FILES_A_NAME, _FILES_OPENED = 12, 40
_CALLERS, _NAMES_FOLLOWED = 2, 8


class CommentSearch:
    def __init__(
        self, session: Session, change: Comparison, index: HunkIndex, covers: Callable[[str], bool]
    ) -> None:
        self._session = session
        self._change = change
        self._index = index
        self._covers = covers
        self._files_left = _FILES_OPENED

    def suspects(self) -> Iterator[Suspect]:
        by_path: dict[str, list[Hunk]] = {}
        by_symbol: dict[Symbol, list[Hunk]] = {}
        for hunk in self._index.hunks:
            by_path.setdefault(hunk.path, []).append(hunk)
            if symbol := self._altered(hunk):
                by_symbol.setdefault(symbol, []).append(hunk)
        for path, hunks in by_path.items():
            document = self._session.checked_document(path) if self._covers(path) else None
            if document and not document.language.is_page:
                rarity = Rarity(sentence_terms(comment.text) for comment in document.comments)
                for comment in document.comments:
                    yield from self._in_changed_file(document, comment, hunks, rarity)
        yield from self._on_what_it_uses(by_symbol)
        for symbol, hunks in by_symbol.items():
            yield from self._on_callers(symbol, hunks)

    def _in_changed_file(
        self, document: Document, comment: Comment, hunks: list[Hunk], rarity: Rarity
    ) -> Iterator[Suspect]:
        scope, owner = document.scope_of(comment), document.owner_of(comment)
        own = [hunk for hunk in hunks if hunk.touches(scope)]
        # What is said of a whole class or file seldom rests on the few lines that changed.
        is_wide = scope.last - scope.first > _LONG_SCOPE and not (
            owner and owner.kind == "function"
        )
        is_own = bool(own) and not is_wide
        near = Span(comment.line - _LINES_NEARBY, max(scope.last, comment.last) + _LINES_NEARBY)
        is_nearby = bool(own) or (not owner and any(hunk.touches(near) for hunk in hunks))
        enough = _FAINT if is_nearby else _PLAIN
        terms, match = sentence_terms(comment.text), self._index.match
        if not is_own and not match(terms, rarity, document.path, enough).hunks:
            return
        claims = list(filter(is_worth_asking, claims_of(document, comment)))
        matches = [(match(sentence_terms(c.text), rarity, document.path), c) for c in claims]
        matches.sort(key=lambda each: -each[0].score)
        weight = importance(document.path) * (1 if any(hunk.went for hunk in own) else 0.8)
        for rank, ((score, like), claim) in enumerate(matches):
            is_short = len(claims) <= _SENTENCES_A_COMMENT
            is_main = is_own and (is_short or claim is claims[0])
            if is_main or score >= (enough if rank < _SENTENCES_A_COMMENT else _PLAIN):
                tie = _OWN_CODE if is_own else _NEARBY * is_nearby
                shown = (*(h for h in like if h in own), *(own if is_own else ()), *like)
                yield Suspect((tie + score * _WORDS) * weight, claim, tuple(dict.fromkeys(shown)))

    def _on_callers(self, symbol: Symbol, hunks: list[Hunk]) -> Iterator[Suspect]:
        claims = []
        for document in self._files_with(symbol.definition.name, symbol.path):
            lines = [
                line
                for line, code in enumerate(document.bare_code, 1)
                if symbol.definition.name in code and self._is_use(document, line, symbol)
            ]
            for comment in document.comments if lines else ():
                scope = document.scope_of(comment)
                if scope.last - scope.first <= _LONG_SCOPE and any(map(scope.holds, lines)):
                    claims += claims_of(document, comment)
        for rank, (score, claim) in enumerate(_by_words(claims, hunks)):
            if rank < _CALLERS or score >= _PLAIN:
                yield Suspect(_CALLED_CODE + score * _WORDS, claim, tuple(hunks))

    def _on_what_it_uses(self, by_symbol: dict[Symbol, list[Hunk]]) -> Iterator[Suspect]:
        """A setting's comment tells what other code does with it, and that code has changed."""
        users: dict[str, list[Hunk]] = {}
        counts: Counter[str] = Counter()
        for hunk in (hunk for hunks in by_symbol.values() for hunk in hunks if hunk.went):
            changed = tokens(f"{hunk.went}\n{hunk.came}")
            for name in sorted(tokens("\n".join(row.code for row in hunk.passage.rows))):
                if is_distinctive(name):
                    users.setdefault(name, []).append(hunk)
                    counts[name] += 2 if name in changed else 1
        for name, _ in counts.most_common(_NAMES_FOLLOWED):
            hunks = users[name]
            claims = [
                claim
                for document in self._files_with(name, hunks[0].path, is_defined=True)
                for comment in document.comments
                if (owner := document.owner_of(comment)) and owner.name == name
                for claim in claims_of(document, comment)
            ]
            for score, claim in _by_words(claims, hunks, apart_from=name):
                is_setting = claim.owner and claim.owner.kind in ("field", "variable")
                if score >= (_FAINT if is_setting else _PLAIN):
                    yield Suspect(_USED + score * _WORDS, claim, tuple(hunks))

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

    def _files_with(self, name: str, near: str, *, is_defined: bool = False) -> Iterator[Document]:
        """The nearest few. Each is read, so that a scan and the index give the same ones."""
        head = self._change.head
        paths = [
            path
            for path in (head.candidates(name) if self._files_left else ())
            if kin_of(path) == kin_of(near) and not is_test(path) and self._covers(path)
        ]
        paths.sort(key=lambda path: -len(posixpath.commonprefix([path, near])))
        having = (path for path in paths if any(lines_with(head.text(path) or "", name)))
        for path in islice(having, _FILES_A_NAME // 3 if is_defined else _FILES_A_NAME):
            if self._files_left and (not is_defined or head.defines(path, name)):
                self._files_left -= path not in self._change.paths
                yield from filter(None, [self._session.checked_document(path)])

    def _is_use(self, document: Document, line: int, symbol: Symbol) -> bool:
        """A method called on a value cannot be resolved, so there a long name has to do."""
        name, around = symbol.definition.name, document.enclosing(line)
        if document.path == symbol.path and symbol.definition.span.holds(line):
            return False
        for parts, _ in document.uses(Span(line, line)):
            if name in parts:
                inside = around.qualified if around else ""
                used = parts[: parts.index(name) + 1]
                meaning = resolve(self._change.head, document.path, used, inside)
                is_unsure = not isinstance(meaning, Symbol) or meaning.definition.name != name
                if meaning == symbol or (is_unsure and is_distinctive(name)):
                    return True
        return False


def _by_words(
    claims: list[Claim], hunks: list[Hunk], apart_from: str = ""
) -> list[tuple[float, Claim]]:
    """The sentences with most in common with the hunks first."""
    if not (claims := list(filter(is_worth_asking, claims))):
        return []
    index, rarity, given = HunkIndex(hunks), Rarity(), sentence_terms(apart_from)
    scored = [(index.match(sentence_terms(c.text) - given, rarity).score, c) for c in claims]
    return sorted(scored, key=lambda each: -each[0])
