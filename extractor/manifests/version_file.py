"""Files and headers that hold nothing of a manifest but the project's own version."""

import re

from ..manifest_names import canonical
from .manifest import Release, release
from .table import line_at

_NAME = re.compile(
    r"(?:([a-z][\w-]{0,30})[_-])?_{0,2}(?:version|release|about)_{0,2}"
    r"(?:\.(?:py|go|rb|h|hpp|php|txt|java|kt|cs|ts|js))?|__init__\.py"
)
_START = r"^[ \t]*(?:(?:# *define|const|var|export|public|static|final|String|string|val) +){0,5}"
_WHOLE = (
    "(?m)" + _START + r"""(?:__version__|STRING|(?:[A-Z]{1,20}_)?VERSION(?:_STRING)?|[Vv]ersion)"""
    r"""(?: ?: ?str| +string)?[ \t=]{1,40}(?:version = )?["']v?(\d+\.\d[\w.+-]*)["']"""
)
_TUPLE = r"(?m)^(?:VERSION|_*version_info_*) = \((\d+), (\d+)(?:, (\d+))?([^)\n]*)\)"
_PART = (
    "(?m)" + _START + r"\w{0,30}?(MAJOR|MINOR|PATCH|TINY|PRE)(?:_VERSION)?[ \t=]{1,40}[\"']?(\w+)"
)
_OF_SOMETHING_ELSE = r"(?:API|ABI|MIN|MAX|PROTOCOL|SCHEMA|FORMAT|MINIMUM)_VERSION"


def is_version_file(path: str, project: str | None = "") -> bool:
    """A name such as NODE_VERSION gives the version of something else, unless it is `project`.

    With None, any project will do.
    """
    match = _NAME.fullmatch(path.rpartition("/")[2].lower())
    if not match:
        return False
    return project is None or canonical(match[1] or "") in ("", "gem", project)


def read_release(text: str) -> Release | None:
    if len(text) < 60 and len(text.split()) == 1:
        return release(text, 1) if "." in text else None
    for whole in re.finditer(_WHOLE, text):
        if not re.search(_OF_SOMETHING_ELSE, whole[0]):
            return release(whole[1], line_at(text, whole.start()))
    if parts := re.search(_TUPLE, text):
        early = "-dev" if re.search("alpha|beta|rc|dev", parts[4]) else ""
        version = f"{parts[1]}.{parts[2]}.{parts[3] or 0}{early}"
        return release(version, line_at(text, parts.start()))
    return _from_parts(text)


def _from_parts(text: str) -> Release | None:
    found = {part[1]: part for part in reversed(list(re.finditer(_PART, text)))}
    if "MAJOR" not in found or "MINOR" not in found:
        return None
    numbers = [found[key][2] for key in ("MAJOR", "MINOR", "PATCH", "TINY") if key in found]
    if not all(number.isdigit() for number in numbers):
        return None
    early = f"-{found['PRE'][2]}" if "PRE" in found and found["PRE"][2] != "nil" else ""
    return release(".".join(numbers) + early, line_at(text, found["MAJOR"].start()))
