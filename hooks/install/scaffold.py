"""What the installers share: their templates, and reading a file that may be absent."""

from importlib.resources import files
from pathlib import Path

from ...core.errors import StilltrueError


def template(name: str, **values: str) -> str:
    """The template with each @NAME@ filled in. Workflows use jinja2's braces themselves."""
    text = (files("stilltrue.templates") / name).read_text("utf-8")
    for key, value in values.items():
        text = text.replace(f"@{key.upper()}@", value)
    return text


def read_if_present(path: Path) -> bytes:
    """An absent file counts as empty."""
    try:
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return b""
    except OSError as error:
        cause = f"cannot read {path}: {error.strerror}"
        raise StilltrueError(cause, "make it a readable file and run again") from error
