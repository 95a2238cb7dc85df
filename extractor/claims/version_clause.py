"""Reads clauses such as "once we drop X", "when X is the minimum" and "after X is out"."""

import re

from .awaited import MaskedSentence, VersionPromise
from .intent import EDIT, TRIGGER, may_plan, surely_plans
from .version_mention import VersionMention, mask_versions

_CLAUSE = re.compile(
    rf"({TRIGGER}|\b(?:as|so) long as|\bwhile(?= we| §| support))"
    rf"((?:(?!{TRIGGER})[^,;()]){{1,160}})"
)
_SUPPORT = (
    r"(?:(?:the|all|our|official|support|compat\w*|for|of|to|with|on|old|legacy|both|versions?"
    r"|releases?|before) ){0,6}"
)
_DROPS = re.compile(
    r"\b(?:drop\w*|remov\w+|deprecat\w+|abandon\w*|end(?:s|ing)?|retir\w+|ditch\w*|sunset\w*|rid"
    r"|phas\w+ out|discontinu\w+|give up|mov\w+ (?:off|away from|on from)|eol|end.of.life"
    r"|(?:stop\w*|cease\w*|no longer|not|don't|doesn't) (?:\w+ ){0,3}"
    r"(?:support\w*|us(?:e|ing)|test\w*|target\w*|need|run\w*|allow\w*|(?:car|worry)\w* about))"
    rf" {_SUPPORT}§"
    r"|§ (?:\S+ ){0,4}?(?:dropped|removed|gone|unsupported|eol\w*|end.of.life|dead|dies|deprecated"
    r"|retired|history|obsolete|abandoned|discontinued|phased out|ends|goes away|out of support"
    r"|(?:no longer|not|isn't) (?:\w+ ){0,3}(?:supported|needed|required|used|a concern|relevant))"
)
_GIVES_UP = re.compile(r"\b(?:drop|support|eol|end.of.life|compat)")
_STILL_SUPPORTS = re.compile(
    r"^ (?:we (?:\w+ ){0,3})?support(?:ing)? (?:for )?§|^ § is (?:still )?supported"
)
_HELD_BACK = re.compile(
    r"\bwe (?:still|(?:still )?(?:need to|have to|must)) (?:\w+ )?support §"
    r"|\b(?:because|since|as|but) we (?:\w+ )?support §"
    r"|\b(?:because|since|as) § is still supported"
    r"|\b(?:because|but) (?:our|the) (?:current )?minimum (?:\w+ ){0,3}§"
)
_MINIMUM = r"min|minimum|minimal|minimally|lowest|oldest|least|floor|baseline"
_IS_MINIMUM = re.compile(
    rf"§ (?:is|becomes) (?:the|our) (?:{_MINIMUM}) (?:supported|required|version)"
    rf"|(?:\bour|'s) (?:{_MINIMUM}) (?:\w+ ){{0,3}}§"
)
_REQUIRES = re.compile(
    rf"\b(?:{_MINIMUM}|requir\w+|bump\w*|upgrad\w+|updat(?:e|es|ed|ing)|target\w*|depend\w*|pin\w*"
    r"|(?:mov|switch|migrat)\w+ (?:\w+ ){0,2}to|only|needs?|assume|rely|raised?|mandatory"
    r"|(?:we're|we are|we 're) (?:on|at|using)|we (?:can )?(?:use|have|adopt))\b"
)
_RELEASES = re.compile(
    r"§ (?:is|hits|becomes|reaches) stable\b"
    r"|\b(?:releas(?:e|ed|ing)|ship\w*|cut|tag\w*|publish\w*|reach\w*|hits?|get to) (?:the )?§"
    r"|§ (?:\w+ ){0,3}(?:released?|out|ship\w+|lands|arrives|available|published|tagged|cut)\b"
)
_OF_THE_PROJECT = re.compile(r"\b(?:we|we're|we've|our|us|dropping|bumping)\b")
_OF_THE_READER = re.compile(r"\b(?:you|your|users?|callers?|clients?|they)\b")
_ACTOR = re.compile(
    r" (?!(?:this|it|project|library|crate|package|module|repo\w*|code\w*|support) )"
    r"(?:the )?([a-z@][\w/.-]*)(?: \w+ly| no longer| has)? (?:drops|dropped|removes|stops|requires"
    r"|bumps|upgrades|updates|moves|switches|targets|depends|supports|uses|needs)\b"
)
_ORDER = re.compile(rf"(?!(?:return|raise|throw|set|pass|require)\b){EDIT}\b")
_PAST = re.compile(
    r"\b(?:was|were|had|did|became|began|broke|used to|we (?:still )?(?!need)\w+ed)\b"
)
_FURTHER_CONDITION = re.compile(
    rf"§[^;.]* and (?!(?:\w+ )?{EDIT}\b|§|we (?:can|could|should))[^,;.]*\b(?:is|are|has|have|we)\b"
)
_REFERS_BACK = re.compile(
    r"\b(?:(?:that|this|those|these|older|earlier) (?:version|release|dependency)s?"
    rf"|(?:it|that|them|this) ?\.?$|(?:it|that)(?:'s| is| becomes) (?:the|our) (?:{_MINIMUM})"
    r"|support for (?:it|that|them)\b)"
)
_GAINS_ACCESS = re.compile(
    r" (?:we (?:can )?(?:upgrade|bump)|bumping|upgrading|.* allows)(?: \.)?$"
)
_FIXED = re.compile(r"\b(?:fixed|resolved|added|available|released) in §")
_THEN = re.compile(
    r"\b(?:remove|removed|delete|drop)(?: this| it)?(?: \w+)? (?:then|afterwards|at that point)\b"
)


def read_clause(sentence: MaskedSentence) -> VersionPromise | None:
    text = sentence.masked
    for clause in _CLAUSE.finditer(text):
        if _is_told(sentence, clause) or f" {text[: clause.start()]}".endswith((" even ", " as ")):
            continue
        if _OF_THE_READER.search(clause[2].partition("§")[0]):
            continue
        mentions = sentence.within(clause)
        promise = _named(sentence, clause, mentions) if mentions else _borrowed(sentence, clause)
        if promise:
            actor = _ACTOR.match(clause[2])
            return promise._replace(actor=actor[1] if actor else "")
    if held := _HELD_BACK.search(text):
        mention = sentence.within(held)[-1]
        if mention.subject and not mention.operator.startswith(">"):
            return sentence.promise([mention], "leave", "floor")._replace(loose=True)
    return _once_fixed(sentence) if _THEN.search(text) else None


def _is_told(sentence: MaskedSentence, clause: re.Match[str]) -> bool:
    """Whether the clause, or the one that it hangs on, tells what happened."""
    if sentence.is_task:
        return False
    main = re.split(r"[,;:(]| - ", sentence.masked[: clause.start()])[-1]
    return bool(_PAST.search(clause[2]) or (_PAST.search(main) and not may_plan(sentence.text)))


def _once_fixed(sentence: MaskedSentence) -> VersionPromise | None:
    """As in "This is fixed in X. Remove the workaround then."."""
    masked, nearby = mask_versions(sentence.paragraph)
    is_clear = len(nearby) == 1 and nearby[0].subject and _FIXED.search(masked)
    return sentence.promise(nearby, "reach", "floor") if is_clear else None


def _named(
    sentence: MaskedSentence, match: re.Match[str], mentions: list[VersionMention]
) -> VersionPromise | None:
    trigger, clause = match.groups()
    if trigger == "while" or trigger.endswith("long as"):
        lasts = _STILL_SUPPORTS.search(clause) and mentions[0].operator in ("", "<")
        return sentence.promise(mentions[:1], "leave", "floor") if lasts else None
    sure = surely_plans(sentence.text)
    planned = may_plan(sentence.text) or sentence.follows_task
    is_ours = bool(_OF_THE_PROJECT.search(clause))
    is_future = trigger in ("once", "until", "till", "as soon as", "after")
    is_supposed = trigger in ("if", "unless")
    firm = not is_supposed and not _FURTHER_CONDITION.search(sentence.masked, match.start())
    if drops := _DROPS.search(clause):
        dropped = _named_in(drops, mentions)
        if any(mention.operator.startswith(">") for mention in dropped):
            return None
        # A graph loses its node 5 as well.
        if not sure and not _GIVES_UP.search(clause):
            return None
        if planned or is_ours or (not is_supposed and (is_future or "support" in clause)):
            is_eol = re.search(r"eol|end.of.life", clause)
            is_clear = sentence.is_task or is_ours or (not is_eol and (sure or "support" in clause))
            return sentence.promise(dropped, "leave", "floor", firm and is_clear)
        return None
    if any(mention.operator == "<" for mention in mentions) or " not " in clause:
        return None
    is_minimum = bool(re.search(rf"\b(?:{_MINIMUM})\b", clause))
    if _REQUIRES.search(clause) and (is_minimum or not _RELEASES.search(clause)):
        is_ours = is_ours or "minimum rust" in sentence.text
        planned = planned or bool((is_ours or is_minimum) and _ORDER.match(sentence.text))
        is_awaited = (planned or _IS_MINIMUM.search(clause)) and not is_supposed
        if not (sure or is_awaited or (is_ours and is_future)):
            return None
        if not is_minimum and re.search(r"\b(?:to|on|at) §", clause):
            is_clear = is_ours and planned and not re.search(r"\b(?:ci|tests?|builds?)\b", clause)
            return sentence.promise(mentions, "reach", "either", firm and is_clear)
        return sentence.promise(
            mentions, "reach", "floor", firm and (sure or (planned and (is_ours or is_minimum)))
        )
    if is_supposed or not sure:
        return None
    if _RELEASES.search(clause):
        return sentence.promise(mentions, "reach", "either")
    if mentions[0].operator and re.fullmatch(r"(?: \w+){0,3} §(?: [.:-].*| )?", clause):
        return sentence.promise(mentions, "reach", "floor", firm and sentence.is_task)
    return None


def _named_in(drops: re.Match[str], mentions: list[VersionMention]) -> list[VersionMention]:
    """What is dropped, with the versions listed beside it and no others."""
    clause = drops.string
    at = clause.index("§", drops.start())
    lists = re.finditer(r"§(?: (?:and|or|/|&) §)*", clause)
    listed = next(each for each in lists if each.start() <= at < each.end())
    first = clause.count("§", 0, listed.start())
    return mentions[first : first + listed[0].count("§")]


def _borrowed(sentence: MaskedSentence, match: re.Match[str]) -> VersionPromise | None:
    """A clause such as "once we require that version", with the version named nearby."""
    trigger, clause = match[1], match[2].rstrip()
    is_floor = re.search(
        rf"\b(?:{_MINIMUM}|requir\w+|bump\w*|upgrad\w+|drop\w*|depend on)\b", clause
    )
    if not is_floor or trigger == "if" or not may_plan(sentence.text):
        return None
    nearby = set(sentence.mentions or mask_versions(sentence.paragraph)[1])
    if len(nearby) != 1:
        return None
    mention = nearby.pop()
    if "minimum rust" in clause:
        mention = mention._replace(subject=mention.subject or "rust")
    if not mention.subject:
        return None
    ends_with_name = re.search(rf" {re.escape(mention.subject)}(?: \w+){{0,3}} ?\.?$", clause)
    if not (ends_with_name or _REFERS_BACK.search(clause) or _GAINS_ACCESS.match(clause)):
        return None
    if re.search(r"\bdrop", clause):
        if "support" not in clause and "version" not in clause:
            return None
        is_older = re.search(r"\b(?:older|earlier)\b", clause)
        return sentence.promise([mention], "reach" if is_older else "leave", "floor")
    is_past = re.search(r"\b(?:past|beyond|above)\b", clause)
    promise = sentence.promise([mention], "exceed" if is_past else "reach", "floor")
    # The version nearby may be the one in use, which tells nothing of the one that is wanted.
    return promise._replace(loose=not is_past and not _REFERS_BACK.search(clause))
