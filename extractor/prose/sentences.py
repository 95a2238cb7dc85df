"""Cuts a comment into sentences, each with the lines that it stands on."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import Literal, NamedTuple

from ..syntax.outline import Comment
from .blocks import Block, LineKind, classed, indent_of
from .lexicon import words_of

Role = Literal["prose", "heading", "code"]
_MAX_SENTENCE = 2000
_ITEM = re.compile(
    r"(?:> ?)*[-*+•] |\d{1,2}[.)] |[@\\][a-z]+\b|:[a-z]+(?: [^:`]{1,80})?:(?!`)|\.\. |\|"
    r"|<(?:p|li|param|typeparam|returns|exception|remarks|example|value)\b"
    rf"|(?:{'|'.join(sorted(words_of('keyword'))).upper()}|HACK|NOTE|Note|Deprecated)\b[:( \[]"
    r"|LINT\.|stilltrue:|\[[^\]]{1,80}\]: "
    r"|\*{0,2}[\w.]+(?: \([^()]{1,80}\))? ?:(?: |$)"
)
_TYPED_ENTRY = re.compile(r"[\w*, \\]{1,80} :(?: |$)|\.\. ")
_END = re.compile(r"""[.!?]["')*]? +(?=[A-Z`:\[_"'(*]|[a-z]+[A-Z_(])""")
_ABBREVIATIONS = ("e.g", "i.e", "E.g", "I.e", " eg", " ie", " vs", " cf", "etc", "..")
_LISTS_OF_NAMES = ("see also",)


class Sentence(NamedTuple):
    """`breaks` holds the offset in `text` at which each further line starts.

    The role `code` is one line of an example or of commented-out code. `paragraph` is the text
    that the sentence stands in; `section` is the heading above it or, for fenced code, that
    heading too, with the fence's language in `fence`.
    """

    text: str
    line: int
    breaks: tuple[int, ...]
    role: Role
    paragraph: str
    section: str = ""
    fence: str = ""
    block: Block = "prose"
    # Where it starts in its first line, after the margin.
    column: int = 0


def split_sentences(comment: Comment, kinds: list[LineKind]) -> Iterator[Sentence]:
    kinds = classed(comment, kinds)
    section = ""
    run: list[str] = []
    lines = comment.lines
    for at, (line, kind) in enumerate(zip(lines, kinds, strict=True)):
        is_prose = kind.role == "prose"
        is_alike = is_prose and kind.block == kinds[at - 1].block
        if run and (not is_alike or _starts_item(run, line, section)):
            yield from _sentences(run, comment.line + at - len(run), section, kinds[at - 1].block)
            run = []
        if is_prose:
            run.append(line)
        elif kind.role != "blank" and (text := line.strip()[:_MAX_SENTENCE]):
            role: Role = "heading" if kind.role == "heading" else "code"
            section = text.strip("#: ") if role == "heading" else section
            yield Sentence(text, comment.line + at, (), role, text, section, kind.fence, kind.block)
    if run:
        yield from _sentences(run, comment.line + len(lines) - len(run), section, kinds[-1].block)


def _starts_item(run: list[str], line: str, section: str) -> bool:
    return bool(
        _ITEM.match(line.lstrip())
        or indent_of(line) < indent_of(run[-1])
        # A table's rows need not open with a bar.
        or (" | " in line and "|" in run[-1])
        or section.lower() in _LISTS_OF_NAMES
        or (len(run) == 1 and _TYPED_ENTRY.match(run[0].lstrip()))
    )


def _sentences(run: list[str], first_line: int, section: str, block: Block) -> Iterator[Sentence]:
    lines = [line.strip() for line in run]
    paragraph = " ".join(lines)
    starts = list(accumulate([len(line) + 1 for line in lines[:-1]]))
    context = paragraph[: _MAX_SENTENCE * 2]
    start = 0
    for end in (*_ends(paragraph), len(paragraph)):
        text = paragraph[start : min(end, start + _MAX_SENTENCE)].rstrip()
        first, last = bisect_right(starts, start), bisect_right(starts, start + len(text) - 1)
        breaks = tuple([offset - start for offset in starts[first:last]])
        line, column = first_line + first, start - (starts[first - 1] if first else 0)
        yield Sentence(text, line, breaks, "prose", context, section, "", block, column)
        start = end


def _ends(paragraph: str) -> Iterator[int]:
    for match in _END.finditer(paragraph):
        before = paragraph[max(match.start() - 3, 0) : match.start()]
        if match.start() > 2 and not before.endswith(_ABBREVIATIONS):
            yield match.end()
