"""The fixes of parameters' entries and of openers: safe by history, and otherwise a guess."""

import pytest

from casebook import version
from harness import Repo


def documented(parameters, *lines):
    body = "".join(f"    {line}\n" if line else "\n" for line in lines)
    return f'def f({parameters}):\n    """Adds.\n{body}    """\n    return 1\n'


def go(comment, declaration):
    return f"package a\n\n// {comment}\n{declaration}\n"


# Each has a file's ending, its text, what a fix replaces with what, and whether that is safe.
CASES = {
    "renamed": (
        "py",
        documented("<<<rows|||lines>>>", "", ":param rows: The rows.", ":type rows: list"),
        (" rows:", " lines:", True),
    ),
    "removed": (
        "py",
        documented("a<<<, cap|||>>>", "", "Args:", "  a: One.", "  cap: The most", "    of it."),
        ("      cap: The most\n        of it.\n", "", True),
    ),
    "removed_with_its_type": (
        "py",
        documented("<<<cap|||>>>", "", ":param cap: Most.", ":type cap: int", ":return: One."),
        ("    :param cap: Most.\n    :type cap: int\n", "", True),
    ),
    "removed_with_its_title": (
        "py",
        documented("<<<cap|||>>>", "", "Args:", "  cap: Most.", "", "Returns:", "  One."),
        ("\n    Args:\n      cap: Most.\n", "", True),
    ),
    "removed_beside_an_old_one_with_no_entry": (
        "py",
        documented("<<<cap, |||>>>a, b", "", ":param cap: Most.", ":param a: One."),
        ("    :param cap: Most.\n", "", True),
    ),
    "removed_as_another_came": (
        "py",
        documented("<<<cap, a|||a, b=1>>>", "", ":param cap: Most.", ":param a: One."),
        ("    :param cap: Most.\n", "", False),
    ),
    "removed_but_spoken_of": (
        "py",
        documented("a<<<, cap|||>>>", "", ":param a: One, up to cap.", ":param cap: Most."),
        ("    :param cap: Most.\n", "", False),
    ),
    "removed_and_two_in_its_place": (
        "py",
        documented("<<<cap|||a, b=1>>>", "", ":param cap: Most."),
        ("    :param cap: Most.\n", "", False),
    ),
    "split_in_two": (
        "py",
        documented("<<<cap|||row_cap_now, byte_cap_now>>>", "", ":param cap: Most."),
        None,
    ),
    "it_closes_the_docstring": (
        "py",
        'def f(a<<<, cap|||>>>):\n    """Adds.\n\n    :param a: One.\n    :param cap: Most."""\n',
        None,
    ),
    "another_in_its_place": (
        "py",
        documented("a, <<<cap|||most: int>>>", "", ":param a: One.", ":param cap: The limit."),
        (" cap:", " most:", False),
    ),
    "misspelt_and_out_of_order": (
        "py",
        documented("a, max_rows, b", "", ":param maxRows: The limit.", ":param a: One."),
        ("maxRows", "max_rows", False),
    ),
    "copied_from_a_sibling": ("py", documented("width", "", ":param style: The style."), None),
    "shortened": (
        "py",
        documented("ctx", "", ":param context: The context."),
        (" context:", " ctx:", False),
    ),
    "never_there_and_with_parts": (
        "js",
        "/**\n * @param {number} id The id.\n * @param {Object} more Options.\n"
        " * @param {boolean} more.deep How far.\n */\nfunction f(id) {\n  return id;\n}\n",
        (" * @param {Object} more Options.\n * @param {boolean} more.deep How far.\n", "", False),
    ),
    "opener_renamed": (
        "go",
        go("ShutLid closes it.", "func <<<ShutLid|||ClampLid>>>() { turn(1, 2) }"),
        ("// ShutLid", "// ClampLid", True),
    ),
    "opener_misspelt": (
        "go",
        go("OpenHach lifts it.", "func OpenHatch() {}"),
        ("OpenHach", "OpenHatch", False),
    ),
    "opener_copied": (
        "go",
        go(
            "OpenDoor swings the door.",
            "func OpenHatch() {}\n\n// OpenDoor opens.\nfunc OpenDoor() {}",
        ),
        None,
    ),
    "opener_copied_whole": (
        "go",
        go("OpenUp lifts it.", "func OpenNot() {}\n\n// OpenUp lifts it.\nfunc OpenAjar() {}"),
        None,
    ),
    "opener_before_a_dash": (
        "go",
        go("TestLift - lifts it.", "func TestRaise() {}"),
        ("TestLift", "TestRaise", False),
    ),
    "colon": ("js", "// older.js: sums.\nsum();\n", ("older.js", "colon.js", False)),
    "no_result": (
        "js",
        "/**\n * Logs.\n * @returns {object} The line.\n */\nfunction f(a) {\n  log(a);\n}\n",
        (" * @returns {object} The line.\n", "", False),
    ),
    "no_result_under_a_title": (
        "py",
        'def f(a):\n    """Logs.\n\n    Returns:\n        The line.\n    """\n    log(a)\n',
        ("\n    Returns:\n        The line.\n", "", False),
    ),
    "in_prose_behind_a_sigil": (
        "php",
        "<?php\n/**\n * Mails $to now.\n */\n"
        "function f(<<<$to|||$whom>>>) {\n  send(<<<$to|||$whom>>>);\n}\n",
        ("$to", "$whom", True),
    ),
    "renamed_beside_open_ended_ones": (
        "py",
        documented("<<<rows|||lines>>>, **more", "", ":param rows: The rows."),
        (" rows:", " lines:", True),
    ),
    "now_a_local_beside_an_unlike_parameter": (
        "py",
        documented("body", "", ":param size: How long.").replace("return 1", "size = 1"),
        None,
    ),
    "title": ("js", "// older.js - sums.\nsum();\n", ("older.js", "title.js", False)),
}


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("entries") / "repo")
    texts = {f"{name}/{name}.{ending}": text for name, (ending, text, _) in CASES.items()}
    for side in (0, 1):
        repo.commit(f"2025-0{side + 1}-01", {path: version(texts[path], side) for path in texts})
    found, left = repo.check(), []
    for flags in (["--fix"], ["--fix", "--unsafe-fixes"]):
        stale = {each["path"] for each in repo.check(*flags)}
        left.append({path: ((repo.path / path).read_text(), path in stale) for path in texts})
    return {each["path"] for each in found}, *left


@pytest.mark.parametrize("name", CASES)
def test_the_fix(outcomes, name):
    (ending, text, fix), (found, after_safe, after_all) = CASES[name], outcomes
    path, stale = f"{name}/{name}.{ending}", (version(text, 1), True)
    mended = (stale[0].replace(*fix[:2]), False) if fix else stale
    assert path in found
    assert (after_safe[path], after_all[path]) == (mended if fix and fix[2] else stale, mended)
