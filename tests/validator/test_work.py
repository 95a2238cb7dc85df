"""How much a run does, counted in files parsed and git processes started."""

import cProfile
import json
import os
import shutil
import sqlite3
from contextlib import closing

import pytest

import stilltrue
from harness import Repo, posix_only

pytestmark = posix_only
MODULE = (
    "import celery\n\n# TODO: move this from Celery to DBOS.\n@celery.task\n"
    'def step_{0}(rows):\n    """Runs before step_{1}()."""\n    return len(rows) + {2}\n'
)


class Counted(Repo):
    def __init__(self, folder, files):
        super().__init__(folder / "repo")
        self.cache, self.log = folder / "cache", folder / "log"
        for revision in range(3):
            modules = {f"m{n}.py": MODULE.format(n, n // 2, revision) for n in range(files)}
            self.commit(f"2025-01-0{revision + 1}", modules)
        git = folder / "git"
        git.write_text(f'#!/bin/sh\necho >> "{self.log}"\nexec "{shutil.which("git")}" "$@"\n')
        git.chmod(0o755)
        self.counting = {
            "PATH": f"{folder}{os.pathsep}{os.environ['PATH']}",
            "STILLTRUE_CACHE_DIR": str(self.cache),
        }

    def work(self, *flags):
        """The findings, files parsed and git processes of one check."""
        self.log.write_text("")
        before = self.parsed()
        findings = self.check(*flags, **self.counting)
        return len(findings), self.parsed() - before, len(self.log.read_text())

    def parsed(self):
        for file in self.cache.glob("*.sqlite"):
            with closing(sqlite3.connect(file)) as database:
                query = "SELECT count(*) FROM entries WHERE space LIKE 'outline %'"
                return database.execute(query).fetchone()[0]
        return 0


def calls_for_a_comment_of(lines, folder):
    forms = (
        "Waits {0} seconds for step_{0}().",
        ":param size_{0}: see `other_name`",
        "Defaults to {0}.",
    )
    body = "".join(f"    {forms[n % 3].format(n)}\n" for n in range(lines))
    repo = Repo(folder)
    for size in (3, 4):
        source = f'def f(size={size}):\n    """Runs.\n\n{body}    """\n    return size\n'
        repo.commit(f"2025-01-0{size}", {"a.py": source})
    profile = cProfile.Profile()
    profile.runcall(stilltrue.check, folder, base="HEAD~1")
    return sum(each.callcount for each in profile.getstats())


def test_work_grows_in_step_with_a_comment_s_length(tmp_path):
    _, short, long = (calls_for_a_comment_of(n, tmp_path / str(n)) for n in (3, 30, 300))
    assert long < 12 * short


def calls_for_renames(count, folder):
    code = "".join(f"def load_part_{n}(row):\n    return row[{n}]\n\n\n" for n in range(count))
    page = "".join(f"- `load_part_{n}()` gives one part.\n" for n in range(count))
    repo = Repo(folder)
    repo.commit("2025-01-01", {"parts.py": code, "README.md": page})
    repo.commit("2025-01-02", {"parts.py": code.replace("load_", "read_")})
    profile = cProfile.Profile()
    assert len(profile.runcall(stilltrue.check, folder, base="HEAD~1").findings) == count
    return sum(each.callcount for each in profile.getstats())


def test_work_grows_nearly_in_step_with_the_renames(tmp_path):
    _, few, many = (calls_for_renames(n, tmp_path / str(n)) for n in (3, 30, 300))
    assert many < 20 * few


@pytest.fixture
def repo(tmp_path):
    return Counted(tmp_path, 60)


def test_an_audit_parses_no_old_file_without_cause_and_nothing_twice(repo):
    findings, parsed, processes = repo.work()
    assert (findings, parsed) == (0, 60) and processes < 20
    findings, parsed, processes = repo.work()
    assert (findings, parsed) == (0, 0) and processes < 10
    repo.commit("2025-02-01", {"m59.py": [["+ 2", "+ 3"]]})
    assert repo.work()[:2] == (0, 1)


def test_the_hook_parses_only_the_change_and_its_mentions(repo):
    repo.stage({"m20.py": [["def step_20", "def stage_20"]]})
    findings, parsed, processes = repo.work("--staged")
    # Both versions of m20.py, and the two files that name its function.
    assert findings == 2 and parsed <= 5 and processes < 20


def test_a_reformatting_parses_only_the_file_that_also_changed(repo):
    wrapped = [["len(rows) + 2", "(\n        len(rows)\n        + 2\n    )"]]
    repo.stage({f"m{n}.py": wrapped for n in range(60)})
    assert repo.work("--staged")[:2] == (0, 0)
    repo.stage({"m20.py": [["def step_20", "def stage_20"]]})
    findings, parsed, _ = repo.work("--staged")
    assert findings == 2 and parsed < 10


def test_a_function_s_own_variables_cost_no_old_file_of_its_package(tmp_path):
    repo = Counted(tmp_path, 1)
    neighbour = (
        "package p\n\nfunc f{0}(err error) {{\n\tvar (\n\t\twait int\n\t)\n\tg(err, {1})\n}}\n"
    )
    own = "package p\n\nfunc f() {{\n\t// Give up after 5 seconds.\n\tg(wait, {}*time.Second)\n}}\n"
    for revision in (5, 6):
        files = {f"p/f{n}.go": neighbour.format(n, revision) for n in range(20)}
        repo.commit(f"2025-02-0{revision}", files | {"p/own.go": own.format(revision)})
    findings, parsed, _ = repo.work()
    assert findings == 1 and parsed < 25


def test_a_moved_folder_answers_for_its_paths_and_its_new_manifest(tmp_path):
    repo = Repo(tmp_path / "repo")
    files = {f"old/m{n}.py": MODULE.format(n, n // 2, 0) for n in range(30)} | {
        "old/notes.md": "See [the guide](../guide.md).\n",
        "old/shim.py": "# TODO: remove this once we drop Python 3.9.\nSHIM = 1\n",
    }
    project = '[project]\nname = "{}"\nrequires-python = ">={}"\n'
    others = {
        "pyproject.toml": project.format("top", "3.9"),
        "new/pyproject.toml": project.format("new", "3.11"),
        "guide.md": "The steps start in `old/m0.py`.\n",
    }
    repo.commit("2025-01-01", files | others)
    repo.git("mv", "old", "new/old")
    found = {(each["path"], each["rule"]) for each in repo.check("--staged")}
    assert {"new/old/notes.md", "new/old/shim.py"} <= {path for path, _ in found}
    assert not any(path.startswith("new/old/m") for path, _ in found)


def test_a_commit_that_touches_nothing_we_read_opens_no_cache(repo):
    repo.stage({"logo.png": b"\x89PNG\0"})
    assert repo.work("--staged") == (0, 0, 3)
    assert not repo.cache.exists()


def test_the_cache_stays_within_its_bound(repo):
    repo.check(**repo.counting, STILLTRUE_CACHE_BYTES="50000")
    assert sum(file.stat().st_size for file in repo.cache.iterdir()) <= 50000


def test_a_minified_bundle_is_not_read(tmp_path):
    repo, line = Repo(tmp_path / "repo"), "/** @param b */function a(c){return c};"
    own = line.replace("*/", "*/\n") + "\n"
    bundle = "var __defProp = Object.defineProperty;\n" + own * 500
    repo.commit("2025-02-01", {"app.js": line * 500, "all.js": bundle, "own.js": own})
    assert {each["path"] for each in repo.check()} == {"own.js"}


def test_a_note_parses_no_whole_old_file(repo):
    edits = [["rows", "table"], ["return len(table) + 2", "yield from table"]]
    repo.commit("2025-02-01", {"m7.py": edits})
    repo.work()
    parsed = repo.parsed()
    found = repo.run("check", "--notes", "--format=json", **repo.counting).stdout
    assert {(f["path"], f["rule"]) for f in json.loads(found)["findings"]} == {
        ("m7.py", "code-changed")
    }
    assert repo.parsed() == parsed


def test_respelled_numbers_and_strings_wake_no_other_file(repo):
    user = "from limits import SHARE\n\n# Keeps half of the rows.\nKEPT = SHARE * 2\n"
    files = {f"u{n}.py": user for n in range(20)} | {f"r{n}.py": "X = .5\n" for n in range(40)}
    repo.commit("2025-02-01", files | {"limits.py": "SHARE = 0.50\n"})
    repo.stage({f"r{n}.py": "X = 0.5\n" for n in range(40)} | {"limits.py": "SHARE = 0.5\n"})
    assert repo.work("--staged")[:2] == (0, 2)


def calls_of(function, *args, **options):
    profile = cProfile.Profile()
    profile.runcall(stilltrue.check, *args, **options)
    ours = (e for e in profile.getstats() if getattr(e.code, "co_name", "") == function)
    return sum(each.callcount for each in ours)


def test_a_longer_body_outdates_no_mention_of_the_functions_below_it(tmp_path):
    repo = Repo(tmp_path / "repo")
    files = {f"m{n}.py": f"# Calls load_rows() for part {n}.\nPART = {n}\n" for n in range(20)}
    source = "def first():\n    return 1\n\n\ndef load_rows():\n    return []\n"
    repo.commit("2025-01-01", files | {"lib.py": source})
    assert calls_of("_audit_claims", repo.path) == 20
    repo.commit("2025-01-02", {"lib.py": [["return 1", "return 1000"]]})
    assert calls_of("_audit_claims", repo.path) == 0


def test_notes_and_a_plain_audit_share_their_work(tmp_path):
    files = {f"m{n}.py": f"# Holds the size of part {n}.\nSIZE = {n}\n" for n in range(20)}
    for name, first in (("plain", False), ("noted", True)):
        repo = Repo(tmp_path / name)
        repo.commit("2025-01-01", files)
        repo.commit("2025-01-02", {"m7.py": [["SIZE = 7", "LENGTH = measure()"]]})
        # Only the comment with a note is offered to every rule a second time.
        assert calls_of("_audit_claims", repo.path, notes=first) == 20 + first
        assert calls_of("_audit_claims", repo.path, notes=not first) == 1 - first


def test_a_full_cache_is_not_emptied_in_the_middle_of_a_run(tmp_path):
    repo = Counted(tmp_path, 120)
    repo.commit("2025-02-01", {"m20.py": [["def step_20", "def stage_20"]]})
    git = tmp_path / "git"
    git.write_text(git.read_text().replace("echo", 'echo "$@"'))
    assert len(repo.check(**repo.counting, STILLTRUE_CACHE_BYTES="50000")) == 2
    assert repo.log.read_text().count("diff-tree --stdin") == 1


def rows(repo, query):
    [file] = repo.cache.glob("*.sqlite")
    with closing(sqlite3.connect(file)) as database:
        return database.execute(query).fetchall()


def test_a_wide_search_for_promises_is_remembered_until_a_file_gains_one(tmp_path):
    repo = Counted(tmp_path, 1)
    plain = "import celery\n\n# It runs when asked.\napp_{} = celery.Celery()\n"
    job = "import {0}\n\n\ndef send_receipt(order):\n    return {0}.start(order)\n"
    caller = (
        "from jobs import send_receipt\n\n\ndef pay(order):\n    # {}\n    send_receipt(order)\n"
    )
    files = {f"m{n}.py": plain.format(n) for n in range(160)}
    files |= {"jobs.py": job.format("celery"), "pay.py": caller.format("It runs when asked.")}
    repo.commit("2025-02-01", files)
    repo.stage({"jobs.py": job.format("dbos")})
    assert repo.check("--staged", **repo.counting) == []
    assert rows(repo, "SELECT 1 FROM entries WHERE space LIKE 'unstated %' AND key LIKE '_pay.py%'")
    promise = "TODO: retry here when this has moved from Celery to DBOS."
    repo.commit("2025-02-02", {"jobs.py": job.format("celery"), "pay.py": caller.format(promise)})
    repo.stage({"jobs.py": job.format("dbos")})
    for _ in range(2):
        found = repo.check("--staged", **repo.counting)
        assert [(each["path"], each["rule"]) for each in found] == [("pay.py", "migration-done")]


def test_after_an_audit_the_gate_opens_only_the_files_that_have_a_promise(tmp_path):
    repo = Repo(tmp_path / "repo")
    job = "import {0}\n\n\n# TODO: move this from Celery to DBOS.\ndef send():\n    {0}.start()\n"
    notes = {f"m{n}.py": f"# Celery runs step {n}.\nSTEP = {n}\n" for n in range(40)}
    repo.commit("2025-01-01", notes | {"jobs.py": job.format("celery")})
    repo.commit("2025-01-02", {"jobs.py": job.format("dbos")})

    def opened():
        profile = cProfile.Profile()
        [found] = profile.runcall(stilltrue.check, repo.path, base="HEAD~1").findings
        assert (found.path, found.rule) == ("jobs.py", "migration-done")
        calls = {getattr(e.code, "co_name", ""): e.callcount for e in profile.getstats()}
        return calls["_matching"]

    assert opened() > 40
    stilltrue.check(repo.path)
    assert opened() < 5


def test_a_file_too_large_to_search_is_not_left_to_index_again(tmp_path):
    repo = Counted(tmp_path, 2)
    repo.commit("2025-02-01", {"atlas.json": "[" + "1," * 1_100_000 + "1]"})
    repo.work()
    repo.stage({"m0.py": "def other_step():\n    pass\n"})
    repo.work("--staged")
    assert (repo.git("rev-parse", "HEAD:atlas.json").strip(),) in rows(
        repo, "SELECT oid FROM blobs"
    )


def test_history_passes_over_the_data_that_tests_record(tmp_path):
    repo = Counted(tmp_path, 2)
    for word in ("first_reply", "second_reply"):
        files = dict.fromkeys(("spec/cassettes/chat.yml", "config/chat.yml"), f"body: {word}\n")
        repo.commit("2025-02-01", files | {"a.py": f"# See {word}().\n"})
    repo.work()
    read = [path for (path,) in rows(repo, "SELECT path FROM edits JOIN removals USING (id)")]
    assert [path for path in read if path.endswith(b".yml")] == [b"config/chat.yml"]


def functions_called(repo):
    """By the gate on the last commit, with the rules of its findings."""
    profile = cProfile.Profile()
    found = profile.runcall(stilltrue.check, repo.path, base="HEAD~1").findings
    return {getattr(e.code, "co_name", "") for e in profile.getstats()}, [e.rule for e in found]


def test_a_promise_is_not_judged_while_other_files_keep_its_library(tmp_path):
    repo, user = Repo(tmp_path / "repo"), "import ledger\n\nledger.post()\n"
    promise = "# TODO: drop this once ledger is out of the way.\nSIZE = 1\n"
    repo.commit("2025-01-01", {"a.py": promise, "b.py": user, "c.py": user})
    repo.commit("2025-01-02", {"b.py": "N = 1\n"})
    called, rules = functions_called(repo)
    assert "_old_goes" not in called and not rules
    repo.commit("2025-01-03", {"c.py": "N = 2\n"})
    called, rules = functions_called(repo)
    assert "_old_goes" in called and rules == ["migration-done"]


def test_a_changelog_is_parsed_only_when_it_loses_a_line(tmp_path):
    repo, log = Repo(tmp_path / "repo"), "## Autumn\n\n- First.\n"
    repo.commit("2025-01-01", {"CHANGELOG.md": log, "README.md": "[Log](CHANGELOG.md#autumn)\n"})
    repo.commit("2025-01-02", {"CHANGELOG.md": f"## Winter\n\n- Second.\n\n{log}"})
    assert "anchors_in" not in functions_called(repo)[0]
    repo.commit("2025-01-03", {"CHANGELOG.md": [["Autumn", "Fall"]]})
    called, rules = functions_called(repo)
    assert "anchors_in" in called and rules == ["broken-link"]


def test_a_library_whose_name_is_in_many_words_is_watched_with_no_cache_too(tmp_path):
    repo = Repo(tmp_path / "repo")
    others = {f"m{n}.py": f"enqueued_{n} = {n}\n" for n in range(160)}
    said = "# We use Enque for the jobs.\nSIZE = 1\n"
    repo.commit("2025-01-01", others | {"a.py": said, "b.py": "import enque\n\nenque.post()\n"})
    repo.stage({"b.py": "N = 1\n"})
    for _ in ("cold", "warm"):
        found = repo.check("--staged", STILLTRUE_CACHE_DIR=str(tmp_path / "cache"))
        assert [each["rule"] for each in found] == ["migration-done"]


def test_a_verdict_is_not_kept_when_a_library_becomes_a_package_of_ours(tmp_path):
    repo, cache = Repo(tmp_path / "repo"), {"STILLTRUE_CACHE_DIR": str(tmp_path / "cache")}
    user = "import { Cart } from 'kit';\n\n/** Calls {@link Cart.loadRules}. */\nnew Cart();\n"
    package = {"core/package.json": '{"name": "core", "keywords": ["kit"]}'}
    repo.commit(
        "2025-01-01", package | {"core/cart.ts": "export class Cart {}\n", "app/a.ts": user}
    )
    assert repo.check(**cache) == []
    repo.commit("2025-02-01", {"core/package.json": '{"name": "kit", "keywords": ["core"]}'})
    assert [each["rule"] for each in repo.check(**cache)] == ["unknown-name"]
