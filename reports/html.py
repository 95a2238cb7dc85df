"""The report as one page that asks the network for nothing."""

import base64
import difflib
import hashlib
import re
import shlex
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from importlib.resources import files

from markupsafe import Markup, escape

from ..core.finding import Finding
from ..validator.fixes.edits import edited
from .inert import visible
from .overview import Overview
from .pages import dedented, environment

_LINE = re.compile(r".*\n|.+")


def render(overview: Overview) -> str:
    pages = environment(overview, _finalize, html=True)
    pages.filters.update(prose=_prose, sentence=_sentence, marked=_marked, rows=_rows)
    pages.globals.update(anchors=_anchors(overview), quoted=shlex.quote)
    script = _asset("report.js")
    return pages.get_template("report.html").render(
        style=_asset("report.css"),
        script=script,
        # The page's security policy lets this one script run, and no other.
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _anchors(overview: Overview) -> dict[Finding, str]:
    """A fact's id outlasts edits nearby, so a link holds in a later report. Copies share one."""
    seen: Counter[str] = Counter()
    anchors = {}
    for finding in sorted(overview.result.findings, key=lambda each: (each.path, each.line)):
        name = "f-" + re.sub(r"\W", "_", finding.fact, flags=re.ASCII)
        seen[name] += 1
        anchors[finding] = name if seen[name] == 1 else f"{name}-{seen[name]}"
    return anchors


def _rows(finding: Finding) -> Iterator[tuple[str, str, str]]:
    """The sentence's lines as a diff with its fix: each one's element, margin and text."""
    before = _LINE.findall("\n".join((*finding.excerpt, "")))
    shift, edits = finding.line - 1, finding.fix.edits if finding.fix else ()
    moved = (replace(e, line=e.line - shift, end_line=e.end_line - shift) for e in edits)
    # A fix may also reach a title's underline, or past the place where a long line was cut.
    shown = [e for e in moved if 0 < e.line <= len(before) and e.column <= len(before[e.line - 1])]
    after = _LINE.findall(edited(before, shown))
    diff = [line.rstrip("\n") for line in difflib.ndiff(before, after) if line[0] != "?"]
    signs, line = (each[0] for each in diff), shift
    for sign, text in zip(signs, dedented(each[2:] for each in diff), strict=False):
        line += sign != "+"
        yield {"-": "del", "+": "ins"}.get(sign, "span"), "" if sign == "+" else str(line), text
    if len(shown) < len(edits):
        yield "span", "", "… and more edits, which --diff shows"


def _asset(name: str) -> Markup:
    return Markup((files("stilltrue.templates") / "report" / name).read_text("utf-8"))


def _finalize(value: object) -> object:
    return visible(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _prose(text: str) -> Markup:
    """A message, with its backticked names set as code."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(visible(text)))))


def _sentence(message: str) -> Markup:
    """Capitalised, unless it starts with a name from the code."""
    is_plain_word = re.match(r"[a-z]+ ", message)
    return _prose(message[0].upper() + message[1:] if is_plain_word else message)


def _marked(line: str, subject: str) -> Markup:
    """A source line, with the words that went stale highlighted."""
    whole_word, case = rf"(?<!\w)({re.escape(subject)})(?!\w)", 0 if subject in line else re.I
    parts = re.split(whole_word, line, flags=case) if subject else [line]
    return Markup().join(
        Markup("<mark>{}</mark>").format(visible(part)) if index % 2 else visible(part)
        for index, part in enumerate(parts)
    )
