"""What the HTML and Markdown reports both say: the order of work, the counts and the ages."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import NamedTuple

from ..core.citation import Citation
from ..core.fact import Fact
from ..core.finding import Finding, Result
from ..core.migration import Migration
from ..memory.facts.promise_progress import UNFOLLOWED
from ..validator.harm import by_harm
from .forge import Forge

_STATUSES = {
    "verified": "all that they state was checked",
    "partly": "only a name or a value was checked",
    "suspect": "the code changed; worth a look",
    "contradicted": "the code says otherwise",
    "ended": "true once, and dated",
    "unverified": "no rule could check these",
}
# Each band holds the ages below its number of days.
_AGE_BANDS = (
    (7, "under a week"),
    (30, "1 to 4 weeks"),
    (183, "1 to 6 months"),
    (365, "6 to 12 months"),
    (1095, "1 to 3 years"),
    (1826, "3 to 5 years"),
    (3652, "5 to 10 years"),
    (date.max.toordinal(), "over 10 years"),
)


class Cause(NamedTuple):
    """Findings that can be repaired in one sitting: those of one commit, or else of one file."""

    commit: Citation | None
    findings: list[Finding]

    @property
    def is_mixed(self) -> bool:
        """Whether the first finding's message does not speak for the rest."""
        return len({entry[0].message for entry in by_harm(self.findings)}) > 1


class Share(NamedTuple):
    status: str
    meaning: str
    claims: int

    @property
    def label(self) -> str:
        return "partly checked" if self.status == "partly" else self.status


class AgeBand(NamedTuple):
    label: str
    errors: int
    warnings: int

    @property
    def total(self) -> int:
        return self.errors + self.warnings


@dataclass(frozen=True)
class Overview:
    """With `base`, the result holds only what a change broke since that commit.

    `edited` are the files whose lines are not those of the result's commit.
    """

    result: Result
    name: str
    today: date
    forge: Forge | None = None
    migrations: tuple[Migration, ...] = ()
    base: str | None = None
    edited: frozenset[str] = frozenset()
    promises: tuple[Fact, ...] = ()

    @cached_property
    def findings(self) -> list[Finding]:
        return [finding for entry in self.entries for finding in entry]

    @cached_property
    def entries(self) -> list[list[Finding]]:
        return by_harm(self.result.findings)

    @cached_property
    def stale(self) -> list[Finding]:
        """Notes are left out: no rule has judged them."""
        return [finding for finding in self.findings if finding.severity != "note"]

    @cached_property
    def causes(self) -> list[Cause]:
        """By the harm of the worst finding, so that no number of trifles comes before it."""
        groups: dict[Citation | str, list[Finding]] = defaultdict(list)
        for finding in self.stale:
            groups[finding.broken_by or finding.path].append(finding)
        return [Cause(findings[0].broken_by, findings) for findings in groups.values()]

    @cached_property
    def waiting(self) -> list[Fact]:
        """The open promises: first those that a rule follows, and among them the oldest."""

        def order(fact: Fact) -> tuple[bool, str]:
            return not is_followed(fact), fact.valid_from.date if fact.valid_from else "9999"

        return sorted(self.promises, key=order)

    @cached_property
    def shares(self) -> list[Share]:
        counts = dict(self.result.counts)
        # The first release called a sentence verified when any part of it was checked.
        if counts.get("verified") and "partly" not in counts:
            counts["partly"] = counts.pop("verified")
        return [
            Share(status, meaning, counts.get(status, 0))
            for status, meaning in _STATUSES.items()
            if counts.get(status) or (counts and status in ("contradicted", "unverified"))
        ]

    @property
    def claims(self) -> int:
        return sum(share.claims for share in self.shares)

    @property
    def read_nothing(self) -> bool:
        """Only an audit counts its claims."""
        return bool(self.result.counts) and not self.claims and not self.findings

    @property
    def unchecked(self) -> int:
        return self.result.counts.get("unverified", 0)

    @cached_property
    def ages(self) -> list[AgeBand]:
        bands: dict[str, list[Finding]] = {label: [] for _, label in _AGE_BANDS}
        for finding in self.stale:
            days = self.days_stale(finding)
            labels = (label for limit, label in _AGE_BANDS if days is not None and days < limit)
            bands.setdefault(next(labels, "undated"), []).append(finding)
        rows = [AgeBand(label, _errors(f), len(f) - _errors(f)) for label, f in bands.items()]
        starts = (0, *(limit for limit, _ in _AGE_BANDS))
        reach = max(self.longest_stale, 365)
        return [
            row for row, start in zip(rows, starts, strict=False) if row.total or start <= reach
        ]

    @property
    def longest_stale(self) -> int:
        return max((self.days_stale(finding) or 0 for finding in self.stale), default=0)

    @property
    def repairable(self) -> int:
        return sum(bool(finding.fix and finding.fix.safe) for finding in self.stale)

    @property
    def rules(self) -> list[tuple[str, int]]:
        return sorted(Counter(finding.rule for finding in self.findings).items())

    @property
    def folders(self) -> list[tuple[str, int]]:
        """The top two levels, each ending in a slash."""
        counts: Counter[str] = Counter()
        for finding in self.findings:
            parts = finding.path.split("/")[:-1][:2]
            counts.update("/".join(parts[: depth + 1]) + "/" for depth in range(len(parts)))
        return sorted(counts.items())

    def days_stale(self, finding: Finding) -> int | None:
        broken = finding.broken_by
        return days_between(broken.date, self.today.isoformat()) if broken else None

    def commit_url(self, commit: str | None) -> str:
        return self.forge.commit_url(commit) if self.forge and commit else ""

    def line_url(self, path: str, line: int, commit: str | None = None) -> str:
        commit = commit or (None if path in self.edited else self.result.commit)
        return self.forge.line_url(commit, path, line) if self.forge and commit else ""


def is_followed(promise: Fact) -> bool:
    return UNFOLLOWED not in promise.caveats


def days_between(first: str, last: str) -> int:
    """Never negative, though a rebase can put author dates out of order."""
    return max((date.fromisoformat(last) - date.fromisoformat(first)).days, 0)


def _errors(findings: Iterable[Finding]) -> int:
    return sum(finding.severity == "error" for finding in findings)
