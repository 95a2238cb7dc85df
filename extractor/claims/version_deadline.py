"""Reads phrases such as "TODO(v3)", "will be removed in 4.0" and "switch to it on Go 1.21"."""

import re

from .awaited import Frame, MaskedSentence, VersionPromise
from .intent import EDIT, STOPGAP, surely_plans

_TODO = r"todo (?:\( [^()]{0,30} \) )?(?:[:-] )?"
_OPEN = rf"(?:^|{_TODO}|[-;:,(] )"
_END = (
    r"(?= (?:release|stable|final|onwards?)\b| ?$| [-.,;:()!?]"
    r"| (?:and|or|in|when|once|as|since|so|to|without|because|along|together|at)\b)"
)
_AT = (
    r"(?:in|for|with|by|at|on|from|as of|before|after|starting (?:in|with|from))"
    r" (?:the )?(?:versions? of )?"
)
_GONE = r"be (?:\w+ly )?(?:deprecated and )?(?:removed|deleted|dropped)(?: \w+ly)?"
_TAG = re.compile(
    r"todo (?:: )?\( (?:[\w@-]+ [,:] )?(?:minimum )?§ (?:, [\w@-]+ )?\)|^§ todo"
    rf"|{_TODO}(?:minimum )?§(?= ?$| [:;-]| (?:, )?(?:{EDIT}|should|we)\b)"
    rf"|^minimum § (?:[:-] )?{EDIT}\b|^§ : (?:remove|delete|drop)(?: this| me)?(?: \.)?$"
)
_ANNOUNCED = re.compile(
    rf"\b(?:will|going to|shall) (?:\w+ ){{0,2}}(?:{_GONE}|go away|disappear|change|stop working"
    rf"|become (?:\w+ ){{1,2}}) ?(?:\w+ly )?(?:{_AT})?§{_END}"
    r"|\b(?:scheduled|slated|planned|marked|due|pending) (?:\w+ )?(?:removal|deletion) "
    rf"{_AT}§{_END}"
    rf"|\b(?:(?:goes|going) away|removal(?: is)?(?: planned| scheduled)?) {_AT}§{_END}"
)
_FROM = r"(?:in|from|as of|starting (?:in|with|from)) (?:the )?"
_ALTERS = (
    r"(?:will|is going to) (?:\w+ly |also |then )?(?:raise|throw|panic|error|fail|become|change"
    r"|default|require|no longer|stop|switch|be (?:an? (?:\w+ )?error|required|mandatory"
    r"|the default|\w+-only|private|gone|made|(?:remov|delet|chang|renam|replac|mov|enabl|disabl"
    r"|enforc|deprecat|dropp|disallow|reject|ignor)ed))\b"
)
_FORESEEN = re.compile(
    rf"\b{_ALTERS} (?:[^\s;§]+ ){{0,8}}?{_FROM}§{_END}"
    rf"|{_OPEN}{_FROM}§ (?:, )?(?:[^\s;§]+ ){{0,6}}?{_ALTERS}"
)
_DISCARD = re.compile(
    rf"\b(?:to|should|can|could|must|may) (?:\w+ )?{_GONE} {_AT}(?:minimum )?§{_END}"
    rf"|(?:{_OPEN}|(?:can|should|will|to) )(?:remove|delete|drop|get rid of)"
    rf" (?:(?:this|these|me|it)(?: \S+){{0,3}} )?{_AT}(?:minimum )?§{_END}"
    r"|\( remove § \)"
)
_DISCARD_NAMED = re.compile(rf"{_OPEN}(?:remove|delete|drop) (?:\S+ ){{1,6}}?(?:in|for) §{_END}")
_TASK = re.compile(
    rf"{_OPEN}(?:\w+ly |maybe |we (?:\w+ ){{1,3}})?{EDIT} (?:[^\s;]+ ){{0,14}}?{_AT}§{_END}"
    rf"|{_OPEN}{_AT}§ (?:[,:] )?(?:\w+ly )?"
    rf"(?:(?:we|this|it) (?:will|can|could|should|would|may|might)|{EDIT})\b"
    rf"|\b(?:can|could|should) (?:be|use) (?:[^\s;]+ ){{0,8}}?{_AT}§{_END}"
)
_MODERNISES = re.compile(
    r"\b(?:use|switch|replace|change to|simplif\w+|remove|delete|drop|import"
    r"|(?:can|could|should|would) be)\b"
)
_NEEDS_MORE = re.compile(
    r"\bbut (?:\w+ )?(?:we'd|that'd|would) (?:need|require) §"
    r"|todo [^;]*\b(?:use|switch|replace|import)\b[^;§]*"
    r"\b(?:requires|needs|(?:added|available|new|stabili[sz]ed|stable) (?:in|since|from)) §"
    r"|\b(?:switch to|change to|replace with|simplify to)\b[^;§]*\b(?:on|with|in|for) "
    r"(?:minimum )?§"
    r"|todo [^;]*\b(?:on|with|at) minimum §"
)
_COULD = (
    r"(?:(?:we|this|it) (?:can|could)(?: \w+ly| just)? (?:use|switch|replace|simplify|drop|remove)"
    r"|(?:this|it|these) (?:can|could) (?:\w+ )?be (?:replaced|simplified|removed|dropped))\b"
)
# What holds the code back today. It is a promise only if that version was out of reach then.
_OUT_OF_REACH = re.compile(
    rf"{_OPEN}(?:with|on|{_FROM}) ?§ (?:on |onwards? )?(?:, )?{_COULD}"
    rf"|\b{_COULD}[^;§]* (?:in|on|with|from|as of) §{_END}"
    r"|\b(?:ca(?:n't|nnot)|could(?:n't| not)?|we'd|would) (?:\w+ )?(?:use|call|rely on)\b[^;§]*"
    r"\b(?:until|(?:because|since|as|but) [^;§]{0,40}(?:requires|needs"
    r"|(?:added|available|introduced|stabili[sz]ed) (?:in|since|from|on))) §"
    r"|todo [^;§]*\b(?:use|switch|replace)\b[^;§]*\( § \)(?: \.)?$"
)
_STOPGAP_FOR = re.compile(
    rf"(?:{_OPEN}(?:this is )?(?:an? )?(?:{STOPGAP}|only (?:needed|necessary|required))"
    r"|\b(?:this|it) is only (?:needed|necessary|required))"
    rf" (?:(?:of|for) \S+ )?(?:for|on|in|with) §(?: support| compat\w*)?{_END}"
)
_DROPS_SUPPORT = re.compile(
    rf"{_TODO}(?:remove|delete|drop) (?:the |this )?(?:(?:branch|code|check|{STOPGAP}) for §{_END}"
    rf"|§ (?:support code|branch|code|{STOPGAP})\b)"
)
_NEEDLESS = re.compile(
    rf"\b(?:no longer|not|won't) (?:be )?(?:needed|necessary|required) {_AT}§"
    rf"|^§ : (?:use|replace|remove|switch)\b"
)
_KEPT_UNTIL = re.compile(
    r"(?:\b(?:keep|keeping|kept|retained|remains?|stays?|todo)\b(?:(?!\bnot\b|n't)[^;])*"
    rf"|(?:\bcannot|n't) be removed) (?:until|till|before) (?:the )?§{_END}"
)
_ABOUT_SUPPORT = re.compile(r"\b(?:support|tests?|compat\w*|work\w*|handl\w+) (?:for|with|on) §")
_PAST = re.compile(r"\b(?:was|were|had|did|used to)\b")
_IN_PASSING = re.compile(rf"(?:\b(?:in|for|before|until) (?:the )?|{_TODO})§")
_ALREADY = re.compile(r"\b(?:\w+ed|new|fails?|failing|broken|bug|regression|works?|passes) $")
_NEXT = re.compile(
    r"(?:\b(?:in|for|with|at|on|before|until) |todo (?:\( |: )?(?:\w+ )?)(?:the |our )?"
    r"next[ -](?:(major|semver.(?:major|incompatible|breaking)|breaking)|minor|release|version)\b"
    r"(?! (?:\w+ ){0,2}of\b)|todo (?:\( |: )(semver.major)\b"
)
_REMOVES = re.compile(r"\b(?:remove|delete|drop)\w*")


def read_deadline(sentence: MaskedSentence) -> VersionPromise | None:
    text = sentence.masked
    if re.search(r"(?:\bnot|\bnever|n't) be (?:removed|dropped|deleted) (?:in|at|by)\b", text):
        return None
    if not sentence.mentions:
        return _next_release(sentence)
    if match := _TAG.search(text):
        firm = "minimum" in match[0] or bool(sentence.within(match)[-1].operator)
        return _due(sentence, match, "either", firm)
    if match := _ANNOUNCED.search(text):
        return _due(sentence, match, "release")
    if match := _DISCARD.search(text):
        is_ours = sentence.is_task or not match[0].startswith("to ")
        is_range = bool(sentence.within(match)[-1].operator)
        return _due(sentence, match, "either" if is_ours or is_range else "release")
    if match := _NEEDS_MORE.search(text):
        is_minimum = sentence.is_task and "minimum §" in match[0]
        return _due(sentence, match, "floor" if is_minimum else "either", is_minimum)
    if match := _KEPT_UNTIL.search(text):
        return _due(sentence, match, "release")
    match = _NEEDLESS.search(text)
    is_planned = sentence.is_task or _REMOVES.search(text)
    if match and sentence.within(match)[-1].operator and (is_planned or match[0][0] == "§"):
        return _due(sentence, match, "floor")
    if promise := _for_old_versions(sentence) or _in_task(sentence) or _discard_named(sentence):
        return promise
    if match := _FORESEEN.search(text):
        return _loosely(_due(sentence, match, "release"))
    match = _OUT_OF_REACH.search(text)
    return _loosely(_due(sentence, match, "floor")) if match else None


def _for_old_versions(sentence: MaskedSentence) -> VersionPromise | None:
    """Code that serves only old versions is due when they go."""
    task = _DROPS_SUPPORT.search(sentence.masked)
    if not (match := task or _STOPGAP_FOR.search(sentence.masked)):
        return None
    mention = sentence.within(match)[-1]
    # A workaround for 3.8 may serve every later version too.
    is_bounded = mention.operator == "<" or (not mention.operator and (task or "only" in match[0]))
    if not is_bounded or len(sentence.mentions) > 1:
        return None
    return sentence.promise([mention], "leave", "floor")._replace(loose=not task)


def _in_task(sentence: MaskedSentence) -> VersionPromise | None:
    text = sentence.masked
    if not sentence.is_task or _ABOUT_SUPPORT.search(text):
        return None
    if (match := _TASK.search(text)) and not _PAST.search(match[0]):
        return _due(sentence, match, "either" if _MODERNISES.search(match[0]) else "release")
    for match in _IN_PASSING.finditer(text):
        before = text[: match.start()].rpartition(";")[2]
        if not _ALREADY.search(before) and not _PAST.search(before):
            return _loosely(_due(sentence, match, "release"))
    return None


def _discard_named(sentence: MaskedSentence) -> VersionPromise | None:
    text = sentence.masked
    match = _DISCARD_NAMED.search(text)
    if not match and re.search(rf"\b(?:will|to|should|can) {_GONE}", text):
        match = _IN_PASSING.search(text, text.index(" be "))
    return _loosely(_due(sentence, match, "release")) if match else None


def _next_release(sentence: MaskedSentence) -> VersionPromise | None:
    text = sentence.masked
    if not (match := _NEXT.search(text)):
        return None
    if not surely_plans(sentence.text) and not re.search(rf"\bwill {_GONE}", text):
        return None
    # Any other wish for the next release is too often somebody else's release.
    is_major = bool(match[1] or match[2])
    if not is_major and not _REMOVES.search(text):
        return None
    return VersionPromise((), "release", loose=True, step=1 if is_major else 2)


def _due(
    sentence: MaskedSentence, match: re.Match[str], frame: Frame, firm: bool = False
) -> VersionPromise | None:
    mention = sentence.within(match)[-1]
    if mention.operator == "<":
        return None
    return sentence.promise([mention], "exceed" if "after §" in match[0] else "reach", frame, firm)


def _loosely(promise: VersionPromise | None) -> VersionPromise | None:
    return promise and promise._replace(loose=True)
