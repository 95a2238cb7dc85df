"""The report as GitHub-flavoured Markdown, which also serves as a job's summary."""

import re
from collections.abc import Iterable

from markupsafe import Markup

from ..core.text import counted
from .inert import loggable
from .overview import Overview
from .pages import environment

# Markup, and the starts of addresses, which GitHub would turn into links.
_SYNTAX = re.compile(r"[\\`*_\[\]<>|~&#!$]|:(?=\S)|(?<=www)\.", re.IGNORECASE)
_LONGEST_PATCH = 100_000


def render(overview: Overview, *, max_bytes: int | None = None) -> str:
    """With `max_bytes`, the lists are cut short until it fits, and say so."""
    pages = environment(overview, _escaped, html=False)
    pages.filters.update(code=_code, cell=_cell, prose=_prose, fenced=_fenced, link=_link)
    template = pages.get_template("report.md")
    text = template.render(limit=None)
    limit = 1000
    while max_bytes and limit and len(text.encode()) > max_bytes:
        limit //= 2
        text = template.render(limit=limit)
    return text


def patch(files: Iterable[bytes], command: str) -> str:
    """A section with the patches that can be copied from a page: no CRLF, and no other encoding."""
    shown, left_out = "", 0
    for text in (each.decode(errors="surrogateescape") for each in files):
        is_plain = all(loggable(line) == line for line in text.split("\n"))
        if is_plain and len(shown + text) <= _LONGEST_PATCH:
            shown += text
        else:
            left_out += 1
    fence = _ticks(shown, 3)
    lead = f"\n## Safe fixes\n\nTo make them, run {_code(command)}."
    reason = "too long for a patch here, or with line ends that would not survive copying"
    rest = f" Only that repairs {counted(left_out, 'file')}, {reason}." if left_out else ""
    block = f" Or give this to `git apply`.\n\n{fence}diff\n{shown}{fence}"
    return f"{lead}{rest}{block if shown else ''}\n"


def _escaped(value: object) -> Markup:
    """`Markup` stands for finished Markdown; all else is the repository's text."""
    if isinstance(value, Markup):
        return value
    text = _SYNTAX.sub(r"\\\g<0>", loggable(str(value)))
    # The joiner keeps "@name" from notifying anyone when the report is posted as a comment.
    return Markup(text.replace("@", "@&#8288;"))


def _ticks(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def _code(text: str) -> Markup:
    text = loggable(text)
    padding = " " if "`" in text or not text else ""
    return Markup(f"{_ticks(text, 1)}{padding}{text}{padding}{_ticks(text, 1)}")


def _cell(text: str) -> Markup:
    """Code in a table, where a bar ends the cell even between backticks."""
    return _escaped(text) if "|" in text else _code(text)


def _prose(text: str) -> Markup:
    parts = re.split("`([^`]+)`", text)
    spans = (_code(part) if index % 2 else _escaped(part) for index, part in enumerate(parts))
    return Markup("".join(spans))


def _fenced(lines: list[str]) -> Markup:
    """Quoted, so that no line of the output starts with the repository's text."""
    fence = _ticks("\n".join(lines), 3)
    return Markup("\n".join(f"> {line}" for line in (f"{fence}text", *map(loggable, lines), fence)))


def _link(label: str, url: str) -> Markup:
    return Markup(f"[{_escaped(label)}]({url})") if url else _escaped(label)
