"""Entries under a heading: Google and NumPy style, rustdoc's and RDoc's lists."""

import re
from collections.abc import Iterator, Sequence

from ..prose.blocks import indent_of, indented
from ..syntax.brackets import bracketed, partition_outside, split_outside
from .entry import DocEntry, EntryKind, named_entries

_KINDS: dict[str, EntryKind] = {
    **dict.fromkeys(("args", "arguments", "parameters", "params", "other parameters"), "parameter"),
    **dict.fromkeys(("keyword args", "keyword arguments"), "parameter"),
    **dict.fromkeys(("attributes", "fields"), "attribute"),
    **dict.fromkeys(("returns", "return"), "result"),
    **dict.fromkeys(("raises", "throws"), "exception"),
}
_NAME = r"`{0,2}[\\*]{0,4}[A-Za-z_][\w.]*+`{0,2}"
_NAMES = rf"{_NAME}(?:, ?{_NAME})*+"
_BULLET = (
    r"[-*] +(?:[`+](?P<marked>[*&]{0,2}\w+)[`+]|<tt>(?P<tt>[*&]{0,2}\w+)</tt>"
    r"|\*\*(?P<bold>\w+)\*\*|(?P<plain>\w+)(?: \(.+?\))?(?=:))"
    r" ?(?:[-:\u2013\u2014]|$)(?P<text>.*)"
)
_BRACKETED = r"[(\[](?:.*[)\]]|.*)"
_OTHER_HEADINGS = "return,returns,raises,yields,example,examples,note,notes,see also,references"


def section_entries(lines: Sequence[str]) -> Iterator[DocEntry]:
    for at, line in enumerate(lines):
        unmarked = line.replace("**", "") if "**" in line[:20] else line
        title, colon, rest = unmarked.strip().partition(":")
        if len(title) > 24 or not (kind := _KINDS.get(title.lstrip("#= ").lower())):
            continue
        if _is_underlined(lines, at):
            yield from _underlined(kind, lines, at)
        elif title[0].islower():
            continue
        elif rest and kind == "result":
            yield _result(rest, "", at, at + len(_indented(lines, at)))
        elif colon and not rest and (body := _indented(lines, at)):
            yield from _indented_entries(kind, lines, body)
        elif not rest and (colon or title[0] in "#=") and kind == "parameter":
            yield from _listed(lines, at)


def _is_underlined(lines: Sequence[str], at: int) -> bool:
    return at + 1 < len(lines) and lines[at + 1].lstrip().startswith(("---", "===", "~~~"))


def _indented(lines: Sequence[str], at: int) -> range:
    """The lines under this one, less the blank ones at their end."""
    end = at + 1 + indented(lines, at)
    while end > at + 1 and not lines[end - 1]:
        end -= 1
    return range(at + 1, end)


def _items(lines: Sequence[str], body: range) -> Iterator[tuple[str, str, int, int]]:
    """Each line at the body's margin, with the text indented under it and their extent."""
    filled = [at for at in body if lines[at]]
    for at in filled:
        if indent_of(lines[at]) == indent_of(lines[filled[0]]):
            under = _indented(lines, at)
            text = " ".join(lines[each].strip() for each in under if lines[each])
            yield lines[at].strip(), text, at, at + len(under)


def _underlined(kind: EntryKind, lines: Sequence[str], at: int) -> Iterator[DocEntry]:
    end = at + 2
    while end < len(lines) and not _is_underlined(lines, end):
        is_heading = lines[end].rstrip(":").lower() in _OTHER_HEADINGS.split(",")
        if (is_heading and lines[end][0].isupper()) or lines[end].startswith(">>>"):
            break
        end += 1
    is_in_prose = False
    for head, text, first, last in _items(lines, range(at + 2, end)):
        is_in_prose = is_in_prose and bool(lines[first - 1]) and text == ""
        for more in range(first + 1, last + 1):
            # A long type goes on after a backslash.
            if head.endswith("\\"):
                head, text = head[:-1] + lines[more].strip(), text[len(lines[more].strip()) :]
        found = re.match(rf"({_NAMES}) ?(?::(?!\S*[/`]{{2}})(.*)|$)", head)
        if kind == "result":
            # `low, high : int` describes two results.
            names, type_ = (found[1], found[2].strip()) if found and found[2] else ("", head)
            yield from (DocEntry(kind, "", type_, text, first, last) for _ in names.split(","))
        elif found and not is_in_prose and (found[2] is not None or text or kind == "exception"):
            yield from named_entries(kind, found[1], found[2] or "", text, first, last)
        else:
            is_in_prose = True


def _indented_entries(kind: EntryKind, lines: Sequence[str], body: range) -> Iterator[DocEntry]:
    if kind == "result":
        first = next(at for at in body if lines[at])
        more = " ".join(lines[at].strip() for at in range(first + 1, body.stop))
        yield _result(lines[first], more, first, body[-1])
        return
    for head, text, first, last in _items(lines, body):
        if bullet := _bullet(kind, head, text, first, last):
            yield from bullet
        elif found := re.match(rf"({_NAMES}) ?", head.lstrip("~")):
            type_, rest = "", found.string[found.end() :]
            if rest.startswith("("):
                type_, rest = bracketed(f"{rest} {text}")
                text = ""
            is_class = kind == "exception" and found[1][0].isupper()
            if is_class or f"{rest} ".startswith((": ", " : ", "- ")):
                text = f"{rest.lstrip(':- ')} {text}"
                yield from named_entries(kind, found[1], type_, text, first, last)


def _listed(lines: Sequence[str], at: int) -> Iterator[DocEntry]:
    end = at + 1
    while end < len(lines) and lines[end][:2] in ("", "* ", "- ", "  "):
        end += 1
    for head, text, first, last in _items(lines, range(at + 1, end)):
        yield from _bullet("parameter", head, text, first, last)


def _bullet(kind: EntryKind, head: str, text: str, first: int, last: int) -> list[DocEntry]:
    if not (bullet := re.match(_BULLET, head)):
        return []
    name = bullet["marked"] or bullet["tt"] or bullet["bold"] or bullet["plain"]
    return list(named_entries(kind, name, "", f"{bullet['text']} {text}", first, last))


def _result(head: str, more: str, first: int, last: int) -> DocEntry:
    type_, text = partition_outside(head, ":")
    kinds = split_outside(type_.replace(" or ", "|"), "|")
    if ":" not in head or any(" " in re.sub(_BRACKETED, "", each) for each in kinds):
        type_, text = "", head
    return DocEntry("result", "", type_, f"{text.strip()} {more}".strip(), first, last)
