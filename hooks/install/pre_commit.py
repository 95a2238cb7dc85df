"""Adds stilltrue to the config of the pre-commit framework."""

import textwrap
from pathlib import Path

from .scaffold import template
from .source import InstallSource
from .yaml_file import YamlFile, entry_of, items_of

CONFIG = ".pre-commit-config.yaml"


def install(root: Path, source: InstallSource | None) -> str:
    config = YamlFile(root / CONFIG)
    if _lists_us(config):
        return f"stilltrue is already in {CONFIG}"
    if source:
        entry = template("hooks/pre-commit-remote.yaml", url=source.url, rev=source.rev)
    else:
        entry = template("hooks/pre-commit-local.yaml")
    config.save(_with_entry(config, entry))
    found = "" if source else ", to be found on PATH (--source pins a git URL instead)"
    return f"added stilltrue to {CONFIG}{found}; `pre-commit install` turns it on"


def _lists_us(config: YamlFile) -> bool:
    hooks = (
        h for repo in items_of(config.entry("repos")) for h in items_of(entry_of(repo, "hooks"))
    )
    return any((name := entry_of(hook, "id")) and name.value == "stilltrue" for hook in hooks)


def _with_entry(config: YamlFile, entry: str) -> str:
    text, repos = config.text, config.entry("repos")
    if repos is None:
        return f"{text}repos:\n{textwrap.indent(entry, '  ')}"
    start, end = repos.start_mark, repos.end_mark
    if not repos.value or repos.tag.endswith(":null"):
        line_end = text.index("\n", end.index) + 1
        key = text[: start.index].rstrip(" ") + text[end.index : line_end]
        return key + textwrap.indent(entry, "  ") + text[line_end:]
    if not items_of(repos) or getattr(repos, "flow_style", False):
        config.refuse()
    lines = [f"{line}\n" for line in text.split("\n")[:-1]]
    # The list's end mark is at the next key, past the comments that belong to that key.
    position = end.line
    while lines[position - 1].startswith("#") or not lines[position - 1].strip():
        position -= 1
    dash = next(line for line in lines[start.line :] if line.lstrip().startswith("-"))
    lines.insert(position, textwrap.indent(entry, dash[: dash.index("-")]))
    return "".join(lines)
