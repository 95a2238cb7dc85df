"""setup.cfg, and setup.py by its syntax alone: it is never run."""

import ast
import warnings
from collections.abc import Iterable, Iterator

from .manifest import Command, Manifest, floor, release
from .pyproject import classifier_floor
from .requirements import parse_extra, parse_requirements
from .table import ini_table

Strings = Iterable[tuple[str, int]]


def read_cfg(path: str, text: str) -> Manifest:
    root = ini_table(text)
    name, version = root.at("metadata", "name").text, root.at("metadata", "version")
    python = root.at("options", "python_requires")
    floors = floor("python", python.text.partition("#")[0], python.line)
    dependencies = parse_requirements(root.at("options", "install_requires").strings(), "runtime")
    for extra, entries in root.at("options.extras_require").entries():
        dependencies += parse_extra(extra, entries.strings())
    return Manifest(
        name=name,
        release=release(version.text, version.line),
        floors=floors or classifier_floor(root.at("metadata", "classifiers").strings()),
        dependencies=dependencies,
        commands=_scripts(root.at("options.entry_points", "console_scripts").strings()),
        is_project=bool(name or python.text),
        version_source=version.text.partition(":")[2].strip(),
    )


def read_py(path: str, text: str) -> Manifest:
    script = _Script(text)
    required = script.argument("install_requires")
    floors = floor("python", *script.text("python_requires"))
    dependencies = parse_requirements(script.strings("install_requires"), "runtime")
    for extra, entries in script.mapping("extras_require").items():
        dependencies += parse_extra(extra, entries)
    dependencies += parse_requirements(script.strings("tests_require"), "dev")
    return Manifest(
        name=script.text("name")[0],
        release=release(*script.text("version")),
        floors=floors or classifier_floor(script.strings("classifiers")),
        dependencies=dependencies,
        commands=_scripts(script.mapping("entry_points").get("console_scripts", ())),
        is_project=script.calls_setup,
        more_dependencies=not isinstance(required, ast.List | ast.Tuple | None),
    )


def _scripts(entries: Strings) -> tuple[Command, ...]:
    return tuple(Command(text.partition("=")[0].strip(), "script", line) for text, line in entries)


def _is_setup(function: ast.expr) -> bool:
    return "setup" in (getattr(function, "id", ""), getattr(function, "attr", ""))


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
            elif isinstance(node, ast.Call) and _is_setup(node.func):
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

    def strings(self, name: str) -> Strings:
        return self._strings(self.argument(name))

    def mapping(self, name: str) -> dict[str, Strings]:
        return {key: self._strings(value) for key, value in self._items(self.argument(name))}

    def _strings(self, node: ast.expr | None, depth: int = 3) -> Iterator[tuple[str, int]]:
        match self._follow(node):
            case ast.Constant(value=str(text), lineno=line):
                yield text, line
            case ast.BinOp(left, ast.Add(), right) if depth:
                yield from self._strings(left, depth - 1)
                yield from self._strings(right, depth - 1)
            case ast.List(items) | ast.Tuple(items) if depth:
                for item in items:
                    yield from self._strings(item, depth - 1)

    def _items(self, node: ast.expr | None) -> list[tuple[str, ast.expr]]:
        node = self._follow(node)
        if isinstance(node, ast.Call):
            return [(keyword.arg or "", keyword.value) for keyword in node.keywords]
        if isinstance(node, ast.Dict):
            pairs = zip(node.keys, node.values, strict=True)
            return [(str(key.value), item) for key, item in pairs if isinstance(key, ast.Constant)]
        return []

    def _follow(self, node: ast.expr | None) -> ast.expr | None:
        return (self._names.get(node.id) or node) if isinstance(node, ast.Name) else node
