"""Finds the names that a line seems to declare, where no known framework reads them."""

import re
from collections.abc import Iterator

from ...core.change import Kind
from ...core.text import line_at

# NUL stands for the name. To set or delete a variable is not to read it.
LOOKUP = (
    r"""(?i)^(?![^"']*(?:\bset_?env|putenv|\bdel(?:ete)?\b|unset|set_var|remove_var))"""
    r"""(?:[^"']*(?:env|setting|conf|\bopt).*["']\0["']|.*\benv\.\0)(?!\]?\s*=[^=])"""
)
# For each kind, the shape of a name and the line that declares it.
LITERALS: dict[Kind, tuple[str, str]] = {
    "variable": (r"""["'.]([A-Z][A-Z\d]*_\w+)""", LOOKUP),
    "key": (
        r"""["'{]([a-z][a-z\d.]*[-_:][\w.:-]+)["'}]""",
        LOOKUP + r"""|(?:\.get|getProperty|emit)\(["']\0["']|"\$\{\0\}""",
    ),
    "flag": (
        r"""(?:["'](?:--)?|--)([a-z][a-z\d-]+)["' =)|]""",
        r"""(?i)(?:argument|option|opt|flag\w*|fs|arg|long|on)\b[\w.]*\s*[(=][^()]*"""
        r"""["'](?:--)?\0["' =]|(?:^\s*(?:case )?|\.on (?:\S+, )?|argv?s?\.\w+\()["']--\0["' ]"""
        r"""|\blong: "\0"|\bnames?["']?: [\[(]?["']--\0["']"""
        r"|^\s*(?:-\w ?\| ?)?--\0(?:=\*)?(?: ?\| ?-\w)?\)",
    ),
    "MCP tool": (r"""["']([a-z]+_\w+)["']""", r"""(?i)tool\w*["']? ?[=:(] ?["']\0["']"""),
    "port": (
        r"\b(\d{4,5})\b",
        r"""(?i)(?:port|listen|serve\b|expose)[^\d]{0,30}\0|["'][\w.]*:\0["']""",
    ),
}


def literals_in(line: str, kind: Kind) -> Iterator[str]:
    shape, declaring = LITERALS[kind]
    for match in () if line.lstrip().startswith(("# ", "//", "* ")) else re.finditer(shape, line):
        if re.search(declaring, line_at(line, match.start(1), match[1])):
            yield "--" * (kind == "flag") + match[1]
