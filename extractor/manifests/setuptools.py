"""setup.cfg, and setup.py by its syntax alone: it is never run."""

import ast
import warnings
from collections.abc import Iterable, Iterator

from .manifest import Command, Group, Manifest, Requirement, floor, release
from .pyproject import classifier_floor
from .requirements import group_named, parse_requirements
from .table import ini_table

Strings = Iterable[tuple[str, int]]


def read_cfg(path: str, text: str) -> Manifest:
    root = ini_table(text)
    name, version = root.at("metadata", "name").text, root.at("metadata", "version")
    python = root.at("options", "python_requires")
    extras = root.at("options.extras_require").entries()
    return Manifest(
        path,
        "python",
        name,
        release(version.text, version.line),
        floor("python", python.text.partition("#")[0], python.line)
        or classifier_floor(root.at("metadata", "classifiers").strings()),
        parse_requirements(root.at("options", "install_requires").strings(), "runtime")
        + _extras((extra, entries.strings()) for extra, entries in extras),
        _scripts(root.at("options.entry_points", "console_scripts").strings()),
        is_project=bool(name or python.text),
        version_source=version.text.partition(":")[2].strip(),
    )


def read_py(path: str, text: str) -> Manifest:
    script = _Script(text)
    required = script.argument("install_requires")
    floors = floor("python", *script.text("python_requires"))
    scripts = dict(script.mapping(script.argument("entry_points"))).get("console_scripts", ())
    return Manifest(
        path,
        "python",
        script.text("name")[0],
        release(*script.text("version")),
        floors or classifier_floor(script.strings(script.argument("classifiers"))),
        parse_requirements(script.strings(required), "runtime")
        + _extras(script.mapping(script.argument("extras_require")))
        + parse_requirements(script.strings(script.argument("tests_require")), "dev"),
        _scripts(scripts),
        is_project=script.calls_setup,
        more_dependencies=not isinstance(required, ast.List | ast.Tuple | None),
    )


def _extras(extras: Iterable[tuple[str, Strings]]) -> tuple[Requirement, ...]:
    found: list[Requirement] = []
    for extra, entries in extras:
        group: Group = "dev" if group_named(extra, "optional") == "dev" else "optional"
        found += parse_requirements(entries, group)
    return tuple(found)


def _scripts(entries: Strings) -> tuple[Command, ...]:
    return tuple(Command(text.partition("=")[0].strip(), "script", line) for text, line in entries)


class _Script:
    """The literal arguments of `setup()`, followed through names that are assigned once."""

    def __init__(self, text: str) -> None:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = ast.parse(text)
        self._names: dict[str, ast.expr | None] = {}
        calls = []
        for node in ast.walk(tree):
            if isinstance(node, ast.Assign) and isinstance(target := node.targets[0], ast.Name):
                self._names[target.id] = None if target.id in self._names else node.value
            elif isinstance(node, ast.Call) and "setup" in (
                getattr(node.func, "id", ""),
                getattr(node.func, "attr", ""),
            ):
                calls.append(node)
        self.calls_setup = bool(calls)
        self._arguments: dict[str, ast.expr] = {}
        for call in calls:
            for key, value in self._items(call):
                self._arguments |= {key: value} if key else dict(self._items(value))

    def argument(self, name: str) -> ast.expr | None:
        return self._follow(self._arguments.get(name))

    def text(self, name: str) -> tuple[str, int]:
        node = self.argument(name)
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            return node.value, node.lineno
        return "", 1

    def strings(self, node: ast.expr | None, depth: int = 3) -> Iterator[tuple[str, int]]:
        node = self._follow(node)
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value, node.lineno
        elif isinstance(node, ast.List | ast.Tuple | ast.BinOp) and depth:
            if isinstance(node, ast.BinOp) and not isinstance(node.op, ast.Add):
                return
            for part in (node.left, node.right) if isinstance(node, ast.BinOp) else node.elts:
                yield from self.strings(part, depth - 1)

    def mapping(self, node: ast.expr | None) -> Iterator[tuple[str, Strings]]:
        return ((key, self.strings(value)) for key, value in self._items(node))

    def _items(self, node: ast.expr | None) -> list[tuple[str, ast.expr]]:
        node = self._follow(node)
        if isinstance(node, ast.Call):
            return [(keyword.arg or "", keyword.value) for keyword in node.keywords]
        if isinstance(node, ast.Dict):
            pairs = zip(node.keys, node.values, strict=True)
            return [
                (str(key.value), value) for key, value in pairs if isinstance(key, ast.Constant)
            ]
        return []

    def _follow(self, node: ast.expr | None) -> ast.expr | None:
        return (self._names.get(node.id) or node) if isinstance(node, ast.Name) else node
