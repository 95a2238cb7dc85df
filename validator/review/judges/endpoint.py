"""A judge behind an OpenAI-compatible endpoint: llama.cpp, Ollama or a vendor."""

import asyncio
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlsplit

from ....core.errors import StilltrueError
from ..answers import SCHEMA
from .judge import Judge, JudgeError

_FORMAT = {
    "type": "json_schema",
    "json_schema": {"name": "answer", "strict": True, "schema": SCHEMA},
}
_RETRIES = 2


def key_for(url: str) -> str:
    vendor_key = os.environ.get("OPENAI_API_KEY", "") if _is_openai_host(url) else ""
    return os.environ.get("STILLTRUE_API_KEY", "").strip() or vendor_key.strip()


def _is_openai_host(url: str) -> bool:
    """Whether this is the host that the user's OPENAI_* variables are meant for."""
    meant_for = os.environ.get("OPENAI_BASE_URL") or "https://api.openai.com"
    return urlsplit(url)[:2] == urlsplit(meant_for)[:2]


@contextmanager
def _variables_for(url: str) -> Iterator[None]:
    """A new client takes headers from the OPENAI_* variables, whatever its host."""
    names = [] if _is_openai_host(url) else [n for n in os.environ if n.startswith("OPENAI_")]
    hidden = {name: os.environ.pop(name) for name in names}
    try:
        yield
    finally:
        os.environ.update(hidden)


class Endpoint(Judge):
    needs_retries = False

    def __init__(self, url: str, model: str) -> None:
        try:
            import openai
        except ImportError as error:
            remedy = "install stilltrue with its review extra, or run: pip install openai"
            raise StilltrueError("an endpoint needs the OpenAI SDK", remedy) from error
        parts = urlsplit(url)
        path = parts.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
        super().__init__(f"{model} at {parts.scheme}://{parts.netloc.rpartition('@')[2]}{path}")
        self._url = parts._replace(path=f"{path}/chat/completions", fragment="").geturl()
        self._key = key_for(url)
        self._model = model
        self._options: dict[str, Any] = {"response_format": _FORMAT}
        # The SDK waits as long as a rate limit asks before it tries again.
        with _variables_for(url):
            self._client = openai.AsyncOpenAI(
                api_key=self._key or "none", timeout=None, max_retries=_RETRIES
            )
        # The SDK's time limit is on each read, which keep-alive lines defeat. A task can be ended.
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()

    def ask(self, prompt: str) -> str:
        call = asyncio.run_coroutine_threadsafe(self._post(prompt), self._loop)
        try:
            return self._text_of(call.result(self._seconds))
        except TimeoutError:
            call.cancel()
            raise JudgeError(f"no reply came in {self._seconds:g} seconds") from None
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            raise JudgeError("its reply is not a chat completion") from error

    async def _post(self, prompt: str) -> object:
        import openai

        options = self._options
        body = {"model": self._model, "messages": [{"role": "user", "content": prompt}], **options}
        # A request's own header wins over an Authorization in OPENAI_CUSTOM_HEADERS.
        headers = {"Authorization": f"Bearer {self._key}"} if self._key else {}
        try:
            return await self._client.post(
                self._url, cast_to=object, body=body, options={"headers": headers}
            )
        except openai.APIConnectionError as error:
            raise JudgeError(f"it cannot be reached: {error.__cause__}", is_final=True) from error
        except openai.APIStatusError as error:
            if options and error.status_code in (400, 422) and _is_about_format(error.message):
                self._options = {}
                return await self._post(prompt)
            raise self._failure(error.status_code, error.body or error.message) from error

    def _text_of(self, reply: Any) -> str:
        """A gateway sends its status before the model has run, so an error may come with 200."""
        if error := reply.get("error") or reply["choices"][0].get("error"):
            raise self._failure(200, error)
        message, ending = reply["choices"][0]["message"], reply["choices"][0].get("finish_reason")
        content = message.get("content") or ""
        blocks = [{"text": content}] if isinstance(content, str) else content
        refusal = "".join(each.get("refusal") or "" for each in (message, *blocks))
        if refusal or ending == "content_filter":
            raise JudgeError(f"the model refused: {refusal or 'a content filter stopped it'}")
        if ending == "length":
            raise JudgeError("its reply was cut short by the server's limit on tokens")
        return "".join(each.get("text") or "" for each in blocks)

    def _failure(self, status: int, body: object) -> JudgeError:
        if status == 401:
            cause = "it refused the key" if self._key else "it wants a key"
            return JudgeError(f"{cause} (401): set STILLTRUE_API_KEY", is_final=True)
        said = str(body.get("message", body) if isinstance(body, dict) else body)
        said = said.replace(self._key, "...") if self._key else said
        causes = {200: "it reported an error", 429: "its rate limit was reached"}
        cause = causes.get(status, "it refused")
        # A 403 may be about one prompt, as when a moderator flags it.
        return JudgeError(f"{cause} ({status}): {said}", is_final=status in (404, 429))


def _is_about_format(message: str) -> bool:
    return "response_format" in message or "schema" in message.lower()
