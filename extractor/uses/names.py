"""Reads the flags, variables, keys, routes, ports and skills that a sentence names."""

import re
from collections.abc import Iterator

from ...core.text import tokens
from ..claim import Claim
from ..claims.mention import mentions
from ..declarations.tools import PLAIN_WORDS, tool_named
from ..prose.tokens import is_distinctive
from .command_lines import program_of
from .runners import SHELLS
from .surroundings import spans
from .use import Use

FLAG = r"(?<![\w-])--[a-z][a-z0-9]{1,30}(?:-[a-z0-9]{1,30}){0,8}(?![\w-])"
_ASSIGNED = r"(?:^|[\s\"'`])([A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+)(?:=|\"?: )"
_KEY = r"""[- ]*["']?([A-Za-z][\w-]*)["']? *[:=]"""
_LOCAL = r"(?:localhost|127\.0\.0\.1|0\.0\.0\.0):(\d{2,5})\b"
_ROUTE = rf"(?:\b(?:GET|POST|PUT|PATCH|DELETE)[ `*|]+|{_LOCAL})(/[\w/{{}}<>:-]*[\w}}>])"
_SAMPLES = frozenset(("yaml", "yml", "toml", "json", "jsonc", "ini", "hcl"))
_ENVIRONMENTS = SHELLS | _SAMPLES | {"env", "dotenv", "properties", "dockerfile"}


def setting_uses(claim: Claim) -> Iterator[Use]:
    text, fence = claim.text, claim.sentence.fence.lower()
    for flag in re.findall(FLAG, text) if "--" in text else ():
        yield Use("flag", flag, program_of(claim, flag))
    if claim.role != "code":
        for mention in mentions(claim) if "_" in text else ():
            name = mention.name
            if (
                "_" in name
                and is_distinctive(name)
                and (name.isupper() or mention.form == "quoted")
            ):
                yield Use("variable" if name.isupper() else "key", name)
    elif (claim.in_page and fence in _ENVIRONMENTS) or fence == "env":
        yield from (Use("variable", name) for name in re.findall(_ASSIGNED, text))
        key = re.match(_KEY, text) if fence in _SAMPLES else None
        if key and not key[1].isupper():
            yield Use("key", key[1])


def address_uses(claim: Claim) -> Iterator[Use]:
    text = claim.text
    for _, route in re.findall(_ROUTE, text) if "/" in text else ():
        yield Use("route", route)
    for port in re.findall(_LOCAL, text) if ":" in text else ():
        yield Use("port", port)
    if claim.role == "prose" and claim.reading.has("port"):
        words = claim.reading.words
        numbers = (words.following(at, "be", "mark").word for at in words.find("port"))
        yield from (Use("port", each) for each in numbers if each.isdecimal() and len(each) > 3)


def tools_in_prose(claim: Claim) -> Iterator[Use]:
    """As in "lint with Biome". In backticks, a tool's name is a command."""
    plain = re.sub(r"`[^`]*`|\S*[/.-]\w\S*", "", claim.text) if claim.role == "prose" else ""
    for word in sorted(tokens(plain)):
        tool = tool_named(word)
        if tool and tool.name == word.lower() and tool.name not in PLAIN_WORDS:
            yield Use("tool", tool.name)


def mcp_uses(claim: Claim) -> Iterator[Use]:
    for mention in mentions(claim) if claim.role != "code" and "_" in claim.text else ():
        name = mention.name
        is_marked = mention.form != "bare" or f"**{name}**" in claim.text
        if is_marked and name.islower() and is_distinctive(name) and not mention.qualifier:
            yield Use("MCP tool", name)


def skill_uses(claim: Claim) -> Iterator[Use]:
    """Skills, an agent's slash commands and subagents are all known by their file's name."""
    for span in spans(claim.text):
        name = span.partition(" ")[0]
        if re.fullmatch(r"/[a-z][\w-]+", name):
            yield Use("skill", name[1:])
        elif re.fullmatch(r"[a-z][\w-]+", span) and claim.reading.has("skill"):
            for clause, at in claim.reading.places_of(span):
                if clause[at + 1].is_a("skill") or clause[at - 1].is_a("skill"):
                    yield Use("skill", span)
