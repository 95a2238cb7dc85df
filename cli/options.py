"""Options that several commands take."""

import click

fail_on_option = click.option(
    "--fail-on",
    type=click.Choice(["error", "warning", "never"], case_sensitive=False),
    default="error",
    help="The lowest severity that gives exit code 1.",
)
rev_option = click.option("--rev", metavar="REV", help="Read that commit instead of the work tree.")
base_option = click.option(
    "--base", metavar="REF", help="Only what broke since the merge base with REF."
)
today_option = click.option(
    "--today",
    type=click.DateTime(["%Y-%m-%d"]),
    callback=lambda context, parameter, moment: moment and moment.date(),
    metavar="DATE",
    help="Judge deadlines as of this day.",
)
