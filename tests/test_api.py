"""The Python interface gives what the commands give, and old import paths still resolve."""

import importlib
import json
import sys
from dataclasses import asdict

import pytest

import stilltrue
from samples import RENAME
from stilltrue.old_paths import MOVED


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
    assert sorted(loaded) == ["stilltrue", "stilltrue.old_paths"]


def test_every_old_path_leads_to_the_same_object():
    for old, places in MOVED.items():
        module, _, name = old.partition(":")
        new_module, _, new_name = places.split()[0].partition(":")
        then, now = (importlib.import_module(f"stilltrue.{m}") for m in (module, new_module))
        if name:
            assert getattr(then, name) is getattr(now, new_name), old
            continue
        own = [n for n, v in vars(now).items() if getattr(v, "__module__", "") == now.__name__]
        assert all(hasattr(then, each) for each in own), old
    with pytest.raises(ImportError):
        from stilltrue.repository.trail import no_such_name  # noqa: F401
