"""Lessons and warrants as people's files: one small JSON file each, so that branches merge."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal

from ...core.errors import StilltrueError, UnreadableError
from ...core.fact import Place
from ...core.plain import from_plain
from ...core.text import decode
from ...repository.files import write_atomically
from ...repository.repo import Repository
from ...repository.snapshot import Snapshot

FORMAT = 1
TEAM_FOLDER = ".stilltrue"
RULE = "lesson"
Scope = Literal["team", "user"]
EVERY_SCOPE: tuple[Scope, ...] = ("team", "user")


@dataclass(frozen=True, slots=True, kw_only=True)
class Cite:
    """`code` hashes the cited code without its layout. `anchor` finds a file that has moved.

    `reading` numbers the way in which the code was read for that hash. Early records have none.
    """

    path: str
    symbol: str = ""
    code: str
    anchor: str = ""
    reading: int = 0

    @property
    def place(self) -> Place:
        return Place(self.path, self.symbol)


@dataclass(frozen=True, slots=True)
class Lesson:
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


@dataclass(frozen=True, slots=True)
class Warrant:
    """Records that a check ran on the code which a lesson cites. `command` is a hash."""

    lesson: str
    check: str
    command: str
    cites: tuple[Cite, ...]
    passed: bool
    at: str
    by: str = ""
    scope: Scope = "team"
    file: str = ""


class Records:
    """A damaged or newer record is named in `unreadable` and left alone; the others load."""

    def __init__(
        self, repo: Repository, snapshot: Snapshot, scopes: Sequence[Scope] = EVERY_SCOPE
    ) -> None:
        self.repo = repo
        self.snapshot = snapshot
        self.lessons: list[Lesson] = []
        self.warrants: list[Warrant] = []
        self.unreadable: dict[str, str] = {}
        for scope in scopes:
            for file in self._files(scope):
                try:
                    self._load(scope, file)
                except KeyError as field:
                    self.unreadable[self._name(scope, file)] = f"its {field} is missing"
                except (UnreadableError, ValueError, OSError, RecursionError) as error:
                    self.unreadable[self._name(scope, file)] = str(error)

    def find(self, id: str) -> Lesson:
        """Finds a lesson by its id, or by the start of it."""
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
        fields = {"format": FORMAT, **asdict(record, dict_factory=_stored)}
        data = json.dumps(fields, indent=2, ensure_ascii=False) + "\n"
        path = self._path(record)
        write_atomically(path, data.encode(errors="backslashreplace"), follow_link=False)

    def delete(self, record: Lesson | Warrant) -> None:
        """A lesson's warrants go with it."""
        for warrant in self.warrants_of(record) if isinstance(record, Lesson) else ():
            self.delete(warrant)
        self._path(record).unlink(missing_ok=True)

    def _path(self, record: Lesson | Warrant) -> Path:
        path = self._folder(record.scope) / record.file
        if record.scope == "team" and (path.parent.is_symlink() or path.parent.parent.is_symlink()):
            raise StilltrueError(f"{path.parent} is behind a link", "make it a real folder")
        return path

    def _folder(self, scope: Scope) -> Path:
        git = self.repo.git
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
                names = self.snapshot.listing(f"{TEAM_FOLDER}/{kind}/")
            else:
                names = sorted(path.name for path in (self._folder(scope) / kind).glob("*"))
            yield from (f"{kind}/{name}" for name in names if name.endswith(".json"))

    def _load(self, scope: Scope, file: str) -> None:
        if scope == "team":
            data = self.snapshot.read(self._name(scope, file)) or b""
        else:
            data = (self._folder(scope) / file).read_bytes()
        try:
            fields = json.loads(decode(data))
        except ValueError as error:
            raise ValueError(f"it is not valid JSON ({error})") from error
        if (format := from_plain(int, from_plain(dict, fields)["format"])) != FORMAT:
            raise ValueError(f"it has format {format}, which needs a newer stilltrue")
        kind = Warrant if file.startswith("warrants/") else Lesson
        record = from_plain(kind, fields | {"scope": scope, "file": file})
        if not record.cites or any({"", "..", "."} & set(e.path.split("/")) for e in record.cites):
            raise ValueError("it cites nothing inside the repository")
        if kind is Warrant:
            check = record.check.strip().lower()
            self.warrants.append(replace(record, check=check, at=_moment(fields, "at")))
            return
        if not re.fullmatch(r"[0-9a-f]{16}", record.id):
            raise ValueError("its id is not 16 hexadecimal digits")
        recorded_at = _moment(fields, "recorded_at")
        since = record.since and _moment(fields, "since")[:10]
        if record.file != file:
            raise ValueError("its id is not its file's name")
        self.lessons.append(replace(record, recorded_at=recorded_at, since=since))


def stamp(moment: datetime | None = None) -> str:
    """Stamps are in UTC, so that they sort as text. A moment with no zone is taken as UTC."""
    moment = moment or datetime.now(UTC)
    return (moment.astimezone(UTC) if moment.tzinfo else moment).strftime("%Y-%m-%dT%H:%M:%SZ")


def _moment(fields: Any, name: str) -> str:
    try:
        return stamp(datetime.fromisoformat(fields[name].strip()))
    except (ValueError, OverflowError) as error:
        raise ValueError(f"its {name!r} does not start with YYYY-MM-DD") from error


def _stored(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    """A file leaves out the empty fields, and those that its own path tells."""
    filled = {name: value for name, value in fields if value not in ("", ())}
    return {name: value for name, value in filled.items() if name not in ("scope", "file")}
