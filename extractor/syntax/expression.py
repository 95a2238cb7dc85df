"""Works out constant expressions in any of our languages, without running them."""

import operator
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ...core.text import offsets_of, words
from .brackets import STRING
from .units import UNITS
from .value import Value

Lookup = Callable[[str], Value | None]

_TOKEN = (
    rf"(?P<text>(?:\b[bru])?(?:{STRING})|(?<![\w:]):[a-z]\w*\b(?!:))"
    r"|(?P<number>(?<![\w.])(?:0[xX][\da-fA-F_]+|0[bo][\d_]+"
    r"|(?:\d[\d_]*+(?:\.\d[\d_]*+|\.(?![\w.]))?|\.\d++)(?:[eE][-+]?\d++)?))(?P<suffix>\w*+)"
    r"|(?P<name>[$@]?[A-Za-z_]\w*+(?:(?:\??\.|::|->)\$?[A-Za-z_]\w*+)*+)"
    r"|(?P<mark>\*\*|<<|>>|[<>=!:]=|=>|\S)"
)
_WORDS = {
    **{word: Value("flag", text=word) for word in ("true", "false")},
    **{word: Value("none", text="none") for word in ("none", "null", "nil", "nullptr")},
}
_OPERATORS: dict[str, tuple[int, Callable[[float, float], float]]] = {
    "<<": (1, lambda a, b: a * 2**b),
    "+": (2, operator.add),
    "-": (2, operator.sub),
    "*": (3, operator.mul),
    "/": (3, operator.truediv),
    "**": (4, lambda a, b: float(a) ** int(b)),
}
_NUMBER = r"(0[xbo][\da-f_]+|[\d_.]+(?:e[-+]?\d+)?)_?(?:[ulfdn]{0,3}|[uif](?:\d+|size)|(\w+))"
_CASTS = ("int", "uint", "float", "u", "i", "f", "usize", "long", "double", "Duration", "Some")
_DURATIONS = ("Duration", "TimeSpan", "TimeUnit", "chrono")
_MAX_NESTING = 20


class Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int


def tokenize(code: str) -> list[Token]:
    return [
        Token("number" if m["number"] else m.lastgroup or "", m[0], m.start(), m.end())
        for m in re.finditer(_TOKEN, code)
    ]


def name_parts(name: str) -> list[str]:
    """Those of `a.b`, `a?.b`, `a::b` or `$a->b`."""
    return name.replace("::", ".").replace("->", ".").replace("?", "").replace("$", "").split(".")


def has_name(code: str, name: str) -> bool:
    return next(offsets_of(code, name), -1) >= 0


def neighbours(code: str, name: str) -> Iterator[tuple[str, str]]:
    """The tokens before and after each use of a name, or of a member of that name."""
    texts = ["", *(token.text for token in tokenize(code)), ""] if name in code else []
    for at, text in enumerate(texts):
        if text and name_parts(text)[-1] == name:
            yield texts[at - 1], texts[at + 1]


def evaluate(code: str, lookup: Lookup = lambda name: None) -> Value | None:
    """None unless the whole of `code` is constant."""
    reader = Reader(tokenize(code), lookup)
    value, end = reader.longest(0)
    return value if end == len(reader.tokens) else None


class Reader:
    """Each method takes the position of a token, and gives a value and the position after it."""

    def __init__(self, tokens: list[Token], lookup: Lookup) -> None:
        self.tokens = tokens
        self._lookup = lookup
        self._nesting = 0

    def longest(self, at: int, above: int = 0) -> tuple[Value | None, int]:
        """The longest constant expression that starts here."""
        self._nesting += 1
        left, at = self._operand(at) if self._nesting < _MAX_NESTING else (None, at)
        while left and (found := _OPERATORS.get(self._text(at))) and found[0] > above:
            right, end = self.longest(at + 1, found[0])
            if not right or not (combined := _combine(left, self._text(at), right)):
                break
            left, at = combined, end
        self._nesting -= 1
        return left, at

    def longest_within(self, at: int) -> tuple[Value | None, int]:
        """The same amid other code: in `n * 4 + 1`, the 4 belongs to the product."""
        found = _OPERATORS.get(self._text(at - 1)) if at else None
        is_product = found and found[0] == _OPERATORS["*"][0]
        return self.longest(at, _OPERATORS["+"][0] if is_product else 0)

    def _text(self, at: int) -> str:
        return self.tokens[at].text if at < len(self.tokens) else ""

    def _operand(self, at: int) -> tuple[Value | None, int]:
        value, end = self._primary(at)
        if value and self._text(end) == "as":
            end += 2
        if value and self._text(end) == "." and (unit := UNITS.get(self._text(end + 1))):
            return value.in_unit(unit), end + 2
        if value and self._text(end) == "," and "TimeUnit." in self._text(end + 1):
            return value.in_unit(UNITS.get(self._text(end + 1).rpartition(".")[2].lower())), end + 2
        return (value, end) if value else (None, at)

    def _primary(self, at: int) -> tuple[Value | None, int]:
        if at >= len(self.tokens):
            return None, at
        kind, text = self.tokens[at][:2]
        if kind == "number":
            return _number(text), at + 1
        if kind == "text":
            return _quoted(text), at + 1
        if kind == "name":
            if self._text(at + 1) == "(":
                return self._call(text, at + 2)
            return _WORDS.get(text.lower()) or _unit_named(text) or self._lookup(text), at + 1
        if text == "-":
            value, end = self.longest(at + 1, 3)
            return value._replace(number=-value.number) if value and value.is_numeric else None, end
        if text == "(":
            value, end = self.longest(at + 1)
            return value if self._text(end) == ")" else None, end + 1
        return self._list(at + 1) if text == "[" else (None, at)

    def _list(self, at: int) -> tuple[Value | None, int]:
        items = []
        while self._text(at) != "]":
            item, at = self.longest(at)
            if not item or self._text(at) not in (",", "]"):
                return None, at
            items.append(str(item))
            at += self._text(at) == ","
        return Value("list", text=f"[{', '.join(sorted(items))}]"), at + 1

    def _call(self, name: str, at: int) -> tuple[Value | None, int]:
        """Only casts and the standard ways to write a duration."""
        *owners, last = name_parts(name)
        unit = None
        if last == "timedelta" and self._text(at + 1) == "=":
            unit, at = UNITS.get(self._text(at)), at + 2
        elif kinds := [n for n, owner in enumerate(owners, 1) if owner in _DURATIONS]:
            unit = next(filter(None, map(UNITS.get, words([*owners, last][kinds[-1]]))), None)
        if not unit and last.rstrip("0123456789") not in _CASTS and not name.endswith("::from"):
            return None, at
        value, end = self.longest(at)
        return value.in_unit(unit) if value and self._text(end) == ")" else None, end + 1


def _combine(left: Value, mark: str, right: Value) -> Value | None:
    if not left.is_numeric or not right.is_numeric:
        return None
    measured = [each for each in (left, right) if each.kind != "number"]
    if len(measured) == (2 if mark not in "+-" else 1):
        return None
    try:
        number = _OPERATORS[mark][1](left.number, right.number)
        whole = operator.floordiv if mark == "/" else _OPERATORS[mark][1]
        also = whole(left.also or left.number, right.also or right.number)
    except (ArithmeticError, ValueError):
        return None
    if not abs(number) < 1e30:
        return None
    value = (measured or [left])[0]._replace(number=number, sources=left.sources + right.sources)
    return value._replace(also=None if measured or also == number else also)


def _number(text: str) -> Value | None:
    found = re.fullmatch(_NUMBER, text.lower()[:60])
    if not found or (found[2] and found[2] not in UNITS):
        return None
    digits = found[1].replace("_", "")
    if digits.isdigit() and digits[0] == "0":
        digits = f"0o{digits}"
    try:
        number = int(digits, 0) if digits[1:2] in ("x", "b", "o") else float(digits)
    except ValueError:
        return None
    value = Value("number", number, also=int(digits[2:]) if digits[1:2] == "o" else None)
    return value.in_unit(UNITS.get(found[2])) if number < 1e30 else None


def _quoted(literal: str) -> Value:
    text = literal[1:] if literal[0] == ":" else literal.lstrip("bru")[1:-1]
    spelling = text.lstrip("0123456789")
    digits, spelling = text[: len(text) - len(spelling)], spelling.removeprefix(" ")
    unit = UNITS.get({"m": "min", "d": "day"}.get(spelling, spelling.lower()))
    if unit and 0 < len(digits) < 10 and len(spelling) < 4:
        return Value("number", int(digits)).in_unit(unit)
    return Value("text", text=text.replace("\\", ""))


def _unit_named(name: str) -> Value | None:
    """Go's `time.Second`."""
    unit = UNITS.get(name[5:].lower()) if name.startswith("time.") else None
    return Value("number", 1).in_unit(unit) if unit and name[5].isupper() else None
