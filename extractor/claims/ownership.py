"""Whether a comment or a page gives a name or a file to its own example, or to its reader."""

import re
from functools import lru_cache

from ...core.text import lines_with
from ..claim import Claim, per_comment
from ..prose.reading import Reading

# NUL stands for the name.
_DEFINES = (
    r"\b(?:def|fn|func|function|class|struct|enum|trait|interface|type|const|let|var|define"
    r"|macro_rules!) (?:\([^()]*\) )?\0(?:[(<:{\[]| [{=(]| ext)|^[>. \t]*\0 = \w+[.(]"
    r"|\b(?:public|internal) (?:\w+ )*(?:class|interface) \0(?:$| :)"
    r"|^[>. \t]*(?:self|this)\.\0 = "
    r"|^\s*(?:public|private|protected|static|final) [^=(]* \0(?: =|;|\([\w.<>\[\]]+ \w)"
    r"|\bimport \0(?:, \{.*)? from|\b(?:const|let) \[[\w, ]*\0|[Uu]sage: .* \[?\0"
    r"|@(?:typedef|callback) (?:.*\} )?\0|@!?method [^(]*\0"
    r"|@property\S* (?:\{.*\} \[?|.*\$)[\w.]*\0"
    r"|[@\\](?:defgroup|page|section|anchor) \0"
)
# As an example's own variable, parameter or import, as a blank, or as a label.
_GIVEN = (
    r"(?m)^[>. \t]*(?:\w+, )*{0}(?:, \w+)* :?= (?!true|false|\d)|\b(?:as|for|let|const|var) {0}\b"
    r"|\b(?:def|fn|func|function) \w+\(.*\b{0}\b|<{0}>|\b{0}\)=$"
)
_MAKES = r"(?:^|[`$&])\s*(?:touch|mkdir(?: -p)?|cat ?>) ?\0|\bclone .*[/ ]\0(?:\.git)?(?:$|[ ;`])"
_NOUN_PHRASE = 5


@per_comment
def shows_definition(claim: Claim, name: str) -> bool:
    """Whether the comment or page declares the name itself. A doc tag serves its whole file."""
    texts = claim.comment.text, _tags_in(claim.document.text)
    return any(re.search(_DEFINES, line) for text in texts for line in lines_with(text, name))


def is_given(name: str, claim: Claim) -> bool:
    """Whether the file's text gives the name to something of its own."""
    return bool(re.search(_GIVEN.format(name), claim.document.text))


@lru_cache(maxsize=2)
def _tags_in(text: str) -> str:
    lines = text.split("\n") if "@typedef" in text or "defgroup " in text else ()
    return "\n".join(line for line in lines if "@" in line or "\\" in line)


@per_comment
def is_reader_s(claim: Claim, path: str) -> bool:
    """Whether the comment or page says that the reader owns or makes a file of this name."""
    for line in lines_with(claim.comment.text, path):
        for clause, at in Reading(line.replace("\0", path)).places_of(path):
            before = clause.before(at, _NOUN_PHRASE)
            # In `kubectl create -f`, the file is read.
            between = (e for e in map(before.after, before.find("create")) if not e.has("flag"))
            if any(not each.says("in", "from", "with", "see", "and") for each in between):
                return True
    return any(re.search(_MAKES, line) for line in lines_with(claim.comment.text, path))
