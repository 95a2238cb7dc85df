"""Reads what a page's examples take from the modules that they import."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import takewhile
from textwrap import dedent
from typing import NamedTuple

from ...core.errors import UnreadableError
from ...core.groups import grouped
from ...core.text import offsets_of
from ..claim import Claim, claims_of, per_comment
from ..document import Document
from ..extract import extract
from ..language import language_of
from ..syntax.brackets import parts_at
from .surroundings import Example, example_of

Place = tuple[int, int]

CALL = "()"
_ENDINGS = {
    **dict.fromkeys(("python", "python3", "py", "pycon", "doctest", "testcode"), "py"),
    "javascript": "js",
    "typescript": "ts",
    "rust": "rs",
    "golang": "go",
    "kotlin": "kt",
    "csharp": "cs",
    **{each: each for each in "js jsx mjs ts tsx rs go java kt php cs".split()},
}
# Their imports name whole types, which are resolved as any name is.
_BY_TYPE = ("java", "kt", "php", "cs")
_OPENS_PYTHON = r">>> |from [\w.]+ import "
_PROMPT = r"^(\s*)(?:>>>|\.\.\.)(?= |$)"
_ROOT = r"(?<![\w.$])(?<!::)(?<!->)[A-Za-z_$][\w$]*"
# What takes a value out of a result or a promise is no step of its own.
_UNWRAPPING = r"(?:\?(?!\.)|\s*\.(?:await\b|unwrap\(\)|expect\([^()]*\)))*+"
_STEP = re.compile(_UNWRAPPING + r"(?:\s*(?:\??\.|::|->(?=\w))([A-Za-z_$][\w$]*)|\(|(?<=\w)\s*\{)")
_ASSIGNED = r"^\s*(?:\w+ )*?([\w$]+)(?:, \w+)? :?= (?:await |new |&)*$"
_BOUND = (
    r"\b(?:class|struct|enum|interface|type|def|fn|func|function|as|for|import) (\w+)"
    r"|\b(\w++) ?:?= "
)
# In an element of JSX: an expression, the name of an attribute, or the end.
_IN_ELEMENT = r"\{(?:[^{}]|\{[^{}]*\})*\}|\s(\w+)(?![\w-])|([<>{}])"


class CodeUse(NamedTuple):
    """A path from a module, as in ("Cart", "()", "add"). With no `steps`, it is the module itself.

    `importer` is a file name in the example's language. With `keyword`, that is passed to the last
    step. `places` are the lines and the columns, from 0, at which the page has the name.
    It `is_guess` where no import or assignment says all of the path. Its module is then the name
    that the example starts with, or "" if that is a type's.
    """

    importer: str
    module: str
    steps: tuple[str, ...] = ()
    keyword: str = ""
    places: tuple[Place, ...] = ()
    is_guess: bool = False

    @property
    def name(self) -> str:
        return self.keyword or (self.module, *self.steps)[-1]

    @property
    def subject(self) -> str:
        return self.keyword or ".".join(
            e for e in (self.module, *self.steps) if e not in ("", CALL)
        )


def code_uses(claim: Claim) -> list[CodeUse]:
    return _by_line(claim).get(claim.line, []) if _ending_of(claim) else []


def _ending_of(claim: Claim) -> str:
    """A block that names no language is Python to Sphinx, and so is one that opens as Python."""
    if claim.role != "code":
        return ""
    fence = claim.sentence.fence.lower().strip("{}")
    is_python = not fence and (
        claim.path.endswith(".rst") or re.match(_OPENS_PYTHON, example_of(claim).lines[0].text)
    )
    return "py" if is_python else _ENDINGS.get(fence, "")


@per_comment
def _by_line(claim: Claim) -> dict[int, list[CodeUse]]:
    uses: list[CodeUse] = []
    imports: dict[CodeUse, list[Place]] = {}
    scopes: dict[str, dict[str, CodeUse]] = {}
    for each in claims_of(claim.document, claim.comment):
        ending = _ending_of(each)
        if ending and (example := example_of(each)).lines[0] is each:
            with suppress(UnreadableError):
                reader = _Reader(example, ending, scopes.setdefault(ending, {}), imports)
                imports |= {e: list(e.places) for e in reader.imports() if ending not in _BY_TYPE}
                uses += reader.uses()
    imported = (use._replace(places=tuple(places)) for use, places in imports.items())
    return grouped((use.places[0][0], use) for use in (*imported, *uses))


class _Reader:
    """One example. Raises UnreadableError if it cannot be parsed.

    `scope` has what the page has imported so far, by the name that it binds. `places` has the
    places of each import's name, in all of which a new name for it goes.
    """

    def __init__(
        self,
        example: Example,
        ending: str,
        scope: dict[str, CodeUse],
        places: dict[CodeUse, list[Place]],
    ) -> None:
        self._path, self._scope, self._places = f"example.{ending}", scope, places
        self._page, self._first = example.lines[0].document, example.lines[0].line
        self._shown = self._page.lines[self._first - 1 : example.lines[-1].line]
        self._document = _parsed(self._path, self._shown)
        self._code = "\n".join(self._document.bare_code)
        self._import_offsets: set[int] = set()

    def imports(self) -> Iterator[CodeUse]:
        for module, name, alias, line in self._document.imports:
            start = len("\n".join(self._code.split("\n")[: line - 1]))
            column = max(self._shown[line - 1].find(module), 0)
            yield CodeUse(self._path, module, places=((self._first + line - 1, column),))
            if not name:
                self._scope[alias] = CodeUse(self._path, module)
            elif name != "*" and (at := next(offsets_of(self._code[start:], name), -1)) >= 0:
                named = CodeUse(self._path, module, (name,), places=(self._place(start + at),))
                self._import_offsets.add(start + at)
                self._scope[alias] = named if alias == name else named._replace(places=())
                yield named
        lines = {each.line for each in self._document.imports}
        for each in self._document.definitions:
            if each.line not in lines and not each.parent:
                self._scope.pop(each.name, None)

    def uses(self) -> Iterator[CodeUse]:
        """Each step from an imported name, or from a variable that was made from one."""
        code, made = self._code, dict[str, CodeUse]()
        for root in re.finditer(_ROOT, code):
            before = code[code.rfind("\n", 0, root.start()) + 1 : root.start()]
            is_import = re.match(r"\s*(?:from|import|use)\b", before)
            if is_import or root.start() in self._import_offsets:
                continue
            if not _STEP.match(code, root.end()) and re.match(r" ?:?=(?!=)", code[root.end() :]):
                made.pop(root[0], None)
            elif use := made.get(root[0]) or self._imported(root):
                found, use, end = self._steps(use, root.end())
                yield from found
                rest = re.sub(_UNWRAPPING, "", code[end:].partition("\n")[0])
                if CALL not in use.steps:
                    continue
                if entered := re.match(r" as (\w+)", rest):
                    made[entered[1]] = use._replace(is_guess=True)
                target = re.match(_ASSIGNED, before)
                if target and not rest.strip(" ;") and self._is_bound_once(target[1]):
                    made[target[1]] = use

    def _imported(self, root: re.Match[str]) -> CodeUse | None:
        name, imported = root[0], self._scope.get(root[0])
        if name in self._parameters:
            return None
        if not imported:
            return self._unimported(name) if _STEP.match(self._code, root.end()) else None
        if imported in self._places:
            self._places[imported].append(self._place(root.start()))
        if not imported.steps and self._code.startswith("(", root.end()):
            # What a module exports as a whole is most often called by its own name.
            return imported._replace(steps=(name,), is_guess=True)
        return imported

    def _unimported(self, name: str) -> CodeUse | None:
        """A page often leaves out the import of its own package and types."""
        if name in _bound_in(self._page.text):
            return None
        module, steps = ("", (name,)) if name[0].isupper() else (name, ())
        return CodeUse(self._path, module, steps, is_guess=True)

    def _steps(self, use: CodeUse, at: int) -> tuple[list[CodeUse], CodeUse, int]:
        """The names and keywords along a chain, the whole chain, and where it ends."""
        found: list[CodeUse] = []

        def passed(keys: Iterator[tuple[str, int]]) -> Iterator[CodeUse]:
            return (use._replace(keyword=key, places=(self._place(e),)) for key, e in keys)

        if use.steps and self._code.endswith(f"<{use.name}", 0, at):
            return list(passed(self._attributes(at))), use, at
        while step := _STEP.match(self._code, at):
            if step[1]:
                use, at = use._replace(steps=(*use.steps, step[1])), step.end()
                found.append(use._replace(places=(self._place(step.start(1)),)))
            elif use.steps and (step[0][-1] == "(" or use.name[0].isupper()):
                found += passed(self._keys(step.end() - 1))
                use = use._replace(steps=(*use.steps, CALL))
                at = parts_at(self._code, step.end() - 1)[1]
            else:
                break
        return found, use, at

    def _keys(self, start: int) -> Iterator[tuple[str, int]]:
        """What the bracket at `start` passes by name, also in an object of options."""
        is_python, is_call, at = self._path.endswith(".py"), self._code[start] == "(", start
        has_equals = self._path.endswith((".py", ".cs"))
        for part in parts_at(self._code, start)[0]:
            at = self._code.find(part, at)
            if is_call and not is_python:
                yield from self._keys(at) if part[0] == "{" else ()
            elif key := re.match(r"(\w+) ?=(?![=>])" if has_equals else r"(\w+):(?!:)", part):
                yield key[1], at
            at += len(part)

    def _attributes(self, start: int) -> Iterator[tuple[str, int]]:
        """Those of an element of JSX."""
        parts = re.compile(_IN_ELEMENT).finditer(self._code, start)
        return ((e[1], e.start(1)) for e in takewhile(lambda e: not e[2], parts) if e[1])

    @cached_property
    def _parameters(self) -> set[str]:
        lists = " , ".join(each.parameters or "" for each in self._document.definitions)
        return set(re.findall(_ROOT, re.sub(r"[:=][^,]*", "", lists)))

    def _is_bound_once(self, name: str) -> bool:
        rebound = r"\b(?:as|for|lambda) {0}\b|\b{0}\)? [=-]>|\|{0}\|".format(re.escape(name))
        return name not in self._parameters and not re.search(rebound, self._code)

    def _place(self, offset: int) -> Place:
        """In the page. Counted from the line's end, since its margin and its prompt were cut."""
        row = self._code.count("\n", 0, offset)
        column = offset - self._code.rfind("\n", 0, offset) - 1
        return self._first + row, column + len(self._shown[row]) - len(self._document.lines[row])


@lru_cache(maxsize=2)
def _bound_in(page: str) -> set[str]:
    """The names that the page itself gives to something."""
    return set(map("".join, re.findall(_BOUND, page)))


def _parsed(path: str, lines: list[str]) -> Document:
    # Among prompts, the other lines are output.
    if any(line.lstrip().startswith(">>>") for line in lines):
        lines = [re.sub(_PROMPT, r"\1   ", e) if re.match(_PROMPT, e) else "" for e in lines]
    text = dedent("\n".join(lines))
    text = "<?php " * (path.endswith(".php") and "<?" not in text) + text
    language = language_of(path)
    assert language
    return Document(path, text, language, extract(language, text))
