"""`stilltrue forget`: delete a lesson."""

import click

from ..memory.lessons.admission import forget
from .terminal import open_repository, show_line


@click.command()
@click.argument("id")
def command(id: str) -> None:
    """Delete a lesson and its warrants.

    To keep it as history instead, remember another with --supersedes.

    \b
    Example:
      stilltrue forget 9f2c41d0
    """
    with open_repository() as repo:
        lesson = forget(repo, id)
    show_line(f"forgot lesson {lesson.id}")
