"""A doc comment lists a parameter that its declaration cannot take."""

from functools import partial

from ....core.change import Thing
from ....extractor.claim import Claim
from ....extractor.claims.entries import entries_of, entries_opened, first_line
from ....extractor.claims.entry import DocEntry
from ....extractor.syntax.expression import has_name
from ....extractor.syntax.signature import Signature, signature_of
from ....resolver.resolve import doubting
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Doubts, Lead, Rule, Verdict, stale
from ._entry_doubts import doubts_about
from ._entry_edits import with_change, with_guess


def read(claim: Claim) -> list[DocEntry]:
    return entries_opened(claim, "parameter")


def check(entry: DocEntry, claim: Claim, view: View) -> Verdict | Lead:
    if not (signature := signature_of(claim)):
        return CANNOT_TELL
    name = entry.root
    # Some write the type, bare, before the name.
    after = "".join(entry.text.split()[:1]) if name[:1].isupper() else ""
    if signature.parameter(name) or (after and signature.parameter(after)):
        return HOLDS
    pattern = _pattern_lacking(entry, signature, claim)
    doubts: Doubts | None = {"rival": True} if pattern else doubts_about(entry, signature, claim)
    if doubts is None:
        # Open-ended arguments take any name, so only a rename shows that this one is stale.
        return Lead("header", name) if signature.is_open else CANNOT_TELL
    fault = f"does not read `{entry.name}`" if pattern else f"has no parameter `{name}`"
    taken = pattern or ", ".join(e.stars + e.name for e in signature.parameters if e.name)
    verdict = stale(
        f"`{claim.symbol}` {fault}",
        view.evidence(claim.path, signature.definition.line, f"it takes {taken or 'nothing'}"),
        doubts=doubts,
        refuted=True,
        lines=first_line(entry, claim),
    )
    return verdict if pattern else with_guess(entry, signature, claim, verdict)


def bind(entry: DocEntry, claim: Claim, view: View) -> tuple[Thing, Signature] | None:
    signature = signature_of(claim)
    if not signature or not (parameter := signature.parameter(entry.root)):
        return None
    return signature.thing_of(parameter), signature


def judge(binding: tuple[Thing, Signature], claim: Claim, view: View) -> Verdict:
    """That the parameter was there and went settles any doubt."""
    old, before = binding
    entries = (each for each in read(claim) if each.root.strip("_") == old.name.strip("_"))
    if not (entry := next(entries, None)) or not (signature := signature_of(claim)):
        return CANNOT_TELL
    verdict, explain = check(entry, claim, view), partial(with_change, entry, claim, before)
    if isinstance(verdict, Lead):
        return stale(
            f"`{claim.symbol}` no longer names a parameter `{old.name}`",
            view.evidence(claim.path, signature.definition.line, "it may still take it"),
            doubts={"partial": True},
            lines=first_line(entry, claim),
            ended=old,
            explain=lambda told, change: (
                explain(told._replace(doubts=frozenset()), change) if change.new else CANNOT_TELL
            ),
        )
    if verdict.outcome != "contradicted" or signature.parameter(old.name):
        return verdict
    # A decorator that came since may have taken it over.
    is_taken = verdict.doubts & {"partial"} and set(signature.wrappers) - set(before.wrappers)
    return verdict._replace(doubts=doubting(partial=is_taken), ended=old, explain=explain)


def _pattern_lacking(entry: DocEntry, signature: Signature, claim: Claim) -> str:
    """The one pattern that takes an options object apart, if it leaves out this documented key."""
    patterns = [each.text for each in signature.parameters if each.text.startswith("{")]
    key = "".join(entry.name.split(".")[1:2])
    if len(patterns) != 1 or not key.isidentifier() or "..." in patterns[0]:
        return ""
    keys = (each for each in entries_of(claim) if each.kind == "parameter" and "." in each.name)
    roots = {root for each in keys if not signature.parameter(root := each.root)}
    is_read = has_name(patterns[0], key) or signature.uses(key) or signature.uses("arguments")
    return "" if is_read or len(roots) > 1 or signature.is_stub else " ".join(patterns[0].split())


RULES = (
    Rule(
        names=("unknown-parameter",),
        kind="signature",
        cues=("entry",),
        read=read,
        check=check,
        bind=bind,
        judge=judge,
        needs="function",
    ),
)
