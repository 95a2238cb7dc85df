"""Chooses the verified facts that an agent would get wrong."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from ...core.citation import Citation
from ...core.text import words
from ...extractor.export_block import own_words
from ...repository.repo import Repository
from ..facts.entry import ROLES, FactEntry
from ..facts.knowledge import Knowledge, entry_of
from .budget import Size, fill

# Every fact is measured with this commit, so that a commit or a squash does not change which fit.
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
    stale = knowledge.stale(for_export=True)
    own = b"".join(knowledge.snapshot.read(page) or b"" for page in ("AGENTS.md", "CLAUDE.md"))
    said = set(re.findall(r"[\w@/-]+", own_words(own.decode(errors="replace")).lower()))
    news = list(map(entry_of, knowledge.rows("news")))
    # A tool is no news if the team's own instructions name it, and none of the old ones.
    news = [e for e in news if e.role != "tool" or said & {*e.subjects} != {e.subjects[0]}]
    # What was made for a tool goes with it, as `jest-axe` does.
    left = {name for each in news if each.role == "tool" for name in each.subjects[1:]}
    news = [e for e in news if e.role != "migration" or left.isdisjoint(words(e.subjects[1]))]
    of_code = list(map(stale.with_caveats, news))
    told = {id for entry in of_code for id in entry.basis}
    corrections = [e for e in stale.corrections if not told.issuperset(e.basis)]
    entries = (*knowledge.lessons(("team",)), *of_code, *corrections)
    ranked = [each for each in entries if each.weight and each.fact.status == "verified"]
    ranked.sort(key=lambda each: (-each.weight, each.fact.path, each.fact.id))
    kept, cut = fill(ranked, tokens, lambda fact: size(replace(fact, valid_from=_ANY_COMMIT)))
    kept.sort(key=lambda entry: ROLES.index(entry.role))
    return Export(kept, len(cut), stale.unchecked, list(dict.fromkeys(knowledge.notices)))


def digest(entries: Iterable[FactEntry]) -> str:
    """It hashes only ids and statuses, so a squash or a rebase leaves it as it is."""
    parts = {
        f"{id} {entry.fact.status} {entry.fact.disposition}"
        for entry in entries
        for id in entry.basis or (entry.fact.id,)
    }
    return hashlib.sha256("\n".join(sorted(parts)).encode(errors="replace")).hexdigest()[:12]
