"""A judge behind an OpenAI-compatible endpoint: llama.cpp, Ollama or a vendor."""

import os
from typing import Any
from urllib.parse import urlsplit

from ....core.errors import StilltrueError
from ..answers import SCHEMA
from .judge import JudgeError, seconds_allowed

_FORMAT = {
    "type": "json_schema",
    "json_schema": {"name": "answer", "strict": True, "schema": SCHEMA},
}
_RETRIES = 2


def key_for(url: str) -> str:
    """OpenAI's own variable goes only to the host that it is meant for."""
    meant_for = urlsplit(os.environ.get("OPENAI_BASE_URL") or "https://api.openai.com")
    vendor_key = os.environ.get("OPENAI_API_KEY", "") if urlsplit(url)[:2] == meant_for[:2] else ""
    return os.environ.get("STILLTRUE_API_KEY", "").strip() or vendor_key.strip()


class Endpoint:
    needs_retries = False

    def __init__(self, url: str, model: str) -> None:
        try:
            import openai
        except ImportError as error:
            remedy = "install stilltrue with its review extra, or run: pip install openai"
            raise StilltrueError("an endpoint needs the OpenAI SDK", remedy) from error
        parts = urlsplit(url)
        path = parts.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
        self.name = f"{model} at {parts.scheme}://{parts.netloc.rpartition('@')[2]}{path}"
        self._model = model
        self._key = key_for(url)
        self._seconds = seconds_allowed()
        self._options: dict[str, Any] = {"response_format": _FORMAT}
        # The SDK waits as long as a rate limit asks before it tries again.
        self._client = openai.OpenAI(
            base_url=parts._replace(path=path).geturl(),
            api_key=self._key or "none",
            timeout=self._seconds,
            max_retries=_RETRIES,
        )

    def ask(self, prompt: str) -> str:
        import openai

        options = self._options
        try:
            reply = self._client.chat.completions.create(
                model=self._model, messages=[{"role": "user", "content": prompt}], **options
            )
            return reply.choices[0].message.content or ""
        except openai.APITimeoutError as error:
            raise JudgeError(f"no reply came in {self._seconds:g} seconds") from error
        except openai.APIConnectionError as error:
            raise JudgeError(f"it cannot be reached: {error.__cause__}", is_final=True) from error
        except openai.APIStatusError as error:
            if options and error.status_code in (400, 422) and _is_about_format(error.message):
                self._options = {}
                return self.ask(prompt)
            raise self._refusal(error.status_code, error.body or error.message) from error
        except (openai.OpenAIError, AttributeError, LookupError, TypeError, ValueError) as error:
            raise JudgeError("its reply is not a chat completion", is_final=True) from error

    def stop(self) -> None:
        """A call under way ends with the process."""

    def _refusal(self, status: int, body: object) -> JudgeError:
        if status in (401, 403):
            cause = "it refused the key" if self._key else "it wants a key"
            return JudgeError(f"{cause} ({status}): set STILLTRUE_API_KEY", is_final=True)
        said = str(body.get("message", body) if isinstance(body, dict) else body)
        said = said.replace(self._key, "...") if self._key else said
        cause = "its rate limit was reached" if status == 429 else "it refused"
        return JudgeError(f"{cause} ({status}): {said}", is_final=status in (404, 429))


def _is_about_format(message: str) -> bool:
    return "response_format" in message or "schema" in message.lower()
