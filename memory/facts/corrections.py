"""Findings as an agent is told of them: without the stale words, and with the current code."""

import re
from collections.abc import Collection, Sequence
from typing import Any

from ...core.fact import Fact, Kind, Place, fact_id
from ...core.finding import Finding, Result
from ...core.secrets import masked_finding
from ...extractor.file_roles import is_agent_instructions, is_own_code, is_product, may_be_code
from ...extractor.language import is_page
from ...repository.repo import Repository
from ...repository.snapshot import Snapshot
from ...validator.engine.audit import run_audit
from ...validator.engine.session import Options, Session
from ...validator.harm import by_harm
from ...validator.rule import all_rules
from .entry import FactEntry, common_folder, listed, quoted, to_plain

_ON_DEMAND = r"(?:^|/)\.\w+/(?:skills|commands?|agents?|prompts|chatmodes|references)/|SKILL\.md$"
_MAX_MESSAGE = 200
_MAX_CODE = 120
_PLACES = 3
_WEIGHT = 15
# Each further correction counts for less, so that they crowd out no other sort of fact.
_EACH_FURTHER = 0.9


def stale_sentences(repo: Repository, snapshot: Snapshot, for_export: bool) -> tuple[Any, ...]:
    """The packed fields of `Stale`, and the audit's notices."""
    options, result = Options(), Result()
    if for_export:
        paths = (path for path in snapshot.blobs if _is_always_read(path) or _is_source(path))
        options = Options(tuple(paths), comment_rules=("migration-done",))
    if options.paths or not for_export:
        result = run_audit(Session(repo, snapshot, options))
    findings = [finding for finding in result.findings if finding.confidence != "possible"]
    findings = [each for each in findings if not for_export or _misleads(each)]
    # Of the rules that share a name, the first is the one that can prove something.
    kinds: dict[str, Kind] = {name: r.kind for r in reversed(all_rules()) for name in r.names}
    corrections = [
        _correction(group, kinds[group[0].rule], snapshot.changes, _WEIGHT * _EACH_FURTHER**rank)
        for rank, group in enumerate(by_harm(findings))
    ]
    promises = [
        (each.fact, each.path, each.symbol, (move.new, move.old), move.files)
        for each in findings
        if (move := each.migration) and each.confidence == "proven" and _misleads(each)
    ]
    unchecked = sum(result.counts.get(each, 0) for each in ("unverified", "partly"))
    return list(map(to_plain, corrections)), promises, unchecked, result.notices


def _correction(
    group: Sequence[Finding], kind: Kind, changed: Collection[str], weight: float
) -> FactEntry:
    """Sentences with one cause share a fact. Only a proven fault is verified."""
    first = masked_finding(group[0])
    places = list(dict.fromkeys(Place(each.path, each.symbol) for each in group))
    paths = sorted({place.path for place in places})
    is_proven = first.confidence == "proven"
    noun = "sentence" if any(map(is_page, paths)) else "comment"
    who = f"A {noun}" if len(group) == 1 else f"{len(group)} {noun}s"
    verb = ("is" if len(group) == 1 else "are") if is_proven else "may be"
    message = re.sub(
        r"^this (?:comment )?", "each " if group[1:] else "it ", first.message[:_MAX_MESSAGE]
    )
    text = f"{who} in {listed([str(place) for place in places])} {verb} stale: {message}."
    sources = [each for each in first.evidence if not each.commit]
    if code := next((each for each in sources if each.excerpt and is_own_code(each.path)), None):
        text += f" {code.path} now has {quoted(code.excerpt, _MAX_CODE)}."
    is_committed = {*paths, *(each.path for each in first.evidence)}.isdisjoint(changed)
    written = first.written if is_committed and not first.broken_by else None
    others = dict.fromkeys(Place(each.path) for each in sources if each.path not in paths)
    fact = Fact(
        fact_id(kind, "correction", *sorted(each.fact for each in group)),
        kind,
        text,
        common_folder(paths),
        "verified" if is_proven else "suspect",
        "none" if is_proven else "verify_before_use",
        valid_from=first.broken_by or written,
        check=(*others, *places)[:_PLACES],
        caveats=("no commit is known to have broken it; this one wrote it.",) if written else (),
    )
    return FactEntry(
        fact,
        "correction",
        tuple(filter(None, [first.subject, first.rename.new if first.rename else ""])),
        tuple(paths),
        weight if any(map(_misleads, group)) else 0,
        basis=tuple(each.fact for each in group),
        is_local=not any(map(is_agent_instructions, paths)),
    )


def _misleads(finding: Finding) -> bool:
    """Any other stale sentence misleads only who opens its file, and the hook tells of it there."""
    is_awaited = finding.rule == "migration-done" and _is_source(finding.path)
    # A link that misses its heading still leads to the page.
    return is_awaited or (_is_always_read(finding.path) and "#" not in finding.subject)


def _is_source(path: str) -> bool:
    return may_be_code(path) and is_product(path)


def _is_always_read(path: str) -> bool:
    """A skill or a command is read only when it is called, and the export in every conversation."""
    return is_agent_instructions(path) and not re.search(_ON_DEMAND, path)
