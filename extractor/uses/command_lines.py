"""Reads the commands that a sentence or an example tells its reader to run."""

import re
from collections.abc import Iterator
from functools import lru_cache

from ..claim import Claim
from ..declarations.tools import tool_named
from .runners import ELSEWHERE, INSTALLING, INTERPRETERS, RUNNERS, SHELLS, WRAPPERS, Runner
from .surroundings import example_of, spans
from .use import Use

_NAME = r"[A-Za-z][\w:./-]*"
_SUBCOMMAND = r"[a-z][a-z0-9]*(?:[-:][a-z0-9]+)*"
_EXTRAS = r"(\.|[\w-]+)\[([\w, -]+)\]"
_WORD = r"""(?:"[^"]*"|'[^']*'|\S)+"""
_RUN_FILES = INTERPRETERS | {"bash", "sh", "source", "run"}
_PROMPTS = ("$", "%", ">", "usage:", "Usage:")


@lru_cache(maxsize=4)
def command_uses(claim: Claim) -> tuple[Use, ...]:
    return tuple(dict.fromkeys(use for line in command_lines(claim) for use in _in_line(line)))


def program_of(claim: Claim, flag: str) -> str:
    """The program that a flag is given to, or "" if the sentence does not show it."""
    lines = command_lines(claim)
    for earlier in reversed(example_of(claim).lines) if claim.role == "code" else ():
        if earlier.line < claim.line:
            if not earlier.text.endswith("\\"):
                break
            lines = [[*line, flag] for line in command_lines(earlier)[-1:]]
    for line in lines:
        if any(word.strip("[(").startswith(flag) for word in line[1:]):
            *_, (program, *arguments) = _unwrapped(line)
            is_its = any(flag in word for word in arguments)
            name = _program(program if is_its else line[0])
            return name if re.fullmatch(r"[\w@.][\w./-]*", name) else ""
    return ""


def files_run(claim: Claim) -> list[str]:
    """The first word of each command that is no interpreter. In prose, a quoted path counts."""
    commands = (list(_unwrapped(line))[-1] for line in command_lines(claim))
    return [next((word for word in each if word not in _RUN_FILES), "") for each in commands]


def command_lines(claim: Claim) -> list[list[str]]:
    """Each command as its words. In prose only quoted ones count, since "make sure" is English."""
    if claim.role == "code":
        texts = [claim.text] if claim.sentence.fence.lower() in SHELLS else []
    elif claim.in_page:
        texts = spans(claim.text)
    else:
        texts = re.findall(r"""[`'"]([^`'"]+)(?=[`'"])""", claim.text)
    found = []
    for text in texts:
        for part in re.split(r"&&|\|\||[;|] ", f" {text}".partition(" #")[0]):
            words = [word.strip("\"'") for word in re.findall(_WORD, part.strip("()\\ "))]
            while words and (words[0] in _PROMPTS or "=" in words[0] or not words[0]):
                del words[0]
            if words[:2] == ["docker", "compose"] or words[:2] == ["podman", "compose"]:
                words[:2] = [" ".join(words[:2])]
            found += [words] if words else []
    return found


def _unwrapped(line: list[str]) -> Iterator[list[str]]:
    """The command, and then each that it runs: `uv run ruff check`, `ruff check`."""
    while line:
        yield line
        size = next((n for n in (2, 1) if " ".join(line[:n]) in WRAPPERS), len(line))
        line = line[size:]
        while line and (line[0].startswith("-") or "=" in line[0]):
            is_valued = line[0] in ("--with", "--from", "--extra", "--group", "--python", "-p")
            line = line[1 + is_valued :]


def _program(word: str) -> str:
    """Without a version, as in `loom@latest`."""
    return "docker-compose" if word.endswith(" compose") else word[:1] + word[1:].partition("@")[0]


def _in_line(line: list[str]) -> Iterator[Use]:
    for words in _unwrapped(line):
        program = _program(words[0])
        rows = [row for row in RUNNERS if program in row.programs.split()]
        for row in rows:
            yield from _named(row, words)
        yield from _tool(program, words)
        if not rows and not program.startswith("-"):
            yield from _subcommands(program, words)
    if not INSTALLING.isdisjoint(line) or "--from" in line:
        for package, listed in re.findall(_EXTRAS, " ".join(line)):
            yield from (Use("extra", name, package) for name in listed.replace(",", " ").split())


def _tool(program: str, words: list[str]) -> Iterator[Use]:
    tool = tool_named(program.removeprefix("./"))
    plain = [word for word in words[1:] if not word.startswith("-")]
    if not tool or (tool.commands and (not plain or plain[0] not in tool.commands.split())):
        return
    if "-g" in words or "--global" in words or (len(plain) > 1 and plain[0] in INSTALLING):
        return
    yield Use("tool", tool.name, text=" ".join(words[:2]))


def _subcommands(program: str, words: list[str]) -> Iterator[Use]:
    for at, word in enumerate(words[1:3], 1):
        if not re.fullmatch(_SUBCOMMAND, word):
            return
        yield Use("subcommand", word, program, " ".join(words[: at + 1]), words[1] * (at > 1))


def _named(row: Runner, words: list[str]) -> Iterator[Use]:
    is_elsewhere = any(word.partition("=")[0] in ELSEWHERE for word in words)
    for at in _positions(row, words):
        for name in words[at].rpartition("=")[2].rstrip(".:").replace(",", " ").split():
            if re.fullmatch(_NAME, name):
                yield Use(row.kind, name, row.runner, " ".join(words[: at + 1]), "", is_elsewhere)


def _positions(row: Runner, words: list[str]) -> list[int]:
    """Where the names stand among the words."""
    if row.after:
        options = row.after.split()
        joined = [at for at, word in enumerate(words) if word.rpartition("=")[0] in options]
        return joined + [at for at in range(2, len(words)) if words[at - 1] in options]
    end = words.index("--") if "--" in words else len(words)
    plain = [
        at
        for at in range(1, end)
        if not words[at].startswith("-") and "=" not in words[at]
        if words[at - 1] not in row.valued.split() or words[at - 2] == "logs"
    ]
    if row.verbs and plain:
        if words[plain[0]] in row.verbs.split():
            del plain[0]
        elif not row.own or words[plain[0]] in row.own.split():
            return []
    return plain if row.takes_many else plain[:1]
