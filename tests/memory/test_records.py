"""Records are people's files: they merge, get saved by any editor, and break."""

import json
import tomllib
from pathlib import Path

import pytest

from harness import Repo
from lessonbook import CHECKS, LESSON, attested, lessons, remember, start


@pytest.fixture
def repo(tmp_path):
    return start(tmp_path)


def test_lessons_from_two_branches_merge(repo):
    repo.git("checkout", "-qb", "side")
    one = attested(repo)
    repo.commit("2025-06-02")
    repo.git("checkout", "-q", "main")
    other = attested(repo, text="Counting needs a list.", cite="importer.py#count")
    repo.commit("2025-06-03")
    repo.git("merge", "-q", "--no-edit", "side")
    assert {fact["id"] for fact in lessons(repo, "export")} == {one, other}


def test_a_name_in_a_record_does_not_pass_for_code(repo):
    comment = "def load_rows():\n    return 1\n\n\n# Runs after `load_rows()`.\nX = 1\n"
    repo.commit("2025-06-02", {"rows.py": comment})
    attested(repo, cite="rows.py#load_rows")
    repo.commit("2025-06-03", {"rows.py": [["def load_rows", "def read"]]})
    assert [(each["rule"], each["severity"]) for each in repo.check()] == [
        ("lesson", "warning"),
        ("missing-symbol", "error"),
    ]


def test_bad_records_are_named_and_untouched_and_the_rest_load(repo):
    id = attested(repo)
    good = json.loads((repo.path / f".stilltrue/lessons/{id}.json").read_text())
    bad = {
        "is not valid JSON": json.dumps(good)[:40],
        "needs a newer stilltrue": json.dumps(good | {"format": 2}),
        "7 should be of type str": json.dumps(good | {"text": 7}),
        "'since' does not start with": json.dumps(good | {"since": "01/02/2025"}),
        "cites nothing inside": json.dumps(good | {"cites": [{"path": "../x", "code": "0"}]}),
        "not its file's name": json.dumps(good),
        "'format' is missing": "{}",
        "should be of type dict": "[]",
        "binary file": "\0\1\2\3\0\0",
    }
    files = {f".stilltrue/lessons/{n:016x}.json": text for n, text in enumerate(bad.values())}
    repo.write(files)
    for command in (["export"], ["recall", "timeout"], ["facts", "--kind", "lesson"]):
        done = repo.run(*command)
        assert done.returncode == 0 and LESSON in done.stdout
        for line, name, cause in zip(done.stderr.splitlines(), files, bad, strict=True):
            assert name in line and cause in line
    skipped = json.loads(repo.run("check", "--format", "json").stdout)["skipped"]
    assert [each["path"] for each in skipped] == list(files)
    assert repo.run("forget", f"{1:016x}").returncode == 2
    assert {name: (repo.path / name).read_text() for name in files} == files


def test_a_newer_record_is_not_overwritten(repo):
    file = repo.path / f".stilltrue/lessons/{remember(repo)['id']}.json"
    file.write_text('{"format": 2}')
    done = repo.run("remember", LESSON, "--cite", "importer.py#load")
    assert done.returncode == 2 and "needs a newer stilltrue" in done.stderr
    assert file.read_text() == '{"format": 2}'


def test_records_read_the_same_however_they_were_saved(repo):
    attested(repo, text="Les données arrivent triées.")
    wanted = lessons(repo, "export")
    files = {file: json.loads(file.read_bytes()) for file in repo.path.glob(".stilltrue/*/*")}
    for encoding, newline in (("utf-8-sig", "\r\n"), ("utf-16", "\n"), ("cp1252", "\r")):
        for file, fields in files.items():
            text = json.dumps(fields | {"note": 1}, indent="\t", sort_keys=True, ensure_ascii=False)
            file.write_bytes(text.replace("\n", newline).encode(encoding))
        assert lessons(repo, "export") == wanted != []


def test_an_organisations_facts_are_recalled_but_never_trusted_or_exported(repo, tmp_path):
    (tmp_path / "other").mkdir()
    other = start(tmp_path / "other")
    attested(other, text="The billing service rounds half to even.")
    shared = tmp_path / "billing.json"
    assert other.run("export", "-o", str(shared)).returncode == 0
    before = shared.read_bytes()
    names = '["../billing.json", "missing.json", "importer.py"]'
    repo.write({"stilltrue.toml": f"organisation = {names}\n{CHECKS}"})
    [fact] = repo.facts("recall", "billing rounds")
    assert (fact["status"], fact["disposition"]) == ("unverified", "verify_before_use")
    assert fact["text"].startswith("From ../billing.json: ") and "half to even" in fact["text"]
    notices = repo.run("recall", "billing").stderr
    assert "missing.json is left out" in notices and "not a stilltrue JSON export" in notices
    assert repo.facts("export") == []
    assert repo.run("forget", fact["id"]).returncode == 2
    assert shared.read_bytes() == before


def test_the_records_of_the_first_release_open_whole(tmp_path):
    files = tomllib.loads(Path(__file__).with_name("released_records.toml").read_text("utf-8"))
    repo = Repo(tmp_path / "repo")
    repo.commit("2025-06-01", files)
    facts = repo.facts("facts", "--kind", "lesson")
    assert {fact["text"].split('"')[1]: fact["status"] for fact in facts} == {
        "Load the rows one at a time.": "ended",
        "Batching the inserts fixed the import timeout.": "verified",
        "Mail is sent at once, with no queue.": "verified",
        "Publishing needs the tag.": "verified",
    }
    stored = {Path(name).stem for name in files if "/lessons/" in name}
    assert {fact["id"] for fact in facts} == stored
    assert remember(repo, text="Publishing needs the tag.", cite="guide.md")["id"] in stored
    assert repo.git("status", "--porcelain") == ""


@pytest.fixture(
    params=sorted(Path(__file__).with_name("released").glob("*.toml")), ids=lambda file: file.stem
)
def released(request, tmp_path):
    repo = Repo(tmp_path / "repo")
    repo.commit("2025-06-01", {"stilltrue.toml": CHECKS})
    repo.commit("2025-06-02", tomllib.loads(request.param.read_text("utf-8")))
    return repo


def statuses(repo):
    facts = repo.facts("facts", "--kind", "lesson")
    return {fact["text"].split('"')[1]: fact["status"] for fact in facts}


def test_a_releases_lessons_on_every_kind_of_file_stay_verified(released):
    stored = list(released.path.glob(".stilltrue/lessons/*"))
    assert list(statuses(released).values()) == ["verified"] * len(stored) != []
    assert released.check() == []
    assert released.run("confirm", "--recheck", "--base", "HEAD~1").returncode == 0


def test_a_releases_lessons_still_follow_their_code(released):
    released.git("mv", "cart.vue", "basket.vue")
    released.write({"rows.sql": [["select 1", "select 2"]], "flow.yml": [["size: 3", "size: 4"]]})
    changed = {text for text, status in statuses(released).items() if status != "verified"}
    assert changed == {"On rows.sql.", "On flow.yml.", "On flow.yml#size."} & {*statuses(released)}


def test_a_new_lesson_sees_what_an_earlier_reading_passed_over(repo):
    repo.write({"flow.yml": "body: |\n  Thanks.\n"})
    attested(repo, cite="flow.yml")
    repo.write({"flow.yml": [["  Thanks", "  # Welcome\n  Thanks"]]})
    assert statuses(repo) == {LESSON: "suspect"}
