"""What manifests and files of settings declare."""

import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from ..manifest_names import may_be_manifest
from .declaration import Declaration
from .tools import tool_named, tool_with_file

if TYPE_CHECKING:
    from yaml import Node

Reader = Callable[[str], Iterator[Declaration]]

_SAMPLE_WORDS = frozenset(("example", "sample", "template", "dist", "defaults"))
_SUBSTITUTION = r"\$\{(\w+)(?::?-([^${}]*))?[^${}]*\}"


def in_file(path: str, text: str) -> Iterator[Declaration]:
    if tool := tool_with_file(path):
        yield Declaration("tool", tool.name, tool.role)
    if skill := skill_at(path):
        yield Declaration("skill", skill)
    if may_be_manifest(path):
        yield from _manifest(path, text)
    if read := reader_of(path):
        try:
            yield from list(read(text))
        except (ValueError, RecursionError):
            return


def reader_of(path: str) -> Reader | None:
    folder, _, name = path.lower().rpartition("/")
    if name.endswith((".yml", ".yaml")):
        if "compose" in name.replace("-", ".").split("."):
            return _compose
        if name.startswith("taskfile") or folder.endswith("taskfiles"):
            return _taskfile
    if name.startswith("makefile.") or name.endswith((".make", ".just")):
        return _just if name.endswith(".just") else _make
    return _READERS.get(name)


def is_read(path: str) -> bool:
    """Whether the file's text declares things, and not only its name."""
    if reader_of(path) or not may_be_manifest(path):
        return bool(reader_of(path))
    from ..manifests import is_manifest

    return is_manifest(path)


def is_readable(path: str, text: str | None) -> bool:
    """False if a fault in the file may hide what it declares."""
    from ..manifests import is_manifest, read_manifest

    if text is None or (is_manifest(path) and read_manifest(path, text).problem):
        return False
    try:
        list(read(text) if (read := reader_of(path)) else ())
    except (ValueError, RecursionError):
        return False
    return True


def skill_at(path: str) -> str:
    """The name of the skill, slash command or subagent that the file is, or ""."""
    *folders, name = path.split("/")
    if name == "SKILL.md" and folders:
        return folders[-1]
    is_ours = ".claude" in folders and not {"commands", "agents"}.isdisjoint(folders)
    return name.removesuffix(".md") if is_ours and name.endswith(".md") else ""


def is_env_sample(path: str) -> bool:
    """A file such as `.env.example`, which offers variables to the reader."""
    words = set(path.rpartition("/")[2].lower().replace("-", ".").split("."))
    return "env" in words and bool(words & _SAMPLE_WORDS) and not words & {"py", "js", "ts", "md"}


def _tool(name: str, line: int) -> Iterator[Declaration]:
    if tool := tool_named(name):
        yield Declaration("tool", tool.name, tool.role, line)


def _manifest(path: str, text: str) -> Iterator[Declaration]:
    from ..manifests import is_manifest, read_manifest

    if not is_manifest(path):
        return
    manifest = read_manifest(path, text)
    for name, runner, line in (each[:3] for each in manifest.commands):
        if runner == "script":
            yield Declaration("program", name, "", line)
        else:
            yield Declaration("command", name, "", line, runner)
    for dependency in manifest.dependencies:
        if dependency.group != "indirect":
            yield from _tool(dependency.name, dependency.line)


def _make(text: str) -> Iterator[Declaration]:
    return _manifest("Makefile", text)


def _just(text: str) -> Iterator[Declaration]:
    return _manifest("justfile", text)


def _pyproject(text: str) -> Iterator[Declaration]:
    from ..manifests.table import toml_table

    root = toml_table(text)
    for name, entry in root.at("tool").entries():
        yield from _tool(name, entry.line)
    for keys in (("project", "optional-dependencies"), ("tool", "poetry", "extras")):
        for name, entry in root.at(*keys).entries():
            yield Declaration("extra", name, "", entry.line)
    for runner, section in (("poe", "tasks"), ("pdm", "scripts"), ("pixi", "tasks")):
        for name, entry in root.at("tool", runner, section).entries():
            yield Declaration("command", name, "", entry.line, runner)


def _setup_cfg(text: str) -> Iterator[Declaration]:
    from ..manifests.table import ini_table

    root = ini_table(text)
    for name, entry in root.entries():
        yield from _tool(name.removeprefix("tool:"), entry.line)
    for name, entry in root.at("options.extras_require").entries():
        yield Declaration("extra", name, "", entry.line)


def _package_json(text: str) -> Iterator[Declaration]:
    from ..manifests.table import json_table

    root = json_table(text)
    for entry in (root.at("packageManager"), root.at("devEngines", "packageManager", "name")):
        yield from _tool(entry.text.partition("@")[0], entry.line)
    for name, entry in root.entries():
        yield from _tool(name.removesuffix("Config"), entry.line)


def _cargo(text: str) -> Iterator[Declaration]:
    from ..manifests.table import toml_table

    root = toml_table(text)
    for name, entry in root.at("features").entries():
        yield Declaration("feature", name, "", entry.line)
    for name, entry in root.at("dependencies").entries():
        if entry.at("optional").value is True:
            yield Declaration("feature", name, "", entry.line)


def _mise(text: str) -> Iterator[Declaration]:
    from ..manifests.table import toml_table

    root = toml_table(text)
    for name, entry in root.at("tasks").entries():
        for each in (name, *(alias for alias, _ in entry.at("alias").strings())):
            yield Declaration("command", each, "", entry.line, "mise")
    for name, entry in root.at("tools").entries():
        yield from _tool(name.rpartition(":")[2], entry.line)


def _pre_commit(text: str) -> Iterator[Declaration]:
    for repository in _elements(_at(_yaml(text), "repos")):
        for hook in _elements(_at(repository, "hooks")):
            yield from _tool(_scalar(_at(hook, "id")), _line(hook))


def _taskfile(text: str) -> Iterator[Declaration]:
    for key, task in _entries(_at(_yaml(text), "tasks")):
        for name in (key, *_elements(_at(task, "aliases"))):
            yield Declaration("command", _scalar(name), "", _line(name), "task")


def _compose(text: str) -> Iterator[Declaration]:
    for key, service in _entries(_at(_yaml(text), "services")):
        yield Declaration("service", _scalar(key), "", _line(key))
        for port in _elements(_at(service, "ports")):
            mapping = re.sub(_SUBSTITUTION, lambda match: match[2] or "", _scalar(port))
            published = _scalar(_at(port, "published")) or [*mapping.split(":")[-2:-1], ""][0]
            if published.isdecimal():
                yield Declaration("port", published, _scalar(key), _line(port))
    for number, line in enumerate(text.split("\n"), 1):
        for name, default in re.findall(_SUBSTITUTION, line.partition("#")[0]):
            yield Declaration("variable", name, default, number)


def _yaml(text: str) -> "Node | None":
    """Nodes keep their lines, and build nothing."""
    import yaml

    try:
        node: Node | None = yaml.compose(text, yaml.SafeLoader)
    except yaml.YAMLError as error:
        raise ValueError(error) from error
    return node


def _entries(node: "Node | None") -> list[tuple["Node", "Node"]]:
    return node.value if node and getattr(node, "id", "") == "mapping" else []


def _elements(node: "Node | None") -> list["Node"]:
    return node.value if node and getattr(node, "id", "") == "sequence" else []


def _at(node: "Node | None", key: str) -> "Node | None":
    return next((value for name, value in _entries(node) if name.value == key), None)


def _scalar(node: "Node | None") -> str:
    return node.value if node and isinstance(node.value, str) else ""


def _line(node: "Node") -> int:
    return int(node.start_mark.line) + 1


_READERS: dict[str, Reader] = {
    "pyproject.toml": _pyproject,
    "setup.cfg": _setup_cfg,
    "tox.ini": _setup_cfg,
    "package.json": _package_json,
    "cargo.toml": _cargo,
    "mise.toml": _mise,
    ".mise.toml": _mise,
    ".pre-commit-config.yaml": _pre_commit,
}
