"""Terraform and other HCL: comments, and the arguments that are given a value."""

from ..language import Language
from ..syntax.comments import scan_comments
from ..syntax.outline import Definition, Outline

_COMMENT_OR_STRING = (
    rb'(#.*|//.*|/\*(?s:.*?)(?:\*/|\Z))|"(?:\$\{[^{}\n]*+\}|[^"\\\n]|\\.)*+"'
    rb"|<<-?(\w++)\n(?s:.*?)(?:\n[ \t]*+\2\b|\Z)"
)
_MAX_VALUE = 400


def _scan(text: str) -> Outline:
    outline, code = scan_comments(text, _COMMENT_OR_STRING)
    definitions = []
    for number, line in enumerate(code.split("\n"), 1):
        name, equals, value = (part.strip() for part in line.partition("="))
        if equals and name.isidentifier() and len(value) <= _MAX_VALUE:
            place = (number, number, number)
            definitions.append(Definition(name, "variable", "", *place, value=value))
    return outline._replace(definitions=tuple(definitions))


LANGUAGES = (Language("terraform", (".tf", ".hcl"), scan=_scan),)
