"""Whether some code, or any, uses the library, module or class that a sentence names."""

import posixpath
import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ..extractor.file_roles import is_vendored
from ..extractor.outline import Import, Span
from .names import library_of
from .reach import MAX_DEPTH, Step, reach
from .symbols import code_candidates, kin_of, stands_in
from .view import View, per_view

_MAX_OWN_DEPTH = 2


class Use(NamedTuple):
    """`spelled` means that the name stands before a dot in the code, and no import explains it."""

    step: Step
    what: Literal["library", "own", "spelled"]


@per_view
def use_in(view: View, path: str, span: Span, name: str, depth: int = MAX_DEPTH) -> Use | None:
    reached = reach(view, path, span, depth)
    for module, step in reached.modules.items():
        if names_module(name, module) or _names_import(view, step, module, name):
            return Use(step, "library")
    last = re.split(r"[./:]", name.removesuffix(posixpath.splitext(path)[1]))[-1]
    for symbol, step in reached.symbols.items():
        definition = symbol.definition
        is_named = definition.name == last and definition.kind != "variable"
        is_in_module = symbol.path != path and last in re.split(r"[/.]", symbol.path)[-3:-1]
        if (
            is_named or (is_in_module and last not in path.split("/"))
        ) and step.depth <= _MAX_OWN_DEPTH:
            return Use(step, "own")
    places = [
        (path, span, None),
        *((s.path, s.definition.span, at) for s, at in reached.symbols.items()),
    ]
    spelling = re.escape(name.replace("-", "_")) + (r"\b" if "." in name else r"(?:\.|::)\w")
    for file, lines, before in places:
        document = view.document(file)
        code = document.code_in(lines, strings=False) if document else ""
        if match := re.search(rf"(?<![\w.]){spelling}", code):
            line = lines.first + code.count("\n", 0, match.start())
            step = (
                before._replace(path=file, line=line) if before else Step(file, line, 0, name, line)
            )
            is_library = name.partition(".")[0] in reached.libraries
            return Use(step, "library" if is_library else "spelled")
    return None


def importers(view: View, name: str) -> Iterator[tuple[str, Import]]:
    """The files that import a library of this name."""
    token = max(re.findall(r"\w+", name), key=len)
    for path in code_candidates(view, token):
        if not kin_of(path) or is_vendored(path):
            continue
        if not any(stands_in(view, path, each, strings=True) for each in {token, token.lower()}):
            continue
        document = view.document(path)
        for each in document.imports if document else ():
            if names_module(name, each.module) and library_of(view, each.module, path):
                yield path, each
                break


def names_module(name: str, module: str) -> bool:
    """`Celery` names `celery.app`, `logrus` a Go path that ends so, and `PyYAML` names `yaml`."""
    said, parts = _parts(name), _parts(module)
    if len(said) == 1 and said[0] not in parts:
        said = [re.sub(r"^py(?=...)|(?<=...)(?:js|py)$", "", said[0])]
    is_path = "/" in module or parts[:1] in (["org"], ["com"], ["io"], ["java"], ["node"], ["std"])
    starts = range(len(parts)) if is_path or said[-1:] == parts[-1:] else (0,)
    return bool(said) and any(parts[at : at + len(said)] == said for at in starts)


def _parts(name: str) -> list[str]:
    return [re.sub(r"[-_@]", "", part) for part in re.split(r"[./:\\]+", name.lower()) if part]


def _names_import(view: View, step: Step, module: str, name: str) -> bool:
    """People call some libraries by their main class."""
    document = view.document(step.path)
    if not document or name.islower():
        return False
    is_imported = any((each.module, each.name) == (module, name) for each in document.imports)
    return is_imported and name in document.bare_code[step.line - 1]
