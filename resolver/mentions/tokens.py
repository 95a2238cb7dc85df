"""Resolves a name by its unusual spelling alone: whether any code has it, or any file."""

from itertools import islice
from typing import NamedTuple

from ...core.change import Thing
from ...extractor.claim import Claim
from ...extractor.claims.ownership import is_reader_s
from ...extractor.file_roles import is_fixture, is_sample, is_vendored
from ...extractor.prose.stance import possessor
from ...extractor.syntax.expression import has_name
from ..changes.swaps import is_swapped
from ..names.symbols import code_candidates, files_using
from ..project.places import files_naming, may_be_there
from ..resolve import Answer, External, Found, Missing, Open, doubting, resolve
from ..view import View
from .bound import on_a_line

_MOST_FILES = 12


class Token(NamedTuple):
    name: str
    is_set_as_code: bool

    @property
    def subject(self) -> str:
        return self.name


class FileName(NamedTuple):
    """`name` is the path as written, and `tail` its last two parts."""

    name: str
    tail: str

    @property
    def subject(self) -> str:
        return self.name


@resolve.register
def _(file: FileName, claim: Claim, view: View, was: Found | None = None) -> Answer:
    name = file.tail.rpartition("/")[2]
    paths = view.files_ending(name if was else file.tail)
    if was and not (paths or view.later):
        is_made = any(files_naming(view, name)) or may_be_there(view, was.thing.path)
        return Open("a build or the code may make it") if is_made else Missing()
    if not paths:
        return Missing()
    if not was and view.later:
        if paths[1:] or is_sample(paths[0]) or is_fixture(paths[0]) or is_vendored(paths[0]):
            return Open("it is one of many such files")
        if is_reader_s(claim, file.name) or possessor(claim, file.name):
            return External("the text says that it is another's")
    return Found(Thing("file", paths[0], paths[0]), view, doubting(indirect=True))


@resolve.register
def _(token: Token, claim: Claim, view: View, was: Found | None = None) -> Answer:
    name, later = token.name, view.later
    if was or not later:
        using = files_using(view, name)
        return Found(Thing("name", name, using[0]), view) if using else Missing()
    having = (e for e in code_candidates(view, name) if has_name(view.text(e) or "", name))
    # The change is sought in the thing's file, so those in which it gave way to another go first.
    paths = sorted(
        islice(having, _MOST_FILES),
        key=lambda e: not is_swapped(name, view.text(e) or "", later.text(e) or ""),
    )
    found = (on_a_line(view, path, name, "\0", strings=True) for path in paths)
    things = list(islice(filter(None, found), 2))
    is_cited = token.is_set_as_code and any(each.path != claim.path for each in things)
    if len(things) < 2 and not is_cited:
        return Open("what only one file has may be its own variable")
    return Found(things[0], view, doubting(indirect=True))
