"""Config as people type it: the clean result, or a message that names the cause."""

import pytest

from samples import FOUND, RENAME, places
from stilltrue.core.config import Check, Config, load_config
from stilltrue.core.errors import StilltrueError

TEXT = """\
exclude = ["old/"]

[rules]
missing-symbol = "warning"

[checks]
tests = "make test"
slow = { command = "make slow", paths = ["db/"], timeout = 900 }
"""
CHECKS = {"tests": Check("make test"), "slow": Check("make slow", ("db/",), 900)}
CLEAN = Config(
    ("old/",), rules={"missing-symbol": "warning"}, checks=CHECKS, source="stilltrue.toml"
)
TYPED = {
    "plain": TEXT.encode(),
    "crlf": TEXT.replace("\n", "\r\n").encode(),
    "cr": TEXT.replace("\n", "\r").encode(),
    "bom": TEXT.encode("utf-8-sig"),
    "utf-16": TEXT.encode("utf-16"),
    "cp1252": f"# Café\n{TEXT}".encode("cp1252"),
    "case": TEXT.replace("exclude", "Exclude").replace("warning", "WARNING").encode(),
    "spaces": TEXT.replace('"old/"', '" old/ "').replace('"warning"', '"warning "').encode(),
    "one-string": TEXT.replace('["old/"]', '"old/"').encode(),
    "copied-from-pyproject": b"[tool.stilltrue]\n"
    + TEXT.replace("\n[", "\n[tool.stilltrue.").encode(),
}


@pytest.mark.parametrize("data", TYPED.values(), ids=TYPED)
def test_every_way_of_typing_it_gives_the_same_config(data):
    assert load_config({"stilltrue.toml": data}.get) == CLEAN


@pytest.mark.parametrize(
    "start",
    ["[tool.stilltrue]\n", '[tool."stilltrue"]\n', "[ tool . StillTrue ]\n", "[tool]\nstilltrue."],
)
def test_every_spelling_of_the_table_in_pyproject(start):
    files = {"pyproject.toml": f'{start}exclude = ["old/"]\n'.encode()}
    assert load_config(files.get).exclude == ("old/",)


def test_a_broken_pyproject_without_our_table_is_not_ours_to_fail_on():
    assert load_config({"pyproject.toml": b"[project"}.get) == Config()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("exclude = [", "not valid TOML"),
        ('exclued = ["a"]', "did you mean 'exclude'"),
        ("exclude = 1", "exclude has the wrong form; make it a list of strings"),
        ('rules = ["a"]', "rules has the wrong form; make it a table"),
        ('rules.missing-file = "warn"', "did you mean 'warning'"),
        ('checks.tests = ""', "checks.tests has the wrong form"),
        ('checks.a = {command = "b", timeout = "9"}', "without quotes"),
        ('checks.a = {command = "b", timeout = inf}', "checks.a.timeout"),
    ],
)
def test_a_mistake_is_named(text, cause):
    with pytest.raises(StilltrueError, match=f"stilltrue.toml.*{cause}"):
        load_config({"stilltrue.toml": text.encode()}.get)


@pytest.mark.parametrize(
    ("files", "env", "cause"),
    [
        ({"StillTrue.TOML": ""}, {}, "call it stilltrue.toml"),
        ({".stilltrue.toml": ""}, {}, "call it stilltrue.toml"),
        ({"stilltrue.toml": 'rules.missing_file = "off"'}, {}, "did you mean 'missing-file'"),
        ({}, {"STILLTRUE_CACHE_BYTES": "1 GB"}, "STILLTRUE_CACHE_BYTES is '1 GB'"),
        ({}, {"STILLTRUE_PARSE_SECONDS": "0"}, "STILLTRUE_PARSE_SECONDS is '0'"),
    ],
)
def test_a_setting_that_would_do_nothing_is_exit_two(breakable, files, env, cause):
    breakable.write(files)
    done = breakable.run("check", **env)
    assert done.returncode == 2 and cause in done.stderr and done.stderr.count("\n") == 1


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ('exclude = ["serv*"]', []),
        ('rules.missing-symbol = "warning"', [("server.py", 3, "warning")]),
    ],
)
def test_settings_take_effect(breakable, text, found):
    breakable.write(RENAME | {"stilltrue.toml": text})
    assert places(breakable.check()) == found


@pytest.mark.parametrize("broken", ["exclude = [", 'rules.no-such-rule = "off"'])
def test_a_branch_that_breaks_the_config_is_stopped_and_one_that_mends_it_is_checked(
    breakable, broken
):
    breakable.commit("2025-01-02", {"stilltrue.toml": broken})
    stopped = breakable.run("check", "--base=HEAD~1")
    assert stopped.returncode == 2 and "stilltrue.toml" in stopped.stderr
    breakable.commit("2025-01-03", RENAME | {"stilltrue.toml": 'exclude = ["server.py"]'})
    assert places(breakable.check("--base=HEAD~1")) == FOUND
    assert "the defaults apply" in breakable.run("check", "--base=HEAD~1").stderr
