"""Whether a sentence plans a change to the code, rather than tells what the code does or did.

"Drop the row when it is gone" happens at run time; "drop this when it is gone" is a promise.
Every pattern here is for text that `plain` has returned.
"""

import re
from functools import cache

LONGEST_PROMISE = 600

TRIGGER = r"\b(?:once|when|whenever|after|as soon as|until|till|if|upon|unless)\b"
EDIT = (
    r"(?:remove|rm|delete|drop|kill|get rid of|rip out|clean ?up|simplify|replace|switch|use|change"
    r"|rewrite|revert|rename|make|move|migrate|convert|deprecate|enable|disable|re-?enable|inline"
    r"|uncomment|update|revisit|reconsider|consider|stop|raise|throw|return|add|refactor|merge"
    r"|default|require|import|pass|set|turn|flip|unskip|unpin|fix|restore|undo|adopt|prefer)"
)
_DISCARD = r"(?:remove|delete|drop|kill|get rid of|rip out|clean ?up|revert|undo|unpin|uncomment)"
STOPGAP = (
    r"(?:work-? ?around|hack|shim|polyfill|backport|fallback|stop-?gap|kludge|compat\w*"
    r"|back-?compat|monkey-?patch|temporar\w+)"
)
_CODE = (
    r"(?:code|block|branch|check|class|method|function|helper|wrapper|alias|import|file|module|test"
    r"|line|flag|option|guard|ignore|cast|pin|override|argument|parameter|condition|special case"
    rf"|{STOPGAP})(?:e?s)?"
)
_THIS = rf"(?:(?:all (?:of )?)?(?:this|these|me)\b|(?:the|that) (?:\S+ ){{0,3}}{STOPGAP})"
_OPENING = r"(?:^|[-;:,(.] ?|\b(?:can|could|should|may|might|please|just|and|so|then|to|we'll) )"
_DISCARDS_CODE = re.compile(
    rf"{_OPENING}(?:safely |probably )?{_DISCARD} "
    rf"(?:{_THIS}|{TRIGGER}|(?:the )?(?:following|below|above))"
    rf"|\b(?:this|these|{_CODE})\b[^.;]{{0,60}}\b(?:can|could|should|may|will) (?:\w+ ){{0,2}}"
    r"(?:be (?:\w+ly )?(?:removed|deleted|dropped)|go(?: away)?\b)"
    r"|(?:^|[-;:,(] ?)(?:can|could|should|may|to) (?:\w+ )?"
    r"(?:be (?:removed|deleted|dropped)|go away)"
    r"|\b(?:can|could|should) (?:\w+ )?be (?:simplified|inlined|reverted|cleaned up|rewritten)"
    rf"|\b{STOPGAP}\b[^.;]{{0,80}}\b(?:until|till)\b"
)
_REWORKS_CODE = re.compile(
    rf"{_OPENING}(?:{_DISCARD}|simplify|replace|switch|rewrite|inline|change (?:this|to)|revisit)\b"
    rf"|\b(?:we|this|it) (?:can|could|should|might|will be able to) (?:\w+ )?{EDIT}\b"
    r"|\b(?:can|could|should|may|will|to) (?:\w+ ){0,2}be (?:\w+ly )?"
    r"(?:removed|deleted|dropped|replaced|changed|switched|updated|merged)"
    r"|\b(?:no longer|not|only) (?:be )?(?:needed|necessary)|\b(?:unnecessary|obsolete)\b"
    r"|\b(?:keep|kept|needed|necessary)\b[^.;]{0,60}\b(?:until|till)\b"
)
_QUOTATION = re.compile(r'"[^"]*"|``[^`]*``|`[^`]*`|\u201c[^\u201d]*\u201d')
_URL = re.compile(r"\bhttps?://[^\s)]+")
_MARKUP = str.maketrans(
    {"\u2019": "'", "\u2265": ">=", "\u2264": "<=", "\u2014": " - ", "`": "", '"': "", "\\": ""}
)
_STARTS_ANEW = re.compile(
    r"(?:[A-Z][a-z]+|remove|replace|delete|drop|please|can be|to be)\b(?! ?[\d<>])|https?:|eslint-"
)
_ORDERS = re.compile(rf"(?i:{EDIT}|this|see|we|it|can|should|the)\b")
_LEADS_ON = re.compile(r"(?:\b(?:we|to|can|could|should|will|and|or|for|of|in|on|the|a|so)|,) $")


def punctuated(text: str, breaks: tuple[int, ...]) -> str:
    """With a semicolon where a new line starts a new thought. Comments often have no full stop."""
    for at in reversed(breaks):
        if not _STARTS_ANEW.match(text, at) or _LEADS_ON.search(text[max(at - 8, 0) : at]):
            continue
        after_version = text[at - 2 : at - 1] in (*"0123456789+)",)
        if after_version or (
            _ORDERS.match(text, at) and not re.search(TRIGGER, text[at - 12 : at])
        ):
            text = f"{text[: at - 1]}; {text[at:]}"
    return text


@cache
def keyword_pattern(extra: tuple[str, ...] = ()) -> re.Pattern[str]:
    """TODO and its kin, in any case, with the project's own keywords."""
    words = "|".join(["todo", "to-do", "fixme", "xxx", *map(re.escape, extra)])
    return re.compile(rf"(?<![\w/.'-])(?<!rubocop:)@?(?:{words})(?![\w/'])", re.I)


def unquoted(text: str) -> str:
    """Without URLs and quoted phrases: to quote a promise is not to make one."""
    text = _QUOTATION.sub(lambda match: "..." if match[0].count(" ") > 2 else match[0], text)
    return " ".join(_URL.sub("(URL)", text).split())


def plain(text: str, keywords: tuple[str, ...] = ()) -> str:
    """In lower case and without markup, with every keyword spelled `todo`."""
    return keyword_pattern(keywords).sub("todo", unquoted(text).translate(_MARKUP)).lower()


def is_task(text: str) -> bool:
    return bool(keyword_pattern().search(text))


def surely_plans(text: str) -> bool:
    """It is a task, or speaks of discarding the code itself."""
    return is_task(text) or bool(_DISCARDS_CODE.search(text))


def may_plan(text: str) -> bool:
    """It speaks of a change, though perhaps one made to data at run time."""
    return surely_plans(text) or bool(_REWORKS_CODE.search(text))
