"""YAML, TOML, Makefiles and Dockerfiles: `#` comments, and names that are given a value."""

import re
from collections.abc import Iterator
from functools import partial

from ..language import Language
from ..syntax.comments import RawComment, join_comments
from ..syntax.outline import Definition, Outline

_MAX_VALUE = 400
_UP_TO_COMMENT = r"""(?:(?<!\w)"(?:[^"\\]|\\.)*+"|(?<!\w)'[^']*+'|[^#]|(?<=\S)#)*+"""
_YAML_KEY = r"""[ -]*+["']?(?P<name>[A-Za-z_][\w.-]*+)["']?:(?: +(?P<value>.*))?$"""
_TOML_KEY = r"""\s*+["']?(?P<name>[A-Za-z_][\w.-]*+)["']?\s*+=\s*(?P<value>.*)"""
_MAKE_NAME = (
    r"(?:export |override )?(?P<name>[A-Za-z_][\w.-]*+)\s*+(?:[:?+!]{0,2}=\s*(?P<value>.*)|:)"
)
_DOCKER_NAME = r"(?:ARG|ENV)\s+(?P<name>\w+)(?:[= ]\s*(?P<value>.*))?"


def _scan(text: str, *, named: str, has_trailing: bool = True, quotes: bool = False) -> Outline:
    raw: list[RawComment] = []
    ranges: list[int] = []
    definitions: list[Definition] = []
    offset = 0
    match_name, match_code = re.compile(named).match, re.compile(_UP_TO_COMMENT).match
    for number, (line, is_literal) in enumerate(_lines(text, quotes), 1):
        size = len(line.encode())
        code = match[0] if "#" in line and (match := match_code(line)) else line
        if not is_literal and code != line and (has_trailing or not code.strip()):
            raw.append(RawComment(line[len(code) :], number, len(code), bool(code.strip())))
            ranges += (offset + len(code.encode()), offset + size)
        if not is_literal and (found := match_name(code.rstrip())):
            value = found["value"] if len(found["value"] or "") <= _MAX_VALUE else ""
            place = (number, number, number)
            definitions.append(Definition(found["name"], "variable", "", *place, value=value or ""))
        offset += size + 1
    return Outline(join_comments(raw), tuple(definitions), comment_ranges=tuple(ranges))


def _lines(text: str, quotes: bool) -> Iterator[tuple[str, bool]]:
    """Each line, and whether it starts inside a triple-quoted string."""
    is_inside = False
    for line in text.split("\n"):
        yield line, is_inside
        if quotes and (is_inside or not line.lstrip().startswith("#")):
            is_inside ^= (line.count('"""') + line.count("'''")) % 2 == 1


LANGUAGES = (
    Language("yaml", (".yml", ".yaml"), scan=partial(_scan, named=_YAML_KEY)),
    Language("toml", (".toml",), scan=partial(_scan, named=_TOML_KEY, quotes=True)),
    Language("make", ("makefile", "gnumakefile", ".mk"), scan=partial(_scan, named=_MAKE_NAME)),
    Language(
        "dockerfile",
        ("dockerfile", "containerfile", ".dockerfile"),
        scan=partial(_scan, named=_DOCKER_NAME, has_trailing=False),
    ),
)
