"""Many small cases in one real repository, each in a folder, so that one run judges them all."""

import json
from functools import cached_property
from textwrap import dedent
from typing import NamedTuple

from harness import Repo


class Case(NamedTuple):
    """`<<<old|||new>>>` in a file is the change. `finds` is "severity rule: stale words".

    The file `control` says the same in plain words and must be flagged, so that a silence means
    something.
    """

    files: dict
    finds: str | None = None
    control: str | None = None


def case(path, text, finds=None, **others):
    """Each keyword is another file beside the first, with the same ending."""
    ending = path.rpartition(".")[2]
    return Case({path: text} | {f"{name}.{ending}": more for name, more in others.items()}, finds)


def version(text, side):
    first, *rest = dedent(text).split("<<<")
    edits = (part.split(">>>") for part in rest)
    return first + "".join(edit.split("|||")[side] + after for edit, after in edits)


class Casebook:
    def __init__(self, folder, cases):
        self.cases, self.repo = cases, Repo(folder / "repo")
        texts = {
            f"{name}/{path}": text
            for name, each in cases.items()
            for path, text in each.files.items()
        }
        for side, date in enumerate(("2025-02-10", "2025-03-10")):
            files = {path: version(text, side) for path, text in texts.items()}
            # A file that one side leaves empty is absent there.
            absent = {path for path, text in files.items() if not text and "<<<" in texts[path]}
            files = {path: text for path, text in files.items() if path not in absent}
            files |= {path: False for path in absent if side}
            self.repo.commit(date, files | {"notes.txt": date})
        self.audit, self.gate = self.repo.check(), self.repo.check("--base", "HEAD~1")

    @cached_property
    def notes(self):
        return json.loads(self.repo.run("check", "--notes", "--format", "json").stdout)["findings"]

    def verify(self, name):
        """The audit finds what the case expects and no more, and so does the gate for a change."""
        files, finds, control = self.cases[name]
        is_changed = any("<<<" in text for text in files.values())
        if finds and finds.startswith("note "):
            notes = [e for e in self.notes if e["path"].startswith(f"{name}/")]
            assert finds.partition(":")[0] in [f"{e['severity']} {e['rule']}" for e in notes], notes
            finds = None
        for findings, wanted in ((self.audit, finds), (self.gate, is_changed and finds)):
            found = [each for each in findings if each["path"].startswith(f"{name}/")]
            if control:
                assert f"{name}/{control}" in [each["path"] for each in found]
                found = [each for each in found if each["path"] != f"{name}/{control}"]
            kind, _, words = (wanted or "").partition(": ")
            assert [f"{f['severity']} {f['rule']}" for f in found] == ([kind] if kind else []), (
                found
            )
            for each in found:
                assert each["line"] <= self.repo.line_of(each["path"], words) <= each["end_line"]
                assert bool(each["broken_by"]) == is_changed
