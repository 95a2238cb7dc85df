"""How much a stale sentence harms its reader, which decides what to fix first."""

from typing import NamedTuple

from ..core.finding import Finding
from ..extractor.file_roles import is_agent_instructions, is_test
from ..extractor.language import language_of
from ..validator.catalogue import catalogue


class Harm(NamedTuple):
    weight: float
    kind: str


def harm(finding: Finding) -> Harm:
    """What is only a warning counts half."""
    weight, kind = _harm_if_true(finding)
    return Harm(weight if finding.severity == "error" else weight / 2, kind)


def _harm_if_true(finding: Finding) -> Harm:
    rule, language = catalogue().get(finding.rule), language_of(finding.path)
    family = rule.family if rule else ""
    # An agent follows its instructions without a second thought.
    if is_agent_instructions(finding.path):
        return Harm(20, "agent instructions")
    if is_test(finding.path):
        return Harm(1, "tests")
    if language and language.is_page:
        return Harm(8, "docs")
    if family in ("promises", "markers"):
        return Harm(8, "promise")
    if _is_public(finding.symbol) and (family == "signatures" or _is_doc_comment(finding)):
        return Harm(7, "public API")
    return Harm(3, "comment")


def _is_public(symbol: str) -> bool:
    names = symbol.split(".")
    return bool(symbol) and not any(x.startswith("_") and not x.endswith("__") for x in names)


def _is_doc_comment(finding: Finding) -> bool:
    """A saved finding has only its lines, so it goes by the lack of a plain comment's marker."""
    return any({"#", "//"}.isdisjoint(line.split()) for line in finding.excerpt[:1])
