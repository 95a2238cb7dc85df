"""Reads what an example imports, and the keywords that it passes to those things."""

import re
from collections.abc import Iterator
from functools import lru_cache
from textwrap import dedent
from typing import NamedTuple

from ...core.errors import UnreadableError
from ..claim import Claim
from ..declarations.arguments import arguments_at
from ..document import Document
from ..extract import extract
from ..language import language_of
from .surroundings import Example, example_of

_ENDINGS = {"python": "py", "pycon": "py", "javascript": "js", "typescript": "ts", "rust": "rs"}


class CodeUse(NamedTuple):
    """`importer` is a path in the example's language. With no `name`, it is the module itself."""

    importer: str
    module: str
    name: str
    keyword: str = ""
    is_imported: bool = True

    @property
    def subject(self) -> str:
        return self.keyword or f"{self.module}.{self.name}"


def code_uses(claim: Claim) -> list[CodeUse]:
    fence = claim.sentence.fence.lower()
    path = f"example.{_ENDINGS.get(fence, fence)}"
    return _by_line(example_of(claim), path).get(claim.line, []) if fence else []


@lru_cache(maxsize=2)
def _by_line(example: Example, path: str) -> dict[int, list[CodeUse]]:
    language = language_of(path)
    first, last = example.lines[0], example.lines[-1]
    lines = first.document.lines[first.line - 1 : last.line]
    text = dedent("\n".join(re.sub(r"^(\s*)(?:>>>|\.\.\.) ", r"\1", line) for line in lines))
    if not language or not language.grammar or not re.search(r"import|require|::", text):
        return {}
    try:
        document = Document(path, text, language, extract(language, text))
    except UnreadableError:
        return {}
    found: dict[int, list[CodeUse]] = {}
    for line, use in _uses(document):
        found.setdefault(first.line + line - 1, []).append(use)
    return found


def _uses(example: Document) -> Iterator[tuple[int, CodeUse]]:
    code = example.code_in(example.whole, strings=False)

    def line_of(word: str, after: int) -> int:
        match = re.compile(rf"\b{re.escape(word)}\b").search(code, after)
        return code.count("\n", 0, match.start() if match else after) + 1

    for module, name, alias, line in (each[:4] for each in example.imports):
        use = CodeUse(example.path, module, name if name.isidentifier() else "")
        start = len("\n".join(code.split("\n")[: line - 1]))
        yield line_of(use.name, start) if use.name else line, use
        if name.isidentifier():
            yield line, use._replace(name="")
        calls = rf"(?<![\w.]){re.escape(alias)}" + (r"\(" if name else r"\.(\w+)\(")
        for call in re.finditer(calls, code) if not example.named(alias) else ():
            called = use if name else use._replace(name=call[1])
            for keyword in arguments_at(code, call.end() - 1).texts:
                if re.search(rf"[(,]\s*{keyword} ?=", code[call.end() - 1 :]):
                    yield line_of(keyword, call.end()), called._replace(keyword=keyword)
    imported = {each.alias for each in example.imports}
    for call in re.finditer(r"(?<![\w:])([a-z_]+)::([a-z_]+)\(", code):
        if call[1] not in imported:
            yield (
                code.count("\n", 0, call.start()) + 1,
                CodeUse(example.path, call[1], call[2], "", False),
            )
