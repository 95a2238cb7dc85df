"""The errors that end a command with exit code 2, or set one file aside."""


class StilltrueError(Exception):
    """A command could not run. Its text is one line: the cause, then the remedy."""

    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(cause, remedy)
        self.cause = cause
        self.remedy = remedy

    def __str__(self) -> str:
        return " ".join(f"{self.cause}; {self.remedy}".split())


class UnreadableError(Exception):
    """One file cannot be read. Its text is the reason; the other files are still checked."""


def describe(error: Exception) -> str:
    """One line with the cause and the remedy."""
    if isinstance(error, StilltrueError):
        return str(error)
    if isinstance(error, UnreadableError):
        return f"a git object cannot be read: {error}; fetch it, or run git fsck"
    if isinstance(error, OSError):
        return f"{error}; mend that and run again"
    return f"internal error: {error!r}; set STILLTRUE_DEBUG=1 for the details and report them"
