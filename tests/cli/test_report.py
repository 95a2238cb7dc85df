import re
import shlex
from html import unescape

import pytest

from pipelines import TO_DBOS, before_the_move
from samples import FILES, RENAME


@pytest.fixture
def stale(breakable):
    breakable.commit("2025-01-02", {"web/views.py": FILES["server.py"] + "VIEWS = []\n"})
    breakable.broke, _ = breakable.commit("2025-01-03", RENAME)
    return breakable


@pytest.mark.parametrize(("name", "start"), [("r.HTML", "<!doctype"), ("new/r.md", "#")])
def test_the_extension_picks_the_format_and_the_remote_gives_links(stale, name, start):
    stale.git("remote", "add", "origin", "https://me:secret@github.com/acme/shop.git")
    assert stale.run("report", "-o", name).returncode == 0
    page = (stale.path / name).read_text("utf-8")
    assert page.lower().startswith(start) and "secret" not in page
    assert f"https://github.com/acme/shop/commit/{stale.broke}" in page


def test_a_split_audit_joins_into_the_report_of_the_whole(stale, tmp_path):
    files = [tmp_path / "a.json", tmp_path / "b.json"]
    for file, paths in zip(files, (["web"], list(FILES)), strict=True):
        file.write_text(stale.run("check", *paths, "--format", "json").stdout)
    whole = stale.run("report").stdout
    assert "2 sentences have gone stale" in whole
    assert stale.run("report", "--from", *map(str, files)).stdout == whole
    outside = stale.run("-C", str(tmp_path), "report", "--from", "a.json", "b.json")
    assert "2 sentences have gone stale" in outside.stdout


def test_a_report_of_one_change(stale):
    assert "This change makes 2 sentences stale" in stale.run("report", "--base", "HEAD~1").stdout
    assert "Nothing stale" in stale.run("report", "--rev", "HEAD~1").stdout


def test_a_rename_is_one_entry_for_people_and_a_finding_a_sentence_in_json(stale):
    for output in (
        stale.run("check").stdout,
        stale.run("report").stdout.partition("## Findings")[2],
    ):
        assert [output.count(x) for x in ("2 places)", "server.py:3", "views.py:3")] == [1, 1, 1]
    assert len(stale.check()) == 2


def test_a_report_says_what_it_covers_also_when_saved(stale, tmp_path):
    stale.commit("2025-01-04", {"api/a.py": "# Fine.\nA = 1\n", "bare/b.py": "B = 1\n"})
    for folder, headline in ("api", "Nothing stale found"), ("bare", "Nothing was checked"):
        (tmp_path / "a.json").write_text(stale.run("check", folder, "--format", "json").stdout)
        for args in [folder], ["--from", str(tmp_path / "a.json")]:
            assert stale.run("report", *args).stdout.startswith(f"# {headline} in {folder}\n")


def test_a_line_that_an_uncommitted_edit_moved_is_not_linked(stale, tmp_path):
    stale.git("remote", "add", "origin", "https://github.com/acme/shop.git")
    stale.write({"server.py": [["import os", "import os\nimport re"]]})
    (tmp_path / "a.json").write_text(stale.run("check", "--format", "json").stdout)
    for args in [], ["--from", str(tmp_path / "a.json")]:
        page = stale.run("report", *args).stdout
        assert "server.py:4" in page and "server.py?plain" not in page
        assert "views.py?plain=1#L3" in page and "with uncommitted edits" in page


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["-o", "r.pdf"], ".html or .md"),
        (["--from"], "a.json"),
        (["--from", "absent.json"], "absent.json"),
        (["--from", "server.py"], "not a saved result"),
        (["-o", "server.py/r.md"], "cannot write"),
    ],
)
def test_bad_input(stale, args, cause):
    done = stale.run("report", *args)
    assert done.returncode == 2 and cause in done.stderr and done.stderr.count("\n") == 1


def test_a_promise_is_listed_as_open_until_it_is_kept(tmp_path):
    def promises():
        return repo.run("report").stdout.partition("## Open promises")[2].partition("##")[0]

    repo = before_the_move(tmp_path)
    assert (
        re.search("`jobs.py:8`.*, since 2025-10-26", promises()) and "limits.py" not in promises()
    )
    later = "\n# TODO: remove this once we drop Python 3.12.\nY = 2\n"
    repo.write({"threads/extraction.py": TO_DBOS, "limits.py": [["X = 1\n", "X = 1\n" + later]]})
    assert "jobs.py" not in promises() and "drop Python 3.12" in promises()


def test_a_promise_has_a_subject_and_no_markup(breakable):
    page = (
        "Loaders\n=======\n\n"
        "The :setting:`lazy_rows` switch will be removed in Shop 4.0, as will ``rows``.\n\n"
        ".. class:: shop.OldLoader\n\n    This alias will be removed in Shop 4.0.\n"
    )
    code = (
        "class Till:\n    def ring(self):\n        # TODO: remove this in version 4.0.\n"
        "        pass\n\n# TODO: remove this in version 5.0.\nimport os\n"
    )
    files = {
        "pyproject.toml": '[project]\nname = "shop"\nversion = "3.0"\n',
        "docs/api.rst": page,
        "guide.md": "The **old** [`Till`](till.py) will be removed in Shop 4.0.\n",
        "till.py": code,
    }
    breakable.commit("2025-01-02", files)
    listed = breakable.run("report").stdout.partition("## Open promises")[2]
    assert re.findall(r"- `\S+`(?: \((.*)\))?, since .*“(.*)”", listed) == [
        ("Loaders", "The `lazy_rows` switch will be removed in Shop 4.0, as will `rows`."),
        ("`shop.OldLoader`", "This alias will be removed in Shop 4.0."),
        ("", "The old `Till` will be removed in Shop 4.0."),
        ("`Till.ring`", "TODO: remove this in version 4.0."),
        ("`import os`", "TODO: remove this in version 5.0."),
    ]


def test_lanes_keep_to_the_folder_and_mark_deleted_files(breakable):
    def using(library, *paths):
        return {path: f"import {library}\n\n{library}.get({path!r})\n" for path in paths}

    kept = ("web/a.py", "web/b.py", "api/c.py")
    breakable.commit("2025-01-02", using("requests", *kept, "web/gone.py"))
    breakable.commit("2025-03-02", using("httpx", *kept) | {"web/gone.py": False})
    for args, files in ([], ["api/c.py"]), (["web"], []):
        lanes = re.findall(r"\| (.*) \| requests", breakable.run("report", *args).stdout)
        files += ["web/a.py", "web/b.py", "web/gone.py (deleted)"]
        assert [lane.replace("`", "") for lane in lanes] == files


def test_the_commands_on_the_page_settle_its_findings(stale, tmp_path):
    page = tmp_path / "r.html"
    stale.run("report", "-o", str(page))
    fix, _, _, dismiss = map(unescape, re.findall("<kbd>stilltrue (.*)</kbd>", page.read_text()))
    assert stale.run(*shlex.split(fix)).returncode == 0
    assert stale.run(*shlex.split(dismiss)).returncode == 2, "a reason must be filled in"
    assert stale.run(*shlex.split(dismiss.replace('""', "plugin"))).returncode == 0
    assert stale.check() == []


def test_notes_are_listed_when_asked_for(breakable):
    breakable.commit(
        "2025-01-02", {"stilltrue.toml": '[rules]\nmissing-symbol = "note"\n'} | RENAME
    )
    assert "server.py:3" not in breakable.run("report").stdout
    assert "server.py:3" in breakable.run("report", "--notes").stdout
