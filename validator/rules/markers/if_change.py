"""A `LINT.IfChange` block changed and what it is tied to did not, or its tie leads nowhere."""

from collections.abc import Iterator
from typing import NamedTuple

from ....extractor.claim import Claim
from ....extractor.claims.linked_block import Block, TieTarget, read_blocks
from ....extractor.document import Document
from ....extractor.prose.sentences import Sentence
from ....extractor.syntax.outline import Comment
from ....resolver.changes.comparison import Comparison
from ....resolver.view import View, per_view
from ...rule import HOLDS, ChangeRule, Rule, SearchTerm, Verdict, stale


class Tie(NamedTuple):
    """With no target, the block lacks its other half."""

    subject: str
    target: TieTarget | None = None


@per_view
def _blocks_in(view: View, path: str) -> list[Block]:
    return read_blocks(path, view.text(path) or "")


def judge(change: Comparison) -> Iterator[tuple[Claim, str, Verdict]]:
    for path in change.paths:
        for block in _blocks_in(change.head, path):
            document = change.head.document(path)
            if not document or not _is_real(block, document) or not _is_edited(block, path, change):
                continue
            for target in block.targets:
                file = _file_of(target, change.head)
                if file and _is_untouched(file, target.label, change):
                    yield _claim(block, document), target.text, _missed(block, target, file, change)


def _is_real(block: Block, document: Document) -> bool:
    """A block inside a string, as in a test of such a tool, is not real."""
    return not document.code[(block.opens or block.closes.first) - 1].strip()


def _is_edited(block: Block, path: str, change: Comparison) -> bool:
    """A block that is new, or has a new tie, has broken nothing yet."""
    before = [
        each
        for each in _blocks_in(change.base, path)
        if each.label == block.label and set(each.targets) & set(block.targets)
    ]
    bodies = [each.body for each in _blocks_in(change.head, path)]
    is_new_body = all(each.body != block.body for each in before)
    return is_new_body and any(each.body not in bodies for each in before)


def _is_untouched(file: str, label: str, change: Comparison) -> bool:
    if not label:
        return file not in change.paths
    before, after = (
        [block.body for block in _blocks_in(view, file) if block.label == label]
        for view in (change.base, change.head)
    )
    return bool(after) and before == after


def _missed(block: Block, target: TieTarget, file: str, change: Comparison) -> Verdict:
    tied = (each for each in _blocks_in(change.head, file) if each.label == target.label)
    line = next(tied).opens if target.label else 1
    return stale(
        f"the block from line {block.opens} changed, and {target.text} did not",
        change.head.evidence(file, line, "this is tied to it"),
        refuted=True,
        lines=block.closes,
        help="change both together, or add `stilltrue: ignore` and a reason above this line",
    )


def _claim(block: Block, document: Document) -> Claim:
    line = block.closes.first
    text = document.lines[line - 1].strip()
    comment = Comment(line, (text,), "page" if document.language.is_page else "line")
    return Claim(Sentence(text, line, (), "prose", text), comment, document)


def _file_of(target: TieTarget, view: View) -> str | None:
    return next(filter(view.exists, target.paths), None)


def read(claim: Claim) -> Iterator[Tie]:
    if "LINT." not in claim.text:
        return
    for block in read_blocks(claim.path, claim.document.text):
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
    if not (file := _file_of(tie.target, view)):
        message = f"this block is tied to {tie.subject}, and there is no such file"
        return stale(message, help="correct the path")
    if label and all(block.label != label for block in _blocks_in(view, file)):
        return stale(
            f"this block is tied to {tie.subject}, and there is no such label",
            view.evidence(file, 1, f"no LINT.IfChange({label}) here"),
            help="correct the label",
        )
    return HOLDS


def watch(change: Comparison) -> Iterator[SearchTerm]:
    if change.deleted or any(_blocks_in(change.base, path) for path in change.paths):
        yield SearchTerm(("ThenChange",), r"LINT\.ThenChange")


RULES = (
    ChangeRule(names=("if-change",), kind="promise", judge=judge),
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
