"""Reads the names of code that a sentence mentions."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from string import ascii_lowercase
from typing import Literal, NamedTuple

from ..claim import Claim
from ..prose.tokens import is_distinctive
from .path_mention import FILE_ENDINGS, path_mentions

Form = Literal["link", "call", "quoted", "bare"]

_NAME = re.compile(
    r"(?<![\w%\\-])(?<!\w\$)#?[A-Za-z_]\w*+(?:(?:\(\))?(?:\.|::|#|->)[A-Za-z_]\w*+)*+"
)
_SEPARATOR = re.compile(r"(?:\(\))?(?:\.|::|#|->)")
# What the markup of Sphinx, MyST, rustdoc, Epytext, XML, Javadoc and Doxygen puts before a link.
_ROLES = "class meth func attr data exc obj const mod member macro type struct".split()
_LINK_OPENINGS = (
    *(opening % role for role in _ROLES for opening in (":%s:`", "{%s}`")),
    *("[`", "L{", 'cref="'),
)
_DIRECTIVES = "function class method attribute exception".split()
_BEFORE_LINK = (
    *("@link", "@linkplain", "@linkcode", "@see", "@value", "@ref", "\\ref", "autodata::", ":::"),
    *(f"{name}::" for name in _DIRECTIVES),
)
# The groups, pages and macros of Doxygen and YARD have names of their own.
_BEFORE_LABEL = "ingroup defgroup addtogroup page subpage section anchor !macro".split()
_YARD_LINK = r"\{(?:[A-Z][\w:]*)?#[a-z_]+[?!]?\}"
_RUSTDOC_PAGES = ("struct", "enum", "trait", "fn", "macro", "type")
_STANDARD = r"(?:std|str|[fiu]\d+|[iu]size)::"
_ITSELF = ("", "self", "this", "Self", "cls")
_ENTRY_OPENING = r"(?:[-*+|]|#+) (?:<[^<>]*>|[ `*\[.])*"
_ENTRY_TERM = r"(?:[\w./-]|:\w)++(?:\([^()]*\))?+(?:</\w+>|[`*])*(?: *[-:|(\u2013\u2014]|$)"
# What follows a name to say which file has it.
_PLACE = (
    r"(?:\(\))?`?(?:(?: [a-z]+|,? \(?(?:which is )?defined)? (?:in|from) | \()"
    r"`?([\w./-]+\.[a-z]{1,4})\b"
)
# The label of a result need not be a name in the code.
_RESULT_LABEL = r"[a-z_][a-z\d_]*+(?: *, *[a-z_][a-z\d_]*+)*+ *: "
_END_OF_EMPHASIS = r"[^\s_]_(?![\w`(])"
_ADDRESS = r"\]\((?:[^()]|\([^()]*\))*+\)?"
_GENERIC_CALL = r"(?:::)?<[\w<>\[\].:]+>\("
_LONGEST_CHUNK = 200
_PLAINEST_LAST = ("link", "call", "quoted", "bare")


class NameMention(NamedTuple):
    """One part of a dotted name, with the parts before it.

    The qualifier of `path#name` is that path. `is_own` means that the text says `self.name` or
    the like; the qualifier is then the class. `offsets` are where the name stands in the sentence.
    `place` is the file that the sentence says it is in. One that `is_plural` has an "s" after it.
    """

    name: str
    qualifier: tuple[str, ...]
    form: Form
    is_own: bool = False
    offsets: tuple[int, ...] = ()
    place: str = ""
    is_plural: bool = False

    @property
    def subject(self) -> str:
        return ".".join((*self.qualifier, self.name))


@lru_cache(maxsize=4)
def mentions(claim: Claim) -> tuple[NameMention, ...]:
    """Each name that is marked or spelled as code. A plain word is never one."""
    found = [
        each._replace(offsets=(start + each.offsets[0],))
        for chunk, start, given in _chunks(claim)
        for each in _in_chunk(chunk, given)
    ]
    found += _after_paths(claim)
    if any(mention.is_own for mention in found):
        owner = class_around(claim)
        found = [each._replace(qualifier=owner) if each.is_own else each for each in found]
    merged: dict[str, NameMention] = {}
    for each in sorted(found, key=lambda each: _PLAINEST_LAST.index(each.form)):
        if path_mentions(claim):
            each = each._replace(place=_place_after(each, claim.text))
        first = merged.setdefault(each.subject, each)
        merged[each.subject] = first._replace(
            offsets=tuple(sorted({*first.offsets, *each.offsets}))
        )
    return tuple(sorted(merged.values(), key=lambda each: each.offsets))


def _chunks(claim: Claim) -> Iterator[tuple[str, int, Form | None]]:
    """The runs between spaces that may hold a name, with their offsets and any form from markup."""
    text, section = claim.text, claim.sentence.section.lower()
    result_label = section in ("returns", "yields") and re.match(_RESULT_LABEL, text)
    end = result_label.end() if result_label else 0
    is_listing = text.startswith(":members:") or claim.sentence.fence == "autosummary"
    is_markdown = claim.in_page and claim.role != "code" and not claim.path.endswith(".rst")
    for before, chunk in pairwise(("", *text[end:].split())):
        start = text.index(chunk, end)
        end = start + len(chunk)
        is_link = before.endswith(_BEFORE_LINK) or (is_listing and chunk[0] != ":")
        is_link = is_link or (not before and section == "see also")
        is_word = chunk.isalpha() and (chunk.islower() or chunk.istitle())
        if (is_word and not is_link) or _is_label(claim, before, chunk):
            continue
        is_emphasis = is_markdown and re.match(r"_[A-Za-z]", chunk)
        if is_emphasis and re.search(_END_OF_EMPHASIS, claim.sentence.paragraph):
            chunk, start = chunk[1:].removesuffix("_"), start + 1
        # In :func:`a title <target>`, the role says whether the target is code.
        if chunk[0] == "<" and (role := re.search(r":(\w+):`[^`]*$", text[:start])):
            if role[1] not in _ROLES:
                continue
            chunk, start, is_link = chunk[1:], start + 1, True
        elif chunk[0] == "{" and not claim.in_page and re.match(_YARD_LINK, chunk):
            chunk, start, is_link = chunk[1:], start + 1, True
        # In rustdoc a link's address is the path of an item.
        if "::" in chunk and (item := re.search(r"\]\((\w+(?:::\w+)+)(?:\(\))?\)", chunk)):
            chunk, start, is_link = item[1], start + item.start(1), True
        is_private = chunk[:1] == "#" and not claim.in_page and "this.#" in claim.document.text
        is_quoted = is_private or "@code" in before
        yield chunk, start, "link" if is_link else "quoted" if is_quoted else None


def _is_label(claim: Claim, before: str, chunk: str) -> bool:
    """A doc tag, or a name that belongs to the markup and not to the code."""
    if chunk.startswith("[`") and not claim.in_page:
        # A label that the comment defines leads wherever its definition says.
        label = re.escape(chunk.partition("]")[0])
        return bool(re.search(rf"(?m)^\s*{label}\]:\s+\S+$", claim.comment.text))
    is_tag = not before and chunk[0] in "@\\" and chunk[1:].isalpha()
    is_group = before[:1] in ("@", "\\") and before[1:] in _BEFORE_LABEL
    return is_tag or is_group or (before == ".." and chunk[0] == "_")


def _after_paths(claim: Claim) -> Iterator[NameMention]:
    """The parts of the symbol in `path#Type.name`."""
    for path, _, symbol, *_ in (each for each in path_mentions(claim) if each.symbol):
        place = re.search(f"{re.escape(path)}[#:]+(?={re.escape(symbol)})", claim.text)
        parts = [path, *_SEPARATOR.split(symbol)]
        for at, start in enumerate(_starts(symbol, place.end() if place else -1)):
            yield NameMention(parts[at + 1], (parts[at],), "link", offsets=(start,))


def is_keyword(mention: NameMention, claim: Claim) -> bool:
    """Whether an example passes something under that name."""
    end = mention.offsets[0] + len(mention.name)
    is_spaced = claim.text.startswith(" = ", end) and "(" in claim.text[:end]
    return is_spaced or claim.text.startswith(("=", ":", "?:", "?(", '":'), end)


def is_set_as_code(claim: Claim, offset: int) -> bool:
    spans = re.finditer(r"(`+).+?\1|<code>.+?</code>", claim.text)
    return claim.role == "code" or any(each.start() < offset < each.end() for each in spans)


def heads_an_entry(claim: Claim, offset: int) -> bool:
    """A page's heading, row or item that opens with a name is there to document it."""
    is_first = re.fullmatch(_ENTRY_OPENING, claim.text[:offset])
    return claim.in_page and bool(is_first and re.match(_ENTRY_TERM, claim.text[offset:]))


def _place_after(mention: NameMention, text: str) -> str:
    said = re.compile(_PLACE).match(text, mention.offsets[0] + len(mention.name))
    return said[1] if said else ""


def _starts(dotted: str, start: int) -> list[int]:
    """Where each part of a dotted name stands, given where the whole does."""
    return [start, *(start + each.end() for each in _SEPARATOR.finditer(dotted))]


@lru_cache(maxsize=10_000)
def _in_chunk(chunk: str, given: Form | None) -> tuple[NameMention, ...]:
    """A chunk is the text between two spaces."""
    if ".html" in chunk and "://" not in chunk:
        start, _, name = chunk.partition(".html")[0].rpartition(".")
        if start.endswith(_RUSTDOC_PAGES) and name.isidentifier():
            return (NameMention(name, (), "link", offsets=(len(start) + 1,)),)
    if chunk.lstrip("`(").startswith("-D") and "_" in chunk:
        chunk = chunk.replace("-D", "  ", 1)  # A build is given a macro or an option so.
    chunk = re.sub(_ADDRESS, lambda each: " " * len(each[0]), chunk) if "](" in chunk else chunk
    chunk = chunk.partition("#method.")[0].replace("\\_", "_").rstrip()
    # What a call is given may be a path.
    chunk = re.sub(r"""(?<=\w\()["'].*/.*""", "", chunk) if "/" in chunk else chunk
    slashes = chunk.rstrip("/.,").count("/")
    is_address = "://" in chunk or slashes > sum(map(chunk.count, (")/", "`/`", "]/[", "</", "/>")))
    # In prose a slash also joins names, as "or" does.
    is_address &= not all(map(_is_one_name, chunk.strip("().,;:").split("/")))
    if is_address or len(chunk) > _LONGEST_CHUNK or chunk.startswith(("{ref}`", ":ref:`")):
        return ()
    return tuple(each for match in _NAME.finditer(chunk) for each in _parts(match, given))


def _is_one_name(text: str) -> bool:
    return text.isidentifier() and is_distinctive(text)


def _parts(match: re.Match[str], given: Form | None) -> Iterator[NameMention]:
    before, after = match.string[: match.start()], match.string[match.end() :]
    parts = _SEPARATOR.split(match[0])
    # A last underscore marks a prefix, except on the plain word that C++ uses for a member.
    is_pattern = parts[-1].endswith("_") and not parts[-1].endswith("__") and after[:2] != "()"
    is_pattern &= not (match[0][:-1].islower() and not before and after[:1] in ".,;)")
    is_pattern |= parts[0].startswith("_") and before.endswith(("*", ">", "}", "]"))
    is_pattern |= (
        after.startswith(("*", "{", "[")) and not before.endswith("*") and after[:2] != "[]"
    )
    # A name with dots after it is a prefix, and one in brackets like these a blank to fill in.
    is_pattern |= after.startswith(("...", "\u2026")) and not after.startswith("....")
    is_pattern |= before.endswith(("[+", "[-", "${"))
    if before[-1:] == "<" and after[:1] == ">":
        is_component = match[0][0].isupper() and is_distinctive(match[0])
        is_pattern |= match[0].isupper() or not (before[-2:-1].isalnum() or is_component)
    is_file = len(parts) > 1 and not FILE_ENDINGS.isdisjoint(parts[1:]) and after[:1] != "("
    is_foreign = is_file or ("::" in match[0] and re.match(_STANDARD, match[0]))
    # In `fsync(2)`, the number is a section of the system's manual.
    is_foreign = is_foreign or (re.match(r"\([2357]\)", after) and match[0].isalpha())
    # In `size:` the colon makes a keyword, and in :ref:`a` a role.
    is_pattern |= after.startswith(":`") and not before.endswith("`")
    # A type's name stays one in "RowCache-backed".
    is_pattern |= after.startswith("-") and not (match[0][0].isupper() and after.endswith("ed"))
    if is_pattern or is_foreign or after.startswith(("`_", "@", "(s)", "(es)")):
        return
    form = _form(before, after, given if not before.strip("`~.\"'") else None)
    is_own = len(parts) > 1 and parts[0] in _ITSELF
    if not parts[0] and form != "link" and not given:
        # RDoc and Javadoc write a method so, and CSS an id.
        if len(parts) == 2 and is_distinctive(parts[1]) and not before:
            yield NameMention(parts[1], (), "bare", offsets=(1,))
        return
    for at, (name, start) in enumerate(zip(parts, _starts(match[0], match.start()), strict=True)):
        is_last = at == len(parts) - 1
        mention = NameMention(name, tuple(parts[is_own:at]), form, offsets=(start,))
        if is_own and at <= 1:
            if at:
                yield mention._replace(is_own=True)
        elif (at and parts[at - 1][:1].isupper()) or is_distinctive(name):
            if match.string.startswith("()", start + len(name)) and form != "link":
                yield mention._replace(form="call")
            else:
                yield mention if is_last or form != "call" else mention._replace(form="quoted")
        elif form != "bare" and len(name) > 1 and (is_last or name[0].isupper()):
            yield mention


def _form(before: str, after: str, given: Form | None) -> Form:
    # Between the opening and the name may stand `~`, rustdoc's `fn@` or XML's `T:`.
    opening = before.rstrip("~.@")
    opening = opening.rstrip(ascii_lowercase) if before.endswith("@") else opening
    # In :ref:`a title <target>`, the first word is no link, nor is it in [`x` and more](url).
    if opening.endswith("`") and (not after or (opening.endswith("[`") and after == "`")):
        opening = ""
    if given == "link" or opening.endswith(_LINK_OPENINGS) or opening[:-2].endswith('cref="'):
        return "link"
    if after.startswith("(") or re.match(_GENERIC_CALL, after):
        return "call"
    is_quoted = before.endswith(("`", "`<", "<code>", "<c>", "C{")) and after[:1] in "`<>}!?:"
    return "quoted" if is_quoted or given else "bare"


def class_around(claim: Claim) -> tuple[str, ...]:
    enclosing = claim.enclosing
    if not enclosing:
        return ()
    name = enclosing.name if enclosing.kind == "class" else enclosing.parent.rpartition(".")[2]
    return (name,) if name[:1].isupper() else ()
