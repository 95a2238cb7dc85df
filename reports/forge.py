"""Links to commits and lines on the site that hosts a repository."""

import re
from dataclasses import dataclass
from urllib.parse import quote, urlsplit

from ..repository.remote import as_url

# The address of a commit, then of a line.
_ROUTES = {
    "github": ("commit/{commit}", "blob/{commit}/{path}?plain=1#L{line}"),
    "gitlab": ("-/commit/{commit}", "-/blob/{commit}/{path}?plain=1#L{line}"),
    "bitbucket.org": ("commits/{commit}", "src/{commit}/{path}#lines-{line}"),
    "codeberg": ("commit/{commit}", "src/commit/{commit}/{path}?display=source#L{line}"),
}
_ROUTES["gitea"] = _ROUTES["forgejo"] = _ROUTES["codeberg"]


@dataclass(frozen=True, slots=True)
class Forge:
    url: str
    project: str
    kind: str

    def commit_url(self, commit: str) -> str:
        return f"{self.url}/{_ROUTES[self.kind][0].format(commit=url_path(commit))}"

    def line_url(self, commit: str, path: str, line: int) -> str:
        route = _ROUTES[self.kind][1]
        place = route.format(commit=url_path(commit), path=url_path(path), line=max(line, 1))
        return f"{self.url}/{place}"


def forge_of(remote: str, kind: str = "") -> Forge | None:
    """The site behind a git remote, without its credentials.

    `kind` is for a host whose name does not tell which forge it runs.
    """
    try:
        parts = urlsplit(as_url(remote))
        host, port = parts.hostname or "", parts.port
    except ValueError:
        return None
    project = parts.path.strip("/").removesuffix(".git")
    kind = kind or next((name for name in _ROUTES if name in host), "")
    if not (kind and project and re.fullmatch(r"[\w.-]+", host)):
        return None
    if parts.scheme in ("http", "https"):
        site = f"{parts.scheme}://{host}" + (f":{port}" if port else "")
    else:
        site = "https://" + host.removeprefix("ssh.").removeprefix("altssh.")
    return Forge(f"{site}/{url_path(project)}", project, kind)


def url_path(path: str) -> str:
    return quote(path, errors="surrogateescape")
