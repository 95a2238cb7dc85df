"""YAML, TOML, Makefiles and the like: `#` comments, and names that are given a value."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal

from ..language import Language
from ..prose.blocks import DISABLED, LineKind, indent_of, lay_out
from ..syntax.comments import RawComment, join_comments
from ..syntax.outline import Comment, Definition, Outline

_MAX_VALUE = 400
_SETTING = r"[ -]*(?!see)[a-z][\w.-]*: \S+"
_SCRIPT_KEYS = ("run", "script", "command", "commands", "cmd", "shell", "bash")
_UP_TO_COMMENT = r"""(?:(?<!\w)"(?:[^"\\]|\\.)*+"|(?<!\w)'[^']*+'|[^#]|(?<=\S)#)*+"""
_YAML_KEY = r"""[ -]*+["']?(?P<name>[A-Za-z_][\w.-]*+)["']?:(?: +(?P<value>.*))?$"""
_TOML_KEY = r"""\s*+["']?(?P<name>[A-Za-z_][\w.-]*+)["']?\s*+=\s*(?P<value>.*)"""
_MAKE_NAME = (
    r"(?:export |override )?(?P<name>[A-Za-z_][\w.-]*+)\s*+(?:[:?+!]{0,2}=\s*(?P<value>.*)|:)"
)
_DOCKER_NAME = r"(?:ARG|ENV)\s+(?P<name>\w+)(?:[= ]\s*(?P<value>.*))?"


# Each line, and what it starts inside of.
_Lines = Iterator[tuple[str, Literal["", "string", "script"]]]


def _lines(text: str) -> _Lines:
    return ((line, "") for line in text.split("\n"))


def _scan(
    text: str, *, named: str, has_trailing: bool = True, lines: Callable[[str], _Lines] = _lines
) -> Outline:
    raw: list[RawComment] = []
    ranges: list[int] = []
    definitions: list[Definition] = []
    offset = 0
    match_name, match_code = re.compile(named).match, re.compile(_UP_TO_COMMENT).match
    for number, (line, inside) in enumerate(lines(text), 1):
        size = len(line.encode())
        code = match[0] if "#" in line and (match := match_code(line)) else line
        if inside != "string" and code != line and (has_trailing or not code.strip()):
            raw.append(RawComment(line[len(code) :], number, len(code), bool(code.strip())))
            ranges += (offset + len(code.encode()), offset + size)
        if not inside and (found := match_name(code.rstrip())):
            value = found["value"] if len(found["value"] or "") <= _MAX_VALUE else ""
            place = (number, number, number)
            definitions.append(Definition(found["name"], "variable", "", *place, value=value or ""))
        offset += size + 1
    return Outline(join_comments(raw), tuple(definitions), comment_ranges=tuple(ranges))


def _toml_lines(text: str) -> _Lines:
    is_inside = False
    for line in text.split("\n"):
        yield line, "string" if is_inside else ""
        if is_inside or not line.lstrip().startswith("#"):
            is_inside ^= (line.count('"""') + line.count("'''")) % 2 == 1


def _yaml_lines(text: str) -> _Lines:
    """What is indented under `|` or `>` is a string. One that is run has comments of its own."""
    margin, is_script = None, False
    for line in text.split("\n"):
        if margin is not None and (not line.strip() or indent_of(line) > margin):
            yield line, "script" if is_script else "string"
            continue
        yield line, ""
        *head, last = line.partition(" #")[0].split() or [""]
        key = "".join(head[-1:])
        opens = (
            last.rstrip("+-0123456789") in ("|", ">")
            and key.endswith((":", "-"))
            and head[0][0] != "#"
        )
        column = line.find("-") if key == "-" else len(line) - len(line.lstrip(" -"))
        margin = column if opens else None
        is_script = key == "-" or key.lower().rstrip(":").endswith(_SCRIPT_KEYS)


def _lay_out(comment: Comment) -> list[LineKind]:
    """A key with its value is a setting that is switched off."""
    kinds = zip(comment.lines, lay_out(comment), strict=True)
    return [DISABLED if re.fullmatch(_SETTING, line) else kind for line, kind in kinds]


LANGUAGES = (
    Language(
        "yaml",
        (".yml", ".yaml"),
        scan=partial(_scan, named=_YAML_KEY, lines=_yaml_lines),
        earlier_scan=partial(_scan, named=_YAML_KEY),
        layout=_lay_out,
    ),
    Language("toml", (".toml",), scan=partial(_scan, named=_TOML_KEY, lines=_toml_lines)),
    Language(
        "settings",
        (".ini", ".cfg", ".conf", ".cmake", "cmakelists.txt"),
        scan=partial(_scan, named="(?!)", has_trailing=False),
        layout=_lay_out,
    ),
    Language("make", ("makefile", "gnumakefile", ".mk"), scan=partial(_scan, named=_MAKE_NAME)),
    Language(
        "dockerfile",
        ("dockerfile", "containerfile", ".dockerfile"),
        scan=partial(_scan, named=_DOCKER_NAME, has_trailing=False),
    ),
)
