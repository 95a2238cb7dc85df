"""How long work tells the outside where it is."""

from collections.abc import Callable

# Called with the name of a stage, the steps done and the steps in all.
Progress = Callable[[str, int, int], None]


def silent(stage: str, done: int, total: int) -> None:
    """The progress of work that nobody watches."""
