"""Reads the commands that a sentence or an example tells its reader to run."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise, takewhile

from ...core.text import tokens
from ..claim import Claim
from ..declarations.tools import tool_named
from . import runners
from .surroundings import SPAN, example_of
from .use import Use, merged

_TOKEN = r"""(&&|\|\||[;|](?= |$))|(?:"[^"]*"|'[^']*'|(?!&&|; )\S)+"""
_QUOTED = r"""[`'"](?! )([^`'"]+)(?=[`'"])"""
_SUBCOMMAND = r"[a-z][a-z0-9]*(?:[-:][a-z0-9]+)*"
_EXTRAS = r"(\.|[\w-]+)\[([\w, -]+)\]"
_SCRIPT = r"\./|(?:python3?|node|bash|sh|ruby|php) [\w./-]+\.\w+"
_RUN_FILES = runners.INTERPRETERS | {"bash", "sh", "source", "run"}
_PROMPTS = ("$", "%", ">", "usage:", "Usage:")
# An option and what it does, in columns, and the line above them that says whose help it is.
_ROW_OF_HELP = r" *(?:-\w,? )?--[\w-]+(?:[ =]\S+)?  +[A-Za-z]+ [a-z]"
_HELP_OF = r"(?im)^(?:\$ |usage:\s+)([\w./-]+)"


class Word(str):
    """A word of a command, without its quotes. `at` is where it starts in the sentence."""

    at: int

    @classmethod
    def of(cls, text: str, at: int) -> "Word":
        word = cls(text)
        word.at = at
        return word


@lru_cache(maxsize=4)
def command_uses(claim: Claim) -> list[Use]:
    """A comment quotes too many pairs of words for one to be taken as a subcommand."""
    if not claim.in_page and _programs().isdisjoint(claim.reading.vocabulary):
        return []
    uses = (use for line in command_lines(claim) for use in _in_line(line))
    own = (use for use in uses if use.offsets[0] >= 0)
    return merged(use for use in own if claim.in_page or use.kind != "subcommand")


@cache
def _programs() -> set[str]:
    return tokens(" ".join(row.programs for row in runners.RUNNERS))


def program_given(claim: Claim, offset: int) -> str:
    """The program that the flag at this offset is for, or "" if the sentence shows none."""
    if claim.role == "code" and re.match(_ROW_OF_HELP, claim.document.lines[claim.line - 1]):
        above = "\n".join(each.text for each in example_of(claim).lines if each.line < claim.line)
        return "".join(re.findall(_HELP_OF, above)[-1:])
    lines = [line for line in command_lines(claim) if len(line) > 1 and line[0][0] != "-"]
    around = [line for line in lines if line[0].at < offset <= line[-1].at + len(line[-1])]
    commands = [each for line in around for each in _unwrapped(line) if each[0].at < offset]
    commands = commands or [each for line in lines[-1:] for each in _unwrapped(line)]
    name = commands[-1][0] if commands else ""
    # Two dashes part a runner's flags from ours, and ours from those of what we run.
    is_passed = any(word == "--" and word.at < offset for each in commands[-1:] for word in each)
    if name not in runners.INTERPRETERS if is_passed else name in runners.PASSING_ON:
        return "another program"
    return _program(name) if re.fullmatch(r"[\w@.][\w@./-]*", name) else ""


def files_run(claim: Claim) -> list[str]:
    """What each command runs or is known to read. In prose, a quoted path counts."""
    commands = (list(_unwrapped(line))[-1] for line in command_lines(claim))
    named = ([str(e) for e in each if e not in _RUN_FILES and e[0] != "-"] for each in commands)
    run = [first for each in named for first in each[:1]]
    return run + [use.name for use in command_uses(claim) if use.kind == "file"]


def words_for_scripts(claim: Claim) -> list[str]:
    """The words of each command that runs a script by its path, and so runs in a checkout."""
    commands = (list(_unwrapped(line))[-1] for line in command_lines(claim))
    scripts = (each for each in commands if re.match(_SCRIPT, " ".join(each)))
    return [word.rpartition("=")[2] for each in scripts for word in each]


@lru_cache(maxsize=4)
def command_lines(claim: Claim) -> list[list[Word]]:
    """Each command as its words. In prose only quoted ones count, since "make sure" is English.

    Those of the lines that this one continues come first, and their offsets are below zero.
    """
    lines = example_of(claim).lines if claim.role == "code" else ()
    above = (each.text for each in reversed(lines) if each.line < claim.line)
    begun = " ".join(reversed(list(takewhile(lambda each: each.endswith("\\"), above))))
    text = f"{begun} {claim.text}".lstrip()
    if claim.role == "code":
        spans = [(0, len(text))] if claim.sentence.fence.lower() in runners.SHELLS else []
    else:
        spans = [each.span(1) for each in re.finditer(SPAN if claim.in_page else _QUOTED, text)]
    found: list[list[Word]] = []
    for span in spans:
        line: list[Word] = []
        found.append(line)
        for token in re.compile(_TOKEN).finditer(text, *span):
            word = token[0].lstrip("\"'(")
            word, at = word.rstrip("\"')\\"), token.end() - len(word) + len(claim.text) - len(text)
            if word[:1] == "#":
                break
            if token[1]:
                found.append(line := [])
            elif line and re.match(r"\d?>|<<?$", word):
                line = [Word.of(word, at)]  # What follows a redirection is no argument.
            elif len(line) == 1 and (pair := runners.PAIRS.get(f"{line[0]} {word}")):
                line[0] = Word.of(pair, line[0].at)
            elif word and (line or not (word in _PROMPTS or word[-1] == "$" or "=" in word)):
                line.append(Word.of(word, at))
    return list(filter(None, found))


def _unwrapped(line: list[Word]) -> Iterator[list[Word]]:
    """The command, and then each that it runs: `uv run ruff check`, `ruff check`."""
    while line:
        yield line
        size = next((n for n in (2, 1) if " ".join(line[:n]) in runners.WRAPPERS), len(line))
        line = line[size:]
        while line and (line[0].startswith("-") or "=" in line[0]):
            line = line[1 + (line[0] in runners.WRAPPERS_VALUED) :]


def _program(word: str) -> str:
    """Without a version, as in `loom@latest`."""
    return word[:1] + word[1:].partition("@")[0]


def _in_line(line: list[Word]) -> Iterator[Use]:
    commands = list(_unwrapped(line))
    for whole in commands:
        words = whole[: whole.index(Word("--"), 1)] if "--" in whole[1:] else whole
        program = _program(words[0])
        rows = _rows_for(program.removeprefix("./"))
        for row in rows:
            yield from _named(row, words)
        yield from _tool(program, words)
        is_installed = whole is not line and line[:2] in (["uv", "run"], ["poetry", "run"])
        if is_installed and "-" in program and re.fullmatch(_SUBCOMMAND, program):
            yield Use("program", program, (words[0].at,))
        is_unknown = whole is commands[-1] and not rows and program[0] != "-"
        for at, word in enumerate(words[1:3], 2) if is_unknown else ():
            if not re.fullmatch(_SUBCOMMAND, word):
                break
            yield Use("subcommand", str(word), (word.at,), program, " ".join(words[:at]))
    for word in line if not runners.INSTALLING.isdisjoint(line) or "--from" in line else ():
        for extras in re.finditer(_EXTRAS, word):
            for name in re.compile(r"[\w-]+").finditer(word, *extras.span(2)):
                yield Use("extra", name[0], (word.at + name.start(),), extras[1])


@lru_cache(maxsize=1000)
def _rows_for(program: str) -> list[runners.Runner]:
    return [row for row in runners.RUNNERS if program in row.programs.split()]


def _tool(program: str, words: list[Word]) -> Iterator[Use]:
    tool = tool_named(program.removeprefix("./"))
    plain = [word for word in words[1:] if not word.startswith("-")]
    if not tool or (tool.commands and (not plain or plain[0] not in tool.commands.split())):
        return
    is_for_the_reader = len(plain) > 1 and plain[0] in runners.INSTALLING
    if not is_for_the_reader and "-g" not in words and "--global" not in words:
        yield Use("tool", tool.name, (words[0].at,), text=" ".join(words[:2]))


def _named(row: runners.Runner, words: list[Word]) -> Iterator[Use]:
    options = (word.partition("=")[0] for word in words if row.kind == "command")
    elsewhere = row.installs or not runners.ELSEWHERE.isdisjoint(options)
    given = pairwise(part for word in words for part in word.split("=", 1))
    places = (value for option, value in given if option in runners.PLACES)
    place = next(places, "") if row.kind == "command" else ""
    for at in _positions(row, words):
        for name in re.finditer(row.shape, words[at]):
            offsets, text = (words[at].at + name.start(1),), " ".join(words[: at + 1])
            yield Use(row.kind, name[1], offsets, row.owner, text, elsewhere, place)


def _positions(row: runners.Runner, words: list[Word]) -> list[int]:
    """Where the names stand among the words."""
    if options := row.after.split():
        joined = [at for at, word in enumerate(words) if word.rpartition("=")[0] in options]
        return joined + [at for at in range(2, len(words)) if words[at - 1] in options]
    plain = [
        at
        for at in range(1, len(words))
        if not words[at].startswith("-") and (row.installs or "=" not in words[at])
        # After `logs`, `-f` follows the output and names no file.
        if words[at - 1] not in row.valued.split() or words[at - 2] == "logs"
    ]
    if row.verbs and plain:
        first = words[plain[0]]
        if first in row.verbs.split():
            del plain[0]
        elif first not in row.shortcuts.split() and (not row.own or first in row.own.split()):
            return []
    return plain if row.takes_many else plain[:1]
