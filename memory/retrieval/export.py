"""Chooses the verified facts that an agent cannot see by opening one file."""

import hashlib
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple, get_args

from ...core.citation import Citation
from ...repository.repo import Repository
from ..facts.cost import costliest_first
from ..facts.entry import FactEntry, Role
from ..facts.knowledge import Knowledge
from .budget import Size, fill

_ROLES = get_args(Role)
# Every fact pays for this one, so that a commit or a squash does not move the budget's cut.
_ANY_COMMIT = Citation("0" * 40, "0000-00-00", "x" * 72)


class Export(NamedTuple):
    """`omitted` facts did not fit the budget, and `unchecked` sentences were not checked."""

    entries: list[FactEntry]
    omitted: int
    unchecked: int
    notices: list[str]


def export(repo: Repository, rev: str | None, tokens: int, size: Size) -> Export:
    knowledge = Knowledge(repo, repo.snapshot(rev))
    return repo.surviving_cache_faults(lambda: _chosen(knowledge, tokens, size))


def _chosen(knowledge: Knowledge, tokens: int, size: Size) -> Export:
    of_code = list(knowledge.with_caveats(knowledge.export_entries()))
    told = {id for entry in of_code for id in entry.basis}
    stale = knowledge.exportable
    corrections = [e for e in stale.corrections if not told.issuperset(e.basis)]
    entries = (*knowledge.lessons(("team",)), *of_code, *corrections)
    ranked = costliest_first(e for e in entries if e.weight and e.fact.status == "verified")
    kept, cut = fill(knowledge, ranked, tokens, lambda f: size(replace(f, valid_from=_ANY_COMMIT)))
    kept.sort(key=lambda entry: _ROLES.index(entry.role))
    return Export(kept, len(cut), stale.unchecked, list(dict.fromkeys(knowledge.notices)))


def digest(entries: Iterable[FactEntry]) -> str:
    """Of ids and statuses alone, so a squash or a rebase leaves it as it is."""
    parts = {
        f"{id} {entry.fact.status} {entry.fact.disposition}"
        for entry in entries
        for id in entry.basis or (entry.fact.id,)
    }
    return hashlib.sha256("\n".join(sorted(parts)).encode(errors="replace")).hexdigest()[:12]
