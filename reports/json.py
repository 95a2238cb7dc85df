"""The JSON contract: results, which can be read back whole, and facts."""

from collections.abc import Iterable
from dataclasses import asdict

from ..core.fact import Fact
from ..core.finding import Result
from .inert import loggable_json

SCHEMA = 1


def render(result: Result) -> str:
    return loggable_json(
        {
            "schema": SCHEMA,
            "findings": [asdict(finding) for finding in result.findings],
            "skipped": [asdict(skipped) for skipped in result.skipped],
            "waivers": [asdict(waiver) for waiver in result.waivers],
            "notices": result.notices,
            "counts": dict(sorted(result.counts.items())),
            "commit": result.commit,
            "paths": result.paths,
        }
    )


def render_facts(facts: Iterable[Fact], **extra: object) -> str:
    """`extra` adds top-level fields."""
    return loggable_json({"schema": SCHEMA, "facts": [asdict(fact) for fact in facts], **extra})
