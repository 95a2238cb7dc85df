"""Writes and deletes the dismissals of the work tree. Each function gives those that it touched."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from hashlib import sha256
from pathlib import Path

from ..core.errors import StilltrueError
from ..core.secrets import masked
from ..extractor.claim import Claim, claims_in
from ..repository.files import write_atomically
from ..repository.links import refuse_ignored
from ..repository.repo import Repository
from .engine.audit import covered_paths
from .engine.dismissals import FOLDER, FORMAT, Dismissal, dismissals_in, ended, ids_of
from .engine.session import Options, Session

_SHORTEST_ID = 8


def dismiss(repo: Repository, ids: Iterable[str], reason: str) -> dict[str, Dismissal]:
    """Writes nothing unless every id is found. A second reason replaces the first."""
    if not (reason := " ".join(reason.split())):
        raise StilltrueError("a dismissal needs a reason", "say why, with --reason")
    session = Session(repo, repo.work_tree())
    old = session.dismissals
    # Two branches may dismiss one finding in other words, and must still merge.
    tag = sha256(reason.encode(errors="replace")).hexdigest()[:4]
    new = {
        f"{FOLDER}{id}-{tag}.json": Dismissal(id, claim.path, reason, masked(claim.text))
        for id, claim in _sentences(session, set(map(_typed, ids)))
    }
    for file, each in new.items():
        text = json.dumps({"format": FORMAT, **asdict(each)}, indent=2, ensure_ascii=False) + "\n"
        place = _place(repo, file)
        refuse_ignored(repo.git, file, "take .stilltrue/ out of .gitignore")
        write_atomically(place, text.encode(errors="backslashreplace"), follow_link=False)
    done = {each.id for each in new.values()}
    _delete(repo, {file: e for file, e in old.items() if e.id in done and file not in new})
    return new


def undo(repo: Repository, ids: Iterable[str]) -> dict[str, Dismissal]:
    records, found = dismissals_in(repo.work_tree()), dict[str, Dismissal]()
    for start in map(_typed, ids):
        if not (own := {file: each for file, each in records.items() if each.id.startswith(start)}):
            raise StilltrueError(f"no dismissal has the id {start}", f"see the files in {FOLDER}")
        found |= own
    return _delete(repo, found)


def prune(repo: Repository, paths: tuple[str, ...] = ()) -> dict[str, Dismissal]:
    session = Session(repo, repo.work_tree(), Options(paths))
    return _delete(repo, {file: session.dismissals[file] for file in ended(session)})


def _sentences(session: Session, starts: set[str]) -> Iterator[tuple[str, Claim]]:
    """No audit is run, since a model's finding is in none. The last run's files come first."""
    shown = session.repo.cache.get("shown", "") or {}
    likely = {path for id, path in shown.items() if id.startswith(tuple(starts))}
    for path in sorted(covered_paths(session), key=lambda path: path not in likely):
        document = session.checked_document(path)
        for claim in claims_in(document) if document else ():
            for id in ids_of(claim):
                if own := set(filter(id.startswith, starts)):
                    starts -= own
                    yield id, claim
        if not starts:
            return
        session.context.parse_cache.forget_sentences()
    cause = f"no sentence in the work tree has the id {', '.join(sorted(starts))}"
    raise StilltrueError(cause, "`stilltrue check` shows the ids; `forget` ends a lesson")


def _typed(id: str) -> str:
    start = id.strip().lower()
    if len(start) < _SHORTEST_ID or start.strip("0123456789abcdef"):
        remedy = f"give at least {_SHORTEST_ID} digits of one that `stilltrue check` shows"
        raise StilltrueError(f"{id!r} is not a finding's id", remedy)
    return start


def _delete(repo: Repository, records: dict[str, Dismissal]) -> dict[str, Dismissal]:
    for file in records:
        _place(repo, file).unlink(missing_ok=True)
    return records


def _place(repo: Repository, file: str) -> Path:
    path = Path(repo.git.root, file)
    if path.parent.is_symlink() or path.parent.parent.is_symlink():
        raise StilltrueError(f"{path.parent} is behind a link", "make it a real folder")
    return path
