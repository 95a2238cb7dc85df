"""`stilltrue rules`: what each rule and family finds."""

import click

from ..core.config import reject_unknown
from ..reports import rules
from ..validator.catalogue import catalogue, known_names, names_of
from . import options
from .terminal import show


@click.command()
@click.argument("name", required=False)
@options.text_or_json
def command(name: str | None, format: str) -> None:
    """List the rules by family, or describe the rule or family NAME.

    Config and `stilltrue: ignore[NAME]` take the name of a rule or of a family.

    \b
    Examples:
      stilltrue rules
      stilltrue rules references
      stilltrue rules missing-symbol
    """
    wanted = (name or "").strip().lower()
    if wanted and wanted not in known_names():
        reject_unknown("rules", "rule or family", wanted, known_names())
    chosen = [each for each in catalogue().values() if not wanted or wanted in names_of(each.name)]
    show(rules.render_json(chosen) if format == "json" else rules.render(chosen))
