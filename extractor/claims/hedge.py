"""Whether a sentence means a name as this repository has it today."""

import re
from functools import lru_cache
from typing import Literal

from ...core.text import lines_with
from ..claim import Claim

Stance = Literal["asserted", "hedged", "not meant"]

_PAST = (
    r"\b(?:former(?:ly)?|previously|originally|historically|legacy|obsolete[ds]?|defunct"
    r"|(?<!is )(?<!are )(?<!be )(?:we|it|this|that|which|there|they|`|\)) ?used to|used to be"
    r"|no longer (?:exists?|has|have|uses?|used|supported|available|needed|called|defined)"
    r"|(?:was|were|been|got|now|is now|since) (?:\w+ly )?(?:removed|renamed|deleted|dropped"
    r"|replaced|moved|merged|superseded|named|known as)|renamed|supersede[sd]|replacement for"
    r"|(?:was|were) deprecated"
    r"|(?:removed|deprecated|dropped) (?:in|since|as of) (?:\w+ )?v?\d|in the past"
    r"|at (?:the|that) time|^history: |\d{4}-\d\d-\d\d \w+ +(?:added|fixed)"
    r"|(?:older?|earlier|previous|prior) (?:versions?|releases?|names?|implementations?|api)"
    r"|(?:before|prior to|until|up to) (?:version |[a-z]+ )?v?\d+\.\d|backwards?[- ]compat\w*"
    r"|(?:adapted|copied|taken|borrowed|ported|derived|forked|vendored|extracted|lifted|stolen"
    r"|modified|moved|re-?implemented|rewritten) (?:\w+ )?from|inspired by|port of"
    r"|version(?:changed|removed))\b"
    r"|^(?:this )?replaces\b|\b(?:the|our|its) (?:old|removed|late)\b"
)
_DOUBT = (
    r"\b(?:e\.g|eg|for (?:example|instance)|suppose|imagine|your|unlike|old|deprecated|removed"
    r"|replaces?|based on|upstream|regression|issue|bug|no longer|there (?:is|was) no)\b|https?://"
    r"|#\d\d|\b(?:rfc|fips|iso|posix) ?\d*\b|\bspec(?:ification)?\b|\bmigrating from\b"
)
_NOT_PLAIN = r"\b(?:example|such as|say|you|if we|would|instead of|rather than|was|were|had|did)\b"
_PAST_SECTION = r"\b(?:change|histor|migrat|upgrad|deprecat|removed|release|new in|v?\d+\.\d)"
_DIRECTIVE = r"\s*\.\. (?:version(?:changed|removed)|deprecated)::"
_DIRECTIVE_REACH = 12
_FEWEST_DISABLED_LINES = 6
# In these, NUL stands for the name.
_CALLED_GONE = (
    r"(?i)\b(?:removed|deleted|dropped|renamed|replaced|old|is no) (?:the )?\W{0,3}[\w.:]*\0"
    r"|\breplac(?:es|ing) (?:\S+ and )?\W{0,3}\0"
    r"|\0\W{0,4} (?:is|are) gone\b|\b(?:not|n't) (?:use|have|support|define) [^.;]{0,60}\0"
)
_READER_S = (
    r"(?i)\b(?:your|an? (?:sample|example|new)|create|file (?:named|called))"
    r"(?: (?!in\b|from\b|with\b|see\b|and\b)[\w'-]+){0,4} \W{0,3}\0"
)
_POSSESSED = r"\b([A-Za-z]\w+)`*['\u2019]s (?:own )?\W{0,3}\0"
_DEFINES = (
    r"\b(?:def|fn|func|function|class|struct|enum|trait|interface|type|const|let|var|define"
    r"|macro_rules!) (?:\([^()]*\) )?\0(?:[(<:{\[]| [{=(]| ext)|^[>. \t]*\0 = \w+[.(]"
    r"|^\s*(?:public|private|protected|static|final) [^=(]* \0(?: =|;|\([\w.<>\[\]]+ \w)"
)


@lru_cache(maxsize=16)
def stance(claim: Claim) -> Stance:
    """History and credits name old or foreign things on purpose. A hedged sentence may."""
    text = claim.text.lower()
    if re.search(_PAST, text) or is_under_version_note(claim) or _is_in_disabled_code(claim):
        return "not meant"
    if claim.in_page and re.search(_PAST_SECTION, claim.sentence.section.lower()):
        return "not meant"
    is_hedged = re.search(_DOUBT, text) or re.search(_PAST, claim.sentence.paragraph.lower())
    return "hedged" if is_hedged else "asserted"


def is_plain_statement(claim: Claim) -> bool:
    """Whether it is so plainly about today's code that a name that went earlier is a mistake."""
    return stance(claim) == "asserted" and not re.search(_NOT_PLAIN, claim.text.lower())


def shows_definition(claim: Claim, name: str) -> bool:
    """Whether the comment or page declares the name itself, in an example or disabled code."""
    if any(re.search(_DEFINES, line) for line in lines_with(claim.comment.text, name)):
        return True
    text = claim.document.text if "@typedef" in claim.document.text else ""
    return any(
        re.search(r"@(?:typedef|callback) (?:.*\} )?\0", line) for line in lines_with(text, name)
    )


def is_called_gone(claim: Claim, name: str) -> bool:
    """Whether the sentence itself says so, as in "the removed `Connector`"."""
    return any(re.search(_CALLED_GONE, line) for line in lines_with(claim.text, name))


def is_reader_s(claim: Claim, path: str) -> bool:
    """Whether the comment or page says that the reader owns or makes a file of this name."""
    text = claim.document.text if claim.in_page else claim.comment.text
    return any(re.search(_READER_S, line) for line in lines_with(text, path))


def possessor(claim: Claim, name: str) -> str:
    """Whose the sentence says that it is, as in "Cargo's `OUT_DIR`"."""
    found = (re.search(_POSSESSED, line) for line in lines_with(claim.text, name))
    return next((match[1] for match in found if match), "")


def _is_in_disabled_code(claim: Claim) -> bool:
    """Lines of a commented-out block that happen to read as prose."""
    if claim.comment.style == "line" and claim.text.startswith(("// ", "# ")):
        return True
    if claim.comment.style != "line" or len(claim.comment.lines) < _FEWEST_DISABLED_LINES:
        return False
    if any(line.lstrip().startswith(("```", ">>>", "$ ")) for line in claim.comment.lines):
        return False
    claims = claim.document.claims_of(claim.comment)
    prose = sum(each.end_line - each.line + 1 for each in claims if each.role != "code")
    return sum(each.role == "code" for each in claims) > prose


def is_under_version_note(claim: Claim, directive: str = _DIRECTIVE) -> bool:
    at = claim.line - claim.comment.line
    lines = claim.comment.lines
    margin = len(lines[at]) - len(lines[at].lstrip())
    for line in reversed(lines[max(at - _DIRECTIVE_REACH, 0) : at]):
        if line.strip() and len(line) - len(line.lstrip()) < margin:
            return bool(re.match(directive, line))
    return False
