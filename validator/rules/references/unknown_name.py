"""A sentence names something that is nowhere in the code: a near miss, or a link to nothing."""

from collections.abc import Iterator

from ....core.text import words
from ....extractor.claim import Claim
from ....extractor.claims.mention import NameMention, mentions
from ....extractor.claims.ownership import shows_definition
from ....extractor.prose.stance import is_plain_statement
from ....extractor.prose.tokens import is_distinctive
from ....extractor.syntax.outline import Definition
from ....resolver.names.referents import files_of, holders, may_have
from ....resolver.names.symbols import is_used
from ....resolver.view import View
from ...rule import CANNOT_TELL, Rule, Verdict, stale

_SHORTEST_NAME = 8
_MIN_WORDS_AROUND_A_GAP = 3
_MIN_WORDS_AFTER_A_PREFIX = 3


def judge(mention: NameMention, claim: Claim, view: View) -> Verdict:
    name = mention.name
    if len(name) < _SHORTEST_NAME or not is_distinctive(name) or is_used(view, name):
        return CANNOT_TELL
    if not is_plain_statement(claim, name) or shows_definition(claim, name):
        return CANNOT_TELL
    named = holders(view, claim.path, mention.qualifier)
    if mention.qualifier and not mention.is_own and not named:
        return CANNOT_TELL
    if any(may_have(view, holder, name) for holder in named):
        return CANNOT_TELL
    near = {each.name: each for each in claim.document.definitions if _is_near(mention, each)}
    near = near or {each.name: each for each in _under_another_prefix(name, claim)}
    if len(near) == 1:
        [real] = near.values()
        evidence = view.evidence(claim.path, real.line, f"this declares {real.name}")
        return stale(
            f"there is no `{name}`; is `{real.name}` meant?", evidence, doubts={"never-held": True}
        )
    is_listed = claim.sentence.section.lower() == "see also" and claim.text.startswith(name)
    if mention.form == "link" and (named or is_listed):
        where = files_of(named[0])[0] if named else claim.path
        evidence = view.evidence(where, 1, f"nothing here or elsewhere defines {name}")
        return stale(
            f"this links to `{name}`, which does not exist", evidence, doubts={"never-held": True}
        )
    return CANNOT_TELL


def _under_another_prefix(name: str, claim: Claim) -> Iterator[Definition]:
    """The file's definitions that the code below uses, and that differ only in their first word."""
    rest = words(name)[1:]
    if len(rest) >= _MIN_WORDS_AFTER_A_PREFIX and "_" in name:
        tail = name.partition("_")[2]
        for each in claim.document.definitions:
            if each.name.partition("_")[2] == tail and each.name in claim.document.code_in(
                claim.scope
            ):
                yield each


def _is_near(mention: NameMention, real: Definition) -> bool:
    """One word is misspelled, or one is missing from the middle of a function's name."""
    if abs(len(real.name) - len(mention.name)) > _SHORTEST_NAME or real.local:
        return False
    said, meant = words(mention.name), words(real.name)
    if len(said) == len(meant):
        differing = [pair for pair in zip(said, meant, strict=True) if pair[0] != pair[1]]
        return len(differing) == 1 and _is_misspelling(*differing[0], mention.form == "call")
    is_callable = real.kind in ("function", "macro") and mention.name[0] == real.name[0]
    if len(said) != len(meant) - 1 or len(said) < _MIN_WORDS_AROUND_A_GAP or not is_callable:
        return False
    return any(said == meant[:at] + meant[at + 1 :] for at in range(1, len(meant) - 1))


def _is_misspelling(said: str, meant: str, is_call: bool) -> bool:
    """Prose inflects names, so `itemIds` is no mistake for `itemId`, unless it is called."""
    if min(len(said), len(meant)) < 4 or not (said + meant).isalpha() or said[0] != meant[0]:
        return False
    if said.startswith(meant.rstrip("ey")) or meant.startswith(said.rstrip("ey")):
        return is_call and abs(len(said) - len(meant)) == 1
    from difflib import SequenceMatcher

    shared = sum(block.size for block in SequenceMatcher(None, said, meant).get_matching_blocks())
    is_slip = len(said) != len(meant) or sorted(said) == sorted(meant) or len(said) > 6
    return is_slip and shared >= max(len(said), len(meant)) - 1


RULES = (Rule(name="unknown-name", kind="reference", read=mentions, judge=judge),)
