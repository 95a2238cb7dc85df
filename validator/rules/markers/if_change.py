"""A `LINT.IfChange` block changed and what it is tied to did not."""

from collections.abc import Iterator

from ....extractor.claim import Claim
from ....extractor.claims.linked_block import Block, TieTarget, read_blocks
from ....extractor.document import Document
from ....extractor.prose.sentences import Sentence
from ....extractor.syntax.outline import Comment
from ....resolver.changes.comparison import Comparison
from ....resolver.view import View, per_view
from ...rule import ChangeRule, Verdict, stale


@per_view
def blocks_in(view: View, path: str) -> list[Block]:
    return blocks_of(path, view.text(path) or "")


def blocks_of(path: str, text: str) -> list[Block]:
    return read_blocks(path, text) if "LINT." in text else []


def judge(change: Comparison) -> Iterator[tuple[Claim, str, Verdict]]:
    for path in change.paths:
        for block in blocks_in(change.head, path):
            document = change.head.document(path)
            if not document or not _is_real(block, document) or not _is_edited(block, path, change):
                continue
            for target in block.targets:
                file = file_of(target, change.head)
                if file and _is_untouched(file, target.label, change):
                    yield _claim(block, document), target.text, _missed(block, target, file, change)


def _is_real(block: Block, document: Document) -> bool:
    """False inside a string, as in a test of such a tool."""
    return not document.code[(block.opens or block.closes.first) - 1].strip()


def _is_edited(block: Block, path: str, change: Comparison) -> bool:
    """A block that is new, or has a new tie, has broken nothing yet."""
    before = [
        each
        for each in blocks_in(change.base, path)
        if each.label == block.label and set(each.targets) & set(block.targets)
    ]
    bodies = [each.body for each in blocks_in(change.head, path)]
    return block.body not in (each.body for each in before) and any(
        each.body not in bodies for each in before
    )


def _is_untouched(file: str, label: str, change: Comparison) -> bool:
    if not label:
        return file not in change.paths
    before, after = (
        [block.body for block in blocks_in(view, file) if block.label == label]
        for view in (change.base, change.head)
    )
    return bool(after) and before == after


def _missed(block: Block, target: TieTarget, file: str, change: Comparison) -> Verdict:
    tied = (each for each in blocks_in(change.head, file) if each.label == target.label)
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


def file_of(target: TieTarget, view: View) -> str | None:
    return next(filter(view.exists, target.paths), None)


RULES = (ChangeRule(names=("if-change",), kind="promise", judge=judge),)
