"""Reads the flags, variables, keys, routes, ports, tools and skills that a sentence names."""

import re
from collections.abc import Iterator

from ...core.change import Kind
from ..claim import Claim
from ..claims.mention import mentions
from ..declarations.tools import PLAIN_WORDS, tool_named
from ..prose.reading import Reading
from ..prose.tokens import is_distinctive
from .command_lines import program_given
from .runners import SHELLS
from .surroundings import SPAN, entry_name
from .use import Use

FLAG = r"(?<![\w-])--[a-z][a-z0-9]{1,30}(?:[-_][a-z0-9]{1,30}){0,8}(?![\w-])"
_GO_FLAG = r"(?<![^\s`\[])-([a-z]{3}[a-z0-9]*(?:-[a-z0-9]+)*)(?![\w-])"
_JOINED_KEY = r"[a-z]+(?:[-:][a-z\d]+)+"
_PROPERTY = r"(?:^|`|@code )([a-z]+(?:\.[a-z]+)+(?:-[a-z]+)+)[`}=]"
_ASSIGNED = r"(?:^|[\s\"'`])([A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+)(?:=|\"?: )"
_KEY = r"""^[- ]*["']?(?![A-Z_\d]+\b)([A-Za-z][\w-]*)["']? *[:=]"""
_CRATE = r"""^([a-z][\w-]*) *= *(?:"[\d^~*]|\{ *version)"""
_LOCAL = r"(?:localhost|127\.0\.0\.1|0\.0\.0\.0):"
_ROUTE = rf"(?:\b(?:GET|POST|PUT|PATCH|DELETE)[ `*|]+|{_LOCAL}\d+)(/[\w/{{}}<>:-]*[\w}}>])"
_SAMPLES = frozenset(("yaml", "yml", "toml", "json", "jsonc", "ini", "hcl"))
_ENVIRONMENTS = SHELLS | _SAMPLES | {"env", "dotenv", "properties", "dockerfile"}


def setting_uses(claim: Claim) -> Iterator[Use]:
    text, fence = claim.text, claim.sentence.fence.lower()
    for flag in re.finditer(FLAG, text) if "--" in text else ():
        yield Use("flag", flag[0], (flag.start(),), program_given(claim, flag.start()))
    for flag in re.finditer(_GO_FLAG, text) if "-" in text else ():
        program = program_given(claim, flag.start())
        if program != "go" and (program or "-" in flag[1] or flag.string[flag.end() :][:1] == "`"):
            yield Use("flag", f"--{flag[1]}", (flag.start(),), program)
    if claim.role != "code":
        if claim.in_page and re.fullmatch(_JOINED_KEY, name := entry_name(text)):
            yield Use("key", name, (text.index(name),))
        yield from _matching("key", _PROPERTY, text) if "-" in text else ()
        for each in mentions(claim) if "_" in text else ():
            if "_" in each.name and is_distinctive(each.name):
                if each.name.isupper():
                    yield Use("variable", each.name, each.offsets)
                elif each.form == "quoted":
                    yield Use("key", each.name, each.offsets)
    elif (claim.in_page and fence in _ENVIRONMENTS) or fence == "env":
        yield from _matching("variable", _ASSIGNED, text)
        yield from _matching("key", _PROPERTY, text) if fence == "properties" else ()
        yield from _matching("key", _KEY, text) if fence in _SAMPLES else ()
        yield from _matching("key", r"^\[+(\w+_\w+)\]", text) if fence == "toml" else ()


def script_uses(claim: Claim) -> Iterator[Use]:
    """A table, a list of scripts or "the `lint` target" gives their names without the runner."""
    if claim.in_page and re.fullmatch(r"[a-z]+(?::[a-z][\w-]*)+", name := entry_name(claim.text)):
        yield Use("command", name, (claim.text.index(name),), "npm")
    for runner in ("npm", "make") if claim.in_page else ():
        yield from (e._replace(owner=runner) for e in labelled_uses("command", claim, runner))


def address_uses(claim: Claim) -> Iterator[Use]:
    text = claim.text
    yield from _matching("route", _ROUTE, text) if "/" in text else ()
    yield from _matching("port", _LOCAL + r"(\d{2,5})\b", text) if ":" in text else ()
    if claim.role == "prose" and claim.reading.has("port"):
        words = claim.reading.words
        numbers = (words.following(at, "be", "mark") for at in words.find("port"))
        yield from (Use("port", e.word, (e.start,)) for e in numbers if e.word[3:].isdecimal())


def crate_uses(claim: Claim) -> Iterator[Use]:
    """A line for the reader's own manifest."""
    found = _matching("package", _CRATE, claim.text) if claim.sentence.fence == "toml" else ()
    for crate in found:
        yield crate._replace(owner="rust", elsewhere=True)
        if listed := re.search(r"features *= *\[[^\]]*", claim.text):
            for each in re.finditer(r'"([\w-]+)"', listed[0]):
                yield Use("feature", each[1], (listed.start() + each.start(1),), place=crate.name)


def tools_in_prose(claim: Claim) -> Iterator[Use]:
    """As in "lint with Biome". In backticks, a tool's name is a command."""
    plain = r"`[^`]*`|(?<![\w/.-])(\w+)(?![/.-]?\w)"
    for word in re.finditer(plain, claim.text.lower()) if claim.role == "prose" else ():
        tool = tool_named(word[0])
        if tool and tool.name == word[0] and tool.name not in PLAIN_WORDS:
            yield Use("tool", tool.name, (word.start(),))


def mcp_uses(claim: Claim) -> Iterator[Use]:
    if claim.role == "code" or "_" not in claim.text:
        return
    yield from _matching("MCP tool", r"\bmcp__[\w-]+__([a-z]\w*)", claim.text)
    for mention in (each for each in mentions(claim) if not each.qualifier):
        name = mention.name
        is_marked = mention.form != "bare" or f"**{name}**" in claim.text
        if is_marked and name.islower() and is_distinctive(name) and "__" not in name:
            yield Use("MCP tool", name, mention.offsets)


def skill_uses(claim: Claim) -> Iterator[Use]:
    """Skills, an agent's slash commands and subagents are all known by their file's name."""
    for span in re.finditer(SPAN, claim.text) if "`" in claim.text else ():
        if slashed := re.match(r"/([a-z][\w-]+)(?: |$)", span[1]):
            yield Use("skill", slashed[1], (span.start(1) + 1,))
    yield from labelled_uses("skill", claim)


def listed_features(claim: Claim) -> Iterator[Use]:
    """The entries under a heading such as "Features"."""
    name = entry_name(claim.text) if claim.in_page and "`" in claim.text else ""
    if re.fullmatch(r"[a-z][\w-]+", name) and Reading(claim.sentence.section).has("feature"):
        yield Use("feature", name, (claim.text.index(name),))


def labelled_uses(kind: Kind, claim: Claim, label: str = "") -> Iterator[Use]:
    """A name beside the word for its kind, as in "the `tls` feature"."""
    label = label or kind
    is_labelled = "`" in claim.text and claim.reading.has(label)
    for span in re.finditer(r"`([a-z][\w:-]+)`", claim.text) if is_labelled else ():
        for clause, at in claim.reading.places_of(span[1]):
            if clause[at + 1].is_a(label) or clause[at - 1].is_a(label):
                yield Use(kind, span[1], (span.start(1),))


def _matching(kind: Kind, pattern: str, text: str) -> Iterator[Use]:
    return (Use(kind, each[1], (each.start(1),)) for each in re.finditer(pattern, text))
