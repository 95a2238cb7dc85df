"""The arguments and options that several commands take."""

from functools import partial

import click

from ..core.config import FAIL_ON
from ..reports.formats import FORMATS

paths = click.argument("paths", nargs=-1, type=click.Path(), metavar="[PATH]...")
rev = click.option("--rev", metavar="REV", help="Read that commit instead of the work tree.")
base = click.option("--base", metavar="REF", help="Only what broke since the merge base with REF.")
notes = click.option(
    "--notes", is_flag=True, help="Also list what may be stale, with little proof."
)
today = click.option(
    "--today",
    type=click.DateTime(["%Y-%m-%d"]),
    callback=lambda context, parameter, moment: moment and moment.date(),
    metavar="DATE",
    help="Judge deadlines as of this day.",
)
fail_on = click.option(
    "--fail-on",
    type=click.Choice(FAIL_ON, case_sensitive=False),
    help="The lowest severity that gives exit code 1. By default the config's, or else error.",
)
findings_format = click.option(
    "--format",
    type=click.Choice(FORMATS, case_sensitive=False),
    default="text",
    help="github is workflow annotations, and gitlab its code quality report.",
)
text_or_json = click.option(
    "--format", type=click.Choice(["text", "json"], case_sensitive=False), default="text"
)
budget = click.option(
    "--budget",
    type=click.IntRange(min=1),
    default=2000,
    metavar="TOKENS",
    help="About how many tokens the facts may take. By default 2000.",
)

# `chosen` reads the variables for these, so that a flag wins over all of them.
_of_judge = partial(click.option, default="", allow_from_autoenv=False)
judge = _of_judge(
    "--with",
    "judge",
    metavar="JUDGE",
    help="claude, codex, gemini, copilot, or the URL of an OpenAI-compatible endpoint.",
)
model = _of_judge("--model", metavar="NAME", help="The judge's model. An endpoint needs one.")
judge_command = _of_judge(
    "--command",
    metavar="CMD",
    help="A judge that takes a prompt on stdin and prints one answer as JSON.",
)
