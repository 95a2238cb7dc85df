"""Questions about real migrations, with answers from git alone. Nothing here uses stilltrue."""

import posixpath
import random
import subprocess
from datetime import date, timedelta
from functools import cache
from typing import NamedTuple


class Question(NamedTuple):
    """`users` maps each of the two libraries to the files that imported it at `commit`.

    `answer` maps those that the scope used to the commits since which one of its files has.
    """

    scope: str
    day: str
    commit: str
    users: dict[str, set[str]]
    answer: dict[str, set[str]]


def is_within(path, scope):
    return scope == "." or f"{path}/".startswith(f"{scope}/")


class Oracle:
    def __init__(self, clone, tip, migration):
        self.clone, self.tip, self.files = clone, tip, migration["files"]
        self.patterns = dict([migration["old"], migration["new"]])
        self.old, self.new = self.patterns
        self.line = [
            row.split() for row in self.git("log", "--first-parent", "--format=%H %cs", tip)
        ]
        self.users = cache(self._users)

    def git(self, *args):
        command = ["git", "-C", self.clone, "-c", "core.quotePath=false", *args]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
        if done.returncode > 1:
            raise SystemExit(done.stderr)
        return done.stdout.splitlines()

    def questions(self, count, seed):
        """Files and folders by turns, on the day that one left the old library, the day before,
        or a day within a year of it. A scope must still exist, so that every method can find it."""
        chance = random.Random(f"{seed} {self.old}")
        present = self.git("ls-tree", "-r", "-t", "--name-only", self.tip)
        departures = sorted(self._departures(set(present)))
        asked = {}
        for _ in range(count * 50):
            left, path = chance.choice(departures)
            shift = (0, -1, chance.randint(-365, -2), chance.randint(1, 365))[len(asked) % 4]
            day = min(str(date.fromisoformat(left) + timedelta(shift)), self.line[0][1])
            scope = posixpath.dirname(path) if len(asked) % 3 == 2 else path
            if scope and (scope, day) not in asked and (question := self._question(scope, day)):
                asked[scope, day] = question
            if len(asked) == count:
                return list(asked.values())
        raise SystemExit(f"{self.old} gives only {len(asked)} questions; ask for fewer")

    def _departures(self, present):
        """The day on which each file lost the old library, if it had the new one then."""
        options = ("--first-parent", "--diff-merges=first-parent", "--no-renames", "--name-only")
        paths = sorted(self.users(self.tip, self.new))
        asked = (f"-G{self.old}", "--format=%x01%H %cs", self.tip, "--", *paths)
        for row in self.git("log", *options, *asked):
            if row.startswith("\x01"):
                commit, day = row[1:].split()
            elif row in present and self._imports(commit, row, self.new):
                had = self._imports(f"{commit}^", row, self.old)
                if had and not self._imports(commit, row, self.old):
                    yield day, row

    def _question(self, scope, day):
        commit = next(commit for commit, made in self.line if made <= day)
        users = {library: self.users(commit, library) for library in self.patterns}
        answer = {
            library: {self._since(commit, path, library) for path in inside}
            for library, paths in users.items()
            if (inside := [path for path in paths if is_within(path, scope)])
        }
        return Question(scope, day, commit, users, answer) if answer else None

    def _users(self, commit, library):
        found = self.git("grep", "-lE", "-e", self.patterns[library], commit, "--", *self.files)
        return {row.partition(":")[2] for row in found}

    def _imports(self, commit, path, library):
        return bool(self.git("grep", "-lE", "-e", self.patterns[library], commit, "--", path))

    def _since(self, commit, path, library):
        """The first-parent commit since which the file, under any name, imports it unbroken."""
        for edit in self.git("rev-list", "--first-parent", commit, "--", path):
            if self._imports(f"{edit}^", path, library):
                continue
            moves = self.git(
                "diff-tree", "-r", "-M", "--diff-filter=R", "--name-status", f"{edit}^", edit
            )
            sources = [row.split("\t")[1] for row in moves if row.split("\t")[2] == path]
            if sources and self._imports(f"{edit}^", sources[0], library):
                return self._since(f"{edit}^", sources[0], library)
            return edit
        raise SystemExit(f"{path} has no history")
