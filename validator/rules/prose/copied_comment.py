"""A doc comment was copied from a sibling, and still has the word that tells the two apart."""

from collections.abc import Iterator

from ....core.stems import begins_with
from ....core.text import words
from ....extractor.claim import Claim, claims_of, repeated_summaries
from ....extractor.file_roles import is_test
from ....extractor.syntax.outline import Definition
from ....resolver.view import View
from ...rule import CANNOT_TELL, Rule, Subject, Verdict, stale

_FEWEST_WORDS = 4


def read(claim: Claim) -> Iterator[Subject]:
    comment = claim.comment
    is_first = claim.line <= comment.line + 1 and claims_of(claim.document, comment)[0] is claim
    if is_first and comment.style in ("doc", "docstring", "line"):
        yield Subject()


def check(summary: Subject, claim: Claim, view: View) -> Verdict:
    twins = repeated_summaries(claim.document).get(claim.text, ())
    owner = claim.owner if len(twins) == 2 and not is_test(claim.path) else None
    if not owner or owner.kind != "function" or len(words(claim.text)) < _FEWEST_WORDS:
        return CANNOT_TELL
    if any(each.reading.has("twin") for each in claims_of(claim.document, claim.comment)):
        return CANNOT_TELL
    for twin in twins:
        sibling = twin.owner
        if not sibling or (sibling.kind, sibling.parent) != (owner.kind, owner.parent):
            continue
        if twin.sentence.paragraph != claim.sentence.paragraph:
            continue  # The copy was adapted, and this sentence kept on purpose.
        if foreign := _foreign_word(claim, owner, sibling):
            evidence = view.evidence(claim.path, twin.line, f"the same words on {sibling.name}")
            message = f'this was copied from `{sibling.name}` and still says "{foreign}"'
            return stale(message, evidence)
    return CANNOT_TELL


def _foreign_word(claim: Claim, owner: Definition, sibling: Definition) -> str:
    """The one word in which the names differ, or one that only the sibling takes a parameter of."""
    ours, theirs = words(owner.name), words(sibling.name)
    pairs = [pair for pair in zip(ours, theirs, strict=False) if pair[0] != pair[1]]
    telling = set(theirs).difference(ours).intersection(words(str(sibling.parameters or "")))
    if len(ours) == len(theirs) and len(pairs) == 1:
        [(own, foreign)] = pairs
        telling = set() if _has(words(claim.comment.text), own) else {foreign}
    said, code = words(claim.text)[1:], words(claim.document.code_in(owner.span))
    return min((each for each in telling if _has(said, each) and not _has(code, each)), default="")


def _has(text: list[str], word: str) -> bool:
    return any(begins_with(each, word) for each in text)


RULES = (Rule(names=("copied-comment",), kind="prose", read=read, check=check),)
