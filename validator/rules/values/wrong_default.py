"""A comment states a default, and the declaration gives another."""

from collections.abc import Iterator
from itertools import pairwise

from ....core.text import words
from ....extractor.claim import Claim, per_comment
from ....extractor.claims.default import Default, defaults
from ....extractor.prose.stance import is_meant
from ....extractor.syntax.expression import name_parts, neighbours, tokenize
from ....extractor.syntax.outline import Span
from ....extractor.syntax.value import Value, agree
from ....resolver.changes.comparison import Comparison
from ....resolver.values.constants import Site, changed_constants
from ....resolver.values.defaults import defaults_of
from ....resolver.view import View, folders_above
from ...rule import CANNOT_TELL, HOLDS, Doubts, Rule, SearchTerm, Verdict, stale


def check(default: Default, claim: Claim, view: View) -> Verdict:
    """Where the declaration itself disagrees, no history is needed."""
    found = defaults_of(view, claim, default.name)
    if any(agrees(default, each.site.value) for each in found):
        return HOLDS
    sure = [each for each in found if each.fit in ("declared", "likely")]
    if len({str(each.site.value) for each in sure}) != 1 or not is_meant(claim):
        return CANNOT_TELL
    site, fit = sure[0]
    if agrees(default, site.value) is None or has_rival(default, site, claim):
        return CANNOT_TELL
    # "Default `mode`" above `DEFAULT_MODE` says whose default it is, and gives no value.
    if (said := set(words(default.value.text))) and said | {"default"} == set(words(site.key)):
        return CANNOT_TELL
    is_placeholder = not site.value.text and site.value.number <= 0
    if not default.is_spelt or (is_placeholder and (fit != "declared" or is_replaced(site, claim))):
        return CANNOT_TELL
    is_alike = default.value.kind == site.value.kind != "none"
    doubts: Doubts = {"namesake": fit != "declared", "indirect": is_placeholder or not is_alike}
    return contradiction(doubts, default, site, claim, view)


def watch(change: Comparison) -> Iterator[SearchTerm]:
    names = changed_constants(change)
    for name in sorted(names):
        yield SearchTerm((name,), in_code=True)
        yield SearchTerm((name,))
        if "default" in (parts := words(name)) and len(parts) > 1:
            parts.remove("default")
            for spelling in {"_".join(parts), "".join(parts)}:
                yield from (SearchTerm((spelling,), in_code=True), SearchTerm((spelling,)))
    # A default that is set inside a function is no definition, so its whole file is looked at.
    for path, before, after in change.pairs():
        if before and after and "efault" in after.text:
            changed = set(after.code) - set(before.code)
            pairs = (pair for line in changed for pair in pairwise(tokenize(line[:400])))
            names = {a.text for a, b in pairs if a.kind == "name" and b.text in tuple(":=?|")}
            keys = {name_parts(name)[-1].lstrip("@") for name in names}
            yield from (SearchTerm((key,), in_code=True, under=path) for key in sorted(keys))
            if any("default" in key.lower() for key in keys):
                yield SearchTerm(("default",), under=folders_above(path)[0])


def agrees(default: Default, actual: Value) -> bool | None:
    said = default.value
    if said.kind == "none" and actual.kind != "none":
        # People write None for any empty value.
        return False if actual.number > 0 or actual.text not in ("", "false", "[]") else None
    if said.kind == actual.kind == "text":
        return _loosely(said.text) == _loosely(actual.text)
    if actual.kind == "flag" and said.text.lower() in ("yes", "no", "on", "off"):
        return None
    if {said.kind, actual.kind} == {"flag", "text"} and default.is_spelt:
        return _loosely(said.text) == _loosely(actual.text)
    return agree(said, actual)


def _loosely(text: str) -> str:
    return text.lower().replace(" ", "").strip("./")


def has_rival(default: Default, site: Site, claim: Claim) -> bool:
    """Whether another sentence gives the right default, so that this one is of something else."""
    others = (each for each in _all_stated(claim) if each != default) if not claim.in_page else ()
    return any(each.name == default.name and agrees(each, site.value) for each in others)


@per_comment
def _all_stated(claim: Claim) -> list[Default]:
    return [each for other in claim.document.claims_of(claim.comment) for each in defaults(other)]


def is_replaced(site: Site, claim: Claim) -> bool:
    """Zero or an empty string often stands for a default that is filled in later."""
    code = claim.document.code_in(Span(site.line + 1, claim.scope.last))
    return any(
        before in ("not", "!", "if") or after in ("or", "|", "<", "<=", "==", "=")
        for before, after in neighbours(code, site.key)
    )


def contradiction(
    doubts: Doubts, default: Default, site: Site, claim: Claim, view: View
) -> Verdict:
    name = default.name or site.key
    line = claim.line + default.line
    return stale(
        f"`{name}` defaults to {site.value}, not {default.written}",
        *site.evidence(view, f"it is {site.value}"),
        doubts=doubts,
        refuted=True,
        lines=Span(line, line) if claim.end_line - claim.line > 2 else None,
    )


RULES = (Rule(names=("wrong-default",), kind="value", read=defaults, check=check, watch=watch),)
