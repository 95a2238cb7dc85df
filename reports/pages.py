"""The jinja2 set-up that the HTML and Markdown reports share."""

import textwrap
from collections.abc import Callable
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from .. import __version__
from ..core.finding import Finding
from . import wording
from .lanes import picture
from .overview import Overview, days_between, is_followed

_LONGEST_EXCERPT = 400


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
        counted=wording.counted,
        duration=wording.duration,
        tally=wording.tally,
        number="{:,}".format,
        excerpt=_excerpt,
        source=_source,
        shortened=wording.shortened,
        reservation=wording.reservation,
    )
    pages.tests.update(followed=is_followed)
    pictures = [picture(migration, overview.today) for migration in overview.migrations]
    pages.globals.update(
        report=overview,
        result=overview.result,
        pictures=sorted(pictures, key=lambda each: each.last_move, reverse=True),
        headline=_headline(overview),
        days_between=days_between,
        model_rule=wording.MODEL_RULE,
        version=__version__,
    )
    return pages


def _headline(overview: Overview) -> str:
    sentences, paths = wording.counted(len(overview.stale), "sentence"), overview.result.paths
    named = " and ".join(paths) if len(paths) <= 2 else wording.counted(len(paths), "path")
    where = f" in {named}" if paths else ""
    if overview.base:
        return f"This change makes {sentences if overview.stale else 'nothing'} stale{where}"
    if overview.read_nothing:
        return f"Nothing was checked{where}"
    if not overview.stale:
        return f"Nothing stale found{where}"
    return f"{sentences} {'has' if len(overview.stale) == 1 else 'have'} gone stale{where}"


def _excerpt(finding: Finding) -> list[str]:
    lines = textwrap.dedent("\n".join(finding.excerpt)).split("\n") if finding.excerpt else []
    return [wording.shortened(line.rstrip(), _LONGEST_EXCERPT) for line in lines]


def _source(line: str) -> str:
    return wording.shortened(line.strip(), _LONGEST_EXCERPT)
