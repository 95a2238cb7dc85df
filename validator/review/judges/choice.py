"""Which judge the user chose. No file of the repository has a say, since prompts hold its code."""

import os
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from ....core.config import reject_unknown
from ....core.errors import StilltrueError
from ....repository.git import Git
from .endpoint import Endpoint
from .judge import Judge
from .programs import CLIENTS, Client, Command


class Choice(NamedTuple):
    """`judge` is a client's name or a URL."""

    judge: str = ""
    model: str = ""
    command: str = ""

    @property
    def is_made(self) -> bool:
        return bool(self.judge or self.command)


_VARIABLES = ("STILLTRUE_JUDGE", "STILLTRUE_MODEL", "STILLTRUE_JUDGE_COMMAND")
_KEYS = ("stilltrue.judge", "stilltrue.model", "stilltrue.judgecommand")


def chosen(git: Git, flags: Choice) -> Choice:
    """Flags win over the environment, and that over git's config."""
    variables = Choice(*(os.environ.get(name, "").strip() for name in _VARIABLES))
    sources = [Choice(*map(str.strip, flags)), variables, _from_config(git)]
    first = next((each for each in sources if each.is_made), Choice())
    # A model that is set beside another judge is not this one's.
    models = (each.model for each in sources if each.judge in ("", first.judge))
    return first._replace(model=next(filter(None, models), ""))


def judge_of(choice: Choice) -> Judge:
    if not choice.is_made:
        remedy = f"name one: --with {'|'.join(CLIENTS)}, --with URL --model NAME, or --command CMD"
        raise StilltrueError("no judge is chosen", remedy)
    if choice.judge and choice.command:
        raise StilltrueError("both a judge and a command are chosen", "give --with or --command")
    if choice.command:
        return Command(choice.command)
    if choice.judge.lower().startswith(("http://", "https://")):
        _require_host(choice.judge)
        if not choice.model:
            raise StilltrueError("an endpoint needs a model's name", "give it with --model")
        return Endpoint(choice.judge, choice.model)
    if ":" in choice.judge or "/" in choice.judge:
        remedy = "start a URL with http:// or https://"
        raise StilltrueError("--with is no client and no URL", remedy)
    if choice.judge.lower() not in CLIENTS:
        reject_unknown("--with", "client", choice.judge, CLIENTS)
    return Client(choice.judge.lower(), choice.model)


def _require_host(url: str) -> None:
    try:
        parts = urlsplit(url)
        cause = "" if parts.hostname and parts.port != 0 else "it has no host"
    except ValueError as error:
        cause = str(error)
    if cause:
        remedy = "write it as http://localhost:8080/v1"
        raise StilltrueError(f"the URL of --with cannot be read: {cause}", remedy)


def _from_config(git: Git) -> Choice:
    """Git's config can include a file of the work tree. What that sets is passed over."""
    listed = git.ask("config", "--show-origin", "-z", "--get-regexp", r"^stilltrue\.") or ""
    fields, top = listed.split("\0"), Path(git.root).resolve()
    values = {}
    for origin, entry in zip(fields[::2], fields[1::2], strict=False):
        file = (top / origin.removeprefix("file:")).resolve()
        is_ours = any(file.is_relative_to(Path(d).resolve()) for d in (git.git_dir, git.common_dir))
        if not origin.startswith("file:") or is_ours or not file.is_relative_to(top):
            key, _, value = entry.partition("\n")
            values[key] = value.strip()
    return Choice(*(values.get(key, "") for key in _KEYS))
