"""Tells which deleted file lives on as which added one, also if it was edited on the way.

Git's own detection needs two commits and a process for each. This works on any set of edits,
staged and unsaved ones too, and reads no file that moved unchanged.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cache

from ...core.errors import UnreadableError
from ...core.groups import grouped
from ...core.text import byte_tokens, searchable
from ..change import Edit
from ..search import may_be_text

# A file that keeps its name need share only its words: a port to TypeScript alters most lines.
_SHARE_OF_WORDS = 0.55
_SHARE_OF_LINES = 0.5
# A line in more files than this, such as a licence's, tells nothing of where one came from.
_COMMON = 20
_MAX_COMPARED = 2000

_Files = dict[str, str]
_Read = Callable[[str], bytes]
# How alike two files are, the added path and the deleted one.
_Pair = tuple[float, str, str]


def moved_files(edits: Iterable[Edit], read: _Read, *, may_split: bool = False) -> dict[str, str]:
    """The old path of each file that the edits move, by its new path. `read` gives a blob.

    With `may_split`, several files can come from one.
    """
    went: _Files = {}
    came: _Files = {}
    for edit in edits:
        if edit.old and edit.new is None:
            went[edit.path] = edit.old
        elif edit.new and edit.old is None:
            came[edit.path] = edit.new

    @cache
    def content(blob: str) -> bytes:
        try:
            return searchable(read(blob))
        except UnreadableError:
            return b""

    moves: dict[str, str] = {}
    for pairs in (_identical, _namesakes, _alike):
        found = pairs(went, came, content) if went and came else ()
        for _, new, old in sorted(found, key=_best_first):
            if new in came and old in went:
                moves[new] = old
                del came[new]
                if not may_split:
                    del went[old]
    return moves


def _name_without_ending(path: str) -> str:
    name = path.rpartition("/")[2]
    return name.rpartition(".")[0] or name


def _best_first(pair: _Pair) -> tuple[float, int, str, str]:
    likeness, new, old = pair
    return -likeness, len({*new.split("/")} ^ {*old.split("/")}), new, old


def _identical(went: _Files, came: _Files, _: _Read) -> Iterator[_Pair]:
    for olds, news in _grouped(went, came, lambda _, blob: blob):
        if len(olds) * len(news) <= _MAX_COMPARED:
            yield from ((1, new, old) for new in news for old in olds)
        else:
            yield from ((1, *pair) for pair in zip(sorted(news), sorted(olds), strict=False))


def _namesakes(went: _Files, came: _Files, content: _Read) -> Iterator[_Pair]:
    words = cache(lambda blob: byte_tokens(content(blob)))
    for olds, news in _grouped(went, came, lambda path, _: _name_without_ending(path)):
        for new in filter(may_be_text, news) if len(olds) * len(news) <= _MAX_COMPARED else ():
            for old in olds:
                before, after = words(went[old]), words(came[new])
                likeness = 2 * len(before & after) / (len(before) + len(after) or 1)
                if likeness >= _SHARE_OF_WORDS:
                    yield likeness, new, old


def _alike(went: _Files, came: _Files, content: _Read) -> Iterator[_Pair]:
    if len(went) + len(came) > _MAX_COMPARED:
        return
    olds, news = _lines_by_path(went, content), _lines_by_path(came, content)
    holders = grouped((line, old) for old, lines in olds.items() for line in lines)
    for new, lines in news.items():
        telling = (found for line in lines if len(found := holders.get(line, [])) <= _COMMON)
        votes = Counter(old for found in telling for old in found)
        for old in sorted(votes, key=lambda path: (-votes[path], path))[:_COMMON]:
            shared, *sizes = (sum(map(len, each)) for each in (lines & olds[old], lines, olds[old]))
            if shared and shared >= _SHARE_OF_LINES * max(sizes):
                yield shared / max(sizes), new, old


def _lines_by_path(files: _Files, content: _Read) -> dict[str, set[bytes]]:
    texts = ((path, content(blob)) for path, blob in files.items() if may_be_text(path))
    return {path: set(map(bytes.strip, text.split(b"\n"))) for path, text in texts}


def _grouped(
    went: _Files, came: _Files, key: Callable[[str, str], Hashable]
) -> Iterator[tuple[list[str], list[str]]]:
    """The deleted and the added paths of each key that both sides have."""
    groups: dict[Hashable, tuple[list[str], list[str]]] = {}
    for side, files in enumerate((went, came)):
        for path, blob in files.items():
            groups.setdefault(key(path, blob), ([], []))[side].append(path)
    return (group for group in groups.values() if all(group))
