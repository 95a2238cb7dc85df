"""Lessons and warrants as people's files: one small JSON file each, so that branches merge."""

import json
import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ...core.errors import StilltrueError, UnreadableError
from ...core.fact import Place
from ...core.text import decode
from ...repository.files import write_atomically
from ...repository.repo import Repository
from ...repository.snapshot import Snapshot

FORMAT = 1
TEAM_FOLDER = ".stilltrue"
RULE = "lesson"
Scope = Literal["team", "user"]
EVERY_SCOPE: tuple[Scope, ...] = ("team", "user")
_ID = re.compile(r"[0-9a-f]{16}")


class Cite(NamedTuple):
    """`code` hashes the cited code without its layout. `anchor` finds a file that has moved.

    `reading` numbers the way in which the code was read for that hash. Early records have none.
    """

    path: str
    symbol: str
    code: str
    anchor: str = ""
    reading: int = 0

    @property
    def place(self) -> Place:
        return Place(self.path, self.symbol)


class Lesson(NamedTuple):
    id: str
    text: str
    cites: tuple[Cite, ...]
    recorded_at: str
    since: str = ""
    supersedes: tuple[str, ...] = ()
    scope: Scope = "team"

    @property
    def file(self) -> str:
        return f"lessons/{self.id}.json"


class Warrant(NamedTuple):
    """That a check ran on the code which a lesson cites. `command` is a hash."""

    lesson: str
    check: str
    command: str
    cites: tuple[Cite, ...]
    passed: bool
    by: str
    at: str
    scope: Scope = "team"
    file: str = ""


class Records:
    """A damaged or newer record is named in `unreadable` and left alone; the others load."""

    def __init__(
        self, repo: Repository, snapshot: Snapshot, scopes: Sequence[Scope] = EVERY_SCOPE
    ) -> None:
        self._repo = repo
        self._snapshot = snapshot
        self.lessons: list[Lesson] = []
        self.warrants: list[Warrant] = []
        self.unreadable: dict[str, str] = {}
        for scope in scopes:
            for file in self._files(scope):
                try:
                    self._load(scope, file)
                except (UnreadableError, ValueError, OSError, RecursionError) as error:
                    self.unreadable[self._name(scope, file)] = str(error)

    def find(self, id: str) -> Lesson:
        """By its id, or the start of it."""
        start = id.strip().lower()
        found = [each for each in self.lessons if len(start) > 3 and each.id.startswith(start)]
        if len({lesson.id for lesson in found}) == 1:
            return found[0]
        for name, reason in self.unreadable.items():
            if len(start) > 3 and f"lessons/{start}" in name:
                raise StilltrueError(f"{name} cannot be used: {reason}", "mend or delete the file")
        cause = f"{id!r} starts several ids" if found else f"no lesson has the id {id!r}"
        raise StilltrueError(cause, "`stilltrue facts --kind lesson` lists them")

    def warrants_of(self, lesson: Lesson) -> list[Warrant]:
        return [w for w in self.warrants if (w.lesson, w.scope) == (lesson.id, lesson.scope)]

    def write(self, record: Lesson | Warrant) -> None:
        if reason := self.unreadable.get(name := self._name(record.scope, record.file)):
            raise StilltrueError(f"{name} is in the way: {reason}", "mend or delete the file")
        fields = record._asdict() | {"cites": [_filled(cite._asdict()) for cite in record.cites]}
        fields = {"format": FORMAT, **_filled(fields | {"scope": "", "file": ""})}
        data = json.dumps(fields, indent=2, ensure_ascii=False) + "\n"
        path = self._place(record)
        write_atomically(path, data.encode(errors="backslashreplace"), follow_link=False)

    def delete(self, record: Lesson | Warrant) -> None:
        self._place(record).unlink(missing_ok=True)

    def _place(self, record: Lesson | Warrant) -> Path:
        path = self._folder(record.scope) / record.file
        if record.scope == "team" and (path.parent.is_symlink() or path.parent.parent.is_symlink()):
            raise StilltrueError(f"{path.parent} is behind a link", "make it a real folder")
        return path

    def _folder(self, scope: Scope) -> Path:
        git = self._repo.git
        if scope == "user":
            return Path(git.common_dir, "stilltrue", "records")
        if not git.work_tree:
            raise StilltrueError("this git repository has no work tree", "run this in a checkout")
        return Path(git.work_tree, TEAM_FOLDER)

    def _name(self, scope: Scope, file: str) -> str:
        return f"{TEAM_FOLDER if scope == 'team' else self._folder(scope).as_posix()}/{file}"

    def _files(self, scope: Scope) -> Iterator[str]:
        for kind in ("lessons", "warrants"):
            if scope == "team":
                names = self._snapshot.listing(f"{TEAM_FOLDER}/{kind}/")
            else:
                names = sorted(path.name for path in (self._folder(scope) / kind).glob("*"))
            yield from (f"{kind}/{name}" for name in names if name.endswith(".json"))

    def _load(self, scope: Scope, file: str) -> None:
        if scope == "team":
            data = self._snapshot.read(self._name(scope, file)) or b""
        else:
            data = (self._folder(scope) / file).read_bytes()
        try:
            fields = json.loads(decode(data))
        except ValueError as error:
            raise ValueError(f"it is not valid JSON ({error})") from error
        if (format := _field(fields, "format", int)) != FORMAT:
            raise ValueError(f"it has format {format}, which needs a newer stilltrue")
        if file.startswith("warrants/"):
            self.warrants.append(_warrant(fields, scope, file))
        elif (lesson := _lesson(fields, scope)).file == file:
            self.lessons.append(lesson)
        else:
            raise ValueError("its id is not its file's name")


def _lesson(fields: Any, scope: Scope) -> Lesson:
    id, since = _field(fields, "id", str), _field(fields, "since", str, "")
    supersedes = tuple(map(str, _field(fields, "supersedes", list, [])))
    if not _ID.fullmatch(id):
        raise ValueError("its id is not 16 hexadecimal digits")
    text, recorded_at = _field(fields, "text", str), _moment(fields, "recorded_at")
    since = since and _moment(fields, "since")[:10]
    return Lesson(id, text, _cites(fields), recorded_at, since, supersedes, scope)


def _warrant(fields: Any, scope: Scope, file: str) -> Warrant:
    lesson, command = _field(fields, "lesson", str), _field(fields, "command", str)
    check, at = _field(fields, "check", str).strip().lower(), _moment(fields, "at")
    passed, by = _field(fields, "passed", bool), _field(fields, "by", str, "")
    return Warrant(lesson, check, command, _cites(fields), passed, by, at, scope, file)


def _cites(fields: Any) -> tuple[Cite, ...]:
    cites = tuple(
        Cite(
            _field(each, "path", str),
            _field(each, "symbol", str, ""),
            _field(each, "code", str),
            _field(each, "anchor", str, ""),
            _field(each, "reading", int, 0),
        )
        for each in _field(fields, "cites", list)
    )
    if not cites or any({"", "..", "."} & set(cite.path.split("/")) for cite in cites):
        raise ValueError("it cites nothing inside the repository")
    return cites


def stamp(moment: datetime | None = None) -> str:
    """In UTC, so that stamps sort as text. A moment with no zone is taken to be in it."""
    moment = moment or datetime.now(UTC)
    return (moment.astimezone(UTC) if moment.tzinfo else moment).strftime("%Y-%m-%dT%H:%M:%SZ")


def _moment(fields: Any, name: str) -> str:
    text = _field(fields, name, str)
    try:
        return stamp(datetime.fromisoformat(text.strip()))
    except (ValueError, OverflowError) as error:
        raise ValueError(f"its {name!r} does not start with YYYY-MM-DD") from error


def _field(fields: Any, name: str, kind: type, default: object = None) -> Any:
    value = fields.get(name, default) if isinstance(fields, dict) else None
    if not isinstance(value, kind):
        raise ValueError(f"its {name!r} is missing or has the wrong form")
    return value


def _filled(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value not in ("", ())}
