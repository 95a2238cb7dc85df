"""The JSON contract: results, which can be read back whole, and facts."""

from collections.abc import Iterable
from dataclasses import asdict, replace

from ..core.fact import Fact
from ..core.finding import Result
from .inert import loggable_json

SCHEMA = 1


def document(**fields: object) -> str:
    return loggable_json({"schema": SCHEMA, **fields})


def render(result: Result) -> str:
    return document(**asdict(replace(result, counts=dict(sorted(result.counts.items())))))


def render_facts(facts: Iterable[Fact], **extra: object) -> str:
    """`extra` adds top-level fields."""
    return document(facts=[asdict(fact) for fact in facts], **extra)
