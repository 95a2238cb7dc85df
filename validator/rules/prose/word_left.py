"""A distinctive word that a comment shared with its code has left that code."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from ....core.finding import Evidence
from ....core.text import lines_with, offsets_of, squeeze, tokens, words
from ....extractor.claim import Claim
from ....extractor.claims.mention import mentions
from ....extractor.file_roles import is_test
from ....extractor.prose.lexicon import words_of
from ....extractor.prose.stance import is_plain_statement
from ....extractor.prose.tokens import is_distinctive
from ....resolver.changes.comparison import Comparison
from ....resolver.names.reach import reach
from ....resolver.names.referents import sees
from ....resolver.names.symbols import files_defining
from ....resolver.names.usage import is_own_module, use_in
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Lead, Rule, SearchTerm, Verdict, stale

# A name such as MD5 or SHA-256.
_TERM = re.compile(r"[A-Z]{2,8}-?\d{1,3}")
_MAX_SCOPE_LINES = 80
_MAX_LINES_FOR_A_RELATIVE = 25
_DEPTH = 2


class Word(NamedTuple):
    """A `name` is spelled as in code. A `term` such as MD5, or a `library`, is in any case."""

    subject: str
    kind: Literal["name", "term", "library"]
    is_marked: bool = False


class Binding(NamedTuple):
    word: Word
    evidence: Evidence
    relatives: frozenset[str] = frozenset()


def read(claim: Claim) -> Iterator[Word]:
    for mention in mentions(claim):
        if is_distinctive(mention.name) and (mention.is_own or not mention.qualifier):
            yield Word(mention.name, "name", mention.form != "bare" or "_" in mention.name)
    if claim.document.imports:
        # Plain splitting will do, and this runs on nearly every sentence.
        chunks = [chunk.strip(",.;:()") for chunk in claim.text.split()]
        means, determiners = words_of("means"), words_of("determiner")
        for before, chunk in pairwise(("", *chunks)):
            if chunk[-1:].isdigit() and _TERM.fullmatch(chunk):
                yield Word(chunk.replace("-", ""), "term")
            elif before.lower() not in means or chunk in determiners:
                continue
            elif chunk.isalnum() and chunk[2:].islower():
                yield Word(chunk, "library")


def check(word: Word, claim: Claim, view: View) -> Verdict | Lead:
    return Lead("nearby", word.subject, was_imported=word.kind == "library")


def _is_about_the_code(word: Word, claim: Claim, view: View) -> bool:
    text = claim.text
    # The signature rules judge tags and entries, and know that a result is named as code is not.
    names = text.partition(":")[0].partition("(")[0].split(",") if ":" in text else []
    is_entry = text[0] in "@\\:<" or text[1:3] == " `" or word.subject in map(str.strip, names)
    if is_entry or word.subject.endswith(("Error", "Exception")):
        return False
    # Numbered steps quote a specification, with its names.
    step = claim.comment.lines[0].strip().partition(" ")[0]
    if step.endswith(".") and step.replace(".", "").isdigit():
        return False
    if claim.scope.last - claim.scope.first > 2 * _MAX_SCOPE_LINES or _is_around(word, claim):
        return False
    if not is_plain_statement(claim) or claim.reading.has(
        "negation", "comparison", "keyword", "unreal"
    ):
        return False
    if word.kind == "library":
        return not is_own_module(view, word.subject.lower(), claim.path)
    return word.kind == "term" or _may_be_stale(word.subject, claim, view)


def bind(word: Word, claim: Claim, view: View) -> Binding | None:
    scope = claim.scope
    if scope.last - scope.first > _MAX_SCOPE_LINES:
        return None
    if word.kind == "library":
        use = use_in(view, claim.path, scope, word.subject, 1)
        if not use or use.what != "library" or use.step.path != claim.path:
            return None
        return Binding(
            word, view.evidence(*use.step[:2], f"the code used {word.subject}", past=True)
        )
    code = claim.document.code_in(scope, strings=word.kind == "term")
    # Prose does not mind a name's first capital.
    if word.kind == "name" and word.subject not in code:
        word = word._replace(subject=word.subject[0].swapcase() + word.subject[1:])
    spelled, wanted = (
        (code, word.subject) if word.kind == "name" else (code.lower(), word.subject.lower())
    )
    if (start := next(offsets_of(spelled, wanted), None)) is None:
        return None
    # A variable's name, or a key in a test's data, is often just the words for what it held.
    is_assigned = any(
        line.lstrip().split("\0 ")[-1].startswith(("= ", ":= ")) and ".\0" not in line
        for line in lines_with(code, word.subject)
    )
    is_key = is_test(claim.path) and any(each.parent for each in claim.document.named(word.subject))
    if word.kind == "name" and not word.is_marked and (is_assigned or is_key):
        return None
    line = scope.first + code.count("\n", 0, start)
    evidence = view.evidence(
        claim.path, line, f"the code had {code[start : start + len(wanted)]}", past=True
    )
    return Binding(word, evidence, _relatives(word.subject, claim))


def judge(binding: Binding, claim: Claim, view: View) -> Verdict:
    word, document = binding.word, claim.document
    wanted = _folded(word.subject)
    if _is_around(word, claim):
        return HOLDS
    if not _is_about_the_code(word, claim, view):
        return CANNOT_TELL
    if word.kind == "name" and _exists(word.subject, claim, view):
        # It may go on speaking of something that exists, unless a relative took its place.
        arrived = _relatives(word.subject, claim) - binding.relatives
        if len(arrived) != 1:
            return CANNOT_TELL
    reached = reach(view, claim.path, claim.scope, _DEPTH)
    for symbol in reached.symbols:
        other = view.document(symbol.path)
        if not other or wanted in _folded(other.code_in(symbol.definition.span)):
            return HOLDS
    if any(wanted in _folded(module) for module in reached.modules):
        return HOLDS
    if claim.scope.last < claim.scope.first or document.outline.has_errors:
        return CANNOT_TELL
    now = view.evidence(claim.path, claim.scope.first, "this is the code now")
    message = f"this speaks of `{word.subject}`, which its code no longer has"
    return stale(message, binding.evidence, now, doubts={"nearby": True})


def watch(change: Comparison) -> Iterator[SearchTerm]:
    for path, before, after in change.pairs():
        if before and after:
            lost = {each.module for each in before.imports} - {
                each.module for each in after.imports
            }
            yield from (SearchTerm((word,), under=path) for word in sorted(tokens(" ".join(lost))))


def _may_be_stale(name: str, claim: Claim, view: View) -> bool:
    is_short = claim.scope.last - claim.scope.first <= _MAX_LINES_FOR_A_RELATIVE
    return not _exists(name, claim, view) or (is_short and bool(_relatives(name, claim)))


def _exists(name: str, claim: Claim, view: View) -> bool:
    return any(files_defining(view, name, where=lambda path: sees(claim.path, path)))


def _relatives(name: str, claim: Claim) -> frozenset[str]:
    """The names in its code that start with the same word, and that the comment does not have."""
    end = len(name) - len(name.lstrip("_")) + len("".join(words(name)[:1]))
    end += name[end : end + 1] == "_"
    stem = name[:end] if end > 2 else name
    code = claim.document.code_in(claim.scope, strings=False)
    alike = (each for each in (tokens(code) if stem in code else ()) if each.startswith(stem))
    return frozenset(
        each
        for each in alike
        if len(words(each)) == len(words(name)) and each not in claim.comment.text
    )


def _is_around(word: Word, claim: Claim) -> bool:
    document = claim.document
    around = document.function_around(claim.line) or claim.enclosing
    code = document.code_in(around.span if around else claim.scope) + document.code_in(claim.scope)
    return _folded(word.subject) in _folded(code + claim.symbol + claim.path)


def _folded(text: str) -> bytes:
    return squeeze(text.lower().encode()).replace(b"_", b"")


RULES = (
    Rule(
        names=("word-left",),
        kind="prose",
        read=read,
        check=check,
        bind=bind,
        judge=judge,
        watch=watch,
    ),
)
