"""Each case has libraries of its own, since all of them share one repository."""

import pytest

from casebook import Case, Casebook, case
from harness import Repo

ERROR, WARNING = "error migration-done: ", "warning migration-done: "


def job(old, comment, finds=None, new="flow", **others):
    """A function that moves from one library to another, under a comment."""
    text = (
        f"import <<<{old}|||{new}>>>\n\ndef run(item):\n    # {comment}\n"
        f"    return <<<{old}|||{new}>>>.send(item)\n"
    )
    return case("a.py", text, finds and finds + comment[:12], **others)


def afar(comment, files, finds=None, path="a.py"):
    """A comment whose own file does not change."""
    line = f"# {comment}\nSIZE = 1\n" if path.endswith(".py") else f"// {comment}\nvar size = 1;\n"
    return Case({path: line} | files, finds and finds + comment[:12])


def goes(name):
    return {"b.py": f"<<<import {name}\n{name}.start()\n|||>>>ready = True\n"}


CASES = {
    "from_and_to": job("alder", "One step until we migrate this from Alder to Flow.", ERROR),
    "off": job("birch", "Remove once we're off Birch.", ERROR),
    "arrow": job("cedar", "TODO: Cedar -> Flow", ERROR),
    "new_replaces_old": job("elm", "HACK: temporary until Flow replaces Elm.", ERROR),
    "for_now": job("fir", "Still on Fir for now.", WARNING),
    "only_the_goal": job("hazel", "TODO: convert to a Flow workflow", ERROR),
    "a_plain_word": job("orders", "The server drops slow orders, so give up early for now."),
    "history": job("larch", "This was migrated from Larch to Flow."),
    "a_prohibition": job(
        "maple", "TODO: do not migrate this from Maple to Flow.", b="import maple\n"
    ),
    "other_code_moved": case(
        "a.py",
        "import oak\n\ndef run():\n    # Slow until we move this from Oak to Flow.\n    oak.go()\n",
        b="import <<<oak|||flow>>>\n",
    ),
    "behind_an_object": case(
        "a.py",
        "<<<import pine\n|||>>>\ndef run(bus):\n    # Slow until we migrate this off Pine.\n"
        "    <<<pine.go()|||bus.go()>>>\n",
        b="import pine\n",
    ),
    "data_moves": case(
        "a.py",
        "<<<import rowan\n|||>>>\ndef run():\n    # Wait until the job moves it from Rowan to S3.\n"
        "    <<<rowan.wait()|||pause()>>>\n",
        b="import rowan\n",
    ),
    "the_project_leaves": afar("TODO: simplify once we migrate off Spruce.", goes("spruce"), ERROR),
    "one_importer_is_left": afar(
        "TODO: simplify once we migrate off Teak.", goes("teak") | {"c.py": "import teak\n"}
    ),
    "a_version_is_no_library": afar("TODO: simplify once we migrate off Yew 2.", goes("yew")),
    "a_tool_goes": afar(
        "TODO: drop this once we stop using Gulp.",
        {"gulpfile.js": "<<<task();\n|||>>>"},
        ERROR,
        "a.js",
    ),
    "a_tool_stays_beside_its_successor": afar(
        "TODO: drop this once we migrate from Grunt to Vite.",
        {"Gruntfile.js": "task();\n", "vite.config.js": "<<<|||build();\n>>>"},
        path="a.js",
    ),
    "a_tool_in_its_role_goes": afar(
        "TODO: drop this when we switch to Vitest.",
        {"package.json": '{"name": "a", "devDependencies": {"<<<mocha|||vitest>>>": "1"}}'},
        WARNING,
        "a.js",
    ),
    "a_framework_takes_anothers_place": afar(
        "TODO: look again when the chart moves to Svelte.",
        {
            "package.json": '{"dependencies": {<<<"knockout": "3", |||>>>"svelte": "4"}}',
            "page.js": "import ui from '<<<knockout|||svelte>>>';\n",
        },
        WARNING,
        "a.js",
    ),
    "the_other_framework_is_still_there": afar(
        "TODO: look again when the routes move to Koa.",
        {
            "package.json": '{"dependencies": {"express": "4"<<<|||, "koa": "2">>>}}',
            "old.js": "import serve from 'express';\n",
            "new.js": "<<<|||import serve from 'koa';\n>>>",
        },
        path="a.js",
    ),
    "a_migration_is_named_for_what_it_leaves": afar(
        "TODO: drop this after the Tinsel migration.",
        {"b.py": "<<<import tinsel\n|||>>>N = 1\n"},
        WARNING,
    ),
    "the_nearer_of_two_files_goes": afar(
        "TODO: hide this once we remove tally_sheet.py.",
        {"near/tally_sheet.py": "<<<A = 1\n|||>>>", "far/tally_sheet.py": "B = 2\n"},
        WARNING,
        "near/a.py",
    ),
    "only_a_far_namesake_goes": afar(
        "TODO: hide this once we remove count_sheet.py.",
        {"near/count_sheet.py": "A = 3\n", "far/count_sheet.py": "<<<B = 4\n|||>>>"},
        path="near/a.py",
    ),
    "a_class_of_ours_is_called_as_a_librarys_module_is": afar(
        "This will go away when the Joiner is removed.",
        {"b.py": "<<<from marks.joiner import tag\n|||>>>N = 1\n", "c.py": "class Joiner: ...\n"},
    ),
    "only_a_module_of_a_library_has_the_name": afar(
        "TODO: drop this once we remove Weaver.",
        {"b.py": "<<<from looms.weaver import cloth\n|||>>>N = 1\n"},
        WARNING,
    ),
    "a_module_goes": afar(
        "TODO: drop this once pigeon support is removed.",
        {"post/pigeon.py": "<<<def fly(): pass\n|||>>>"},
        WARNING,
    ),
    "a_module_only_moves": afar(
        "TODO: drop this once raven support is removed.",
        {
            "post/raven.py": "<<<def fly(): pass\n|||>>>",
            "air/raven.py": "<<<|||def fly(): pass\n>>>",
        },
    ),
    "a_tools_file_only_moves": afar(
        "TODO: drop this once we stop using Vagrant.",
        {"Vagrantfile": "<<<box = 1\n|||>>>", "dev/Vagrantfile": "<<<|||box = 1\n>>>"},
    ),
    "a_class_goes": afar(
        "TODO: drop this once we are off Ledger.",
        {"b.py": "<<<class Ledger:\n    rows = []\n|||>>>N = 1\n"},
        WARNING,
    ),
    "a_class_is_only_renamed": afar(
        "TODO: drop this once we are off Till.",
        {"b.py": "class <<<Till|||Drawer>>>:\n    def ring(self, sale):\n        return [sale]\n"},
    ),
    "an_awaited_name_is_only_renamed": afar(
        "TODO: drop this once `OldBin` is removed.",
        {"b.py": "class <<<OldBin|||Bin>>>:\n    def tip(self, load):\n        return {load}\n"},
    ),
    "an_awaited_name_goes": afar(
        "TODO: drop this once `OldTray` is removed.",
        {"b.py": "<<<class OldTray:\n    cups = []\n|||>>>N = 1\n"},
        WARNING,
    ),
    "one_function_of_a_file_moves": case(
        "a.py",
        "from .b import mail\n\ndef buy():\n    # Slow until we move this from Linden to Flow.\n"
        "    mail()\n",
        ERROR + "Slow",
        b="import flow\nimport linden\n\ndef mail():\n    <<<linden|||flow>>>.go()\n\n"
        "def count():\n    linden.go()\n",
    ),
    "a_name_comes_from_another_library": case(
        "a.py",
        "from <<<myrtle|||flow>>> import send\n\ndef run():\n"
        "    # Slow until we move this from Myrtle to Flow.\n    send()\n",
        ERROR + "Slow",
    ),
    "the_last_caller_goes": case(
        "a.py",
        "# TODO: remove once all callers are migrated.\ndef weigh_crate(): pass\n",
        WARNING + "TODO",
        b="<<<from .a import weigh_crate\n|||>>>\ndef run():\n    <<<weigh_crate()|||pass>>>\n",
    ),
    "this_file_is_converted": Case(
        {
            "a.js": "<<<// TODO: add types once this is converted to TypeScript.\nlet a;\n|||>>>",
            "a.ts": "<<<|||// TODO: add types once this is converted to TypeScript.\nlet a;\n>>>",
        },
        ERROR + "TODO",
    ),
    "a_named_file_is_converted": afar(
        "TODO: type this after migrating grid.js to TS.",
        {"grid.js": "<<<let grid;\n|||>>>", "grid.ts": "<<<|||let grid;\n>>>"},
        WARNING,
        "a.ts",
    ),
    "another_file_is_converted": afar(
        "TODO: type this once `Gauge` is converted to TypeScript.",
        {"g.js": "class Gauge {}\n", "h.js": "<<<let h;\n|||>>>", "h.ts": "<<<|||let h;\n>>>"},
        path="a.ts",
    ),
    "module_format": case(
        "a.js",
        "<<<const fs = require('fs')|||import fs from 'fs'>>>;\n\n"
        "// TODO: use await here once this file is converted to ESM.\nrun();\n",
        ERROR + "TODO",
    ),
    "its_callers_are_converted": Case(
        {
            "A.kt": "// For Java callers; remove when they are converted.\nfun weighBox() {}\n",
            "B.java": "<<<class B { void f() { AKt.weighBox(); } }\n|||>>>",
            "B.kt": "<<<|||fun f() { weighBox() }\n>>>",
        },
        WARNING + "For Java",
    ),
    "no_longer_needed": afar(
        "TODO: simplify when Hickory is no longer needed.", goes("hickory"), ERROR
    ),
    "the_reader_moves": job("poplar", "Call this after you migrate from Poplar to Flow."),
    "a_plan_names_it": afar(
        "TODO: ask why Juniper retries, once we move to Flow.", goes("juniper"), WARNING
    ),
    "a_setting_goes": afar(
        "TODO: drop this once `slow_lane` is removed.",
        {"b.py": "<<<slow_lane = 2\n|||>>>N = 1\n"},
        WARNING,
    ),
    "any_wording": afar(
        "TODO: drop this once the semaphore kiosk has had its day.",
        {"kiosk/__init__.py": "<<<def wave(): pass\n|||>>>"},
        WARNING,
    ),
    "a_program_waits": afar(
        "Drop the row once the booth has had its day.",
        {"booth/__init__.py": "<<<def shut(): pass\n|||>>>"},
    ),
    "a_word_in_a_path": afar("The sheet will be replaced by the value.", goes("olive.sheet")),
    "born_met": case(
        "a.py",
        "import walnut\n\n# TODO: switch to walnut\nwalnut.go()\n",
        WARNING + "TODO",
    ),
    "asks_for_a_part_of_its_library": case(
        "a.py", "import willow\n\n# TODO: switch to Willow streams\nwillow.go()\n"
    ),
    "instructions": Case(
        {"AGENTS.md": "# Notes\n\nJobs run on Acacia.\n"} | goes("acacia"), ERROR + "Jobs"
    ),
    "a_page": Case({"guide.md": "# Guide\n\nWe use Aspen.\n"} | goes("aspen"), WARNING + "We use"),
    "a_ban": Case({"AGENTS.md": "# Notes\n\nDo not use Beech.\n"} | goes("beech"), None),
    # These differ from a silent case above in the one point that keeps it silent.
    "an_order": job("alnus", "TODO: migrate this from Alnus to Flow.", ERROR, b="import alnus\n"),
    "we_move": job("rimu", "Call this until we migrate from Rimu to Flow.", ERROR),
    "a_tool_makes_way_for_its_successor": afar(
        "TODO: drop this once we migrate from Karma to Vitest.",
        {"karma.conf.js": "<<<task();\n|||>>>", "vitest.config.js": "<<<|||check(all);\n>>>"},
        ERROR,
        "a.js",
    ),
}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return Casebook(tmp_path_factory.mktemp("migrations"), CASES)


@pytest.mark.parametrize("name", CASES)
def test_case(book, name):
    book.verify(name)


def test_the_library_leaving_the_project_later_breaks_nothing_again(tmp_path):
    repo = Repo(tmp_path / "repo")
    text = "import huey\n\ndef run():\n    # Slow until we move to arq from Huey.\n    huey.go()\n"
    repo.commit("2025-01-01", {"a.py": text, "b.py": "import huey\n"})
    repo.commit("2025-02-01", {"a.py": [["huey", "arq"]]})
    repo.stage({"b.py": False})
    assert repo.check("--staged") == []


def test_open_promises_say_how_far_along_they_are(tmp_path):
    repo = Repo(tmp_path / "repo")
    comments = (
        "TODO: simplify once we migrate from Huey to arq.",
        "TODO: use match once we drop Python 3.9.",
        "TODO: remove this when the vendor mends their server.",
        "TODO: remove the noise.",
    )
    files = {
        "a.py": "".join(f"# {comment}\n\n" for comment in comments),
        "pyproject.toml": '[project]\nname = "a"\nrequires-python = ">=3.9"\n',
    }
    repo.commit("2025-01-01", files | dict.fromkeys(("b.py", "c.py"), "import huey\n"))
    facts = sorted(repo.facts("facts", "--kind", "promise"), key=lambda fact: fact["line"])
    assert [fact["caveats"] for fact in facts] == [
        ["waits for a move from Huey to arq; 2 files still import Huey."],
        ["waits for Python 3.9 to be dropped, and the oldest supported Python is 3.9."],
        ["no rule can follow this promise."],
    ]
    assert {fact["valid_from"]["date"] for fact in facts} == {"2025-01-01"}


@pytest.mark.parametrize(
    ("condition", "severity"),
    [("this is ported to TypeScript", "error"), ("the TypeScript migration is done", "warning")],
)
def test_one_converted_file_does_not_prove_a_whole_migration(tmp_path, condition, severity):
    repo, text = Repo(tmp_path / "repo"), f"// TODO: tighten it once {condition}.\nlet size = 1;\n"
    repo.commit("2025-01-01", {"src/a.js": text, "src/b.js": "let other = 2;\n"})
    repo.stage({"src/a.js": False, "src/a.ts": text})
    assert [each["severity"] for each in repo.check("--staged")] == [severity]
