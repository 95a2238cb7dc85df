"""A page's version was last raised together with some lines of code, which have since gone on.

That commit shows what the number stands for, so the words around it need not be understood.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from ....core.change import Change, Thing
from ....extractor.claim import Claim
from ....extractor.file_roles import is_test, may_be_code
from ....extractor.syntax.expression import has_name
from ....resolver.changes.comparison import Comparison
from ....resolver.changes.listing import change_of, changes_in
from ....resolver.changes.numbers import DOTTED, shape_of
from ....resolver.view import View
from ...fixes.edits import edits_at
from ...rule import HOLDS, Lead, Rule, SearchTerm, Subject, Verdict, stale


class Binding(NamedTuple):
    """`things` are the numbers that were raised with it. It `is_alone` if no other was."""

    things: list[Thing]
    then: View
    is_alone: bool


def read(claim: Claim) -> Iterator[Subject]:
    return map(Subject, dict.fromkeys(DOTTED.findall(claim.text)))


def bind(number: Subject, claim: Claim, view: View) -> Binding | None:
    if not view.made_by:
        return None
    commit = view.made_by()
    shapes = set(map(shape_of, claim.document.lines[claim.line - 1 : claim.end_line]))
    steps = {_step(e) for e in changes_in(commit, claim.path, "number") if e.old.name in shapes}
    ours = {step for step in steps if step[1] == number.subject}
    things = [e.new for e in (_in_source(commit) if ours else ()) if e.new and _step(e) in ours]
    return Binding(things, view, len(steps) == 1) if things else None


def judge(binding: Binding, claim: Claim, view: View) -> Verdict:
    """Most of those lines decide, since one of them may have been forgotten too."""
    since = Comparison(binding.then, view, sorted({each.path for each in binding.things}))
    found = [e for thing in binding.things if (e := change_of(since, thing))]
    for step, count in Counter(map(_step, found)).most_common(1):
        old, new = next(each[1:] for each in found if _step(each) == step)
        if new and 2 * count > len(binding.things):
            return stale(
                f"this was kept in step with {new.path}, which now has {step[1]}, not {step[0]}",
                view.evidence(new.path, new.line, f"it is {new.value} here"),
                doubts={"bot": True},
                ended=old,
                # An example's number may have been raised with the code only in passing.
                is_guess=True,
                explain=partial(_with_edits, claim, *step) if binding.is_alone else None,
            )
    return HOLDS


def _with_edits(claim: Claim, old: str, new: str, verdict: Verdict, change: Change) -> Verdict:
    offsets = [each.start() for each in DOTTED.finditer(claim.text) if each[0] == old]
    is_listed = has_name(claim.text, new)
    return verdict if is_listed else verdict._replace(edits=edits_at(claim, offsets, old, new))


def _in_source(comparison: Comparison) -> Iterator[Change]:
    paths = (each for each in comparison.edited if may_be_code(each) and not is_test(each))
    return (each for path in paths for each in changes_in(comparison, path, "number"))


def _step(change: Change) -> tuple[str, str]:
    return change.old.value, change.new.value if change.new else ""


def watch(comparison: Comparison) -> Iterator[SearchTerm]:
    olds = {each.old.value for each in _in_source(comparison)}
    if olds:
        yield SearchTerm((), rf"(?<![\d.])(?:{'|'.join(map(re.escape, sorted(olds)))})(?!\.?\d)")


RULES = (
    Rule(
        names=("version-changed",),
        kind="value",
        cues=("number",),
        read=read,
        check=lambda number, claim, view: Lead("edited"),
        bind=bind,
        judge=judge,
        watch=watch,
        reads=("pages", "headings", "code"),
        needs="sentence",
    ),
)
