"""`stilltrue doctor`: is everything in place?"""

import click

from ..hooks.install.health import diagnose
from ..reports.inert import loggable
from .terminal import open_repository, show, wants_color

_COLORS = {"ok": "green", "note": "yellow", "problem": "red"}


@click.command()
def command() -> int:
    """Say whether the hook will run, and what a check can see.

    It covers the hook, the history, the files that are not read and the coding agents, and gives
    a remedy for each gap. It changes nothing. The exit code is 1 if it finds a problem.

    \b
    Examples:
      stilltrue doctor
    """
    with open_repository() as repo:
        found = list(diagnose(repo))
    for topic, (status, text, remedy) in found:
        label = click.style(f"{status:<7}", _COLORS[status]) if wants_color() else f"{status:<7}"
        show(f"{label}  {topic:<7}  {loggable('; '.join(filter(None, (text, remedy))))}\n")
    return int(any(diagnosis.status == "problem" for _, diagnosis in found))
