"""Reads the commands that a sentence or an example tells its reader to run."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..claim import Claim

_RUNNERS = ("make ", "npm ", "yarn ", "bun ", "just ", "tox ", "composer ")
_NAME = r"[A-Za-z][\w:./-]*"
_COMMAND = (
    r"(?:^|[$>%;&|(] ?|\b(?:sudo|run) |(?<==)\S* )(?:"
    rf"make(?: -[A-Za-z]\d*| \w+=\S+)*(?P<make>(?: {_NAME})+)"
    rf"|(?:npm run(?:-script)?|(?:pnpm|yarn|bun)(?: run)?)(?: -\S+)* (?P<npm>{_NAME})"
    rf"|just (?P<just>{_NAME})|tox(?: run)? -e ?(?P<tox>[\w,.-]+)"
    rf"|composer(?: run(?:-script)?)? (?P<composer>{_NAME}))"
)
# With these words a package manager does its own work, whatever scripts there are.
_BUILT_IN = frozenset(
    "add audit build create dedupe dlx exec init install link outdated pack patch publish remove"
    " run test update upgrade version why".split()
)


class CommandMention(NamedTuple):
    """`runner` is as in a manifest's `Command`; `text` is the command as written."""

    runner: str
    name: str
    text: str

    @property
    def subject(self) -> str:
        return self.name


def command_mentions(claim: Claim) -> Iterator[CommandMention]:
    """In prose only quoted commands count, since "make sure" is English."""
    if not any(runner in claim.text for runner in _RUNNERS):
        return
    is_code = claim.role == "code"
    for line in [claim.text] if is_code else re.findall(r"[`'\"]([^`'\"]+)(?=[`'\"])", claim.text):
        for match in re.finditer(_COMMAND, line.partition(" #")[0].strip()):
            runner = match.lastgroup or ""
            text = match.string[match.start() : match.end()].lstrip("$>%;&|( ")
            for name in (each.rstrip(".:") for each in match[runner].replace(",", " ").split()):
                is_built_in = runner in ("npm", "composer") and " run" not in text
                if name and not (is_built_in and name in _BUILT_IN and _is_own_work(text, name)):
                    yield CommandMention(runner, name, text)


def _is_own_work(text: str, name: str) -> bool:
    """Only bun builds and tests by itself."""
    return name not in ("build", "test") or text.startswith("bun")
