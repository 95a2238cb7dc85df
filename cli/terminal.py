"""What commands share: opening the repository, progress, colour and notices."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, TextIO

from ..core.errors import StilltrueError
from ..reports.inert import loggable
from ..repository.repo import Repository

if TYPE_CHECKING:
    from rich.progress import Progress

_QUIET_SECONDS = 1


class _ProgressBar:
    """Appears only once the work has taken a second, so a quick run never imports rich."""

    def __init__(self) -> None:
        self._started = time.monotonic()
        self._bar: Progress | None = None

    def __call__(self, stage: str, done: int, total: int) -> None:
        if time.monotonic() - self._started < _QUIET_SECONDS:
            return
        if not self._bar:
            from rich.console import Console
            from rich.progress import Progress

            # No refresh thread, since workers are forked.
            self._bar = Progress(console=Console(stderr=True), transient=True, auto_refresh=False)
            self._bar.start()
            self._bar.add_task(stage)
        task = self._bar.task_ids[0]
        if self._bar.tasks[0].description != stage:
            self._bar.reset(task)
        self._bar.update(task, description=stage, completed=done, total=total, refresh=True)

    def close(self) -> None:
        if self._bar:
            self._bar.stop()


@contextmanager
def open_repository() -> Iterator[Repository]:
    """The repository around the current folder. Print results after leaving it."""
    with closing(_ProgressBar()) as bar, Repository.open() as repo:
        if sys.stderr.isatty():
            repo.progress = bar
        yield repo


def require_extra(extra: str, module: str, requirement: str) -> None:
    """`module` is one that older versions of the library lack."""
    from importlib.util import find_spec

    if not find_spec(module.partition(".")[0]) or not find_spec(module):
        remedy = f"install stilltrue with its {extra} extra, or run: pip install '{requirement}'"
        raise StilltrueError(f"the server needs {requirement}", remedy)


def wants_color() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.getenv("TERM") != "dumb"


def show(output: str | bytes) -> None:
    """A reader that closed the pipe has all it wants, and does not change the exit code."""
    try:
        if isinstance(output, str):
            _write(output, sys.stdout)
        else:
            sys.stdout.buffer.write(output)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def show_line(message: str) -> None:
    show(f"stilltrue: {loggable(message)}\n")


def show_notices(*notices: str) -> None:
    for notice in notices:
        _write(f"stilltrue: {loggable(notice)}\n", sys.stderr)


def _write(text: str, stream: TextIO) -> None:
    if sys.platform == "win32":
        import click

        click.echo(text, stream, nl=False, color=wants_color())  # It knows the console's colours.
    else:
        print(text, end="", file=stream, flush=True)
