"""Finds the versions that a sentence names, and what each is a version of."""

import re
from typing import NamedTuple

from ..manifests.version import Version, java_release, parse_version
from .intent import EDIT, TRIGGER

RUNTIMES = {
    "python": "Python",
    "node": "Node",
    "go": "Go",
    "rust": "Rust",
    "java": "Java",
    "ruby": "Ruby",
    "php": "PHP",
    "dotnet": ".NET",
    "cmake": "CMake",
}
_SPELLINGS = [
    (re.compile(pattern), spelled)
    for pattern, spelled in (
        (r"\bc?py(?:thon)?-?([23])(\d\d?)\b(?!\.\d)", r"python \1.\2"),
        (r"\b(?:cpython|py(?= ?[<>=\d])|python)(?:-?(?=\d)|\b(?!-))", "python "),
        (r"\bnode[. ]?js\b", "node"),
        (r"\b(?:open)?j(?:dk|re)(?=\b|\d)", "java"),
        (r"\bgolang\b", "go"),
        (r"\brust(?:c| compiler| toolchain)\b", "rust"),
        (r"(?<!\w)\.net(?: core)?\b", "dotnet"),
        (r"\b(node|go|java|ruby|php|rust|msrv)-?(?=v?\d)", r"\1 "),
        (r"\bmsrv ?\((\d[\d.]*)\)", r"msrv \1"),
        (r"\bmsrv\b", "minimum rust"),
        (r"(?<=[a-z]{2})-(?=v?\d+\.\d)", " "),
        (r"\b(?:(?:greater|higher|newer) than or equal to) (?=v?\d)", ">= "),
        (r"\bpre-? ?(?=v?\d+\.\d)", "< "),
        (r"\bmin(?:imum)?[-_]", "minimum "),
        (r"(?<=\w)@(?=v?\d|[<>=^~])", " "),
        (r"\b[\w-]+/([\w-]+):(?=v?\d+\.\d)", r"\1 "),
        (r"\bthe (?:upcoming|coming|future) (?=v?\d|version |release )", ""),
        (r"\bgo\.mod (?:says|has|is at)\b", "minimum go is"),
        (r"(?<=\d) of (?:the|this) (?:library|package|crate|module|project|gem)\b", ""),
        (r"\b(?:at least|no less than) (?=v?\d)", ">= "),
        (r"\b(?:(?:older|earlier|lower|less) than|prior to|below) (?=v?\d)", "< "),
        (r"\b(?:(?:newer|later|higher|greater) than|above|past|beyond) (?=v?\d)", "> "),
        (r"(?<=[\dx]) (?:or|and) (?:later|newer|above|higher|greater|up)\b", "+"),
        (r"(?<=[\dx]) (?:or|and) (?:earlier|older|below|lower)\b", ""),
    )
]
_NUMBER = r"v?\d{1,4}(?:\.\d{1,4}){0,3}(?:\.[x*]|-?(?:a|b|rc|alpha|beta)\.?\d{1,3})?\+?"
_TOKEN = re.compile(
    rf"[<>=~^]{{1,2}}|({_NUMBER})(?![\w%]|[-./]\d{{2}}[-/]|\.\d)|@?\w(?:[\w/'.-]*\w)?|\S"
)
_UNITS = re.compile(
    r"(?:m?s|sec\w*|min(?:ute)?s|hours?|days?|weeks?|months?|years?|times|[kmg]i?b|bytes?)"
)
# Words that may stand between a name and its version: "the foo requirement is bumped to 2.0".
_LINK = re.compile(
    r"is|are|be|been|has|have|gets?|becomes?|reaches|hits|goes|to|of|the|our|its|an?|at|least|:"
    r"|versions?|release|requirements?|dependency|dep|floor|baseline|level|target|minimum|min"
    r"|minimal|supported|required|bumped|raised|upgraded|updated|pinned|increased|moves|set|we"
    r"|support|than|that|becoming|hit|reach"
)
_NOT_A_NAME = re.compile(
    rf"{_LINK.pattern}|{TRIGGER}|{EDIT}[sd]?|todo|in|on|for|with|by|from|since|before|as|and|or|we"
    r"|us|it|this|these|that|only|support(?:s|ing)?|dropp\w+|requir\w+|needs?|bump\w*|upgrad\w+"
    r"|target\w+|using|deprecat\w+|remov\w+|releas\w+|than|about|not|longer|now|can|reach|hit|ship"
    r"|major|next|off|out|assume|abandon|ditch|retire|pin|old|legacy|end|all|both|up|\w{4,}ing"
    r"|jan(?:uary)?|feb(?:ruary)?|march|april|may|june|july|august|(?:sept|nov|dec)ember|october"
)


class VersionMention(NamedTuple):
    """`operator` is "", "<", ">" or ">=". `marked` means written so that it must be a version."""

    subject: str
    operator: str
    version: Version
    marked: bool


def mask_versions(text: str) -> tuple[str, list[VersionMention]]:
    """The plain text with spaced tokens and a § for each mention, and the mentions in order.

    A list such as "Node 14 and 16" is one mention, of its highest version.
    """
    for pattern, spelled in _SPELLINGS:
        text = pattern.sub(spelled, text)
    tokens = list(_TOKEN.finditer(text.replace("§", "section ")))
    kept: list[str] = []
    mentions: list[VersionMention] = []
    for index, token in enumerate(tokens):
        following = [later[0] for later in tokens[index + 1 : index + 3]]
        version = parse_version(token[0].rstrip("+")) if token[1] else None
        if not version or kept[-1:] == ["#"] or (following and _UNITS.fullmatch(following[0])):
            kept.append(token[0])
        elif gap := _list_gap(kept, version, mentions):
            del kept[-gap:]
            highest = max(mentions[-1].version, version, key=lambda listed: listed.order)
            mentions[-1] = mentions[-1]._replace(version=highest)
        elif mention := _take_mention(kept, token[0], version, following):
            mentions.append(mention)
            kept.append("§")
        else:
            kept.append(token[0])
    return " ".join(kept), mentions


def _list_gap(kept: list[str], version: Version, mentions: list[VersionMention]) -> int:
    """How many tokens join this version to the mention before it, if the two form a list."""
    for gap in (1, 2):
        joined = all(token in ("and", "or", ",", "/", "&", "-") for token in kept[-gap:])
        if joined and kept[-gap - 1 : -gap] == ["§"] and not mentions[-1].operator:
            return gap if len(version.release) == len(mentions[-1].version.release) else 0
    return 0


def _take_mention(
    kept: list[str], number: str, version: Version, following: list[str]
) -> VersionMention | None:
    """Takes the name and operator that belong to the number off the end of `kept`."""
    start, sign = len(kept), ""
    if start and kept[start - 1][0] in "<>=~^":
        start, sign = start - 1, kept[start - 1]
    is_worded = bool(start) and kept[start - 1] in ("version", "versions", "release")
    start -= is_worded
    if start and _is_name(kept[start - 1]):
        start, subject = start - 1, kept[start - 1]
    elif len(following) == 2 and following[0] == "of" and _is_name(following[1]):
        subject = following[1]
    else:
        subject = _linked_name(kept[:start])
    marked = is_worded or number[0] == "v" or number.endswith(".x") or len(version.release) > 2
    if len(version.release) == 1 and not (marked or subject):
        return None
    del kept[start:]
    operator = ">=" if number[-1] == "+" or sign[:1] in ("^", "~") else sign
    return VersionMention(
        subject,
        operator if operator in ("<", ">", ">=") else "",
        java_release(version) if subject == "java" else version,
        marked,
    )


def _linked_name(before: list[str]) -> str:
    for token in reversed(before[-8:]):
        if not _LINK.fullmatch(token):
            return token.removesuffix("'s") if _is_name(token) else ""
    return ""


def _is_name(token: str) -> bool:
    return (token[0].isalpha() or token[0] == "@") and not _NOT_A_NAME.fullmatch(token)
