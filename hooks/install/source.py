"""Where other machines can get stilltrue: it is installed from a git URL, not from an index."""

import json
import re
from importlib import metadata
from typing import NamedTuple
from urllib.parse import urlsplit
from urllib.request import url2pathname

from ...core.errors import StilltrueError
from ...repository.git import Git
from ...repository.remote import as_url, remote_url


class InstallSource(NamedTuple):
    url: str
    rev: str

    @property
    def requirement(self) -> str:
        return f"git+{self.url}@{self.rev}"


def parse_source(text: str) -> InstallSource:
    url, _, rev = text.strip().removeprefix("git+").rpartition("@")
    if source := _source(url, rev):
        return source
    cause = f"{text!r} is not a git URL with a revision"
    raise StilltrueError(cause, "write it as https://HOST/OWNER/stilltrue@TAG")


def installed_source() -> InstallSource | None:
    """The URL that pip installed from, or the remote of the checkout that it installed from."""
    try:
        origin = json.loads(metadata.distribution("stilltrue").read_text("direct_url.json") or "")
        url, rev = origin["url"], origin.get("vcs_info", {}).get("commit_id", "")
        if url.startswith("file:"):
            git = Git.discover(url2pathname(urlsplit(url).path))
            url, rev = "" if git.prefix else remote_url(git), rev or git.ask("rev-parse", "HEAD")
    except (metadata.PackageNotFoundError, ValueError, KeyError, StilltrueError):
        return None
    return None if url.startswith("file:") else _source(url, rev or "")


def _source(url: str, rev: str) -> InstallSource | None:
    """Credentials are dropped, and what is left needs no quoting in YAML or in a shell."""
    url = re.sub(r"^(https?://)[^/]*@", r"\1", as_url(url))
    is_plain = re.fullmatch(r"[a-z]+://[\w@:./%~+-]+", url) and re.fullmatch(r"\w[\w./+-]*", rev)
    return InstallSource(url, rev) if is_plain else None
