"""Finds credentials in text that leaves the machine: by their shape, and by the name they have."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product

from .fact import Fact
from .finding import Finding
from .randomness import is_random
from .text import words

MASK = "[masked]"
# Offsets into a text. The end is exclusive.
Range = tuple[int, int]

# The first group of each is the secret. Most vendors' keys need no row, since they are random.
_SHAPES = (
    r"(-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,9}-----(?:(?:[\w-]++: .*+|\W)*?[\w+/=]{16,})*"
    r"(?:[\w\W]{0,60}?-----END [A-Z ]+-----)?)",
    r"\b((?:AKIA|ASIA)[A-Z0-9]{16}\b|AIza[\w-]{30,}|eyJ[\w-]{8,}+\.[\w.-]{8,})",
    r"\b((?:gh[pousr]_|github_pat_|glpat-|npm_|pypi-|hf_|xox[abeprs]-|[sr]k[-_])"
    r"(?=[\w-]*[\dA-Z])[\w-]{20,})",
    r"\b(?:[Bb]earer|Basic) ((?=[\w.~+/-]+[\dA-Z=])[\w.~+/=-]{16,})",
    r"://[^\s/:@]*+:(?![$<{*%])([^\s/\"']+)@",
    r"django-insecure-([^\s\"']{8,})",
)
# A key may be one part of a path, or have slashes. One with punctuation fills its quotes.
_RUNS = (
    r"[A-Za-z0-9]{20,}",
    r"(?a)[\w-]{20,}",
    r"[A-Za-z0-9+/]{32,}=*",
    r"""(?a)(?<=["'])[\w!@#$%^&*()=+-]{40,}(?=["'])""",
)
_QUOTED = (
    r"""(?m)(?<![\w\\])[bru]?(?:("{3}|'{3})(?s:(.*?))(?:\1|\Z)|`(.+?)`"""
    r"""|"((?:[^"\\\n]|\\.)*+)(?:"|$)|'((?:[^'\\\n]|\\.)*+)(?:'|$))"""
)
# A value without quotes, after `name:`, `NAME=`, `${NAME:-`, `--name`, `<name>` or "name is".
_UNQUOTED = (
    r"(?m)^[ \t#/*+-]*+(?:export +)?[\w.-]++ *+(?:[:?]?=|: ) *+(?![|>]\W*$)"
    r"([^\s\"'`].*?)(?: #.*)?$",
    r"(?m)^[ \t-]*+[\w.-]++: +[|>][+-]?\n( +.*(?:\n +[^\s:]+$)*)",
    r"(?=(?<![\w-])(?:[\w.-]++(?: ?= ?|: | is )|--[\w-]++ |(?:ENV|ARG) \w++ )"
    r"([^\s\"'`,;&]{1,200}))",
    r"\$\{\w+:?[-=]([^\s}]+)\}",
    r"<[\w.-]+>([^\s<>]+)</",
)
_NAME = r"(?<![\w.-])([\w.-]++)"
# What may stand between a name and its value: a type, an operator, and a read with a fallback.
_TYPE = r"(?:\[\w*\]|[!?]? *: *[\w.&'\[\]<>?| ]{1,40}(?==)| +string)?"
_OPERATOR = r"(?:[:?|]{0,2}=>?|[=!]==?|:[-=]?(?!:)| is (?:set to )?|\W? defaults to )"
_READ = r"(?:[\w.$:]+[(\[][\"'][\w.-]+[\"'][)\]]?|[\w.$]+)"
_FALLBACK = (
    r"\s*(?:(?<![)\]]),\s*(?:\w+ ?[=:] ?)?"
    r"|\|\||\?[?:]|\bor\b|\{|\.(?:unwrap_or\w*|orElse)\([| ]*)"
)
_CONTINUED = r"(?:(?:\(|(?<=[=\\] )|(?<==)|\\|[|>][+-]?)\s*)?(?:[\"'][^\"'\n]+[\"']\s*+\+?\s*+)*"
_BINDINGS = (
    rf"{_NAME}[\"'`]?\]?{_TYPE} *{_OPERATOR} *{_CONTINUED}",
    rf"{_NAME}[\"']?{_TYPE} *=\s*(?=\w[\w.:$]*[(\[]|\S+ (?:or|\|\||\?\?)){_READ}{_FALLBACK}\s*",
    rf"(?i:get\w*|env\w*|fetch|var|config|set\w*|put|define)[(\[]\s*[\"']([\w.-]+)[\"'][)\]]?"
    rf"{_FALLBACK}\s*",
    r"env\.(\w+) *(?:\|\||\?\?)\s*",
    r"(?:\b(?:[sS]et|[wW]ith)(?=[A-Z_])|\.(?=[a-z]+\(|api|client))(\w+)\(",
    r"(?:--|#define +|ENV +|ARG +|(?=PASSWORD))([\w-]+) +",
    r"<([\w.-]+)>",
    r"\b(?:name|key|variable)\W{1,4}([\w.-]+)[\"']?[\s,{]+(?:\w+ += .*\s+){0,3}"
    r"[\"']?(?:value|default)[\"']? *[=:] *",
)
# Under these names even a plain word is a secret. Under the others, a value must look random.
_SECRET_NAME = (
    r"(?:pass(?:wo?r?d| ?phrase| word)|(?:^| )(?:pwd|pw|pass)|secret(?: key)?(?: base)?"
    r"|(?:api|access|private|signing|encryption|master|licen[cs]e|auth) ?key"
    r"|(?:api|access|auth|bot|refresh) ?token)\d*"
    r"(?: (?:prod|production|dev|test|staging|old|new|default|value|\d+))*$"
)
_SENSITIVE_NAME = (
    r"(?i)pass|pw|secret|key|token|auth(?!or(?!iz))|cred|salt|pepper|hook|dsn|sig|login"
)
# An empty or hidden value, a switch, one that is filled in later, a variable's name, or a message.
_NO_VALUE = (
    r"(?i)\W*|x+|true|false|yes|no|on|off|null|nil|none|undefined|str(?:ing)?|\[masked\]|<[\w -]*>?"
    r"|\$[a-z_]+|\$\d|%\(?\w*\)?s|%\w+%|\$\([a-z]+|\$\(\w+(?: .*)?\)|[$#]?\{[{\w ].*\}"
    r"|(?-i:[A-Z]+(?:_[A-Z]+)+|X-[A-Za-z-]+|[A-Z][a-z]+ .*(?:password|secret|key|token).*)"
)
_OPENS_A_LINE = r"(?m)^\W*(?:\w+ )?[\w.-]+\W+\Z"
_LONG_LINE = r"(?m)^(.{4000})(.+)"
_LOOK_BACK = 240


def secret_ranges(
    text: str, literals: Iterable[Range] = (), prose: Sequence[Range] | None = None
) -> list[Range]:
    """In order and apart. For parsed code, give its `literals`, and as `prose` its comments.

    There a bare word after `password =` is a variable. In any other text it may be the password.
    """
    # Minified text has too many values to look at, so the rest of a very long line is masked.
    found = [line.span(2) for line in re.finditer(_LONG_LINE, text)]
    text = re.sub(_LONG_LINE, lambda line: line[1] + " " * len(line[2]), text)
    whole = [(0, len(text))]
    quoted = {*literals, *_groups([_QUOTED], text, whole)}
    # A string may hold JSON, a command line or a connection string.
    bare = set(_groups(_UNQUOTED, text, [*quoted, *(whole if prose is None else prose)]))
    quoted |= set(_groups([_QUOTED], text, quoted))
    found += _groups(_SHAPES, text, whole)
    found += [run.span() for each in _RUNS for run in re.finditer(each, text) if _is_key(run)]
    found += [each for each in quoted | bare if _is_secret(text, *each, is_quoted=each in quoted)]
    merged: list[Range] = []
    for start, end in sorted(found):
        if merged and start <= merged[-1][1]:
            start, end = merged[-1][0], max(end, merged.pop()[1])
        merged.append((start, end))
    return merged


def masked(text: str, ranges: Iterable[Range] | None = None) -> str:
    """Each line stays a line, so that line numbers still hold."""
    pieces, at = [], 0
    for start, end in secret_ranges(text) if ranges is None else ranges:
        pieces += [text[at:start], re.sub(r"\S.*", MASK, text[start:end])]
        at = end
    return "".join(pieces) + text[at:]


def masked_finding(finding: Finding) -> Finding:
    """A message may give a value without its name, so what the quoted lines hide goes from all."""
    lines = (*finding.excerpt, *(each.excerpt for each in finding.evidence))
    values = {line[start:end] for line in lines for start, end in secret_ranges(line)}
    if secret_ranges(finding.message):
        # The other values in it are what the secret was before.
        values.update(re.findall(r"""(?<=["'])[^\s"']+(?=["'])""", finding.message))

    def clean(text: str) -> str:
        for value in sorted(values, key=len, reverse=True):
            # A message cuts a long value short.
            text = re.sub(rf"(?<!\w){re.escape(value[:12])}[^\s\"'`]*", MASK, text)
        return masked(text)

    return replace(
        finding,
        message=clean(finding.message),
        help=clean(finding.help),
        subject=clean(finding.subject),
        excerpt=tuple(map(clean, finding.excerpt)),
        evidence=tuple(
            replace(each, message=clean(each.message), excerpt=clean(each.excerpt))
            for each in finding.evidence
        ),
    )


def masked_fact(fact: Fact) -> Fact:
    start, end = (
        c and replace(c, subject=masked(c.subject)) for c in (fact.valid_from, fact.valid_to)
    )
    caveats = tuple(map(masked, fact.caveats))
    return replace(fact, text=masked(fact.text), caveats=caveats, valid_from=start, valid_to=end)


def _groups(patterns: Sequence[str], text: str, places: Iterable[Range]) -> Iterator[Range]:
    for (start, end), pattern in product(places, map(re.compile, patterns)):
        for match in pattern.finditer(text[start:end]):
            first, last = match.span(match.lastindex or 0)
            yield start + first, start + last


def _is_secret(text: str, start: int, end: int, *, is_quoted: bool) -> bool:
    """Whether a value is a secret, by what it is bound to."""
    value, before = text[start:end].strip(), text[max(start - _LOOK_BACK, 0) : start]
    if not value or not re.search(_SENSITIVE_NAME, before) or re.fullmatch(_NO_VALUE, value):
        return False
    lead = re.sub(r"""[bruf@]?(?:"+|'+|`)\n?\Z""", "", before) if is_quoted else before
    names = [found[1] for each in _BINDINGS if (found := re.search(rf"{each}\Z", lead))]
    is_plain_enough = is_quoted or _is_no_prose(value, lead, text[end : end + 80])
    if is_plain_enough and any(re.search(_SECRET_NAME, " ".join(words(n))) for n in names):
        return True
    # Sentences, patterns and addresses are no keys, and a key inside one is found by its shape.
    if re.search(r"[\s\\{]|\[\^|\w-\w\]|://", value):
        return False
    if re.search(_SENSITIVE_NAME, " ".join(names)):
        is_mixed = re.search(r"\d[A-Za-z]{2}.*\d|\d[A-Z]|[a-z][A-Z]{2}", value)
        return is_random(value, 7, most_usual=0.75) if is_mixed else is_random(value, 7)
    statement = re.split(r"(?<![(\[,=+\\])\n|;", before)[-1]
    return is_quoted and bool(re.search(_SENSITIVE_NAME, statement)) and is_random(value, 7)


def _is_no_prose(value: str, lead: str, after: str) -> bool:
    """Without quotes, what follows `password:` may also be its description, or an expression."""
    if re.match(r"[\w.:$]+[(\[](?:[\"')]|[\w.]*[,)\]]|$)|[a-z]+\.[a-z_.]+[,)]?$", value):
        return False
    is_alone = re.match(r"[ \t]*(?:#|\n|$)", after) and re.search(_OPENS_A_LINE, lead)
    is_assigned = lead.endswith(("=", ":-", ">")) and not re.search(r"[(,] ?\w+=$", lead)
    is_odd = re.search(r"[A-Za-z].*\d|\d.*[A-Za-z]", value)
    return bool(is_assigned or (" " not in value and (is_odd or is_alone)))


def _is_key(run: re.Match[str]) -> bool:
    """Whether a long run of characters is random, and no commit id, checksum or number."""
    key, before = run[0], run.string[max(run.start() - 100, 0) : run.start()].rpartition("\n")[2]
    if re.fullmatch(r"[\da-fA-F]{8}(?:-[\da-fA-F]{4}){3}-[\da-fA-F]{12}", key):
        return bool(re.search(_SENSITIVE_NAME, before))
    if re.fullmatch(r"[\da-fA-F]+", key):
        is_checksum = len(key) == 40 or re.search(r"(?i)sha\d|md5|sum|digest|commit", before)
        return len(key) >= 32 and len(set(key)) > 8 and not key.isdigit() and not is_checksum
    key = re.sub(r"(?i)\b(?:0x\w+|[\da-f]{7,})\b", "", key)
    return is_random(key, 13 if len(key) >= 40 else 16)
