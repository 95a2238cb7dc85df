"""What every judge offers, and how one fails."""

from ....core.environment import number_from_environment

_SECONDS = 180


class JudgeError(Exception):
    """One call failed. Its text is one line with the cause.

    With `is_final`, another try or another question would fail in the same way.
    """

    def __init__(self, cause: str, *, is_final: bool = False) -> None:
        super().__init__(" ".join(cause.split())[:300])
        self.is_final = is_final


class Judge:
    # False if it tries a failed call again by itself.
    needs_retries = True

    def __init__(self, name: str) -> None:
        # Tells the user where the prompts go, and tells this judge's cached answers from another's.
        self.name = name
        self._seconds = number_from_environment("STILLTRUE_JUDGE_SECONDS", _SECONDS, below=1e6)

    def ask(self, prompt: str) -> str:
        """The model's reply. It is called from several threads, and raises JudgeError."""
        raise NotImplementedError

    def stop(self) -> None:
        """Ends the calls under way that would outlive this process."""
