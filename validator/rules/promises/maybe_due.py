"""A change gives something up, and a comment may have waited for that. No rule can tell."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

from ....core.change import Change
from ....core.text import lines_with, squeeze, tokens, words
from ....extractor.claim import Claim, claims_in
from ....extractor.claims.migration_promise import awaited_words
from ....extractor.file_roles import is_own_code, is_sample, is_test
from ....extractor.prose.lexicon import entries
from ....resolver.changes.comparison import Comparison
from ....resolver.changes.listing import changes
from ....resolver.names.symbols import defined_in, kin_of
from ...rule import ChangeRule, Verdict, stale
from ._verdicts import HELP

_MOST_QUESTIONS, _MOST_FILES, _MOST_SHOWN = 3, 10, 6
_CUES = ("todo", "fixme", "once", "until", "migrate", "switch")
# The rest of a comment's line from a word such as "once", and the next line.
_CONDITION = re.compile(
    r"(?im)(?:#|//|^ *\*)(?=.*\b(?:todo|fixme|remov|delet|we\b|migrat))"
    r".*?\b(?:once|until|when|after)\b(.*\n?.*)"
)
# A comment needs the first score to be asked about. It gains the second by lying near the change.
_ENOUGH, _NEARBY = 0.2, 0.12


class Due(NamedTuple):
    """A waiting sentence, with what it may have waited for: the likeliest first."""

    score: float
    claim: Claim
    awaited: str
    changes: list[Change]


def maybe_due(comparison: Comparison) -> list[Due]:
    """Its score is the share of the files with a word of its condition that the change edits."""
    if not (given_up := list(_given_up(comparison))):
        return []
    head, edited = comparison.head, Counter[str]()
    for path, (went, came) in comparison.edited_lines.items():
        edited.update(_words(" ".join((*words(path), *went, *came))))
    folders = {each.old.path.rpartition("/")[0] for each in given_up if kin_of(each.old.path)}
    # A wide change edits some lines with any word.
    chance = min(len(comparison.edited_lines) / (len(head.snapshot.blobs) + 100), _ENOUGH / 2)

    lowered = cache(lambda path: (head.text(path) or "").lower())

    def lines(word: str, path: str) -> Iterable[str]:
        """Each file is read, so that a scan and the index give the same ones."""
        return lines_with(lowered(path), word)

    @cache
    def share(word: str) -> float:
        paths = (p for p in head.candidates(word) if p not in comparison.edited_lines and kin_of(p))
        own = filter(is_own_code, paths)
        users = (p for p in own if any(e.lstrip()[:1] not in "#/*" for e in lines(word, p)))
        # With more, it cannot be enough.
        others = sum(1 for _ in islice(users, edited[word] * 12))
        return edited[word] / (others + edited[word] + 2) - chance

    def score(path: str, text: str) -> float:
        is_near = path in comparison.edited_lines or path.rpartition("/")[0] in folders
        return max((share(w) + _NEARBY * is_near for w in _words(text) if edited[w]), default=0)

    having = ((cue, path) for cue in _CUES for path in filter(is_own_code, head.candidates(cue)))
    cued = {path for cue, path in having if any(lines(cue, path))}
    best = {p: score(p, " ".join(_CONDITION.findall(head.text(p) or ""))) for p in sorted(cued)}
    found = []
    for path in sorted(best, key=lambda path: -best[path])[:_MOST_FILES]:
        document = head.document(path) if best[path] >= _ENOUGH else None
        stood = comparison.base.text(comparison.moved_from.get(path, path)) or ""
        for claim in claims_in(document) if document else ():
            said = awaited_words(claim)
            if score(path, said) >= _ENOUGH and claim.wording in squeeze(stood.encode()):
                likely = sorted(given_up, key=lambda each: -_likeness(each, said, path))
                found.append(Due(score(path, said), claim, said, likely[:_MOST_SHOWN]))
    alike = {each.claim.text: each for each in reversed(found)}
    return sorted(alike.values(), key=lambda each: -each.score)[:_MOST_QUESTIONS]


def _given_up(comparison: Comparison) -> Iterator[Change]:
    """Dependencies, tools, folders, modules and classes. A new name or place gives nothing up."""
    for change in changes(comparison, "dependency", "tool", "folder", "file", "symbol"):
        verb, (kind, name, path, *_), new = change
        is_converted = kind == "file" and new and new.name[-3:] != name[-3:]
        if not (verb in ("removed", "replaced") or is_converted) or is_test(path):
            continue
        defined = defined_in(comparison.base, path, name) if kind == "symbol" else ()
        is_class = any(each.definition.kind == "class" for each in defined)
        if is_own_code(path) and not is_sample(path) and (is_class or kind != "symbol"):
            yield change


def _words(text: str) -> set[str]:
    """The words of the lexicon are left out, since any promise may have them."""
    return {word for word in tokens(text.lower()) if word[2:] and word not in entries()}


def _likeness(change: Change, said: str, path: str) -> float:
    """Ranks a change by the words that it shares with the condition, and then with the path."""
    own = set(words(f"{change.old.name} {change.new.name if change.new else ''}"))
    is_large = change.old.kind in ("dependency", "tool", "folder")
    return len(own & {*words(said)}) * 3 + len(own & {*words(path)}) / 2 + is_large


def judge(comparison: Comparison) -> Iterator[tuple[Claim, str, Verdict]]:
    for _, claim, _, ((verb, old, _), *_) in maybe_due(comparison):
        was = comparison.base.evidence(old.path, old.line, "it was here", past=True)
        did = f"{'replaced' if verb == 'moved' else verb} the {old.kind} `{old.name}`"
        message = f"this change {did}: is that what this comment waits for?"
        yield claim, "", stale(message, was, doubts={"unjudged": True}, help=f"if so, {HELP}")


RULES = (ChangeRule(names=("maybe-due",), kind="promise", judge=judge),)
