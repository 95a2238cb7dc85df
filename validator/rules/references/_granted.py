"""Whether a sentence takes it for granted that what it names is there."""

from ....extractor.claim import Claim
from ....extractor.prose.reading import Clause, Reading, Words
from ....extractor.prose.stance import is_meant, is_supposed, is_told, possessor, surely_plans
from ....extractor.uses.surroundings import cells, column_heads
from ...rule import cannot_tell

# How many words before a name still speak of it.
NEAR = 5
NOT_OURS = cannot_tell("no commit had it, and nothing shows that it would be this project's")


def why_not_granted(claim: Claim, name: str) -> str:
    """Why the sentence may be right though there never was such a thing, or ""."""
    if not is_meant(claim, name) or _is_listed_as_wrong(claim, name):
        return "the sentence tells of the past, denies it, or speaks of another project"
    if _plans(claim.reading):
        return "the sentence tells of a plan"
    if is_supposed(claim):
        return "the sentence supposes something"
    reasons = (_why_not_in(claim.reading.words, *place) for place in claim.reading.places_of(name))
    return next(filter(None, reasons), "it is said to be another's" * bool(possessor(claim, name)))


def _plans(reading: Reading) -> bool:
    words = reading.words
    is_awaited = any(each.opener.word == "once" and each.has("ship") for each in reading.clauses)
    is_promised = words.has("will") and words.has("version-word", "next")
    return surely_plans(reading) or is_awaited or is_promised or words.before(2).has("to-come")


def _why_not_in(words: Words, clause: Clause, at: int) -> str:
    near = clause.before(at, NEAR)
    is_denied = near.has("negation", "wrong")
    if clause[at - 1].word in ("see", "use") and not (is_denied or near.has("modal")):
        return ""
    if is_denied or clause.has("ended", "rather"):
        return "the sentence denies it, or says that it has gone"
    # "It was checked by `f`" tells of an earlier step of the program.
    if is_told(clause) and not clause.before(at, 3).says("by"):
        return "the sentence tells of the past"
    # A function is one of a kind, so "a `load()`" is one that might be.
    is_any = clause[at].word.endswith("()") and clause[at - 1].word in ("a", "an")
    # In "examples live in a.py", it is no example.
    marks = (a for a in words.find("illustration") if words[a].start < clause[at].start)
    # "Like `load`, but lazy" compares it with what is there.
    is_example = any(
        words[a].word != "like" or not words.previous(a).is_a("edge", "be") for a in marks
    )
    is_example &= not clause[at - 1].is_a("preposition")
    is_example |= at == 1 and clause[0].word == "say"
    if is_any or is_example or clause.has("unreal"):
        return "the sentence gives it as an example, or as what might be"
    return ""


def _is_listed_as_wrong(claim: Claim, name: str) -> bool:
    row = zip(column_heads(claim), cells(claim.document.lines[claim.line - 1]), strict=False)
    heads = (Reading(head) for head, cell in row if name in cell)
    return any(each.has("wrong", "old", "earlier", "before", "negation") for each in heads)
