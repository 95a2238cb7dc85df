"""Findings as an agent is told of them: by place, and without the stale words."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import astuple
from datetime import date
from typing import Any

from ...core.citation import Citation
from ...core.fact import Fact, Kind, Place, fact_id
from ...core.finding import Finding
from ...core.secrets import masked_finding
from ...extractor.file_roles import (
    is_agent_instructions,
    is_readme,
    is_sample,
    is_test,
    may_be_code,
)
from ...extractor.language import language_of
from ...validator.rule import all_rules
from .entry import FactEntry, common_folder, listed

_MAX_MESSAGE = 200
_PLACES = 3
_DAYS_OF_NEWS = 365
_OF_INSTRUCTIONS, _OF_A_MIGRATION, _OF_A_GUIDE, _OF_A_PROMISE, _OF_A_CONTRACT = 5, 3, 2.5, 1.2, 1
# Newer than any date, as it will be once committed.
_UNCOMMITTED = 0.99


def correction_entries(
    findings: Iterable[Finding], changed: Collection[str], day: date | None
) -> Iterator[FactEntry]:
    """Sentences with one fault share a fact. Only a proven fault is verified.

    `day` is that of the checked commit.
    """
    # Of the rules that share a name, the first is the one that can prove something.
    kinds: dict[str, Kind] = {name: r.kind for r in reversed(all_rules()) for name in r.names}
    alike: dict[tuple[object, ...], list[Finding]] = {}
    for finding in findings:
        key = (finding.rule, finding.confidence, finding.message, finding.broken_by)
        alike.setdefault(key, []).append(finding)
    for group in alike.values():
        yield _correction(group, kinds[group[0].rule], changed, day)


def _correction(
    group: Sequence[Finding], kind: Kind, changed: Collection[str], day: date | None
) -> FactEntry:
    first = masked_finding(group[0])
    places = list(dict.fromkeys(Place(each.path, each.symbol) for each in group))
    paths = sorted({place.path for place in places})
    is_proven = first.confidence == "proven"
    is_page = [bool((language := language_of(path)) and language.is_page) for path in paths]
    noun = "sentence" if any(is_page) else "comment"
    who = f"A {noun}" if len(group) == 1 else f"{len(group)} {noun}s"
    verb = ("is" if len(group) == 1 else "are") if is_proven else "may be"
    where = listed([str(place) for place in places])
    message = re.sub(
        r"^this (?:comment )?", "each " if group[1:] else "it ", first.message[:_MAX_MESSAGE]
    )
    sources = dict.fromkeys(Place(e.path) for e in first.evidence if not e.commit)
    is_committed = {*paths, *(each.path for each in first.evidence)}.isdisjoint(changed)
    written = first.written if is_committed and not first.broken_by else None
    fact = Fact(
        fact_id(kind, "correction", *sorted(each.fact for each in group)),
        kind,
        f"{who} in {where} {verb} stale: {message}.",
        common_folder(paths),
        "verified" if is_proven else "suspect",
        "none" if is_proven else "verify_before_use",
        valid_from=first.broken_by or written,
        check=(*(place for place in sources if place.path not in paths), *places)[:_PLACES],
        caveats=("no commit is known to have broken it; this one wrote it.",) if written else (),
    )
    return FactEntry(
        fact,
        "correction",
        tuple(filter(None, [first.subject, first.rename.new if first.rename else ""])),
        tuple(paths),
        _weight(group, kind, fact.valid_from, day) if is_proven else 0,
        basis=tuple(each.fact for each in group),
        is_local=not any(map(is_agent_instructions, paths)),
    )


def may_mislead(path: str) -> bool:
    """Whether a stale sentence there could be worth exporting.

    One in a test, a sample or the manual misleads only who opens that file, and is told of there.
    """
    is_aside = is_test(path) or is_sample(path)
    return _instructs(path) > 0 or (may_be_code(path) and not is_aside)


def exported_rules() -> tuple[str, ...]:
    """Those whose finding in a comment can earn a line. In a guide, any finding can."""
    named = ((rule.kind, name) for rule in all_rules() for name in rule.names)
    return tuple(sorted({n for kind, n in named if kind == "promise" or _is_contract(kind, n)}))


def _is_contract(kind: Kind, rule: str) -> bool:
    return kind == "signature" or "default" in rule


def _instructs(path: str) -> float:
    if is_agent_instructions(path):
        return _OF_INSTRUCTIONS
    is_guide = is_readme(path) or path.lower().rpartition("/")[2].startswith("contributing")
    return _OF_A_GUIDE if is_guide and not is_test(path) and not is_sample(path) else 0


def _weight(
    group: Sequence[Finding], kind: Kind, since: Citation | None, day: date | None
) -> float:
    """An instruction comes first, then a kept promise, then a public contract; then the newest."""
    # The signature stands beside its comment, so only one that has changed lately misleads.
    is_recent = not since or not day or (day - date.fromisoformat(since.date)).days <= _DAYS_OF_NEWS

    def weight(finding: Finding) -> float:
        if _instructs(finding.path) or not may_mislead(finding.path):
            return _instructs(finding.path)
        if kind == "promise":
            return _OF_A_MIGRATION if finding.migration else _OF_A_PROMISE
        parts = finding.symbol.removesuffix(".__init__").split(".")
        is_public = all(part and not part.startswith("_") for part in parts)
        is_contract = _is_contract(kind, finding.rule)
        return _OF_A_CONTRACT if is_public and is_contract and is_recent else 0

    recency = date.fromisoformat(since.date).toordinal() / 1e6 if since else _UNCOMMITTED
    most = max(map(weight, group))
    return most and most + recency / 10


def pending_promises(findings: Iterable[Finding]) -> Iterator[tuple[Any, ...]]:
    """For each comment that waits for a finished migration: its id, path, symbol and migration."""
    for each in findings:
        if each.migration and each.confidence == "proven" and may_mislead(each.path):
            yield each.fact, each.path, each.symbol, astuple(each.migration)
