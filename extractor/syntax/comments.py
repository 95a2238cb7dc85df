"""Joins raw comments into blocks and takes their markers off."""

import re
from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from .outline import Comment, CommentStyle, Outline, blanked

# A line's comment ends at a "/*", since its own mark may have stood in a string.
_REST = rb"(?:[^/\n]++|/(?!\*))*+\n?"
_LIKELY = rb"/\*[^*]*+(?:\*(?!/)[^*]*+)*+(?:\*/)?|//%b|#%b" % (_REST, _REST)
_LINE_MARKER = re.compile(r"//[/!]?<?/*|#+:?|--+")
_BLOCK_OPENER = re.compile(r"/\*[*!]*<?|=begin|<!--")
_BLOCK_CLOSER = re.compile(r"(?:\*/|=end|-->)$")
_GUTTER = re.compile(r"\s*\*+(?=\s|$)")
_QUOTES = re.compile(r"""[A-Za-z]{0,2}(\"\"\"|'''|"|')""")


class RawComment(NamedTuple):
    text: str
    line: int
    column: int
    follows_code: bool
    is_docstring: bool = False


def join_comments(raw: Iterable[RawComment]) -> tuple[Comment, ...]:
    """`raw` is in the order of the file."""
    comments: list[Comment] = []
    run: list[RawComment] = []
    for comment in chain.from_iterable(map(_by_line, raw)):
        if run and not _continues(run[-1], comment):
            comments.append(_line_block(run))
            run = []
        if comment.is_docstring:
            comments.append(_docstring(comment))
        elif _BLOCK_OPENER.match(comment.text):
            comments.append(_delimited(comment))
        elif not comment.text.startswith("#!"):
            run.append(comment)
    if run:
        comments.append(_line_block(run))
    return tuple(comments)


def scan_comments(text: str, pattern: bytes) -> tuple[Outline, str]:
    """For a format with no grammar: its comments, and its code without them.

    The pattern finds strings and comments, and has a comment as its group.
    """
    source = text.encode()
    raw: list[RawComment] = []
    ranges: list[int] = []
    line, counted = 1, 0
    for match in (each for each in re.finditer(pattern, source) if each[1]):
        start, end = match.span(1)
        line, counted = line + source.count(b"\n", counted, start), start
        before = source[source.rfind(b"\n", 0, start) + 1 : start]
        raw.append(RawComment(match[1].decode(), line, len(before), bool(before.strip())))
        ranges += (start, end)
    return Outline(join_comments(raw), comment_ranges=tuple(ranges)), blanked(source, ranges)


def likely_comments(source: bytes) -> bytes:
    """For a language with the comments of C. It may take in some code, and needs no parsing."""
    return b"".join(re.findall(_LIKELY, source))


def _by_line(comment: RawComment) -> list[RawComment]:
    """The grammar of C# gives a run of `///` lines as one comment."""
    if "\n" not in comment.text or not comment.text.startswith("//"):
        return [comment]
    lines = enumerate(comment.text.split("\n"), comment.line)
    return [comment._replace(text=text.lstrip(), line=line) for line, text in lines]


def _marker(comment: RawComment) -> str:
    match = _LINE_MARKER.match(comment.text)
    return match[0] if match else ""


def _continues(previous: RawComment, comment: RawComment) -> bool:
    return (
        comment.line == previous.line + 1
        and comment.column == previous.column
        and not comment.follows_code
        and _marker(comment)[:3].rstrip("#") == _marker(previous)[:3].rstrip("#")
        and bool(_marker(comment))
    )


def _style(comment: RawComment, marker: str) -> CommentStyle:
    if comment.follows_code:
        return "trailing"
    if marker in ("//!", "/*!"):
        return "inner"
    return "doc" if marker in ("///", "/**", "#:") else "line"


def _line_block(run: list[RawComment]) -> Comment:
    lines = [comment.text[len(_marker(comment)) :].rstrip() for comment in run]
    return Comment(run[0].line, _dedent(lines), _style(run[0], _marker(run[0])))


def _delimited(comment: RawComment) -> Comment:
    opener = _BLOCK_OPENER.match(comment.text)
    assert opener
    body = _BLOCK_CLOSER.sub("", comment.text[opener.end() :].rstrip()).rstrip("*")
    first, *rest = body.split("\n")
    rest = [line[gutter.end() :] if (gutter := _GUTTER.match(line)) else line for line in rest]
    return Comment(comment.line, (first.strip(), *_dedent(rest)), _style(comment, opener[0]))


def _docstring(comment: RawComment) -> Comment:
    text = comment.text
    if quotes := _QUOTES.match(text):
        text = text[quotes.end() :].removesuffix(quotes[1])
    first, *rest = text.split("\n")
    # The closing quotes' own indent keeps a lone section such as "Args:" nested.
    return Comment(comment.line, (first.strip(), *_dedent(rest, comment.column)), "docstring")


def _dedent(lines: list[str], at_most: int = 1000) -> tuple[str, ...]:
    lines = [line.rstrip().expandtabs(4) for line in lines]
    margin = min((len(line) - len(line.lstrip()) for line in lines if line), default=0)
    margin = min(margin, at_most)
    return tuple([line[margin:] for line in lines])
