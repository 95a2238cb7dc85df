"""What every judge offers, and how one fails."""

from typing import Protocol

from ....core.environment import number_from_environment

_SECONDS = 180


class JudgeError(Exception):
    """One call failed. Its text is one line with the cause.

    With `is_final`, another try or another question would fail in the same way.
    """

    def __init__(self, cause: str, *, is_final: bool = False) -> None:
        super().__init__(" ".join(cause.split())[:300])
        self.is_final = is_final


class Judge(Protocol):
    # Tells the user where the prompts go, and tells this judge's cached answers from another's.
    name: str
    # False if it tries a failed call again by itself.
    needs_retries: bool

    def ask(self, prompt: str) -> str:
        """The model's reply. It is called from several threads, and raises JudgeError."""

    def stop(self) -> None:
        """Ends the calls that are under way."""


def seconds_allowed() -> float:
    return number_from_environment("STILLTRUE_JUDGE_SECONDS", _SECONDS, below=1e6)
