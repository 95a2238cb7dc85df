"""A sentence of a doc comment speaks of a parameter that its function has lost."""

import re
from functools import partial
from typing import NamedTuple

from ....core.change import Change, Thing
from ....core.finding import Evidence
from ....core.text import offsets_of
from ....extractor.claim import Claim
from ....extractor.claims.entries import entries_around
from ....extractor.claims.markup import with_backticks
from ....extractor.claims.ownership import shows_definition
from ....extractor.prose.lexicon import words_of
from ....extractor.prose.stance import is_meant
from ....extractor.syntax.expression import has_name
from ....extractor.syntax.signature import signature_of
from ....resolver.view import View
from ...fixes.edits import edits_at
from ...rule import HOLDS, Lead, Rule, Verdict, cannot_tell, stale

_MARKED = (
    r"(?<![\w:`\[])`(?P<code>\w+)`(?![\w`(\]])|(?<!\S)'(\w+)'(?!\w)|(?<!\S)\$(?P<sigil>\w+)"
    r"|\b[Tt]he (\w+) (?:parameter|argument)\b"
)
_HINTS = ("`", "{@", "'", "+", "*", "<", "\\", "$", "@p", "@a", "parameter", "argument")
# What stands just before a name that is set as code. Stars and plus signs may be mere emphasis.
_CODE_MARKS = ("`", "$", ">", 'name="', "@code ", "@p ", "\\p ", "@a ", "\\a ")


class Named(NamedTuple):
    """`offsets` are where the sentence sets it as code. With none, it may be a mere word."""

    subject: str
    offsets: tuple[int, ...] = ()


def read(claim: Claim) -> list[Named]:
    if claim.comment.style == "trailing":
        return []
    text, found = claim.text, dict[str, tuple[int, ...]]()
    has_marks = any(map(text.__contains__, _HINTS))
    for match in re.finditer(_MARKED, with_backticks(text)) if has_marks else ():
        name = match[match.lastindex or 0]
        if len(name) > 1 and not name[0].isupper() and name not in words_of("literal"):
            places = offsets_of(text, name) if match["code"] or match["sigil"] else ()
            found[name] = tuple(at for at in places if _is_set_as_code(text, at, name))
    # Some languages mark no names, but have usual ones that are no English words.
    usual = claim.document.language.usual_parameters
    if usual and not usual.isdisjoint(text.replace(",", " ").rstrip(".").split()):
        words = claim.reading.words
        for at, each in enumerate(words):
            if each.text in usual and words[at - 1].word not in ("the", "a", "("):
                found.setdefault(each.text, ())
    return [Named(*each) for each in found.items()]


def _is_set_as_code(text: str, at: int, name: str) -> bool:
    return text[:at].endswith(_CODE_MARKS) and not text.startswith((".", "("), at + len(name))


def check(named: Named, claim: Claim, view: View) -> Verdict | Lead:
    name = named.subject
    if not (signature := signature_of(claim)):
        return cannot_tell("the comment documents no function")
    if signature.parameter(name):
        return HOLDS
    if signature.is_open or has_name(claim.document.code_in(claim.scope), name):
        return cannot_tell("the function still uses the name, or may take any")
    if any(each.endswith("property") for each in signature.wrappers):
        return cannot_tell("what the property returns may be called as the method was")
    if any(each.name == name for each in entries_around(claim)):
        return cannot_tell("the entry of that name is judged by itself")
    return Lead("header", name)


def bind(named: Named, claim: Claim, view: View) -> tuple[Thing, Evidence] | None:
    signature, name = signature_of(claim), named.subject
    if not signature or not (parameter := signature.parameter(name)):
        return None
    if not is_meant(claim, name) or shows_definition(claim, name):
        return None
    thing = signature.thing_of(parameter)._replace(name=name)
    return thing, view.evidence(claim.path, thing.line, f"it took {name}", past=True)


def judge(binding: tuple[Thing, Evidence], claim: Claim, view: View) -> Verdict:
    old, evidence = binding
    if isinstance(verdict := check(Named(old.name), claim, view), Verdict):
        return verdict
    signature = signature_of(claim)
    assert signature
    return stale(
        f"`{claim.symbol}` no longer has a parameter `{old.name}`",
        evidence,
        view.evidence(claim.path, signature.definition.line, "it is declared so now"),
        # What a removed parameter gave may now come from a field or a setting of that name.
        doubts={"rival": True},
        ended=old,
        explain=partial(_explain, claim),
    )


def _explain(claim: Claim, verdict: Verdict, change: Change) -> Verdict:
    old, new = change.old.name, change.new
    offsets = next((each.offsets for each in read(claim) if each.subject == old), ())
    if not new or not offsets or has_name(claim.text, new.name):
        return verdict
    return verdict._replace(
        message=f"the parameter `{old}` was {change.outcome} `{new.name}`",
        doubts=frozenset() if change.verb == "renamed" else verdict.doubts,
        edits=edits_at(claim, offsets, old, new.name),
        help=f"write {new.name}",
    )


RULES = (
    Rule(
        names=("parameter-gone",),
        kind="signature",
        read=read,
        check=check,
        bind=bind,
        judge=judge,
        needs="function",
    ),
)
