"""The Python interface gives what the commands give."""

import json
import sys
from dataclasses import asdict

import pytest

import stilltrue
from samples import RENAME


def plain(items):
    return json.loads(json.dumps([asdict(each) for each in items]))


def test_each_function_answers_as_its_command_does(breakable):
    breakable.commit("2025-02-01", RENAME)
    result = stilltrue.check(breakable.path)
    assert result.fails("error") and isinstance(result.findings[0], stilltrue.Finding)
    assert plain(result.findings) == breakable.check()
    assert stilltrue.check(breakable.path, base="HEAD~1").findings == result.findings
    assert stilltrue.check(breakable.path, staged=True).findings == ()
    assert plain(stilltrue.facts(breakable.path)) == breakable.facts("facts") != []
    for facts, command in (
        (stilltrue.export(breakable.path), ["export"]),
        (stilltrue.recall(breakable.path, "load_config"), ["recall", "load_config"]),
    ):
        assert [each.id for each in facts] == [each["id"] for each in breakable.facts(*command)]
    assert stilltrue.recall(breakable.path, "load_config")


def test_bad_input_raises_the_public_error(breakable):
    with pytest.raises(stilltrue.StilltrueError, match="not a commit"):
        stilltrue.check(breakable.path, rev="nowhere")
    with pytest.raises(stilltrue.StilltrueError, match="matches no file"):
        stilltrue.check(breakable.path, paths="nothing.py")


def test_importing_the_package_loads_nothing_else(breakable):
    source = "import sys, stilltrue; print(*(m for m in sys.modules if m.startswith('stilltrue')))"
    loaded = breakable.call(sys.executable, "-c", source).stdout.split()
    assert loaded == ["stilltrue"]
