"""The JSON contract: results, which can be read back whole, and facts."""

from collections.abc import Iterable
from dataclasses import asdict, replace

from ..core.fact import Fact
from ..core.finding import Result
from .inert import loggable_json

SCHEMA = 1


def render(result: Result) -> str:
    counts = dict(sorted(result.counts.items()))
    return loggable_json({"schema": SCHEMA, **asdict(replace(result, counts=counts))})


def render_facts(facts: Iterable[Fact], **extra: object) -> str:
    """`extra` adds top-level fields."""
    return loggable_json({"schema": SCHEMA, "facts": [asdict(fact) for fact in facts], **extra})
