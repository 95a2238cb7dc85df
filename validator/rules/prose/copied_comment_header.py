"""A file's opening comment was copied from a file beside it, and still names that file's topic."""

import posixpath
from collections.abc import Iterator

from ....core.stems import stem
from ....core.text import squeeze, words
from ....extractor.claim import Claim
from ....extractor.file_roles import is_fixture
from ....resolver.view import View
from ...rule import CANNOT_TELL, Rule, Verdict, stale
from .copied_comment import Summary

# A shebang, an encoding or a licence may come before.
_FIRST_COMMENTS = 3
_OPENING_CHARACTERS = 3000
_SHORTEST_WORD = 4
_FEWEST_WORDS = 3


def read(claim: Claim) -> Iterator[Summary]:
    comment, document = claim.comment, claim.document
    is_early = claim.line <= comment.line + 1 and comment in document.comments[:_FIRST_COMMENTS]
    # A directive, such as a build constraint, opens with no plain word.
    if is_early and claim.text.split()[0].isalpha() and document.claims_of(comment)[0] is claim:
        yield Summary()


def check(summary: Summary, claim: Claim, view: View) -> Verdict:
    folder, name = claim.path[: claim.path.rfind("/") + 1], posixpath.basename(claim.path)
    own, ending = posixpath.splitext(name.lower())
    said = words(claim.text)
    if len(said) < _FEWEST_WORDS or claim.owner or is_fixture(claim.path):
        return CANNOT_TELL
    document = claim.document
    if any(map(str.strip, document.code[: claim.comment.line - 1])):
        return CANNOT_TELL
    ours = f"{claim.path} {document.code_in(document.whole)}".lower()
    foreign = [each for each in said if len(each) >= _SHORTEST_WORD and stem(each) not in ours]
    siblings = [each for each in view.listing(folder) if each != name and each.endswith(ending)]

    def has_it(sibling: str) -> bool:
        opening = (view.text(folder + sibling) or "")[:_OPENING_CHARACTERS]
        return claim.wording in squeeze(opening.encode())

    for sibling in siblings:
        word = next((each for each in foreign if each in sibling.lower()), "")
        # What many files open with is the project's boilerplate.
        if word and has_it(sibling) and sum(map(has_it, siblings)) == 1:
            if _tells_apart(own, sibling, claim):
                break
            evidence = view.evidence(folder + sibling, 1, "this file opens with the same words")
            message = f'this was copied from `{sibling}` and still says "{word}"'
            return stale(message, evidence, doubts={"never-held": True})
    return CANNOT_TELL


def _tells_apart(own: str, sibling: str, claim: Claim) -> bool:
    """Whether the comment also has what only this file's name has, so that it covers both."""
    only_ours = (each for each in words(own) if each not in sibling.lower())
    return any(stem(each) in claim.comment.text.lower() for each in only_ours)


RULES = (Rule(names=("copied-comment",), kind="prose", read=read, check=check),)
