"""Whether some manifest offers a command that a text tells its reader to run."""

import re
from collections.abc import Iterator
from typing import Literal

from ...core.finding import Evidence
from ...core.renames import renamed_names
from ...core.text import longest_token
from ...extractor.claims.command_mention import CommandMention
from ...extractor.manifests import is_manifest, read_manifest
from ..changes.comparison import Comparison
from ..view import View
from .manifest_scope import commands_above, manifest_at


def offered(view: View, path: str, mention: CommandMention) -> tuple[str, int] | None:
    """The file and line that define the command for a reader who stands at `path`."""
    for manifest, command in commands_above(view, path):
        if (command.runner, command.name) == (mention.runner, mention.name):
            return manifest.path, command.line
    return None


def who_offers(
    view: View, mention: CommandMention, former: str = ""
) -> Literal["offered", "unreadable", "perhaps", ""]:
    """Any manifest counts, since the text may have changed folder first.

    `former` is the one that had the command. Its includes or patterns may have it still.
    """
    if mention.runner == "tox" and re.fullmatch(r"(?:py){1,2}[\d.]*|3\.\d+", mention.name):
        return "offered"  # An interpreter needs no entry.
    token = longest_token(mention.name)
    for path in filter(is_manifest, view.candidates(token)):
        if not view.exists(path):
            continue
        manifest = manifest_at(view, path)
        if (mention.name, mention.runner) in {(c.name, c.runner) for c in manifest.commands}:
            return "offered"
        # Without `run`, a package manager also starts the programs of dependencies.
        if " run" not in mention.text and mention.runner == "npm":
            programs = (each.name.rpartition("/")[2] for each in manifest.dependencies)
            if mention.name in programs:
                return "offered"
    if not former or not view.exists(former):
        return ""
    manifest = manifest_at(view, former)
    return "unreadable" if manifest.problem else "perhaps" if manifest.more_commands else ""


def renamed_command(view: View, old: Evidence, name: str, old_text: str) -> str:
    """The one new command of the manifest whose definition starts as the old one's did."""

    def definition(text: str, line: int) -> list[str]:
        first, *rest = text.split("\n")[line - 1 : line + 1]
        return [" ".join([first.strip(" ,"), *(each for each in rest if each.startswith("\t"))])]

    text = view.text(old.path)
    if text is None:
        return ""
    had = {command.name for command in read_manifest(old.path, old_text).commands}
    came = {
        command.name: definition(text, command.line)
        for command in manifest_at(view, old.path).commands
        if command.name not in had
    }
    return renamed_names({name: definition(old_text, old.line)}, came).get(name, "")


def changed_commands(change: Comparison) -> Iterator[str]:
    """The names of the commands that a change takes out of some manifest."""
    for path in filter(is_manifest, change.paths):
        before, after = (
            {each.name for each in manifest_at(view, path).commands}
            for view in (change.base, change.head)
        )
        yield from sorted(before - after)
