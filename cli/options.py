"""Options that several commands take."""

import click

from ..core.config import FAIL_ON

fail_on_option = click.option(
    "--fail-on",
    type=click.Choice(FAIL_ON, case_sensitive=False),
    help="The lowest severity that gives exit code 1. By default the config's, or else error.",
)
rev_option = click.option("--rev", metavar="REV", help="Read that commit instead of the work tree.")
base_option = click.option(
    "--base", metavar="REF", help="Only what broke since the merge base with REF."
)
notes_option = click.option(
    "--notes", is_flag=True, help="Also list what may be stale, with little proof."
)
today_option = click.option(
    "--today",
    type=click.DateTime(["%Y-%m-%d"]),
    callback=lambda context, parameter, moment: moment and moment.date(),
    metavar="DATE",
    help="Judge deadlines as of this day.",
)
text_or_json_option = click.option(
    "--format", type=click.Choice(["text", "json"], case_sensitive=False), default="text"
)
budget_option = click.option(
    "--budget",
    type=click.IntRange(min=1),
    default=2000,
    metavar="TOKENS",
    help="About how many tokens the facts may take. By default 2000.",
)
