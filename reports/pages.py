"""The jinja2 set-up that the HTML and Markdown reports share."""

import re
import textwrap
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from .. import __version__
from ..core.text import counted
from . import wording
from .lanes import pictures
from .overview import Overview

_LONGEST_LINE = 400
# Of Markdown, reStructuredText and doc comments: what is set as code, and what has a label.
_CODE = re.compile(
    r"(?::[\w:]+:)?(`+)[~!]?(.+?)(?: <[^<>]+>)?\1_{0,2}|\{@\w+ ([^{}]+)\}|<c(?:ode)?>(.+?)</c\w*>"
)
_LABELLED = re.compile(r"(`[^`]+`)|\[([^\[\]]+)\]\([^()\s]+\)|\*\*(\S.*?)\*\*")


def environment(overview: Overview, finalize: Callable[[Any], Any], *, html: bool) -> Environment:
    """Every value that a template prints passes through `finalize`."""
    pages = Environment(
        loader=PackageLoader("stilltrue.templates", "report"),
        autoescape=html,
        finalize=finalize,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    pages.filters.update(
        counted=counted,
        duration=wording.duration,
        tally=wording.tally,
        fixes_offered=partial(wording.fixes_offered, command=wording.fix_since(overview.base)),
        reservation=wording.reservation,
        number="{:,}".format,
        dedented=dedented,
        without_markup=_without_markup,
    )
    pages.globals.update(
        report=overview,
        result=overview.result,
        pictures=pictures(overview.migrations, overview.today, overview.deleted),
        model_rule=wording.MODEL_RULE,
        version=__version__,
    )
    return pages


def dedented(lines: Iterable[str]) -> list[str]:
    text = textwrap.dedent("\n".join(lines))
    return [wording.shortened(line.rstrip(), _LONGEST_LINE) for line in text.split("\n")]


def _without_markup(text: str) -> str:
    """Only single backticks are left, as in a finding's message."""
    text = _CODE.sub(r"`\2\3\4`", wording.shortened(text, _LONGEST_LINE))
    return _LABELLED.sub(r"\1\2\3", text)
