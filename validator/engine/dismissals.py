"""Findings that a team has set aside: one small tracked file each, so that branches merge."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, get_args

from ...core.errors import StilltrueError, UnreadableError
from ...core.finding import Result, Waiver
from ...core.text import decode
from ...extractor.claim import Claim, claims_in
from ...repository.snapshot import Snapshot
from .findings import claim_id
from .policy import within

if TYPE_CHECKING:
    from .session import Session

FOLDER = ".stilltrue/dismissals/"
FORMAT = 1


@dataclass(frozen=True, slots=True)
class Dismissal:
    """`id` is the fact's, which hashes the sentence's file, symbol and wording."""

    id: str
    path: str
    reason: str
    sentence: str = ""


def dismissals_in(snapshot: Snapshot) -> dict[str, Dismissal]:
    """By the path of their files."""
    files = (FOLDER + name for name in snapshot.listing(FOLDER) if name.endswith(".json"))
    return {file: _read(snapshot, file) for file in files}


def ids_of(claim: Claim) -> list[str]:
    """A sentence has one id for each kind of rule that may judge it."""
    from ...core.fact import Kind

    return [claim_id(kind, claim) for kind in get_args(Kind)]


def is_dismissed(session: "Session", claim: Claim) -> bool:
    """Whether any finding on the sentence is."""
    own = (each.id for each in session.dismissals.values() if each.path == claim.path)
    return any(id in ids_of(claim) for id in own)


def after_audit(session: "Session", result: Result) -> Result:
    """The result without what is dismissed, and with a notice of the records that have ended."""
    records = session.dismissals
    kept = _without(session, result)
    counts = dict(result.counts)
    for each in set(result.findings) - set(kept.findings):
        counts["suspect" if each.confidence == "possible" else "contradicted"] -= 1
        counts["unverified"] += 1
    notices = [
        f"{file} dismisses a sentence that {records[file].path} no longer has; "
        "`stilltrue dismiss --prune` deletes it"
        for file in ended(session)
    ]
    return replace(kept, counts=counts, notices=(*result.notices, *notices))


def after_gate(session: "Session", result: Result, parents: Sequence[str | None]) -> Result:
    """The result without what is dismissed, and with a waiver for each record that is new."""
    head, is_wanted = session.view.snapshot, within(session.options.paths)
    bases = [session.repo.at(parent) for parent in parents]
    waivers = [
        Waiver("dismissal", file, 1, f'{each.reason} (of "{each.sentence}" in {each.path})')
        for file, each in session.dismissals.items()
        if is_wanted(each.path) and all(base.blob_of(file) != head.blob_of(file) for base in bases)
    ]
    return replace(_without(session, result), waivers=(*result.waivers, *waivers))


def ended(session: "Session") -> Iterator[str]:
    """A file that cannot be read just now may still have its sentence."""
    is_wanted, standing = within(session.options.paths), dict[str, set[str]]()
    for file, each in session.dismissals.items():
        if not is_wanted(each.path):
            continue
        if each.path not in standing:
            claims = claims_in(document) if (document := session.view.document(each.path)) else ()
            standing[each.path] = {id for claim in claims for id in ids_of(claim)}
        if each.id not in standing[each.path] and each.path not in session.view.unreadable:
            yield file


def _without(session: "Session", result: Result) -> Result:
    ids = {each.id for each in session.dismissals.values()}
    return replace(result, findings=tuple(each for each in result.findings if each.fact not in ids))


def _read(snapshot: Snapshot, file: str) -> Dismissal:
    import json

    from ...core.plain import from_plain

    try:
        fields = from_plain(dict, json.loads(decode(snapshot.read(file) or b"")))
        if from_plain(int, fields["format"]) != FORMAT:
            raise StilltrueError(f"{file} has format {fields['format']}", "upgrade stilltrue")
        record: Dismissal = from_plain(Dismissal, fields)
        if len(record.id) != 16 or not file.startswith(FOLDER + record.id):
            raise ValueError("its name does not start with its id")
    except (KeyError, ValueError, UnreadableError, RecursionError) as error:
        fault = f"it lacks the field {error}" if isinstance(error, KeyError) else error
        raise StilltrueError(f"{file} is damaged: {fault}", "mend or delete it") from error
    return record
