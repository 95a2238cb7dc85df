"""`stilltrue confirm`: run a named check for a lesson."""

import click

from ..core.errors import StilltrueError
from ..memory.lessons import warrants
from .terminal import open_repository, show_line


@click.command()
@click.argument("id", required=False)
@click.option("--check", metavar="NAME", help="A check from the config's [checks] table.")
@click.option("--recheck", is_flag=True, help="Rerun the warrants added since --base.")
@click.option("--base", metavar="REF", help="The branch whose checks --recheck runs.")
def command(id: str | None, check: str | None, recheck: bool, base: str | None) -> int:
    """Run a check from the config, and keep the outcome as a lesson's warrant.

    \b
    Examples:
      stilltrue confirm 9f2c41d0 --check tests
      stilltrue confirm --recheck --base origin/main
    """
    with open_repository() as repo:
        if recheck and base and not id and not check:
            outcomes = list(warrants.recheck(repo, base))
        elif id and check and not recheck and not base:
            outcomes = [warrants.confirm(repo, id, check)]
        else:
            remedy = "give ID --check NAME, or --recheck --base REF"
            raise StilltrueError("these arguments do not go together", remedy)
    for lesson, name, failure in outcomes:
        show_line(f"lesson {lesson}: check {name} {failure or 'passed'}")
    if not outcomes:
        show_line("this change adds no warrant")
    return int(any(outcome.failure for outcome in outcomes))
