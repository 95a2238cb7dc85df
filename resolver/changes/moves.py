"""Follows a file from an earlier snapshot to where a later one has it."""

from typing import NamedTuple

from ...repository.change import Edit
from ...repository.history.renames import moved_files, name_without_ending
from ..view import View

_MAX_NAMESAKES = 50


class EarlierFile(NamedTuple):
    """`namesakes` stood beside it then, so it has become none of them."""

    path: str
    blob: str | None
    namesakes: frozenset[str]


def earlier_file(view: View, path: str) -> EarlierFile:
    return EarlierFile(path, view.content_id(path), frozenset(_namesakes(view, path)))


def moved_to(view: View, file: EarlierFile) -> str:
    """The one file that it has become: in another folder, or under another ending. Else ""."""
    paths = sorted(_namesakes(view, file.path) - file.namesakes)
    if not file.blob or len(paths) > _MAX_NAMESAKES:
        return ""
    arrivals = [Edit("", path, None, view.content_id(path)) for path in paths]
    deletion = Edit("", file.path, file.blob, None)
    arrivals = [each for each in arrivals if each.new == file.blob] or arrivals
    heirs = [e.path for e in arrivals if moved_files((deletion, e), view.snapshot.read_blob)]
    return heirs[0] if len(heirs) == 1 else ""


def _namesakes(view: View, path: str) -> set[str]:
    folder, slash, name = path.rpartition("/")
    stem = name_without_ending(name)
    beside = (each for each in view.listing(folder + slash) if name_without_ending(each) == stem)
    return {*view.files_ending(name), *(folder + slash + each for each in beside)}
