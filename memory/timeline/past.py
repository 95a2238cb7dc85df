"""One snapshot's history: what each commit changed, and since when a thing has been there.

A moment is an *age*, the number of first-parent commits behind the tip. Uncommitted work has the
age -1, and what is older than this clone has the age `Past.unknown`.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import cached_property, lru_cache, partial
from posixpath import dirname
from typing import Any, NamedTuple

from ...core.change import Change, Thing
from ...core.citation import Citation
from ...core.errors import UnreadableError
from ...core.text import lines_with, longest_token
from ...extractor.export_block import own_words
from ...extractor.file_roles import may_be_code
from ...extractor.manifests import is_manifest
from ...repository.cache import fingerprint
from ...repository.history.line import last_of_run
from ...repository.history.removed_tokens import removed_tokens
from ...repository.workers import batches, run_jobs
from ...resolver.changes.comparison import Comparison
from ...resolver.project.places import is_kept_true
from ...resolver.view import View
from ...validator.engine.session import Session
from .commit_changes import Losses, changes_of, may_matter, reader
from .things import code_language, is_settings, things_of

YEAR = 365
# A habit takes half of a young project's life, within these bounds.
_FEWEST_DAYS, _MOST_DAYS = 21, 300
_HORIZON = 7 * YEAR
# One commit with a date far ahead must not hide the whole history.
_NEWEST = 10
_COMMITS_A_JOB = 100


class Dated(NamedTuple):
    """`path` is where the old thing's file is today, or where it was last."""

    age: int
    change: Change
    path: str


class Past:
    def __init__(self, session: Session) -> None:
        self.session, self.view, self.repo = session, session.view, session.repo
        self.index = session.history_index
        self.unknown = len(self.index.commits)
        self.things_at = lru_cache(2_000)(lambda age, path: things_of(self.view_at(age), path))
        self._version = fingerprint("core", "extractor", "repository", "resolver", "memory")

    @cached_property
    def things(self) -> list[Thing]:
        """What the files import and declare today."""
        cache, space, found = self.repo.cache, f"things {self._version}", list[Thing]()
        for path, blob in sorted(self.view.snapshot.blobs.items()):
            if code_language(path) or is_settings(path):
                if (plain := cache.get(space, f"{blob} {path!a}")) is None:
                    plain = list(map(tuple, things_of(self.view, path) or ()))
                    if path not in self.view.unreadable:
                        cache.put(space, f"{blob} {path!a}", plain)
                found += map(Thing._make, plain)
        return found

    @cached_property
    def losses(self) -> dict[int, Losses]:
        """What left the files in each commit, by its age, as far back as the horizon."""
        newest = min(range(min(_NEWEST, self.unknown)), key=self._day, default=0)
        recent = (age for age in range(self.unknown) if self.days(age, newest) <= _HORIZON)
        found = {-1: dict(self._uncommitted_losses())}
        for age, commit in enumerate(self.index.commits[: max(recent, default=-1) + 1]):
            left = self.index.removals_in(commit)
            edits = self.index.edits_in(commit)
            found[age] = {e.path: (left.get(e.path, ""), not e.new) for e in edits}
        return found

    @cached_property
    def changes(self) -> list[Dated]:
        """The changes of imports, settings, variables, files and folders, newest first."""
        repo, space = self.repo, f"changes {self._version}"
        commits = {self.index.commits[a]: e for a, e in self.losses.items() if a >= 0}
        known = {c: repo.cache.get(space, c) for c in commits if may_matter(commits[c])}
        unread = [(commit, commits[commit]) for commit in known if known[commit] is None]
        jobs = batches(unread, _COMMITS_A_JOB)
        for done in run_jobs(repo, "Reading changes", partial(reader, self.index.tip), jobs):
            for commit, plain, is_whole in done:
                known[commit] = plain
                if is_whole:
                    repo.cache.put(space, commit, plain)
        by_age = {-1: changes_of(self.comparison(-1), self.losses[-1])}
        by_age |= {self.index.age[commit]: plain for commit, plain in known.items()}
        found, today = list[Dated](), dict[str, str]()
        for age, plain in by_age.items():
            listed = [Change(verb, Thing(*old), new and Thing(*new)) for verb, old, new in plain]
            moves = {c.old.path: c.new.path for c in listed if c.old.kind == "file" and c.new}
            today |= {old: today.get(new, new) for old, new in moves.items()}
            found += (Dated(age, each, today.get(each.old.path, each.old.path)) for each in listed)
        return found

    def of(self, *kinds: str) -> list[Dated]:
        return [each for each in self.changes if each.change.old.kind in kinds]

    def since(self, thing: Thing, age: int = -1) -> int:
        """The age at which a thing came, given that it is there at `age`. It follows moves."""
        while age < self.unknown:
            ages = [self.index.age[edit.commit] for edit in self.index.edits_of(thing.path)]
            ages = [-1] * (thing.path in self.view.snapshot.changes) + ages
            if not (ages := [each for each in ages if each >= age]):
                break
            step = partial(self._arrival, thing, ages)
            if not (found := self.cached(ages[0], tuple(thing._replace(line=0)), step)):
                break
            age = self.index.age.get(found[0], -1)
            if not found[1]:
                return age
            thing, age = thing._replace(path=found[1]), age + 1
        return self.unknown

    def comparison(self, age: int) -> Comparison:
        return self.session.comparison_at(self._commit(age))

    def view_at(self, age: int) -> View:
        return self.view if age < 0 else self.session.view_at(self._commit(age))

    def cite(self, age: int) -> Citation | None:
        """GitHub's merge commit says what it brings only in its body."""
        if not (commit := self._commit(age)):
            return None
        citation = self.index.cite(commit)
        if pull := re.match(r"Merge pull request (#\d+) from ", citation.subject):
            with suppress(UnreadableError):
                paragraphs = self.repo.objects.read(commit).decode(errors="replace").split("\n\n")
                if title := "".join(paragraphs[2:3]).strip().partition("\n")[0]:
                    return replace(citation, subject=f"{title} ({pull[1]})")
        return citation

    def days(self, older: int, newer: int) -> int:
        return self._day(newer) - self._day(older)

    def is_habit(self, start: int, end: int) -> bool:
        """Whether people have grown used to a thing. Uncommitted work may be of any later day."""
        days = min(self.days(self.unknown - 1, end) / 2, _MOST_DAYS)
        return end < 0 or self.days(start, end) >= max(days, _FEWEST_DAYS)

    def was_habit(self, thing: Thing, end: int) -> bool:
        """Like `is_habit`, for a thing whose start is not known. It looks at an old snapshot."""
        ages = (age for age in range(end + 1, self.unknown) if self.is_habit(age, end))
        view = self.view_at(next(ages, self.unknown))
        if thing.kind == "folder":
            return bool(view.listing(f"{thing.name}/"))
        return thing.name in (view.text(thing.path) or "")

    def is_still_said(self, name: str) -> bool:
        """Whether a page about today has the name, from which an agent would learn it."""
        paths = filter(self.session.policy.covers, self.view.candidates(longest_token(name)))
        pages = (e for e in paths if not may_be_code(e) and is_kept_true(self.view, e))
        return any(any(lines_with(own_words(self.view.text(e) or ""), name)) for e in pages)

    def freshness(self, age: int, days: float) -> float:
        """From 1 down to a half, and 0 once a change is no news after so many days.

        They count back from the last edit of a manifest, so few commits outdate an export.
        """
        share = max(self.days(age, self._last_manifest_edit), 0) / days
        return 1 - share / 2 if share < 1 else 0

    def cached(self, age: int, key: object, derive: Callable[[], Any]) -> Any:
        """What is known of one commit, from the cache. None is for what could not be read."""
        if not (commit := self._commit(age)):
            return derive()
        space, name = f"past {self._version}", f"{commit} {key!a}"
        if (value := self.repo.cache.get(space, name)) is None and (value := derive()) is not None:
            self.repo.cache.put(space, name, value)
        return value

    def _arrival(self, thing: Thing, ages: list[int]) -> tuple[str | None, str] | None:
        """The commit back to which the file has the thing, and the file that had it before.

        Between two edits that remove its name, a thing can only come, so bisecting is exact.
        """

        def has(commit: str) -> bool:
            things = self.things_at(self.index.age.get(commit, -1), thing.path)
            return things is None or any(_is_same(each, thing) for each in things)

        token = f" {longest_token(thing.name)} "
        removals = self.index.removals_from(thing.path).items()
        lost = {self.index.age[e.commit] for e, left in removals if token in left or not e.new}
        last = min((each for each in ages if each in lost or each < 0), default=ages[-1])
        commit = last_of_run((self._commit(each) or "" for each in ages if each <= last), has)
        age = self.index.age.get(commit, -1)
        if self.things_at(age, thing.path) is None:
            return None
        is_unread = self.things_at(age + 1, thing.path) is None
        return commit or None, thing.path if is_unread else self._earlier_file(thing, age)

    def _earlier_file(self, thing: Thing, age: int) -> str:
        """The file that had the thing before a commit, if any did."""
        comparison, folder, paths = self.comparison(age), dirname(thing.path), [thing.path]
        for path in filter(is_settings, comparison.paths if is_settings(thing.path) else ()):
            paths += [path] if dirname(path) == folder or path in comparison.deleted else []
        if not comparison.base.exists(thing.path) and thing.path in comparison.moved_from:
            paths.append(comparison.moved_from[thing.path])
        before = (each for path in paths for each in self.things_at(age + 1, path) or ())
        return next((each.path for each in before if _is_same(each, thing)), "")

    def _commit(self, age: int) -> str | None:
        return self.index.commits[age] if 0 <= age < self.unknown else None

    def _day(self, age: int) -> int:
        return self._days[max(age, 0)] if max(age, 0) < self.unknown else 0

    @cached_property
    def _days(self) -> list[int]:
        asked = ("rev-list", "--first-parent", "--format=%as", self.index.tip or "", "--")
        days = self.repo.git.run(*asked).decode().split("\n")[1::2]
        return [date.fromisoformat(day).toordinal() if len(day) == 10 else 0 for day in days]

    @cached_property
    def _last_manifest_edit(self) -> int:
        ages = (age for age, losses in self.losses.items() if any(map(is_manifest, losses)))
        return next(ages, self.unknown)

    def _uncommitted_losses(self) -> Iterator[tuple[str, tuple[str, bool]]]:
        for path, blob in sorted(self.view.snapshot.changes.items()):
            old, new = ((self.view_at(age).text(path) or "").encode() for age in (0, -1))
            yield path, (f" {b' '.join(removed_tokens(old, new)).decode()} ", blob is None)


def _is_same(one: Thing, wanted: Thing) -> bool:
    is_any_value = not wanted.value or wanted.kind == "import"
    is_named = (one.kind, one.name, one.owner) == (wanted.kind, wanted.name, wanted.owner)
    return is_named and (is_any_value or one.value == wanted.value)
