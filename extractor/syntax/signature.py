"""What a declaration takes and gives, in the same terms for every language."""

from bisect import bisect_left, bisect_right
from functools import cached_property, lru_cache
from typing import NamedTuple

from ...core.change import Thing
from ...core.text import words
from ..claim import Claim
from ..document import Document
from .expression import has_name, tokenize
from .outline import Comment, Definition, Span
from .parts import Part, last_name
from .shapes import Family, Shape, shape_of_type

_SHAPES: tuple[Family, ...] = ("boolean", "list", "mapping", "tuple")
_NO_PART = [Part("", 0, 0)]
_NOTHING = ("void", "None", "()", "Unit", "undefined")


class Parameter(NamedTuple):
    """`name` is "" for a pattern or a bare type. `stars` is * or ** if it gathers the rest."""

    name: str
    stars: str = ""
    default: str = ""
    text: str = ""
    offset: int = 0


class Signature:
    def __init__(self, document: Document, definition: Definition) -> None:
        self.document = document
        self.definition = definition
        self.language = document.language
        self._start, self._body_start, self._end = definition.offsets or (0, 0, 0)

    @cached_property
    def parameters(self) -> list[Parameter]:
        """What the grammar could not read counts as one more, with no name."""
        outer: list[Part] = []
        nested: list[Part] = []
        for each in sorted(self._listed("parameter"), key=lambda part: (part.start, -part.end)):
            (nested if outer and outer[-1].holds(each) else outer).append(each)
        # A piece belongs to the parameter that it is in or after, unless that is a nested one.
        starts = [each.start for each in outer]
        pieces: list[dict[str, list[Part]]] = [{} for _ in outer]
        for kind in ("name", "rest", "default"):
            for piece in self._listed(f"parameter.{kind}"):
                at = bisect_right(starts, piece.start)
                if at and not (nested and any(each.holds(piece) for each in nested)):
                    pieces[at - 1].setdefault(kind, []).append(piece)
        found = [each for some in map(self._read, outer, pieces) for each in some]
        return found + [Parameter("")] * bool(self._listed("error"))

    def parameter(self, name: str) -> Parameter | None:
        """An underscore that marks a name as unused or sets it off from a keyword is ignored."""
        exact = next((each for each in self.parameters if each.name == name), None)
        alike = (each for each in self.parameters if each.name.strip("_") == name.strip("_"))
        return exact or next(alike, None)

    def thing_of(self, parameter: Parameter) -> Thing:
        line, function = self.document.parts.line_at(parameter.offset), self.definition.qualified
        path = self.document.path
        return Thing("parameter", parameter.name, path, line, function, parameter.default)

    @property
    def is_open(self) -> bool:
        """Whether it may take arguments under names that it does not list."""
        is_dynamic = self.language.is_dynamic
        if any(each.name in ("", "_") or (each.stars and is_dynamic) for each in self.parameters):
            return True
        return any(map(self.uses, self.language.all_arguments))

    @property
    def is_binding(self) -> bool:
        """False where a caller may pass more than is declared, as stubs for overriding expect."""
        return not self.language.all_arguments or not self.is_stub

    @property
    def is_constructor(self) -> bool:
        name, language = self.definition.name, self.language
        return name in language.constructors or (
            language.constructs_with_functions and name[:1].isupper()
        )

    @cached_property
    def header(self) -> str:
        """From the decorations to the end of the parameters, with any comments among them."""
        last = self.document.parts.line_at(self._body_start)
        return "\n".join(self.document.lines[self.definition.first - 1 : last])

    @cached_property
    def wrappers(self) -> list[str]:
        if self.definition.first == self.definition.line:
            return []
        above = Span(self.definition.first, self.definition.line - 1)
        return [last_name(each.text) for each in self.document.parts.in_lines("wrapper", above)]

    @cached_property
    def body(self) -> str:
        """With comments and the insides of strings blanked."""
        return self.document.parts.bare(self._body_start, self._end)

    def uses(self, name: str) -> bool:
        return has_name(self.body, name)

    @property
    def calls(self) -> set[str]:
        return self.document.parts.calls(Span(self.definition.line, self.definition.last))

    def inside(self, name: str) -> list[Part]:
        """The parts of one kind in the body, and in the functions there."""
        return self.document.parts.within(name, self._body_start, self._end)

    def own(self, name: str) -> list[Part]:
        """Those that are not in an inner function, though they may be one."""
        inner = self.inside("closure")
        return [p for p in self.inside(name) if not any(f != p and f.holds(p) for f in inner)]

    @cached_property
    def inner(self) -> list[Definition]:
        inside = Span(self.definition.line + 1, self.definition.last)
        functions = (each for each in self.document.definitions if each.kind == "function")
        return [each for each in functions if inside.holds(each.first)]

    @cached_property
    def is_stub(self) -> bool:
        """Whether the body is absent, empty or only fails."""
        start = tokenize(self.body.replace(self.definition.returns, "", 1)[:400])
        first = next((t.text for t in start if t.kind == "name" and t.text != "pass"), "end")
        is_abstract = "NotImplemented" in self.body or "Abstract" in self.body
        return first in ("raise", "throw", "end") or (is_abstract and not self.uses("return"))

    @property
    def result(self) -> str:
        """The declared type, or "" if there is none."""
        return self.definition.returns.lstrip(": ").strip("'\"")

    @property
    def gives_nothing(self) -> bool:
        if self.result or self.language.declares_every_result:
            # A dynamic language gives what it returns, whatever is declared.
            is_given = self.language.is_dynamic and self.returned
            return (not self.result or self.result in _NOTHING) and not is_given
        if not self.language.is_dynamic or self.is_stub or self.definition.name.startswith("__"):
            return False
        return not (self.own("returned") or self.own("yielded") or self.inside("error"))

    @cached_property
    def returned(self) -> list[Part]:
        """The expressions that it returns, less those that say there is no value."""
        found = self.own("returned")
        # A generator may hand over its result through a call that is named for returning.
        for each in self.own("arguments") if self.own("yielded") else ():
            if "return" in words(self.document.parts.callee(each)):
                found.append(each._replace(text=each.text[1:-1].strip()))
        return [each for each in found if each.text not in ("", "None", "null", "undefined")]

    @property
    def raised(self) -> list[Part]:
        """Where `raise` is a method, it is that call's first argument."""
        calls = (p for p in self.inside("arguments") if self.document.parts.callee(p) == "raise")
        firsts = (each._replace(text=each.text.lstrip("(").partition(",")[0]) for each in calls)
        return [*self.inside("raised"), *firsts]

    @property
    def shapes(self) -> list[Shape]:
        """The shapes of all that it can return. It is empty if any of them is unknown."""
        if self.result:
            # A doc comment seldom counts the error among several results.
            is_several = self.language.lists_results and self.result.startswith("(")
            found = [None if is_several else shape_of_type(self.result)]
        else:
            # A wrapper may give anything, but one that drives a generator gives what that returns.
            is_plain = all(each.endswith("method") for each in self.wrappers)
            is_known = is_plain or self.own("yielded")
            found = list(map(self.shape_of, self.returned)) if is_known else []
        return [shape for shape in found if shape] if all(found) else []

    def shape_of(self, returned: Part) -> Shape | None:
        """Only a literal or a plain test has one."""
        within, place = self.document.parts.within, returned[1:]
        if returned.text[0] == "(" and place in (p[1:] for p in within("arguments", *place)):
            return shape_of_type(returned.text)
        family = next((f for f in _SHAPES if returned in within(f"returned.{f}", *place)), None)
        items = within("item", *place) if family == "tuple" else []
        is_spread = any(each.text.startswith("*") for each in items)
        return Shape(family, 0 if is_spread else len(items)) if family else None

    def _listed(self, name: str) -> list[Part]:
        return self.document.parts.within(name, self._start, self._body_start)

    def _read(self, whole: Part, pieces: dict[str, list[Part]]) -> list[Parameter]:
        """A declaration such as `a, b int` gives one parameter for each name."""
        if whole.text in ("*", "/", "void"):
            return []
        rest, default = (pieces.get(kind, _NO_PART)[0] for kind in ("rest", "default"))
        names = [each.text.strip("`") for each in pieces.get("name", ()) if not default.holds(each)]
        more = (rest.text.replace("...", "*"), default.text, whole.text, whole.start)
        return [Parameter(name, *more) for name in names or [""]]


def signature_of(claim: Claim) -> Signature | None:
    """That of the function which the comment documents, or of the class's constructor."""
    return _signature_of(claim.document, claim.comment)


@lru_cache(maxsize=4)
def _signature_of(document: Document, comment: Comment) -> Signature | None:
    owner = document.owner_of(comment)
    is_inline = comment.style != "docstring" and document.code[comment.last - 1].strip()
    if not owner or is_inline or comment.style == "trailing" or _is_overload(document, comment):
        return None
    if owner.kind == "class" and owner.parameters is None:
        named = (each for name in document.language.constructors for each in document.named(name))
        inside = [each for each in named if each.parent == owner.qualified]
        return Signature(document, inside[-1]) if len({e.name for e in inside}) == 1 else None
    is_function = owner.kind == "function" and document.language.is_dynamic
    return Signature(document, owner) if owner.parameters is not None or is_function else None


def _is_overload(document: Document, comment: Comment) -> bool:
    """Doc blocks that are stacked on one function each give another way to call it."""
    if comment.style != "doc":
        return False
    at = bisect_left(document.comments, comment.line, key=lambda each: each.line)
    beside = (*document.comments[max(at - 1, 0) : at], *document.comments[at + 1 : at + 2])
    return any(
        each.style == "doc"
        and "@param" in each.text
        and document.owner_of(each) is document.owner_of(comment)
        for each in beside
    )
