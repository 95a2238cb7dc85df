"""Classes each line of a comment or a page: prose, heading, example, disabled code and so on."""

import re
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from ..syntax.outline import Comment
from .reading import Reading, Words

# What a stretch of lines is. `history` lies under a note or heading about an earlier version.
Block = Literal["prose", "disabled", "example", "table", "tree", "history", "deprecation"]


class LineKind(NamedTuple):
    """`role` is a sentence's role or "blank". `fence` is the language that an example states."""

    role: str
    fence: str = ""
    block: Block = "prose"


BLANK, PROSE, HEADING = (LineKind(role) for role in ("blank", "prose", "heading"))
CODE = LineKind("code", block="example")
DISABLED = LineKind("code", block="disabled")

_OPENERS = re.compile(
    r"(?P<fence>```+|~~~(?=\w))\s*(?P<language>[\w+-]*)[^`]*$"
    r"|(?P<doctest>>>>(?: |$)|In \[\d+\]:|\$ \w)"
    r"|\.\. (?P<directive>code-block|code|sourcecode|math|ipython|testcode|doctest|plot|raw"
    r"|jupyter-execute|parsed-literal|graphviz|testsetup|testoutput|autosummary|toctree)::\s*(?P<argument>[\w+-]*)"
    r"|(?P<tag>[@\\](?:example|code|verbatim)\b|<(?:code|example)>$)"
    r"|(?P<heading>#{1,4} \w.*|(?:[A-Z][a-z]+ ?){1,2}:$)"
)
_TAG_ENDS = ("endcode", "endverbatim", "</code>", "</example>", "</pre>")
_VERSION_NOTES = (".. versionadded::", ".. versionchanged::", ".. versionremoved::")
_STRING = re.compile(r""""[^"]*"|(?<!\w)'[^']*'|`[^`]*`""")
# With its strings emptied, a line of code opens in one of these ways.
_CODE = re.compile(
    r"[\]})]+(?:[;,]?$| ?else\b)|from [\w.]+ import [\w(*]|import (?:[\w.\"]+(?:, | as |$))+$"
    r"|(?:async |pub |export )*(?:def|fn|func|function|class) (?:\(.{1,60}\) )?\w+ ?[(<:{]"
    r"|(?:(?:let|const|var|mut) )*[\w.\[\]*>$\"-]+(?:, \w+)* +[:+|-]?= \S|\"\" ?(?::|=>).*,$"
    r"|(?:return |await |assert |raise |yield |defer |@)?[\w.:>$-]+!?\((?!\)[.,]?$|.*\) [a-z]+ )"
    r".*(?:[(),;{]$|; ?[/#])|(?:self\.|this\.|return |await )[\w.]+\(\)$"
    r"|[\w.:]+(?:\(.*\))? do(?: \|.*\|)?$"
    r"|(?:if|elif|for|while|with|assert) .*[=(\[.<].*[:{)]$"
    r"|(?:[\w<>\[\],.*&]+ ){2,6}= .*[)}\]\"];?$|#(?:define|include|if|endif)\b"
    r"|(?:&&|\|\||\?) ?!?\w+[(.]|.*(?:&&|\|\|)$|[\w.]+: .* [=!]== "
    r"|(?:public|private|protected) (?:[\w<>\[\]]+ )+\w+\(.*\)$"
    r"|(?:else|try|finally):$|end$|.*[\w\")\]+>?] ?[;{]$"
    r"|(?:readonly )?[a-z_]\w*\??: (?:[\w.<>\[\]]+(?: \| \w+)*(?: = \S|,$|\(.+\),?$)"
    r"|[\[{\"].*,$|[A-Z]\w*(?:<.+>|\[\]|[a-z\d][A-Z]\w*)$)"
    r"|(?:tag|end)::[\w-]+\[\]$|ANCHOR(?:_END)?: [\w-]+$|(?:include|extend) \w+(?:::\w+)+$"
)
_TAGGED_FIELD = r'\w+ +\S+ +`\w+:"'
# Four plain words in a row are English.
_WORDY = re.compile(
    r"(?<![\w\"'])(?!(?:static|public|private|const|for|if|assert|def|fn|func) )"
    r"[A-Za-z][a-z]*,? [a-z]+,? [a-z]+ [a-z]+\b"
)
_DATED = r"(?i)[-*>_| ]*(?:\w+ )?(?:date|created)[*_]*[:|].*\b20\d\d\b"
_DECIDED = (
    r"(?i)[-*>_| ]*(?:status\W+(?:accepted|implemented|proposed|draft|superseded|rejected|complete)"
    r"|(?:historical|archived) (?:document|note|record)|# .*\((?:historical|archived)\))"
)
# A table of contents is made from its own page, and so can always be kept right.
_GENERATED_FROM = r"(?i)<!--(?=.*(?:start|begin))(?!.*toc\b).*(?:generated|(?:do not|don't) edit)"
_GENERATED_TO = r"(?i)\s*<!--.*(?<![a-z])(?:end|stop)(?![a-z])"
_MESSAGE = r" ?[A-Z]\w+Error: "
_DAY = r"\d{4}-\d\d-\d\d\b"
_SECTION_NUMBER = r"(?i)^\W*(?:(?:step|phase|part) [\d.]+|\d[\d.]*(?= [a-z]))"
_NOTICES = (">", "{% hint", ":::", "!!!")
_NOTICE_LINES = 3
_HEADER_LINES = 10
_LONGEST_LINE = 300
_FEWEST_DISABLED_LINES = 6


def lay_out(comment: Comment) -> list[LineKind]:
    """One kind for each line, of a comment or a reST page."""
    lines = comment.lines
    kinds: list[LineKind] = []
    while (at := len(kinds)) < len(lines):
        line = lines[at].strip()
        # In reST, a title may be underlined as a fence is opened.
        is_underline = comment.style == "page" and at and kinds[-1] is PROSE and len(line) > 3
        if not line or _is_ruler(line) or (is_underline and not line.strip("`.:")):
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
            kinds.extend(_until(lines, at + 1, _TAG_ENDS, CODE))
        elif _opens_an_example(lines, at):
            kinds.extend((PROSE, *[CODE] * indented(lines, at)))
        elif comment.style not in ("page", "docstring") and _is_code(line):
            # Code that is set off and indented under prose is an example, as in Go's docs.
            shown = indented(lines, at - 2) - 1 if kinds[-2:] == [PROSE, BLANK] else 0
            kinds.extend([CODE] * shown or [DISABLED] * _statement_length(lines, at))
        else:
            kinds.append(PROSE)
    return kinds


def classed(comment: Comment, kinds: list[LineKind]) -> list[LineKind]:
    """Adds to a layout what only the lines around tell."""
    kinds = list(kinds)

    def mark(first: int, end: int, block: Block) -> None:
        kinds[first:end] = [kind._replace(block=block) for kind in kinds[first:end]]

    lines = comment.lines
    if comment.style == "line" and (_is_mostly_disabled(kinds) or _is_markup(comment.text)):
        mark(0, len(lines), "disabled")
    # A log of edits, as at the top of a file.
    logged = [at for at, line in enumerate(lines) if line[4:5] == "-" and re.match(_DAY, line)]
    if len(logged) > 1 and comment.style != "page":
        mark(logged[0], logged[-1] + 1, "history")
    # An error's message is quoted as it once read.
    for at in range(len(lines)) if comment.style == "line" and "Error: " in comment.text else ():
        if re.match(_MESSAGE, lines[at]):
            mark(at, at + 1, "history")
    headings = _heading_marks(lines, kinds) if comment.style == "page" else {}
    for at, line in enumerate(map(str.lstrip, lines)):
        is_plain = line[:1].isalnum() and kinds[at].role != "heading"
        if is_plain or not line or kinds[at].block in ("history", "disabled"):
            continue
        if line.startswith(_VERSION_NOTES):
            mark(at, at + 1 + indented(lines, at), "history")
        elif line.startswith(".. deprecated::"):
            mark(at, at + 1 + indented(lines, at), "deprecation")
        elif comment.style == "line" and line.startswith(("// ", "# ")):
            mark(at, at + 1, "disabled")
        elif "\u2500\u2500" in line[:60] and line[0] in "\u2502\u251c\u2514":
            mark(at, at + 1, "tree")
        elif line.startswith("|") and kinds[at].role == "prose":
            mark(at, at + 1, "table")
        elif at in headings and (_is_about_the_past(line) or _is_withdrawn(lines, at)):
            mark(at, _end_of_section(headings, at) or len(lines), "history")
        elif comment.style == "page" and re.match(_GENERATED_FROM, line):
            # Its tool writes it anew, perhaps only for the next release.
            ends = (n for n in range(at + 1, len(lines)) if re.match(_GENERATED_TO, lines[n]))
            mark(at, next(ends, at), "history")
        elif comment.style == "page" and line[:6].lower() in ("- [x] ", "* [x] "):
            mark(at, at + 1, "history")
    if comment.style == "page" and (_is_archived(lines, kinds) or _is_record(lines, kinds)):
        mark(0, len(lines), "history")
    return kinds


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip())


def _opening_words(line: str) -> Words:
    return Reading(line[:_LONGEST_LINE]).words


def _is_about_the_past(heading: str) -> bool:
    words = _opening_words(re.sub(_SECTION_NUMBER, "", heading.replace("`", "")))
    openings = (words.before(at) for at in words.find("log"))
    is_log = any(all(e.is_a("of-a-log", "mark") for e in opening) for opening in openings)
    has_version = any(each.is_a("version") and "." in each.word for each in words)
    return is_log or has_version or words.has("past-section")


def _is_withdrawn(lines: tuple[str, ...], heading: int) -> bool:
    """A notice right under it says that a release removed this, or that it is for older ones."""
    notice = " ".join(lines[heading + 1 : heading + 1 + _NOTICE_LINES]).strip()
    if not notice.startswith(_NOTICES):
        return False
    words = _opening_words(notice)
    is_for_older = any(words[at + 1].word == "versions" for at in words.find("earlier"))
    # A notice that names what was removed is about that alone.
    is_removed = words.says("removed") and "`" not in notice.lower().partition("removed")[0]
    return words.has("version") and (is_removed or (is_for_older and words.says("only")))


def _heading_marks(lines: tuple[str, ...], kinds: list[LineKind]) -> dict[int, str]:
    """What gives each heading its rank: a run of "#", or the letter that underlines it."""
    return {
        n: lines[n].split()[0] if lines[n].lstrip()[0] == "#" else "".join(lines[n + 1 : n + 2])[:1]
        for n, kind in enumerate(kinds)
        if kind.role == "heading" and lines[n].strip()
    }


def _end_of_section(marks: dict[int, str], at: int) -> int | None:
    """It takes in the sections under it, unless it is the title of the whole page."""
    order = list(dict.fromkeys(marks.values()))  # The first to appear is the highest.
    is_title = marks[at] == order[0] and list(marks.values()).count(order[0]) == 1
    ending = order if is_title else order[: order.index(marks[at]) + 1]
    return next((n for n, mark in marks.items() if n > at and mark in ending), None)


def _is_archived(lines: tuple[str, ...], kinds: list[LineKind]) -> bool:
    """Whether the page opens by saying that what it describes was removed."""
    opening = (line for line, kind in zip(lines, kinds, strict=True) if kind.role == "prose")
    words = _opening_words(next(opening, "").lstrip("> *_"))
    is_itself = words[0].word == "this"
    return is_itself and any(words.previous(at).word in ("was", "been") for at in words.find("old"))


def _is_record(lines: tuple[str, ...], kinds: list[LineKind]) -> bool:
    """Whether its title, or a date under that, shows a proposal, a plan or one day's report."""
    # Only a proposal is accepted, and only work is finished.
    if any(re.match(_DECIDED, line) for line in lines[:_HEADER_LINES]):
        return True
    top = next((at for at, kind in enumerate(kinds) if kind.role == "heading"), None)
    if top is None or not lines[top].startswith("# "):
        return False
    # A skill or a command is named for what it makes, and describes itself above its title.
    is_tool = any(line.startswith("description:") for line in lines[:top])
    kind = _opening_words(lines[top][2:].partition(":")[0].partition(" - ")[0])
    if not is_tool and (kind[0].is_a("paper") or kind.last.is_a("paper")):
        return True
    under = range(top + 1, min(top + _HEADER_LINES, len(lines)))
    return any(kinds[at].role == "prose" and re.match(_DATED, lines[at]) for at in under)


def _is_mostly_disabled(kinds: list[LineKind]) -> bool:
    disabled = kinds.count(DISABLED)
    is_long = len(kinds) >= _FEWEST_DISABLED_LINES
    return is_long and disabled > len(kinds) - kinds.count(BLANK) - disabled


def _is_markup(text: str) -> bool:
    """Whether it is one element from end to end."""
    opening = re.match(r"\s*<([\w.-]+)\s", text)
    return bool(opening and text.rstrip().endswith((f"</{opening[1]}>", "/>")))


def _opens_an_example(lines: tuple[str, ...], at: int) -> bool:
    """It ends in reST's two colons, or in one with code indented under it."""
    line = lines[at].strip()
    if line.endswith("::") or not line.endswith(":"):
        return line.endswith("::") and not line.startswith(".. ")
    under = [each.strip() for each in lines[at + 1 : at + 1 + indented(lines, at)]]
    is_set_off = bool(under) and not under[0]
    return is_set_off and 2 * sum(map(_is_code, under)) >= len(under) - under.count("") > 0


def _is_ruler(line: str) -> bool:
    return len(line) > 2 and line[0] in "-=~^*#+_\"'/" and not line.strip(line[0])


def _is_code(line: str) -> bool:
    if len(line) > _LONGEST_LINE:
        return False
    if line.endswith('"`') and re.match(_TAGGED_FIELD, line):
        return True
    bare = _STRING.sub('""', line) if '"' in line or "'" in line else line
    return bool(
        _CODE.match(bare) and not _WORDY.search(bare.partition(" //")[0].partition(" #")[0])
    )


def _statement_length(lines: tuple[str, ...], at: int) -> int:
    """A bracket that a line of code leaves open holds more code, if it is ever closed."""
    if lines[at].rstrip().endswith("{"):
        return 1 + indented(lines, at)
    depth = 0
    for end, line in enumerate(lines[at : at + 50], 1):
        depth += sum(map(line.count, "([")) - sum(map(line.count, ")]"))
        if depth <= 0:
            return end + (indented(lines, at + end - 1) if line.rstrip().endswith(":") else 0)
    return 1


def _block(lines: tuple[str, ...], at: int, opener: re.Match[str]) -> list[LineKind]:
    def up_to(is_end: Callable[[str], bool]) -> list[LineKind]:
        return [CODE] * next(
            (n for n, e in enumerate(lines[at:]) if n and is_end(e)), len(lines) - at
        )

    if opener["fence"]:
        kind = CODE._replace(fence=opener["language"])
        return [BLANK, *_until(lines, at + 1, (opener["fence"][:3],), kind)]
    if opener["doctest"]:
        return up_to(lambda line: not line.strip())
    if opener["directive"]:
        language = opener["argument"] if "code" in opener["directive"] else opener["directive"]
        return [BLANK, *[CODE._replace(fence=language)] * indented(lines, at)]
    if opener["tag"] == "@example":
        return up_to(lambda line: line.startswith("@"))
    return [BLANK, *_until(lines, at + 1, _TAG_ENDS, CODE)] if opener["tag"] else [HEADING]


def _until(
    lines: tuple[str, ...], at: int, ends: tuple[str, ...], kind: LineKind
) -> list[LineKind]:
    for last in range(at, len(lines)):
        if any(end in lines[last] for end in ends):
            return [*[kind] * (last - at), BLANK]
    return [kind] * (len(lines) - at)


def indented(lines: Sequence[str], at: int) -> int:
    """How many lines stand indented under this one."""
    margin = indent_of(lines[at])
    end = at + 1
    while end < len(lines) and (not lines[end].strip() or indent_of(lines[end]) > margin):
        end += 1
    return end - at - 1
