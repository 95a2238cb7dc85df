"""Reads deadlines such as "TODO(v3)", "will be removed in 4.0" and "switch to it on Go 1.21"."""

from ..prose.reading import EDITS, Clause, Words
from ..prose.stance import is_planned, is_told, surely_plans
from .awaited import Frame, Test, VersionedSentence, VersionPromise
from .version_mention import VersionMention

# Anything else after a number may be what it counts.
_AFTER_A_VERSION = ("edge", "version-word", "ship", "and", "preposition", "negation", "adverb")
_ANNOUNCED = ("goes away", "going away", "removal")


def read_deadline(sentence: VersionedSentence) -> VersionPromise | None:
    if not sentence.mentions:
        return _next_release(sentence) or _once_fixed(sentence)
    found = [_tag(sentence, each) for each in sentence.mentions]
    for clause in sentence.reading.clauses:
        for each in sentence.within(clause):
            found.append(_for_old_versions(sentence, clause, each) or _due(sentence, clause, each))
    return next(filter(None, found), None)


def _tag(sentence: VersionedSentence, mention: VersionMention) -> VersionPromise | None:
    """As in "TODO(v3)", "MSRV(1.70):" and "Python 3.10+: use"."""
    words = sentence.words
    keyword = max(words.before(mention.first).find("keyword"), default=-1)
    head = [each for each in words.tokens[keyword + 1 : mention.first] if not each.is_a("mark")]
    # An author may stand in the same brackets.
    head = head[words[keyword + 1].word == "(" and words[mention.first - 1].word in ",:" :]
    if mention.operator == "<" or not all(each.is_a("minimum") for each in head):
        return None
    after, verb = words[mention.last + 1], words.following(mention.last, "mark")
    is_floor = bool(mention.operator) or words.before(mention.last).has("minimum")
    is_ordered = verb.is_a(*EDITS) and not verb.is_a("s", "ed", "ing")
    if keyword >= 0:
        is_tag = after.word in ":;-,)" or is_ordered or verb.is_a("we")
    else:
        is_ordered = is_ordered and after.word in ":-)" and not verb.is_a("behave")
        is_tag = after.is_a("keyword") or (is_ordered and (is_floor or verb.is_a("discard")))
    firm = is_floor and (keyword >= 0 or not mention.operator)
    return sentence.promise([mention], "reach", "either", firm=firm) if is_tag else None


def _for_old_versions(
    sentence: VersionedSentence, clause: Clause, mention: VersionMention
) -> VersionPromise | None:
    """Code that serves only old versions is due when they go."""
    before, at = clause.before(mention.first), mention.first
    if before.has("we") and clause.previous(at, "preposition").is_a("support"):
        is_held_back = before.has("reason", "modal") or before.says("still")
        is_held_back = is_held_back and not before.has("negation") and not is_told(before)
        if is_held_back and mention.subject and ">" not in mention.operator:
            return sentence.promise([mention], "leave", "floor", loose=True)
    is_only = any(before[each - 1].word == "only" for each in before.find("needed"))
    is_dropped = sentence.is_task and clause.head.is_a("discard")
    serves = before.last.word in ("for", "on", "in", "with")
    serves = serves and (is_only or clause.before(at, 4).has("stopgap"))
    serves |= is_dropped and at < 4 and clause[mention.last + 1].is_a("stopgap", "code", "support")
    # A workaround for 3.8 may serve every later version too.
    is_bounded = mention.operator == "<" or (not mention.operator and (is_dropped or is_only))
    if serves and is_bounded and len(sentence.mentions) == 1:
        return sentence.promise([mention], "leave", "floor", loose=not is_dropped)
    return None


def _due(
    sentence: VersionedSentence, clause: Clause, mention: VersionMention
) -> VersionPromise | None:
    before = clause.before(mention.first)
    link = before.previous(len(before), "determiner", "next", "minimum", "version-word")
    topic = before[before.tokens.index(link) - 1] if link in before.tokens else link
    is_alone = len(before) < 2 + before.has("keyword")
    if mention.operator == "<" or is_told(clause if is_alone else before):
        return None
    brings = link.is_a("require") or topic.is_a("begun") or link.word in ("until", "till")
    if brings and (found := _out_of_reach(sentence, clause, mention)):
        return found
    if clause.mark == "(" and len(before) == 1 and link.is_a("discard"):
        return sentence.promise([mention], "reach", "either")
    is_counting = not clause[mention.last + 1].is_a(*_AFTER_A_VERSION) and not is_alone
    is_state = topic.is_a("ed") and not topic.is_a("needed", "keep") and not before.says("be")
    # In brackets a version is a deadline only by itself. With more, it opens a remark.
    is_bracketed = clause.mark == "(" and not before
    is_bracketed = is_bracketed and clause[mention.last + 1].is_a("edge", "mark", "version-word")
    if not (link.is_a("due") or is_bracketed):
        return None
    # As in "add tests for 3.12" and "broken in 2.0".
    if is_state or topic.is_a("support", "build", "state"):
        return None
    if is_counting and not (sentence.is_task and len(mention.version.release) > 1):
        return None
    # The verb comes first, or else the sentence opens with the version: "In 3.0, this goes."
    scope = sentence.words if is_alone else before
    test: Test = "exceed" if link.word == "after" else "reach"
    for at in scope.find(*EDITS, "keep", "needed"):
        if _is_wanted(sentence, scope, at):
            frame = _frame(sentence, scope, at, link.word, mention.operator)
            return frame and sentence.promise([mention], test, frame[0], loose=frame[1])
    if sentence.is_task and link.word in ("in", "for", "before", "until"):
        return sentence.promise([mention], test, "release", loose=True)
    return None


def _is_wanted(sentence: VersionedSentence, scope: Words, at: int) -> bool:
    """Whether the verb is ordered or planned, rather than done as the program runs."""
    verb, previous = scope[at], scope.previous(at)
    if verb.is_a("needed"):
        plans = sentence.is_task or sentence.words.has("discard")
        return plans and scope.previous(at, "be").is_a("negation")
    if verb.is_a("keep") or verb.word in ("goes away", "going away"):
        return True
    if verb.is_a("s", "ing") or (verb.word == "used" and not sentence.is_task):
        return False
    if previous.is_a("edge", "keyword", "mark", "and") and not verb.is_a("ed"):
        return sentence.is_task or verb.is_a("discard") or verb.word in ("switch", "replace")
    helper = scope.previous(at, "be", "negation", "determiner")
    is_ours = sentence.is_task or verb.is_a("discard") or helper.is_a("will")
    is_ours |= verb.is_a("rework") and scope.before(at, 3).has("we", "this")
    is_planned_for = previous.word == "for" and verb.is_a("discard")
    return is_ours and (is_planned(scope, at) or helper.is_a("modal", "will") or is_planned_for)


def _frame(
    sentence: VersionedSentence, scope: Words, at: int, link: str, operator: str
) -> tuple[Frame, bool] | None:
    """What the version may be a version of, as the verb tells, and whether the words are loose."""
    verb, helpers = scope[at], scope.before(at, 4)
    is_denied = helpers.has("negation") and not helpers.says("no longer")
    if verb.is_a("needed"):
        return ("floor", False) if operator else None
    if verb.is_a("keep") or is_denied:
        return ("release", False) if link in ("until", "till", "before") else None
    if sentence.is_task:
        is_modernising = verb.is_a("discard", "rework") and not helpers.has("will")
        return "either" if is_modernising else "release", not link
    is_announced = helpers.has("will") or helpers.says("to") or verb.word in _ANNOUNCED
    if verb.is_a("discard") and (is_announced or surely_plans(sentence.reading)):
        return "release" if is_announced and not operator else "either", False
    if is_announced:
        return ("release", True) if link in ("in", "from", "as of") or " " in link else None
    if verb.is_a("discard", "rework") and link:
        return "release" if verb.is_a("discard") and not helpers.has("modal") else "floor", True
    return None


def _out_of_reach(
    sentence: VersionedSentence, clause: Clause, mention: VersionMention
) -> VersionPromise | None:
    """A wish for something that a version brings: "we'd use it, but it needs 3.10"."""
    words = sentence.words.before(sentence.words.tokens.index(clause[mention.first]))
    if sentence.is_task and any(words[at].is_a("base") for at in words.find("rework")):
        return sentence.promise([mention], "reach", "either")
    is_unreal = any(not words.following(at).is_a("be") for at in words.find("unreal"))
    return sentence.promise([mention], "reach", "floor", loose=True) if is_unreal else None


def _next_release(sentence: VersionedSentence) -> VersionPromise | None:
    words = sentence.words
    is_removal = words.has("discard")
    for at in words.find("next", "major"):
        kind = words[at + 1] if words[at].is_a("next") else words[at]
        link = words.previous(at, "determiner", "mark")
        is_tag = link.is_a("keyword") and (words[at].is_a("next") or "-" in kind.word)
        is_due = is_tag or (link.is_a("due") and words[at].word.startswith("next"))
        # Any wish but a removal is too often about somebody else's next release.
        is_minor = is_removal and (kind.is_a("version-word") or kind.word == "minor")
        is_ours = is_due and (kind.is_a("major") or is_minor) and not words.after(at, 4).says("of")
        if is_ours and (surely_plans(sentence.reading) or (is_removal and words.has("will"))):
            return VersionPromise((), "release", loose=True, step=1 if kind.is_a("major") else 2)
    return None


def _once_fixed(sentence: VersionedSentence) -> VersionPromise | None:
    """As in "This is fixed in 5.1. Remove the workaround then."."""
    words = sentence.words
    is_then = any(words.after(at, 4).says("then", "afterwards") for at in words.find("discard"))
    if not is_then or len(sentence.nearby) != 1 or not sentence.nearby[0].subject:
        return None
    is_fixed = sentence.paragraph.words[sentence.nearby[0].first - 2].is_a("begun")
    return sentence.promise(sentence.nearby, "reach", "floor") if is_fixed else None
