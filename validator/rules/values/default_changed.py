"""A comment or a page states a default, and the code has another: since a change, or always."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from ....core.change import Thing
from ....core.text import longest_token, tokens, words
from ....extractor.claim import Claim, claims_of, per_comment
from ....extractor.claims.default import Default, defaults
from ....extractor.declarations import is_code
from ....extractor.prose.stance import is_meant
from ....extractor.prose.tokens import is_distinctive
from ....extractor.syntax.expression import evaluate, neighbours
from ....extractor.syntax.outline import Span
from ....extractor.syntax.value import Value, agree
from ....resolver.changes.comparison import Comparison
from ....resolver.changes.listing import changes
from ....resolver.values.constants import changed_constants, constants_in, first_changed
from ....resolver.values.defaults import GivenDefault, defaults_of, is_of_defaults
from ....resolver.view import View
from ...rule import HOLDS, Doubts, Lead, Rule, SearchTerm, Verdict, cannot_tell, stale
from ._edits import evidence_of, has_another_figure, rescaled, restated, with_edit

_LINES_ABOVE = 15
_LONGEST = 140
_GIVEN = r"""([A-Za-z_][\w-]{2,})["']?(?:: [^=,]{1,60})? ?(?:[=:]|\?\?|\|\|) ?[\w"'\[]"""
_VALUED = r"""\b([A-Za-z_]\w{2,}) ?[:=] ?(\d[\d_.]*|true|false|["'][\w.-]*["'])"""
# What goes on after a value tells what that one means, as in "0 (unlimited)".
_GLOSS = r"[`*_]*(?: [(\[]|[,;] )"


class Binding(NamedTuple):
    """`given` are those that agreed, and `constants` the named ones that went into them.

    `others` are the files whose namesakes had another default even then.
    """

    said: Default
    given: list[GivenDefault]
    constants: list[Thing]
    others: set[str]


def check(said: Default, claim: Claim, view: View) -> Verdict | Lead:
    found = defaults_of(view, claim, said.name)
    answers = {_agrees(said, each.value) for each in found}
    if True in answers:
        # In a page, the one that still agrees may be only a namesake.
        return Lead("written", otherwise=HOLDS) if claim.in_page and False in answers else HOLDS
    if False not in answers:
        return cannot_tell("the code gives it no default that can be compared")
    return Lead("written", otherwise=_never_held(said, found, claim, view))


def _never_held(said: Default, found: list[GivenDefault], claim: Claim, view: View) -> Verdict:
    sure = [each for each in found if each.fit != "possible"]
    if claim.in_page:
        # Any program of the project may have a flag of one word.
        sure = found if _is_unique(said, found, claim) and len(words(said.name)) > 1 else []
    if len({str(each.value) for each in sure}) != 1 or not said.is_literal:
        return cannot_tell("nothing shows which default is meant")
    given, value = sure[0], sure[0].value
    # "Default `mode`" above `DEFAULT_MODE` says whose default it is, and gives no value.
    if not value or {"default", *words(said.value.text)} == set(words(given.thing.name)):
        return cannot_tell("it gives no value")
    # A fallback may be one of several, and settings may override what a page finds in the code.
    is_loose = given.thing.kind in ("name", "variable")
    is_loose |= claim.in_page and given.fit == "possible"
    doubts: Doubts = {"namesake": is_loose, "indirect": said.value.kind != value.kind}
    verdict = _differs(said, given, claim, view, doubts, refuted=given.fit == "declared")
    return with_edit(claim, said.offset, said.written, _respelled(said, said.value, value), verdict)


def bind(said: Default, claim: Claim, view: View) -> Binding | None:
    found = defaults_of(view, claim, said.name)
    given = [each for each in found if _agrees(said, each.value)]
    others = {each.thing.path for each in found} - {each.thing.path for each in given}
    if claim.in_page:
        # Of several, the sentence means one whose class or function it stands near.
        above = claim.document.lines[: claim.line][-_LINES_ABOVE:]
        near = tokens(" ".join([claim.sentence.section, *above]))
        given = [each for each in given if near.intersection(each.thing.owner.split("."))] or given
    constants = [c for each in given if each.value for c in constants_in(view, each.value)]
    return Binding(said, given, constants, others) if given else None


def judge(binding: Binding, claim: Claim, view: View) -> Verdict:
    said = restated(binding.said, defaults(claim))
    found, olds = defaults_of(view, claim, said.name), {e.holder: e for e in binding.given}
    same = [each for each in found if each.holder in olds and each.thing.path not in binding.others]
    same = [each for each in same if each.thing.path == olds[each.holder].thing.path] or same
    is_each_there = claim.in_page and len({each.holder for each in same}) == len(olds)
    if any(_agrees(said, each.value) for each in (same if is_each_there else found)):
        return HOLDS
    same = [each for each in same if not each.value or each.value.kind != "none"]
    if len({str(each.value) for each in same}) != 1:
        return cannot_tell("what had this default has no one default now")
    new, old = same[0], olds[same[0].holder]
    # One flag equals another by chance half of the time.
    is_chance = old.fit == "possible" and said.value.kind == "flag" and new.thing.path != claim.path
    is_sure = _is_unique(said, found, claim) if claim.in_page else not is_chance
    is_listed = old.thing.kind != "name" and old.thing.value != new.thing.value
    ended = old.thing if is_listed else first_changed(view, binding.constants)
    written = _respelled(said, old.value, new.value)
    edit = partial(with_edit, claim, said.offset, said.written, written)
    # A file of settings may only override the program's own default.
    doubts: Doubts = {
        "namesake": not is_sure,
        "rival": not is_code(new.thing.path) and claim.in_page and new.thing.kind == "variable",
    }
    is_glossed = bool(re.match(_GLOSS, claim.text[said.offset + len(said.written) :]))
    is_glossed |= has_another_figure(claim, said.offset, said.written)
    return _differs(said, new, claim, view, doubts, ended=ended, explain=edit, is_guess=is_glossed)


def _differs(
    said: Default, given: GivenDefault, claim: Claim, view: View, doubts: Doubts, **more: Any
) -> Verdict:
    thing, value = given.thing, given.value
    if not value or _agrees(said, value) is None or not is_meant(claim, said.written):
        return cannot_tell("the two cannot be compared, or the sentence does not mean today's")
    others = () if claim.in_page else _all_stated(claim)
    if any(each.name == said.name and _agrees(each, value) for each in others):
        return cannot_tell("another sentence gives the right default, so this is of something else")
    if value.is_empty and _is_filled_in(thing, claim):
        return cannot_tell("the code's empty default stands for one that is filled in later")
    line = claim.line_at(max(said.offset, 0))
    told = f"defaults to {value}, not {said.written}"
    return stale(
        f"`{said.name or thing.name}` {told if len(told) < _LONGEST else 'has another default'}",
        *evidence_of(view, value, thing.path, thing.line),
        doubts=doubts | ({"indirect": True} if value.is_empty else {}),
        lines=Span(line, line) if claim.end_line - claim.line > 2 else None,
        **more,
    )


def _agrees(said: Default, given: Value | None) -> bool | None:
    """None if the two cannot be compared."""
    if not given:
        return None
    stated, actual = _unquoted(said.value), _unquoted(given)
    if stated.kind == "none" and actual.kind != "none":
        # People write None for any empty value.
        return None if actual.is_empty or actual.text in ("false", "[]") else False
    if stated.kind == actual.kind == "text":
        one, other = (each.text.lower().replace(" ", "").strip("./") for each in (stated, actual))
        # The words may give a part of a path or an address that the code completes.
        is_part = "<" in one or ((one in other or other in one) and "," not in one)
        return one == other or (None if is_part else False)
    if (stated.kind, actual.kind) == ("flag", "text") and said.is_literal:
        return None if actual.text.lower() in ("yes", "no", "on", "off", "") else False
    return agree(stated, actual)


def _unquoted(value: Value) -> Value:
    """A variable's default is a string, whatever it stands for."""
    inner = evaluate(value.text) if value.kind == "text" else None
    return inner if inner and inner.kind in ("number", "flag") else value


def _respelled(said: Default, old: Value | None, new: Value | None) -> str:
    """The new default, in the way that the sentence wrote the old one; or ""."""
    assert old
    was, now = _unquoted(old), new and _unquoted(new)
    if not now or now.kind != was.kind or not said.is_literal:
        return ""
    inner = said.written.strip("\"'")
    if now.is_numeric:
        text = rescaled(inner, was, now)
    elif now.kind == "flag":
        spelled = now.text.title() if inner.istitle() else now.text
        text = spelled.upper() if inner.isupper() else spelled
    else:
        is_plain = inner == was.text and re.fullmatch(r"[\w#.,:/{} -]+", now.text)
        text = now.text if now.kind == "text" and is_plain else ""
    return text and said.written.replace(inner, text)


def _is_unique(said: Default, found: list[GivenDefault], claim: Claim) -> bool:
    """Whether a page's name can mean only this one thing."""
    is_unusual = is_distinctive(said.name.rpartition(".")[2]) or said.name.startswith("--")
    return claim.in_page and is_unusual and len(found) == 1


@per_comment
def _all_stated(claim: Claim) -> list[Default]:
    return [each for other in claims_of(claim.document, claim.comment) for each in defaults(other)]


def _is_filled_in(thing: Thing, claim: Claim) -> bool:
    """Only in the function that a comment documents can we see that it is not."""
    if thing.kind != "parameter" or claim.in_page:
        return True
    code = claim.document.code_in(Span(thing.line + 1, claim.scope.last))
    return any(
        before in ("not", "!", "if") or after in ("or", "|", "<", "<=", "==", "=")
        for before, after in neighbours(code, thing.name)
    )


def watch_comments(comparison: Comparison) -> Iterator[SearchTerm]:
    head = comparison.head
    for name in sorted(_changed_names(comparison)):
        yield from (SearchTerm((name,), in_code=True), SearchTerm((name,), "efault"))
    # A default that a function fills in is no declaration, so it is not among the changes.
    for path, line in comparison.removed_lines:
        if (names := re.findall(_GIVEN, line[:400])) and "efault" in (head.text(path) or ""):
            yield from (SearchTerm((name,), in_code=True, under=path) for name in names)


def watch_pages(comparison: Comparison) -> Iterator[SearchTerm]:
    declared = changes(comparison, "parameter", "flag", "variable", "key")
    names = {each.old.name for each in declared if each.verb == "changed"}
    # A key that is given another value may be one of an object of defaults.
    for went, came in comparison.edited_lines.values():
        old, new = ({*re.findall(_VALUED, "\n".join(side))} for side in (went, came))
        names |= {name for name, _ in old - new} & {name for name, _ in new - old}
    shipped = (line for path, line in comparison.removed_lines if is_of_defaults(path))
    names.update(name for line in shipped for name in re.findall(_GIVEN, line[:400]))
    for name in sorted(names | _changed_names(comparison)):
        yield SearchTerm((longest_token(name),), f"(?i){re.escape(name)}")


def _changed_names(comparison: Comparison) -> set[str]:
    """The constants with a new value, and what each may be the default of."""
    names = set(changed_constants(comparison))
    for parts in [words(name) for name in names]:
        if "default" in parts and (rest := [each for each in parts if each != "default"]):
            names.update(("_".join(rest), "".join(rest)))
    return names


_IN_COMMENTS = Rule(
    names=("default-changed", "wrong-default"),
    kind="value",
    read=defaults,
    check=check,
    bind=bind,
    judge=judge,
    watch=watch_comments,
)
RULES = (
    _IN_COMMENTS,
    replace(_IN_COMMENTS, watch=watch_pages, reads=("pages", "code"), needs="sentence"),
)
