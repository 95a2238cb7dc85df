"""`stilltrue dismiss`: set a finding aside, for the whole team."""

import click

from ..core.errors import StilltrueError
from ..validator import dismissing
from ..validator.engine.dismissals import FOLDER
from .terminal import open_repository, show_line


@click.command()
@click.argument("ids", nargs=-1, metavar="ID...")
@click.option("--reason", default="", metavar="TEXT", help="Why it is wrong or not worth it.")
@click.option("--undo", is_flag=True, help="Take the dismissals back.")
@click.option("--prune", is_flag=True, help="Delete the dismissals whose sentences have gone.")
def command(ids: tuple[str, ...], reason: str, undo: bool, prune: bool) -> None:
    """Set aside a finding that is wrong or not worth it, until its sentence changes.

    It writes a small file under .stilltrue/, which you commit. A model's finding from `review`
    can be dismissed too.

    \b
    Examples:
      stilltrue dismiss 9f2c41d0 --reason "the plugin defines it"
      stilltrue dismiss --undo 9f2c41d0
      stilltrue dismiss --prune
    """
    if bool(ids) == prune or sum(map(bool, (reason, undo, prune))) > 1:
        remedy = "give ID --reason TEXT, or --undo ID, or --prune"
        raise StilltrueError("these arguments do not go together", remedy)
    with open_repository() as repo:
        if prune:
            done = repo.surviving_cache_faults(lambda: dismissing.prune(repo))
        elif undo:
            done = dismissing.undo(repo, ids)
        else:
            done = repo.surviving_cache_faults(lambda: dismissing.dismiss(repo, ids, reason))
    for file, each in done.items():
        verb = "deleted" if undo or prune else "wrote"
        show_line(f'{verb} {file}, for "{each.sentence}" in {each.path}')
    if not done:
        show_line("every dismissal still has its sentence")
    elif reason:
        show_line(f"for the hook and CI to see it, run: git add :/{FOLDER}")
