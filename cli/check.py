"""`stilltrue check`: the audit and the gate."""

from typing import Any

import click

from . import options
from .checking import run_check


@click.command()
@options.paths
@options.rev
@click.option("--staged", is_flag=True, help="Only what the index breaks, against HEAD.")
@options.base
@options.findings_format
@options.fail_on
@click.option("--all", "show_all", is_flag=True, help="List all of a long audit, not only its top.")
@options.notes
@options.today
@click.option("--fix", is_flag=True, help="Make the edits that a change proves.")
@click.option("--unsafe-fixes", is_flag=True, help="With --fix: also those that are only likely.")
@click.option("--add", is_flag=True, help="With --staged --fix: stage the fixes too.")
@click.option("--diff", is_flag=True, help="With --fix: print the patch, and write nothing.")
@click.option("--hook", is_flag=True, help="For git hooks: if the check cannot run, exit 0.")
def command(**arguments: Any) -> int:
    """Find comments and docs that the code contradicts.

    PATH limits where findings lie; the evidence may be anywhere.

    \b
    Examples:
      stilltrue check                      audit the work tree
      stilltrue check --staged             what the next commit would break
      stilltrue check --base origin/main   what this branch breaks
    """
    return run_check(**arguments)
