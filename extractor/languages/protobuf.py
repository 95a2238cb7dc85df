"""Protocol buffers, whose syntax is regular enough to be read a line at a time."""

import re
from typing import cast

from ..language import Language
from ..syntax.comments import scan_comments
from ..syntax.outline import Definition, DefinitionKind, Outline

_COMMENT_OR_STRING = rb'(//.*|/\*(?s:.*?)(?:\*/|\Z))|"[^"\n]*"'
_DECLARATION = (
    r"\s*+(?:(?:message|enum|service)\s+(?P<class>\w+)|rpc\s+(?P<function>\w+)"
    r"|(?!option\b|syntax\b|edition\b)(?:[\w.<>,]++\s++){0,4}(?P<field>\w++)\s*=\s*-?\d)"
)


def _scan(text: str) -> Outline:
    outline, code = scan_comments(text, _COMMENT_OR_STRING)
    return outline._replace(definitions=_definitions(code))


def _definitions(code: str) -> tuple[Definition, ...]:
    definitions: list[Definition] = []
    around: list[tuple[int, int]] = []  # position in `definitions`, depth of braces outside it
    depth = 0
    for number, line in enumerate(code.split("\n"), 1):
        if found := re.match(_DECLARATION, line):
            parent = definitions[around[-1][0]].qualified if around else ""
            # The pattern's groups are named after the kinds of definition.
            kind = cast(DefinitionKind, found.lastgroup)
            if kind == "class":
                around.append((len(definitions), depth))
            definitions.append(Definition(found[kind], kind, parent, number, number, number))
        line = "".join(line.split('"')[::2])
        depth += line.count("{") - line.count("}")
        while around and "}" in line and depth <= around[-1][1]:
            at = around.pop()[0]
            definitions[at] = definitions[at]._replace(last=number)
    return tuple(definitions)


LANGUAGES = (Language("protobuf", (".proto",), scan=_scan),)
