"""A sentence counts a folder's files or a collection's members, and there are more or fewer now."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ....core.text import longest_token
from ....extractor.claim import Claim
from ....extractor.claims.quantity import NUMERALS
from ....extractor.file_roles import is_readme
from ....extractor.prose.stance import is_asserted
from ....resolver.changes.comparison import Comparison
from ....resolver.project.places import is_about_this_repository
from ....resolver.values.counts import countable
from ....resolver.view import View, folders_above
from ...rule import CANNOT_TELL, HOLDS, Lead, Rule, SearchTerm, Verdict, stale


class Count(NamedTuple):
    """`nouns` are the words after the number, of which the last is a plural."""

    number: int
    nouns: tuple[str, ...]

    @property
    def subject(self) -> str:
        return f"{self.number} {' '.join(self.nouns)}"


def read(claim: Claim) -> Iterator[Count]:
    # Only a comment's opening tells what its declaration holds.
    is_opening = claim.owner and claim.line - claim.comment.line < 2
    is_beside = ("/" in claim.text or "`" in claim.text) if claim.in_page else is_opening
    if not is_beside or not (claim.reading.has("cardinal") or re.search(r"\d [a-z]", claim.text)):
        return
    words = claim.reading.words
    for at in words.find("cardinal", "number"):
        word = words[at].word
        number = NUMERALS.index(word) if word in NUMERALS else word.isdecimal() and int(word)
        nouns = list(words.after(at, 3))
        ends = [end for end, each in enumerate(nouns, 1) if each.word.endswith("s")]
        if number < 2 or not ends or words[at - 1].is_a("roughly", "operator", "number"):
            continue
        if all(e.is_a("word") and not e.is_a("preposition", "be", "and") for e in nouns[: ends[0]]):
            yield Count(number, tuple(each.word for each in nouns[: ends[0]]))


def check(count: Count, claim: Claim, view: View) -> Verdict | Lead:
    sizes = [size for size, _ in countable(view, claim, count.nouns).values()]
    return Lead("written") if sizes and count.number not in sizes else CANNOT_TELL


def bind(count: Count, claim: Claim, view: View) -> tuple[Count, str] | None:
    found = countable(view, claim, count.nouns)
    what = next((what for what, (size, _) in found.items() if size == count.number), "")
    return (count, what) if what and is_asserted(claim) else None


def judge(binding: tuple[Count, str], claim: Claim, view: View) -> Verdict:
    count, what = binding
    found = countable(view, claim, count.nouns)
    if any(size == count.number for size, _ in found.values()):
        return HOLDS
    if what not in found:
        return CANNOT_TELL
    size, evidence = found[what]
    message = f"the {what} number {size} now, not {count.number}"
    # Other pages, such as a design, tell how things were on one day.
    is_kept_true = is_readme(claim.path) or is_about_this_repository(view, claim.path)
    return stale(message, evidence, doubts={"nearby": claim.in_page and not is_kept_true})


def watch(change: Comparison) -> Iterator[SearchTerm]:
    moved = (*change.added, *change.deleted)
    folders = {folder for path in moved for folder in folders_above(path)[:2]}
    number = rf"\b(?:\d+|(?i:{'|'.join(NUMERALS[2:])})) [a-z]"
    for name in {folder.rstrip("/").rpartition("/")[2] for folder in folders} - {""}:
        folder = rf"{re.escape(name)}[/`]"
        yield SearchTerm((longest_token(name),), f"{folder}.*{number}|{number}.*{folder}")
    for _, definition in (*change.added_symbols, *change.removed_symbols):
        if (owner := definition.parent).isidentifier() and definition.kind != "function":
            yield SearchTerm((owner,), f"`{owner}`.*{number}|{number}.*`{owner}`")


RULES = (
    Rule(
        names=("count-changed",),
        kind="value",
        cues=("number", "cardinal"),
        read=read,
        check=check,
        bind=bind,
        judge=judge,
        watch=watch,
        reads=("comments", "pages"),
    ),
)
