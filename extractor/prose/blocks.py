"""Tells the prose of a comment or a reST page from its headings, examples and disabled code."""

import re
from typing import NamedTuple

from ..syntax.outline import Comment


class LineKind(NamedTuple):
    """`role` is a sentence's role or "blank". `fence` is the language that an example states."""

    role: str
    fence: str = ""


BLANK, PROSE, HEADING, CODE = (LineKind(role) for role in ("blank", "prose", "heading", "code"))

_RULER = re.compile(r"""([-=~^*#+_"'/])\1{2,}$""")
_OPENERS = re.compile(
    r"(?P<fence>```+|~~~(?=\w))\s*(?P<language>[\w+-]*)[^`]*$"
    r"|(?P<doctest>>>>(?: |$)|In \[\d+\]:|\$ \w)"
    r"|\.\. (?P<directive>code-block|code|sourcecode|math|ipython|testcode|doctest|plot|raw"
    r"|jupyter-execute|parsed-literal|graphviz|testsetup|testoutput)::\s*(?P<argument>[\w+-]*)"
    r"|(?P<tag>[@\\](?:example|code|verbatim)\b|<(?:code|example)>$)"
    r"|(?P<heading>#{1,4} \w.*|(?:[A-Z][a-z]+ ?){1,2}:$)"
)
_TAG_END = re.compile(r"[@\\]end(?:code|verbatim)|</(?:code|example|pre)>")
_CODE = re.compile(
    r"[\]})]+[;,]?$|\} ?else\b"
    r"|(?:from [\w.]+ )?import [\w.{*\"']\S*(?:, \w+)*(?: as \w+)?(?:;|,? ?\\|,)?$"
    r"|from [\w.]+ import \(|([\"'])[^\"']*\1 ?(?::|=>).*,$"
    r"|(?:(?:async|pub|export|static|public|private) )*(?:def|fn|func|function|class) "
    r"(?:\(.{1,60}\) )?\w+ ?[(<:{]"
    r"|(?:(?:let|const|var|mut) )*[\w.\[\]*>$'\"-]+(?:, \w+)* [:+|-]?= "
    r"(?!.* [a-z]+ [a-z]+ [a-z]+)\S"
    r"|(?:return |await |assert |raise |yield |defer |@)?[\w.:>$-]+!?\((?!\)[.,]?$)(?!.*\) [a-z]+ )"
    r".*[(),;{]$"
    r"|(?:if|elif|for|while|with|assert) (?!.*\b[a-z]+ [a-z]+ [a-z]+ [a-z]+ ).*[=(\[.<].*[:{)]$"
    r"|[\w.]+\([^()]*\); ?(?://|/\*|#)|(?:self|this)\.\w+\(\)$|\w+\(\w+: .*\): \w+$"
    r"|(?:[\w<>\[\],.*&]+ ){2,6}= .*[)}\]\"];$|(?:end|ensure)$|assert_\w+ [^ ]+(?:, [^ ]+)*$"
    r"|[\w.:]+(?:\(.*\) do|(?:\(.*\))? do \|.*\|)$"
    r"|#(?:define|include|if|endif)\b|(?:else|try|finally):$"
)
_STATEMENT = re.compile(r"(?:\)|\]|\+\+|[\w\"']) ?[;{]$")
_WORDY = re.compile(r"(?<![\w\"'])[A-Za-z][a-z]*,? [a-z]+,? [a-z]+ [a-z]+")
_LONGEST_CODE_LINE = 300


def lay_out(comment: Comment) -> list[LineKind]:
    """One kind for each line."""
    lines = comment.lines
    kinds: list[LineKind] = []
    while (at := len(kinds)) < len(lines):
        line = lines[at].strip()
        if not line or _RULER.match(line):
            if line and at and kinds[-1] is PROSE and (at == 1 or kinds[-2] is not PROSE):
                kinds[-1] = HEADING if len(lines[at - 1]) < len(line) + 12 else PROSE
            kinds.append(BLANK)
        elif opener := _OPENERS.match(line):
            block = _block(lines, at, opener)
            # A docstring's doctests are run, and so need no reading.
            is_run = comment.style == "docstring" and line.startswith(">>>")
            kinds.extend([BLANK] * len(block) if is_run else block)
        elif "<pre>" in line and "</pre>" not in line:
            kinds.append(PROSE if line.index("<pre>") > 3 else BLANK)
            kinds.extend(_until(lines, at + 1, _TAG_END, CODE))
        elif line.endswith("::") and not line.startswith(".. "):
            kinds.extend((PROSE, *_indented(lines, at, CODE)))
        elif comment.style not in ("page", "docstring") and _is_code(line):
            kinds.append(CODE)
        else:
            kinds.append(PROSE)
    return kinds


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip())


def _is_code(line: str) -> bool:
    if len(line) > _LONGEST_CODE_LINE:
        return False
    return bool(_CODE.match(line) or (_STATEMENT.search(line[-4:]) and not _WORDY.search(line)))


def _block(lines: tuple[str, ...], at: int, opener: re.Match[str]) -> list[LineKind]:
    if opener["fence"]:
        closer = re.compile(re.escape(opener["fence"][:3]))
        return [BLANK, *_until(lines, at + 1, closer, LineKind("code", opener["language"]))]
    if opener["doctest"]:
        end = next((n for n in range(at, len(lines)) if not lines[n].strip()), len(lines))
        return [CODE] * (end - at)
    if opener["directive"]:
        language = opener["argument"] if "code" in opener["directive"] else opener["directive"]
        return [BLANK, *_indented(lines, at, LineKind("code", language))]
    if opener["tag"] == "@example":
        end = next((n for n in range(at + 1, len(lines)) if lines[n][:1] == "@"), len(lines))
        return [CODE] * (end - at)
    if opener["tag"]:
        return [BLANK, *_until(lines, at + 1, _TAG_END, CODE)]
    return [HEADING]


def _until(lines: tuple[str, ...], at: int, end: re.Pattern[str], kind: LineKind) -> list[LineKind]:
    for last in range(at, len(lines)):
        if end.search(lines[last]):
            return [*[kind] * (last - at), BLANK]
    return [kind] * (len(lines) - at)


def _indented(lines: tuple[str, ...], at: int, kind: LineKind) -> list[LineKind]:
    margin = indent_of(lines[at])
    end = at + 1
    while end < len(lines) and (not lines[end].strip() or indent_of(lines[end]) > margin):
        end += 1
    return [kind] * (end - at - 1)
