"""What a declaration takes and gives, in the same terms for every language."""

import re
from functools import cached_property, lru_cache
from typing import NamedTuple

from ..claim import Claim
from ..document import Document
from .brackets import STRING, bracketed, partition_outside, split_outside, top_level
from .outline import Comment, Definition, Span
from .shapes import Shape, shape_of_expression, shape_of_type

_NAME_LAST = ("java", "csharp", "c", "cpp")
_UNTYPED = ("python", "ruby", "javascript", "php", "typescript", "tsx")
_CONSTRUCTORS = ("__init__", "__new__", "constructor", "initialize")
_C_TYPES = ("int", "char", "long", "short", "float", "double", "unsigned", "bool", "const", "void")
_ANNOTATION = r"@[\w.]+(?:\([^()]*\))?"
_NOTHING = ("void", "None", "()", "Unit", "undefined")
_MAX_EXPRESSION = 2000
_CALLBACK = r"(?s)\{.*(?:=>|\bfunction\b|\byield\b|\breturn [^;\n]*\), )"
_ALL_ARGUMENTS = r"\b(?:arguments|func_get_args?|func_num_args)\b"


class Parameter(NamedTuple):
    """`name` is "" for a `pattern` or a bare type. `stars` is * or ** if it gathers the rest."""

    name: str
    stars: str = ""
    annotation: str = ""
    default: str = ""
    pattern: str = ""


class Signature:
    def __init__(self, document: Document, definition: Definition) -> None:
        self.document = document
        self.definition = definition
        self._language = document.language.name

    @cached_property
    def parameters(self) -> list[Parameter]:
        text = self.definition.parameters or ""
        marker = "#.*" if self._language in ("python", "ruby") else r"//.*|/\*(?s:.*?)\*/"
        text = re.sub(rf"({STRING})|{marker}", lambda match: match[1] or " ", text)
        text = text[1:-1] if text[:1] in ("(", "[") else text
        parts = split_outside(text, angles=self._language not in ("python", "ruby", "php"))
        return [self._parameter(part) for part in parts if part not in ("*", "/", "void")]

    def parameter(self, name: str) -> Parameter | None:
        """An underscore that marks a name as unused or sets it off from a keyword is ignored."""
        exact = next((each for each in self.parameters if each.name == name), None)
        alike = (each for each in self.parameters if each.name.strip("_") == name.strip("_"))
        return exact or next(alike, None)

    @property
    def is_open(self) -> bool:
        """Whether it may take arguments under names that it does not list."""
        if any(not each.name for each in self.parameters):
            return True
        if self._language in ("javascript", "php") and re.search(_ALL_ARGUMENTS, self.body):
            return True
        return self._language in _UNTYPED and any(each.stars for each in self.parameters)

    @property
    def is_binding(self) -> bool:
        """False where a caller may pass more than is declared, as stubs for overriding expect."""
        return self._language not in ("javascript", "php") or not self.is_stub

    @cached_property
    def header(self) -> str:
        """From the decorations to the end of the parameters, with any comments among them."""
        return "\n".join(self.document.lines[self.definition.first - 1 : self._body_start[0]])

    @cached_property
    def wrappers(self) -> list[str]:
        """Decorators, which unlike annotations may change what the function takes and gives."""
        above = self.document.code[self.definition.first - 1 : self.definition.line - 1]
        is_wrapped = self._language == "python"
        return re.findall(r"(?m)^\s*@([\w.]+)", "\n".join(above)) if is_wrapped else []

    @cached_property
    def body(self) -> str:
        """With comments and the insides of strings blanked."""
        return self._after_header(self.document.bare_code)

    @cached_property
    def own_body(self) -> str:
        """The code with its strings, less that of the functions inside it."""
        lines = list(self.document.code[: self.definition.last])
        for inner in self.inner:
            lines[inner.first - 1 : inner.last] = [""] * (inner.last - inner.first + 1)
        return self._after_header(lines)

    @cached_property
    def inner(self) -> list[Definition]:
        inside = Span(self.definition.line + 1, self.definition.last)
        functions = (each for each in self.document.definitions if each.kind == "function")
        return [each for each in functions if inside.holds(each.first)]

    @property
    def is_stub(self) -> bool:
        """Whether the body is absent, empty or only fails."""
        body = self.body.replace(self.definition.returns, "", 1)
        names = [name for name in re.findall(r"[A-Za-z_$]\w*", body[:400]) if name != "pass"]
        return not names or names[0] in ("raise", "throw", "end") or self._only_fails

    @property
    def result(self) -> str:
        """The declared type, or "" if there is none."""
        return self.definition.returns.lstrip(": ").strip("'\"")

    @property
    def gives_nothing(self) -> bool:
        if self.result or self._language in ("go", "rust"):
            return not self.result or self.result in _NOTHING
        if self._language not in _UNTYPED or self._language == "ruby" or self.is_stub:
            return False
        is_expression = self._language != "python" and not re.match(r"\s*(?:=>\s*)?\{", self.body)
        code = self.own_body if self._language == "python" else self.body
        gives = re.search(r"\breturn\b[ \t]*[^\s;}]|\byield\b", code)
        return not gives and not is_expression and not self.definition.name.startswith("__")

    @property
    def shapes(self) -> list[Shape]:
        """Of all that it can return, or none if any of it is unknown."""
        if self.result:
            # Go's results are no tuple: a doc comment seldom counts the error among them.
            is_several = self._language == "go" and self.result.startswith("(")
            found = [None if is_several else shape_of_type(self.result)]
        else:
            # A callback's `return` cannot be told from the function's own.
            is_flat = self._language == "javascript" and not re.search(_CALLBACK, self.body)
            is_plain = (self._language == "python" or is_flat) and all(
                each.endswith(("method", "inlineCallbacks", "log_function"))
                for each in self.wrappers
            )
            found = [shape_of_expression(each) for each in self.returned] if is_plain else []
        return [shape for shape in found if shape] if all(found) else []

    @property
    def returned(self) -> list[str]:
        """The expression of each `return`, as far as the end of its statement."""
        found = []
        for match in re.finditer(r"\b(?:return |returnValue(?=\())", self.own_body):
            rest = self.own_body[match.end() : match.end() + _MAX_EXPRESSION]
            rest = re.sub(r"\n(?=\s*[&|?:.+])|(?<=[&|?+])\n", " ", rest)
            end = next((at for mark, at in top_level(rest) if mark in "\n;}"), len(rest))
            found.append(rest[:end].strip())
        return [each for each in found if each not in ("", "None", "null", "undefined")]

    @property
    def _only_fails(self) -> bool:
        last = self.body.rstrip("}; \n")
        return "return" not in last and bool(re.search("NotImplemented|Abstract", last))

    @cached_property
    def _body_start(self) -> tuple[int, int]:
        definition = self.definition
        text = "\n".join(self.document.lines[definition.line - 1 : definition.last])
        parameters = definition.parameters or definition.name
        header = text[: max(text.find(parameters), 0) + len(parameters)]
        return definition.line + header.count("\n"), len(header.rpartition("\n")[2])

    def _after_header(self, lines: list[str]) -> str:
        line, column = self._body_start
        return "\n".join(lines[line - 1 : self.definition.last])[column:]

    def _parameter(self, text: str) -> Parameter:
        language = self._language
        text, default = partition_outside(text, "=", angles=language not in ("python", "ruby"))
        text = re.sub(_ANNOTATION, " ", text).strip()
        while text.startswith("#[") or (language == "csharp" and text.startswith("[")):
            text = bracketed(text.removeprefix("#"))[1].strip()
        stars = "*" if "..." in text.partition(":")[0] else ""
        if language == "php":
            found = re.search(r"\$(\w+)", text)
            return Parameter(found[1] if found else "", stars, text.partition("$")[0], default)
        if language == "go":
            name, _, annotation = text.partition(" ")
            return Parameter(name if name.isidentifier() else "", stars, annotation)
        if language in _NAME_LAST:
            return Parameter(_last_name(text), stars, text, default)
        head, annotation = partition_outside(text, ":")
        if language == "ruby":
            annotation, default = "", default or annotation
        found = re.fullmatch(r"(?:[&']*\w+ )*(\*{0,2})(?:\.\.\.|&)?\s*([\w$]+)\??", head)
        if not found:
            return Parameter("", pattern=head)
        return Parameter(found[2], found[1] or stars, annotation, default)


def signature_of(claim: Claim) -> Signature | None:
    """That of the function which the comment documents, or of the class's constructor."""
    return _signature_of(claim.document, claim.comment)


@lru_cache(maxsize=4)
def _signature_of(document: Document, comment: Comment) -> Signature | None:
    owner = document.owner_of(comment)
    is_inline = comment.style != "docstring" and document.code[comment.last - 1].strip()
    if not owner or is_inline or comment.style == "trailing":
        return None
    if owner.kind == "class" and owner.parameters is None:
        named = (each for name in _CONSTRUCTORS for each in document.named(name))
        inside = [each for each in named if each.parent == owner.qualified]
        return Signature(document, inside[-1]) if len({e.name for e in inside}) == 1 else None
    is_function = owner.kind == "function" and document.language.name == "ruby"
    return Signature(document, owner) if owner.parameters is not None or is_function else None


def _last_name(declaration: str) -> str:
    if pointer := re.search(r"\(\s*[*&^]\s*(?:const )?(\w*)", declaration):
        return pointer[1]
    declaration = re.sub(r"\[[^\[\]]*\]", " ", declaration).strip()
    found = re.search(r"[\s*&>.](\w+)$", declaration[-100:])
    is_bare_type = re.fullmatch(r"(?:(?:const|struct|enum|unsigned) )+\w+", declaration)
    return found[1] if found and found[1] not in _C_TYPES and not is_bare_type else ""
