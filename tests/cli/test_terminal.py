"""Help, completion and colour."""

import os
import re
import shlex
import subprocess
import sys

import pytest

from harness import COMMAND, posix_only
from samples import RENAME
from stilltrue.cli.group import COMMANDS, stilltrue


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_examples_that_parse(name):
    text = stilltrue.get_command(None, name).help.partition("Example")[2]
    examples = re.findall(r"^ +stilltrue (?:-C \S+ )?(.*?)(?:  |$)", text, re.MULTILINE)
    assert examples
    for example in examples:
        shown, *args = shlex.split(example)
        stilltrue.get_command(None, shown).make_context(shown, args)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("rep", "report"), ("check --sta", "--staged"), ("check --format sa", "sarif")],
)
def test_completion(breakable, typed, offered):
    done = breakable.run(
        _STILLTRUE_COMPLETE="bash_complete",
        COMP_WORDS=f"stilltrue {typed}",
        COMP_CWORD=str(len(typed.split())),
    )
    assert done.stdout.split() == [f"plain,{offered}"]


@pytest.mark.parametrize("shell", ["zsh", "fish"])
def test_completion_scripts(breakable, shell):
    assert "_STILLTRUE_COMPLETE" in breakable.run(_STILLTRUE_COMPLETE=f"{shell}_source").stdout


@posix_only
@pytest.mark.parametrize(
    ("env", "is_coloured"),
    [({}, True), ({"NO_COLOR": ""}, True), ({"NO_COLOR": "1"}, False), ({"TERM": "dumb"}, False)],
)
def test_colour_on_a_terminal(breakable, env, is_coloured):
    breakable.write(RENAME)
    screen, terminal = os.openpty()
    env = breakable.env | {"TERM": "xterm", "NO_COLOR": ""} | env
    subprocess.run([COMMAND, "check"], cwd=breakable.path, env=env, stdout=terminal, timeout=60)
    shown = os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    assert b"error" in shown and (b"\x1b[" in shown) == is_coloured


@pytest.mark.parametrize("flags", [(), ("--hook",)])
def test_the_hooks_own_line_loads_no_click_and_answers_alike(breakable, flags):
    breakable.write(RENAME)
    breakable.git("add", "-A")
    spelled_out = breakable.run("check", "--format=text", "--staged", *flags)
    short = breakable.run("check", "--staged", *flags, PYTHONPROFILEIMPORTTIME="1")
    assert (short.returncode, short.stdout) == (1, spelled_out.stdout)
    assert "stilltrue.validator.rule" in short.stderr
    assert sys.platform == "win32" or "click.core" not in short.stderr


def test_output_to_a_pipe_is_plain_utf_8_in_any_locale(breakable):
    breakable.commit("2025-01-02", {"server.py": [["Validated", "Validé"]]})
    breakable.write(RENAME)
    output = breakable.run("check", LC_ALL="C", PYTHONIOENCODING="ascii").stdout
    assert "Validé" in output and "\x1b" not in output
