"""What the HTML and Markdown reports both say: the order of work, the counts and the ages."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from ..core.finding import Finding, Result
from ..core.migration import Migration
from ..core.text import counted
from ..validator.harm import by_harm
from .forge import Forge
from .promises import Promise

# Each status of a claim, with its label and its meaning.
_STATUSES = {
    "verified": ("verified", "all that they state was checked"),
    "partly": ("partly checked", "only a name or a value was checked"),
    "suspect": ("suspect", "may be stale, with little proof"),
    "contradicted": ("contradicted", "the code says otherwise"),
    "unverified": ("unverified", "no rule could check these"),
}
# Each band holds the ages below its number of days.
_AGE_BANDS = {
    "under a week": 7,
    "1 to 4 weeks": 30,
    "1 to 6 months": 183,
    "6 to 12 months": 365,
    "1 to 3 years": 1095,
    "3 to 5 years": 1826,
    "5 to 10 years": 3652,
    "over 10 years": date.max.toordinal(),
}


@dataclass(frozen=True)
class Overview:
    """With `base`, the result holds only what a change broke since that commit.

    `edited` are the files whose lines are not those of the result's commit, and `deleted` the
    files of the migrations that it no longer has.
    """

    result: Result
    name: str
    today: date
    forge: Forge | None = None
    migrations: tuple[Migration, ...] = ()
    base: str | None = None
    edited: frozenset[str] = frozenset()
    deleted: frozenset[str] = frozenset()
    promises: tuple[Promise, ...] = ()

    @cached_property
    def entries(self) -> list[list[Finding]]:
        return by_harm(self.result.findings)

    @cached_property
    def stale(self) -> list[Finding]:
        """Notes are left out, since they have little proof."""
        return [finding for finding in self.result.findings if finding.severity != "note"]

    @property
    def first(self) -> list[list[Finding]]:
        return [entry for entry in self.entries[:5] if entry[0].severity != "note"]

    @property
    def headline(self) -> str:
        """Only what is proven is stated as a fact."""
        paths = self.result.paths
        named = " and ".join(paths) if len(paths) <= 2 else counted(len(paths), "path")
        where = f" in {named}" if paths else ""
        if not self.stale:
            found = "Nothing was checked" if self.read_nothing else "Nothing stale found"
            return ("This change makes nothing stale" if self.base else found) + where
        proven = sum(finding.confidence == "proven" for finding in self.stale)
        likely = len(self.stale) - proven
        sentences = counted(proven or likely, "sentence")
        more = f", and perhaps {likely:,} more" if proven and likely else ""
        if self.base:
            return f"This change {'makes' if proven else 'may make'} {sentences} stale{where}{more}"
        verb = {0: "may have", 1: "has"}.get(proven, "have")
        return f"{sentences} {verb} gone stale{where}{more}"

    @property
    def shares(self) -> list[tuple[str, str, str, int]]:
        """Each status with its label, its meaning and its number of claims."""
        counts = dict(self.result.counts)
        # The first release called a sentence verified when any part of it was checked.
        if counts.get("verified") and "partly" not in counts:
            counts["partly"] = counts.pop("verified")
        return [(each, *_STATUSES[each], counts[each]) for each in _STATUSES if counts.get(each)]

    @property
    def claims(self) -> int:
        return sum(self.result.counts.values())

    @property
    def read_nothing(self) -> bool:
        """Only an audit counts its claims."""
        return bool(self.result.counts) and not self.claims and not self.result.findings

    @cached_property
    def ages(self) -> dict[str, Counter[str]]:
        """The bands that have findings, each with their number by severity."""
        bands = {label: Counter[str]() for label in (*_AGE_BANDS, "undated")}
        for finding in self.stale:
            days = self.days_since(finding.broken_by.date) if finding.broken_by else None
            labels = (each for each in _AGE_BANDS if days is not None and days < _AGE_BANDS[each])
            bands[next(labels, "undated")][finding.severity] += 1
        return {label: band for label, band in bands.items() if band}

    @property
    def fullest_band(self) -> int:
        return max(band.total() for band in self.ages.values())

    def days_since(self, day: str, until: str = "") -> int:
        """Never negative, though a rebase can put author dates out of order."""
        last = date.fromisoformat(until) if until else self.today
        return max((last - date.fromisoformat(day)).days, 0)

    def commit_url(self, commit: str | None) -> str:
        return self.forge.commit_url(commit) if self.forge and commit else ""

    def line_url(self, path: str, line: int, commit: str | None = None) -> str:
        commit = commit or (None if path in self.edited else self.result.commit)
        return self.forge.line_url(commit, path, line) if self.forge and commit else ""
