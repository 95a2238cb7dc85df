"""Resolves a name in the code that its comment is about, where it needs no declaration."""

import re
from typing import NamedTuple

from ...core.change import Thing
from ...core.text import lines_with, offsets_of, words
from ...extractor.claim import Claim
from ...extractor.claims.mention import mentions
from ...extractor.document import Document
from ...extractor.prose.stance import is_meant
from ...extractor.prose.tokens import is_distinctive, is_spelled_as_a_product
from ...extractor.syntax.expression import has_name
from ...extractor.syntax.outline import Span
from ..changes.swaps import edited_lines, swapped_tokens
from ..names.lookup import SELF, member
from ..names.scopes import supplied_otherwise
from ..names.symbols import (
    Symbol,
    definitions_named,
    is_defined,
    is_in_strings,
    is_used,
    kin_of,
    stands_in,
)
from ..resolve import Answer, Found, Missing, Open, doubting, resolve
from ..view import View

_MOST_LINES = 150
_LINES_AROUND = 10
# Code that comes to name a class's interface is still given that class.
_ITS_INTERFACE = "(?:I|T|Base|Abstract){0}|{0}(?:Protocol|Interface|Like)"
# NUL stands for the name.
_BINDS = (
    r"\b(?:let|const|var|val|mut|as|for) (?:[\[{(][\w, ]*)?\0"
    r"|^\s*(?:[\w*<>\[\],]+ )*[*$]*\0(?:, \w+)*(?:: [^=]+)? :?= "
)


class NameBeside(NamedTuple):
    """`offsets` are where it stands in the sentence. `holder` is what stands before its dot.

    With `is_entry`, a class's doc comment lists it among that class's attributes.
    """

    name: str
    offsets: tuple[int, ...]
    is_marked: bool
    holder: str = ""
    is_entry: bool = False

    @property
    def subject(self) -> str:
        return self.name


@resolve.register
def _(mention: NameBeside, claim: Claim, view: View, was: Found | None = None) -> Answer:
    name, document = mention.name, claim.document
    if mention.is_entry:
        return _attribute(name, claim, view, was)
    span = document.surroundings(claim.comment)
    is_long = span.last - span.first > _MOST_LINES
    if document.outline.has_errors or (is_long and not document.function_around(claim.scope.first)):
        return Open("the comment is about no one piece of code")
    if is_long and view.later and not was:
        # In a long function, only what is close shows what was meant.
        first = min(claim.scope.first, claim.comment.line)
        span = Span(first, max(claim.scope.first, claim.comment.last) + _LINES_AROUND)
    # A string may hold a column, a key or a tool of that name.
    code = document.code_in(span, strings="_" in name.strip("_"))
    if (at := next(offsets_of(code, mention.holder + name), None)) is not None:
        return Found(Thing("name", name, claim.path, span.first + code.count("\n", 0, at)), view)
    if not was or not (before := was.view.document(was.thing.path)):
        return Missing()
    if f'"{name}"' in claim.text and stands_in(view, claim.path, name, strings=True):
        return Open("the file still has it in a string")
    old = before.code_in(_around(before, was.thing.line))
    is_local = not mention.holder and _binds(before, old, name)
    is_local = is_local and not stands_in(view, claim.path, name)
    went, came = edited_lines(old, document.code_in(_around(document, claim.scope.first)))
    interface = _ITS_INTERFACE.format(re.escape(name))
    news = [new for each, new in swapped_tokens(went, came) if each == name and new not in SELF]
    news = [e for e in news if not re.fullmatch(interface, e) and not _are_related(view, name, e)]
    # A type may give way to a function that makes one.
    is_swapped = any(new[0].isupper() or not name[0].isupper() or name.isupper() for new in news)
    is_of_function = bool(claim.owner and claim.owner.kind == "function")
    if is_local and not is_defined(view, name) and (is_swapped or not is_used(view, name)):
        # It may be a parameter of what the sentence links to.
        is_theirs = is_used(view, name) and any(each.form == "link" for each in mentions(claim))
        is_taken = is_of_function and _takes(before, name)
        # A doc comment is for callers, who see no variable of the body.
        is_inner = is_of_function and not is_taken and claim.comment.style in ("doc", "docstring")
        # With nothing in its place, only a parameter's unusual name shows what was meant.
        is_telling = is_taken and is_distinctive(name)
        doubts = doubting(
            indirect=not is_swapped and is_telling,
            nearby=not is_swapped and not is_telling,
            rival=is_theirs or is_inner,
        )
        return Missing(doubts=doubts)
    if not is_meant(claim, name):
        return Open("the sentence tells of the past, denies it, or speaks of another project")
    was_ours = is_defined(was.view, name)
    was_code = stands_in(was.view, was.thing.path, name)
    has_left = is_swapped and not stands_in(view, claim.path, name, strings=not was_code)
    # A variable may be renamed while its column or its key stays.
    is_kept = was_code and is_in_strings(view, name, kin_of(claim.path))
    is_marked = mention.is_marked or is_of_function or not name.islower()
    # A like name in its place shows that too, unless the old one is still short for that.
    kept = (set(words(name)).intersection(words(e)) for e in news if not e.endswith(name))
    is_respelled = was_code and any(2 * len(each) >= len(words(name)) for each in kept)
    is_marked |= is_respelled or (has_left and not is_kept)
    # A library may read what a string no longer names.
    is_a_name = is_marked and is_distinctive(name) and (was_code or is_swapped)
    # Products and the types of libraries are spoken of whether the code has them or not.
    is_famous = is_spelled_as_a_product(name) and not was_ours and not has_left
    # A definition that has left all the code is resolved as such, which knows how it may live on.
    if is_a_name and not is_famous and (is_swapped if is_used(view, name) else not was_ours):
        return Missing(doubts=doubting(indirect=True))
    if mention.holder and is_swapped and not has_name(code, name):
        return Missing(doubts=doubting(indirect=True))
    return Open("the code beside it lost the name, which it may still mean as it is used elsewhere")


def _attribute(name: str, claim: Claim, view: View, was: Found | None) -> Answer:
    """The list says whose it is, so a namesake elsewhere does not count."""
    assert claim.owner
    if isinstance(found := member(view, Symbol(claim.path, claim.owner), name), Symbol):
        return Found(found.thing, view)
    if has_name(claim.document.code_in(claim.owner.span), name):
        return Open("the class has that name, though in no declaration that we read")
    return (was and supplied_otherwise(view, was.view, was.thing)) or Missing()


def _are_related(view: View, one: str, other: str) -> bool:
    """Whether one type is declared in terms of the other, and so may go by its name."""
    pairs = ((one, other), (other, one)) if one[0].isupper() and is_used(view, one) else ()
    declared = ((each.definition, b) for a, b in pairs for each in definitions_named(view, a))
    return any(has_name(f"{each.bases} {each.value}", base) for each, base in declared)


def _around(document: Document, line: int) -> Span:
    opened = (e for e in document.definitions if e.line == line and e.kind == "class")
    function = document.function_around(line) or next(opened, None)
    return function.span if function else Span(max(line - _LINES_AROUND, 1), line + _LINES_AROUND)


def _takes(document: Document, name: str) -> bool:
    return any(has_name(each.parameters or "", name) for each in document.definitions)


def _binds(document: Document, code: str, name: str) -> bool:
    """Whether it is a parameter or a variable of that code."""
    is_parameter = _takes(document, name)
    is_variable = any(re.search(_BINDS, line) for line in lines_with(code, name))
    is_shared = any(not each.local for each in document.named(name))
    return (is_parameter or is_variable) and not is_shared and not name[0].isupper()
