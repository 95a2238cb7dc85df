"""What has become of the things that a sentence names, since it was written."""

import posixpath
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import islice

from ...core.text import longest_token, words
from ...extractor.claim import Claim
from ...extractor.file_roles import is_test
from ...extractor.language import language_of
from ...extractor.manifest_names import may_be_manifest
from ...extractor.prose.lexicon import entries
from ...extractor.prose.reading import Reading
from ...extractor.secrets import masked_lines
from ...extractor.syntax.outline import Span
from ...repository.change import Edit
from ...resolver.changes.listing import changes_in
from ...resolver.view import View
from ..engine.session import Session
from .hunks import text_document
from .question import Passage, Row, remark, rows_of
from .related import is_evidence
from .terms import stem, terms_of

_THINGS = 5
_EXAMPLES = 4
_SUBJECTS = 8
_FILES_OPENED = 40


class SinceWritten:
    """`since` is the commit of the first-parent line that brought the sentence."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._history = session.history_index
        self._paths_at = lru_cache(maxsize=8)(self._read_paths_at)

    def of_names(self, claim: Claim, since: str | None) -> Iterator[Passage]:
        """Only the names of code that some file has lost."""
        names = [
            token.text for token in claim.reading.words if token.is_a("name", "marked", "flag")
        ]
        lost = [name for name in _single(names) if self._removals(name, since)]
        return (self._of_word(name, claim, since) for name in lost[: _THINGS // 2])

    def of_promise(self, claim: Claim, since: str | None) -> Iterator[Passage]:
        things = self._things(claim, since)
        yield self._subjects(claim, things, since)
        yield from (self._of_word(thing, claim, since) for thing in things[:2])
        yield self._languages(claim, since)
        if claim.owner and not claim.owner.local:
            uses = self._uses(claim.owner.name, claim, self._session.view)
            rows = tuple(islice(uses, _EXAMPLES * 3)) or (remark("No other file uses it."),)
            yield Passage(f"Other files that use {claim.owner.name} now", rows)
        lines = sorted({each.line for each in claim.document.imports})[:30]
        imports = (row for line in lines for row in rows_of(claim.document, Span(line, line)))
        yield Passage("What its file imports now", tuple(imports))
        yield from (self._of_word(thing, claim, since) for thing in things[2:])

    def _things(self, claim: Claim, since: str | None) -> list[str]:
        """Names and the words of what is awaited first, and those that the code has been losing."""
        found: dict[str, float] = {}
        size = len(self._session.view.snapshot.blobs)
        for clause in Reading(claim.sentence.paragraph[:600]).clauses:
            is_awaited = clause.opener.is_a("trigger")
            for at, token in enumerate(clause):
                is_plain = token.word in entries() or token.is_a("adverb")
                if is_plain or not token.is_a("name", "marked", "word", "path"):
                    continue
                is_name = not token.is_a("word") or (at > 0 and not token.text.islower())
                for thing in _single([token.text]):
                    now = len(self._session.view.candidates(thing))
                    lost = len({edit.path for edit in self._removals(thing, since)})
                    score = is_name + is_awaited + (thing in claim.text) + lost / (lost + now + 1)
                    found[thing] = max(found.get(thing, 0), score - min(now / size * 5, 1))
        by_spelling = {thing.lower(): thing for thing in sorted(found, key=found.__getitem__)}
        return sorted(by_spelling.values(), key=lambda thing: -found[thing])[:_THINGS]

    def _of_word(self, thing: str, claim: Claim, since: str | None) -> Passage:
        view, wanted = self._session.view, thing.lower()
        having = set(filter(is_evidence, view.candidates(thing)))
        left = {e.path: e for e in reversed(self._removals(thing, since)) if e.path not in having}
        others = having - {claim.path}
        rows = [remark(f'{len(others)} other files of code have "{thing}", perhaps in a comment.')]
        if left:
            rows.append(remark(f'{len(left)} files have lost "{thing}" or were deleted with it.'))
        sizes = Counter(edit.commit for edit in left.values())
        telling = sorted(
            left, key=lambda p: (is_test(p), wanted not in p.lower(), -sizes[left[p].commit])
        )
        rows += [row for path in telling[:_EXAMPLES] for row in self._loss(left[path], thing)]
        then, now = (
            sorted(path for path in paths if wanted in path.lower())
            for paths in (self._paths_at(since), view.snapshot.blobs)
        )
        if then != now and len(wanted) > 3:
            rows.append(remark(f'Paths with "{thing}": {len(then)} then, {len(now)} now.'))
            went = sorted({*then} - {*now, *telling[:_EXAMPLES]})
            rows += [remark(f"{path} is gone.", path) for path in went[:_EXAMPLES]]
        rows += [remark(f"{path} exists.", path) for path in now[:2] if len(wanted) > 3]
        rows += islice(self._uses(thing, claim, view), _EXAMPLES)
        return Passage(f'What has become of "{thing}" since', tuple(rows))

    def _loss(self, edit: Edit, word: str) -> Iterator[Row]:
        """With what the commit's list of changes says of it: a file may only have moved."""
        comparison, cited = (
            self._session.comparison_at(edit.commit),
            self._history.cite(edit.commit),
        )
        listed = changes_in(comparison, edit.path, "import" if edit.new else "file")
        named = (each for each in listed if not edit.new or word.lower() in each.old.name.lower())
        change = next((each for each in named if each.new), None)
        what = f'lost "{word}"' if edit.new else "was moved" if change else "was deleted"
        yield remark(f"{edit.path} {what} on {cited.date}: {cited.subject}", edit.path)
        if change and change.new:
            yield remark(
                f"{change.old.name} was {change.outcome} {change.new.name}.", change.new.path
            )

    def _uses(self, thing: str, claim: Claim, view: View) -> Iterator[Row]:
        """A line of code from each other file that has the word, manifests first."""
        paths = [p for p in view.candidates(thing) if is_evidence(p) and p != claim.path]
        paths.sort(
            key=lambda path: (is_test(path), not may_be_manifest(path), path.count("/"), path)
        )
        for path in paths[:_FILES_OPENED]:
            document = text_document(view, path)
            if not document or thing.lower() not in document.text.lower():
                continue
            for line, code in enumerate(masked_lines(document)[1], 1):
                if thing.lower() in code.lower():
                    yield Row(f"{path}: {code.strip()}", code, path, line)
                    break

    def _removals(self, thing: str, since: str | None) -> list[Edit]:
        """Newest first."""
        age = self._history.age
        spellings = dict.fromkeys((thing, thing.lower(), thing.title()))
        edits = (edit for spelling in spellings for edit in self._history.removals(spelling))
        later = (
            e for e in edits if age[e.commit] < age.get(since or "", 0) and is_evidence(e.path)
        )
        return sorted(later, key=lambda edit: (age[edit.commit], edit.path))

    def _subjects(self, claim: Claim, things: list[str], since: str | None) -> Passage:
        terms, named = terms_of(claim.sentence.paragraph), terms_of("\n".join(things))
        later = self._log[: self._history.age.get(since or "", 0)]
        shared = [(terms & terms_of(line), line) for line in later if named & _stems(line)]
        counts = Counter(term for each, _ in shared for term in each)
        shared.sort(key=lambda each: -round(sum(counts[term] ** -0.3 for term in each[0]), 6))
        lines = sorted(line for _, line in shared[:_SUBJECTS])
        return Passage("Later commits that speak of it", tuple(map(remark, lines)))

    def _languages(self, claim: Claim, since: str | None) -> Passage:
        """A move to another language or build tool shows in the endings of the files."""
        then, now = map(_endings, (self._paths_at(since), self._session.view.snapshot.blobs))
        said = set(words(claim.sentence.paragraph))
        rows = [
            remark(f"Files ending in {ending}: {then[ending]} then, {now[ending]} now.")
            for ending, _ in (then + now).most_common(25)
            if not (then[ending] and now[ending]) or said & _names_of(ending)
        ]
        return Passage("The repository's kinds of file", tuple(rows[:_SUBJECTS]))

    @cached_property
    def _log(self) -> list[str]:
        """A line for each commit of the first-parent line, newest first."""
        if not self._history.tip:
            return []
        asked = ("--first-parent", "--no-show-signature", "-z", "--format=%as %s")
        output = self._session.repo.git.run("log", *asked, self._history.tip, "--")
        return output.decode(errors="replace").split("\0")

    def _read_paths_at(self, commit: str | None) -> list[str]:
        return list(
            (self._session.repo.at(commit) if commit else self._session.view.snapshot).blobs
        )


def _single(names: Iterable[str]) -> list[str]:
    found = dict.fromkeys(map(longest_token, names))
    return [name for name in found if len(name) > 1 and name.isascii() and stem(name.lower())]


def _stems(line: str) -> set[str]:
    return set(map(stem, words(line)))


def _endings(paths: Iterable[str]) -> Counter[str]:
    return Counter(filter(None, (posixpath.splitext(path)[1] for path in sorted(paths))))


def _names_of(ending: str) -> set[str]:
    language = language_of(f"file{ending}")
    return {ending[1:], language.name if language else ""}
