"""SQL, for its comments. A body between `$$` is code, and has comments of its own."""

from ..language import Language
from ..syntax.comments import scan_comments

_COMMENT_OR_STRING = rb"""(--.*|/\*(?![!+])(?s:.*?)(?:\*/|\Z))|'[^']*+'|"[^"\n]*+"|`[^`\n]*+`"""

LANGUAGES = (
    Language("sql", (".sql",), scan=lambda text: scan_comments(text, _COMMENT_OR_STRING)[0]),
)
