"""What manifests and files of settings declare."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from ...core.change import Kind
from ..manifests import is_manifest, read_manifest
from ..manifests.table import Table, ini_table, json_table, line_at, toml_table, yaml_table
from .declaration import Declaration
from .tools import tool_named, tool_with_file

Reader = Callable[[str], Iterator[Declaration]]

# What a file declares by its name: the kind, the runner, a folder above it, and its path's end.
NAMED_FILES: tuple[tuple[Kind, str, str, str], ...] = (
    ("skill", "", "", "*/SKILL.md"),
    ("skill", "", "/.claude/commands/", "*.md"),
    ("skill", "", "/.claude/agents/", "*.md"),
    ("program", "", "", "src/bin/*.rs"),
    ("program", "", "", "src/bin/*/main.rs"),
    ("program", "example", "", "examples/*.rs"),
    ("program", "example", "", "examples/*/main.rs"),
    ("program", "test", "", "tests/*.rs"),
    ("program", "bench", "", "benches/*.rs"),
)
_SAMPLE_WORDS = frozenset(("example", "sample", "template", "dist", "defaults"))
_GRADLE_TASK = r"""(?m)(?:\bregister(?:<\w+>)?[( ]["']|^task |^val (?=\w+ by tasks))(\w+)"""
_SUBSTITUTION = r"\$\{(\w+)(?::?-([^${}]*))?[^${}]*\}"


def in_file(path: str, text: str) -> Iterator[Declaration]:
    if tool := tool_with_file(path):
        yield Declaration("tool", tool.name, tool.role)
    yield from named_by(path)
    if is_manifest(path):
        yield from _manifest(path, text)
    if read := reader_of(path):
        with suppress(ValueError, RecursionError):
            yield from list(read(text))


def reader_of(path: str) -> Reader | None:
    folder, _, name = path.lower().rpartition("/")
    if name.endswith((".yml", ".yaml")):
        if "compose" in name.replace("-", ".").split("."):
            return _compose
        if name.startswith("taskfile") or folder.endswith("taskfiles"):
            return _taskfile
    if name == "rakefile" or name.endswith(".rake"):
        return _rake
    if name.startswith("makefile.") or name.endswith((".make", ".just")):
        return partial(_manifest, "justfile" if name.endswith(".just") else "Makefile")
    return _READERS.get(name)


def is_read(path: str) -> bool:
    """Whether the file's text declares things, and not only its name."""
    return bool(reader_of(path)) or is_manifest(path)


def is_readable(path: str, text: str | None) -> bool:
    """False if a fault in the file may hide what it declares."""
    if text is None or (is_manifest(path) and read_manifest(path, text).problem):
        return False
    try:
        list(read(text) if (read := reader_of(path)) else ())
    except (ValueError, RecursionError):
        return False
    return True


def named_by(path: str) -> list[Declaration]:
    return [
        Declaration(kind, match[1], runner=runner)
        for kind, runner, folder, ending in NAMED_FILES
        if path.endswith(ending.rpartition("*")[2]) and folder in f"/{path}"
        if (match := re.search("/" + ending.replace("*", "([^/]+)") + "$", f"/{path}"))
    ]


def is_env_sample(path: str) -> bool:
    """A file such as `.env.example`, which offers variables to the reader."""
    words = set(path.rpartition("/")[2].lower().replace("-", ".").split("."))
    return "env" in words and bool(words & _SAMPLE_WORDS) and not words & {"py", "js", "ts", "md"}


def _keys(table: Table, kind: Kind, runner: str = "") -> list[Declaration]:
    return [Declaration(kind, name, "", entry.line, runner) for name, entry in table.entries()]


def _tool(name: str, line: int) -> Iterator[Declaration]:
    if tool := tool_named(name):
        yield Declaration("tool", tool.name, tool.role, line)


def _manifest(path: str, text: str) -> Iterator[Declaration]:
    manifest = read_manifest(path, text)
    if name := manifest.name:
        named = re.search(rf"""name\W+{re.escape(name)}(?![\w-])""", text)
        number = line_at(text, named.start() if named else 0)
        yield Declaration("package", name, "", number, manifest.ecosystem)
    for name, runner, line in manifest.commands:
        if runner == "script":
            yield Declaration("program", name, "", line)
        else:
            yield Declaration("command", name, "", line, runner)
    for dependency in manifest.dependencies:
        if dependency.group != "indirect":
            yield from _tool(dependency.name, dependency.line)


def _pyproject(text: str) -> Iterator[Declaration]:
    root = toml_table(text)
    for name, entry in root.at("tool").entries():
        yield from _tool(name, entry.line)
    yield from _keys(root.at("project", "optional-dependencies"), "extra")
    yield from _keys(root.at("tool", "poetry", "extras"), "extra")
    for runner, section in (("poe", "tasks"), ("pdm", "scripts"), ("pixi", "tasks")):
        yield from _keys(root.at("tool", runner, section), "command", runner)


def _setup_cfg(text: str) -> Iterator[Declaration]:
    root = ini_table(text)
    for name, entry in root.entries():
        yield from _tool(name.removeprefix("tool:"), entry.line)
    yield from _keys(root.at("options.extras_require"), "extra")


def _package_json(text: str) -> Iterator[Declaration]:
    root = json_table(text)
    for entry in (root.at("packageManager"), root.at("devEngines", "packageManager", "name")):
        yield from _tool(entry.text.partition("@")[0], entry.line)
    for name, entry in root.entries():
        yield from _tool(name.removesuffix("Config"), entry.line)
    for exports in (root.at("exports"), root.at("publishConfig", "exports")):
        for path, entry in (each for each in exports.entries() if each[0].startswith(".")):
            yield Declaration("entry point", root.at("name").text + path[1:], "", entry.line)


def _cargo(text: str) -> Iterator[Declaration]:
    root = toml_table(text)
    yield from _keys(root.at("features"), "feature")
    for name, entry in root.at("dependencies").entries():
        if entry.at("optional").value is True:
            yield Declaration("feature", name, "", entry.line)
    for name in filter(None, (each.at("name").text for each in root.at("example").elements())):
        yield Declaration("program", name, "", _line_with(text, f'"{name}"'), "example")


def _gradle_settings(text: str) -> Iterator[Declaration]:
    for listed in re.finditer(r"""(?m)^\s*include[ (]\s*(?:["'][\w:-]+["'][,\s]*)+""", text):
        for name in re.findall(r"""["']:?([\w:-]+)["']""", listed[0]):
            yield Declaration("package", name, "", _line_with(text, name, listed.start()), "java")


def _gradle_build(text: str) -> Iterator[Declaration]:
    for task in re.finditer(_GRADLE_TASK, text):
        yield Declaration("command", task[1], "", line_at(text, task.start()), "gradle")


def _rake(text: str) -> Iterator[Declaration]:
    """A task's name has those of the namespaces that it is indented under."""
    around: dict[int, str] = {}
    for each in re.finditer(r"""(?m)^( *)(namespace|task)[ (][:"']?([\w:-]*\w)""", text):
        around = {margin: name for margin, name in around.items() if margin < len(each[1])}
        if each[2] == "task":
            name = ":".join((*around.values(), each[3]))
            yield Declaration("command", name, "", line_at(text, each.end()), "rake")
        else:
            around[len(each[1])] = each[3]


def _action(text: str) -> Iterator[Declaration]:
    for name, entry in yaml_table(text).at("inputs").entries():
        yield Declaration("key", name, entry.at("default").text, entry.line)


def _mise(text: str) -> Iterator[Declaration]:
    root = toml_table(text)
    for name, entry in root.at("tasks").entries():
        for each in (name, *(alias for alias, _ in entry.at("alias").strings())):
            yield Declaration("command", each, "", entry.line, "mise")
    for name, entry in root.at("tools").entries():
        yield from _tool(name.rpartition(":")[2], entry.line)


def _pre_commit(text: str) -> Iterator[Declaration]:
    for repository in yaml_table(text).at("repos").elements():
        for name in (hook.at("id").text for hook in repository.at("hooks").elements()):
            yield from _tool(name, _line_with(text, f"id: {name}"))


def _taskfile(text: str) -> Iterator[Declaration]:
    for key, task in _merged(yaml_table(text).at("tasks")).items():
        for name, line in ((key, task.line), *task.at("aliases").strings()):
            yield Declaration("command", name, "", line, "task")


def _compose(text: str) -> Iterator[Declaration]:
    for name, service in _merged(yaml_table(text).at("services")).items():
        yield Declaration("service", name, "", service.line)
        for profile, number in service.at("profiles").strings():
            yield Declaration("feature", profile, "", number, "compose")
        for port in _merged(service).get("ports", service.at("ports")).elements():
            mapping = re.sub(_SUBSTITUTION, lambda match: match[2] or "", port.text)
            published = port.at("published").text or [*mapping.split(":")[-2:-1], ""][0]
            if published.isdecimal():
                yield Declaration("port", published, name, _line_with(text, port.text or published))
    for number, line in enumerate(text.split("\n"), 1):
        for name, default in re.findall(_SUBSTITUTION, line.partition("#")[0]):
            yield Declaration("variable", name, default, number)


def _merged(table: Table) -> dict[str, Table]:
    """A mapping's entries, with those that its merge key brings in."""
    own = dict(table.entries())
    sources = own.pop("<<").elements() if "<<" in own else ()
    return {name: entry for each in sources for name, entry in _merged(each).items()} | own


def _line_with(text: str, part: str, start: int = 0) -> int:
    return line_at(text, max(text.find(part, start), 0))


_READERS: dict[str, Reader] = {
    "pyproject.toml": _pyproject,
    "setup.cfg": _setup_cfg,
    "tox.ini": _setup_cfg,
    "package.json": _package_json,
    "cargo.toml": _cargo,
    "settings.gradle": _gradle_settings,
    "settings.gradle.kts": _gradle_settings,
    "build.gradle": _gradle_build,
    "build.gradle.kts": _gradle_build,
    "action.yml": _action,
    "action.yaml": _action,
    "mise.toml": _mise,
    ".mise.toml": _mise,
    ".pre-commit-config.yaml": _pre_commit,
}
