"""A `LINT.IfChange` block lacks its other half, or its tie leads nowhere."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ....extractor.claim import Claim
from ....extractor.claims.linked_block import TieTarget
from ....resolver.changes.comparison import Comparison
from ....resolver.view import View
from ...rule import HOLDS, Rule, SearchTerm, Verdict, stale
from .if_change import blocks_in, blocks_of, file_of


class Tie(NamedTuple):
    """With no target, the block lacks its other half."""

    subject: str
    target: TieTarget | None = None


def read(claim: Claim) -> Iterator[Tie]:
    if "LINT." not in claim.text:
        return
    for block in blocks_of(claim.path, claim.document.text):
        if not claim.line <= (block.closes.first or block.opens) <= claim.end_line:
            continue
        if not block.opens:
            yield Tie("LINT.IfChange")
        elif not block.closes.first:
            yield Tie("LINT.ThenChange")
        yield from (Tie(target.text, target) for target in block.targets if target.paths)


def check(tie: Tie, claim: Claim, view: View) -> Verdict:
    if not tie.target:
        return stale(f"this block has no {tie.subject}", help="add it")
    label = tie.target.label
    if not (file := file_of(tie.target, view)):
        message = f"this block is tied to {tie.subject}, and there is no such file"
        return stale(message, help="correct the path")
    if label and all(block.label != label for block in blocks_in(view, file)):
        return stale(
            f"this block is tied to {tie.subject}, and there is no such label",
            view.evidence(file, 1, f"no LINT.IfChange({label}) here"),
            help="correct the label",
        )
    return HOLDS


def watch(change: Comparison) -> Iterator[SearchTerm]:
    if change.deleted or any(blocks_in(change.base, path) for path in change.paths):
        yield SearchTerm(("ThenChange",), re.escape("LINT.ThenChange"))


RULES = (
    Rule(
        names=("if-change-unresolved",),
        kind="promise",
        cues=("code",),
        read=read,
        check=check,
        watch=watch,
        reads=("comments", "pages", "code"),
    ),
)
