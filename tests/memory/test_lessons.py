"""What may be remembered, and when a lesson is handed to an agent."""

import pytest

from harness import cited
from lessonbook import IMPORTER, LESSON, attested, lessons, remember, start
from stilltrue.core.secrets import masked
from stilltrue.memory.lessons.conflicts import conflict


@pytest.fixture
def repo(tmp_path):
    return start(tmp_path)


def state_of(repo):
    [fact] = repo.facts("facts", "--kind", "lesson")
    return fact["status"], fact["check"]


def test_a_lesson_is_hidden_until_a_check_attests_it(repo):
    fact = remember(repo)
    assert (fact["status"], fact["disposition"]) == ("unverified", "verify_before_use")
    assert lessons(repo, "recall", "timeout") == lessons(repo, "export") == []
    assert len(lessons(repo, "recall", "timeout", "--unverified")) == 1
    assert repo.run("confirm", fact["id"][:6], "--check", "passes").returncode == 0
    [told] = lessons(repo, "export")
    assert told["text"] == f'Lesson, attested by check passes: "{LESSON}"'
    assert cited(told["valid_from"]) == repo.first
    assert told["recorded_at"] == fact["recorded_at"]
    assert lessons(repo, "recall", "--path", "importer.py") == [told]


def test_what_is_refused_leaves_no_record(repo):
    (repo.path.parent / "outside.py").write_text("x = 1\n")
    repo.write({".gitignore": "ignored.py\n", "ignored.py": "x = 1\n"})
    for text, citation, cause in [
        (LESSON, "importer.py#unload", "does not define unload"),
        (LESSON, "missing.py", "not a file that git sees"),
        (LESSON, "ignored.py", "not a file that git sees"),
        (LESSON, "../outside.py", "outside the repository"),
        (" ... ", "importer.py", "is empty"),
        ("word " * 200, "importer.py", "keep it to 500"),
        ("Log in with password = hunter2x9", "importer.py", "seems to hold a secret"),
    ]:
        done = repo.run("remember", text, "--cite", citation)
        assert (done.returncode, done.stderr.count("\n")) == (2, 1)
        assert cause in done.stderr and "hunter2" not in done.stderr
    assert not (repo.path / ".stilltrue").exists()


def test_a_team_lesson_that_git_would_ignore_is_refused(repo):
    repo.write({".gitignore": ".*/\n"})
    done = repo.run("remember", LESSON, "--cite", "importer.py")
    assert done.returncode == 2 and "the team would never get it" in done.stderr


def test_duplicates_merge_and_renew_nothing(repo):
    first = remember(repo)
    [file] = repo.path.glob(".stilltrue/lessons/*")
    before = file.read_bytes()
    assert remember(repo, text="batching the  inserts fixed the import timeout") == first
    repo.git("mv", "importer.py", "loader.py")
    assert remember(repo, cite="loader.py#load")["id"] == first["id"]
    assert [each.read_bytes() for each in file.parent.iterdir()] == [before]


def test_formatting_comments_and_moves_keep_a_lesson(repo):
    attested(repo)
    layout = "def load(\n    rows,\n):\n    # In one go.\n    return [rows, 'all']\n"
    repo.commit("2025-06-02", {"importer.py": layout.replace("\n", "\r\n")})
    assert state_of(repo)[0] == "verified"
    repo.commit("2025-06-03", {"importer.py": False, "io/loading.py": f"X = 1\n\n\n{IMPORTER}"})
    assert state_of(repo) == ("verified", [{"path": "io/loading.py", "symbol": "load"}])
    assert repo.check() == []


def test_a_lesson_on_a_whole_file_follows_it(repo):
    attested(repo, cite="importer.py")
    repo.commit("2025-06-02", {"importer.py": False, "io/loading.py": IMPORTER})
    assert state_of(repo) == ("verified", [{"path": "io/loading.py", "symbol": ""}])


def test_changed_code_withdraws_a_lesson_until_it_is_confirmed_again(repo):
    id = attested(repo)
    repo.commit("2025-06-02")
    changed = repo.commit("2025-06-03", {"importer.py": [['"all"', '"some"']]})
    remember(repo)
    [fact] = lessons(repo, "recall", "timeout", "--unverified")
    assert (fact["status"], cited(fact["valid_to"])) == ("suspect", changed)
    assert lessons(repo, "recall", "timeout") == lessons(repo, "export") == []
    [finding] = repo.check("--base", "HEAD~1")
    assert (finding["rule"], finding["severity"]) == ("lesson", "warning")
    assert cited(finding["broken_by"]) == changed
    assert repo.run("confirm", id, "--check", "passes").returncode == 0
    assert state_of(repo)[0] == "verified"
    assert len(list(repo.path.glob(".stilltrue/warrants/*"))) == 1


def test_a_lesson_whose_code_is_gone_cannot_be_confirmed(repo):
    id = attested(repo)
    repo.commit("2025-06-02", {"importer.py": [["def load", "def read"]]})
    assert state_of(repo)[0] == "contradicted"
    done = repo.run("confirm", id, "--check", "passes")
    assert done.returncode == 2 and "importer.py#load is gone" in done.stderr


def test_superseding_ends_a_lesson_and_forgetting_deletes_it(repo):
    old = attested(repo)
    new = remember(repo, "--supersedes", old, "--since", "2025-07-01", text="Stream the rows.")
    facts = {fact["id"]: fact for fact in repo.facts("facts", "--kind", "lesson")}
    assert (facts[old]["status"], facts[old]["valid_to"]["date"]) == ("ended", "2025-07-01")
    assert new["valid_from"]["date"] == "2025-07-01" != new["recorded_at"][:10]
    assert lessons(repo, "export") == []
    for id in (old, new["id"]):
        assert repo.run("forget", id).returncode == 0
    assert not list(repo.path.glob(".stilltrue/*/*"))
    assert repo.run("forget", old).returncode == 2


def test_a_lesson_is_recalled_from_its_day_however_that_is_typed(repo):
    attested(repo, "--since", "2025-07-01")
    repo.commit("2025-06-02")
    for day, count in (("2025-06-30", 0), ("2025-07-01", 1), ("2025-7-1", 1)):
        assert len(lessons(repo, "recall", "timeout", "--as-of", day)) == count


def test_conflicting_lessons_both_escalate(repo):
    one = attested(repo, text="Always retry the import on a timeout.")
    other = attested(repo, text="Never retry the import on a timeout.")
    apart = attested(repo, text="Never retry the import on a timeout.", cite="importer.py#count")
    dispositions = {fact["id"]: fact["disposition"] for fact in lessons(repo, "export")}
    assert dispositions == {one: "escalate", other: "escalate", apart: "none"}
    assert f"it conflicts with lesson {other}" in repo.run("recall", "retry").stdout


def test_a_private_lesson_reaches_no_tree_export_or_report(repo, tmp_path):
    id = attested(repo, "--scope", "user")
    assert [fact["id"] for fact in lessons(repo, "recall", "timeout")] == [id]
    assert repo.git("status", "--porcelain", "--ignored") == ""
    assert "Batching" not in repo.run("export").stdout
    repo.commit("2025-06-02", {"importer.py": [['"all"', '"some"']]})
    assert repo.check() == []
    assert repo.run("report", "-o", str(tmp_path / "report.md")).returncode == 0
    assert "lesson" not in (tmp_path / "report.md").read_text("utf-8")


def test_a_private_lesson_cannot_end_or_dispute_the_teams(repo):
    id = attested(repo, text="Always retry the import.")
    attested(repo, "--scope", "user", text="Never retry the import.")
    assert [fact["disposition"] for fact in lessons(repo, "export")] == ["none"]
    done = repo.run("remember", "No.", "--cite", "importer.py", "--scope=user", "--supersedes", id)
    assert done.returncode == 2 and "use --scope team" in done.stderr


def test_a_private_lesson_said_again_for_the_team_becomes_the_teams(repo):
    assert remember(repo, "--scope", "user")["id"] == remember(repo)["id"]
    assert len(list(repo.path.glob(".stilltrue/lessons/*"))) == 1
    assert not list(repo.path.glob(".git/stilltrue/records/lessons/*"))


@pytest.mark.parametrize(
    ("one", "other", "is_conflict"),
    [
        ("Use orjson for the payload.", "Use msgpack for the payload.", True),
        ("Keep the batch size at 500.", "Keep the batch size at 50.", True),
        ("Batching fixes the timeout.", "Batching causes the timeout.", True),
        ("Call flush before close.", "Call close before flush.", True),
        ("Don't cache the result.", "Cache the result.", True),
        ("Use orjson for the payload.", "Do not use msgpack for the payload.", False),
        ("Batching fixes the timeout.", "The rows must be sorted by id.", False),
        ("Batching fixes the timeout.", "Batching fixes the slow import and its timeout.", False),
    ],
)
def test_conflicts(one, other, is_conflict):
    assert conflict(one, other) == conflict(other, one) == is_conflict


@pytest.mark.parametrize(
    ("text", "is_secret"),
    [
        ("The key is AKIA" + "Q7" * 8, True),
        ("Use ghp_" + "a1B2" * 9, True),
        ("-----BEGIN RSA " + "PRIVATE KEY-----", True),
        ("Connect to postgres://app:s3cret@db/main", True),
        ("Send Bearer " + "x9Yz" * 6, True),
        ("Sign with " + "q8Zr3LmX0vTb7NcK1sWd5HgY9pEa2UjF6oRi", True),
        ("Connect to postgres://app:$PASSWORD@db/main", False),
        ("The token is refreshed every 30 minutes.", False),
        ("Set password = read_secret2() before connecting.", False),
        ("Broken since 3f9c2ab0d1e84c7b9a6f5e2d1c0b8a7f6e5d4c3b.", False),
        ("See AbstractSingletonProxyFactoryBeanPostProcessor2.", False),
    ],
)
def test_secrets(text, is_secret):
    assert (masked(text) != text) == is_secret


def test_the_same_lesson_in_other_words_is_pointed_out(repo):
    first = remember(repo)["id"]
    again = remember(repo, text="Batch the inserts, or the import hits a timeout.")
    assert [caveat for caveat in again["caveats"] if first in caveat and again["id"] in caveat]
    for text, cite in [
        ("Rows must be sorted before they are loaded.", "importer.py#load"),
        ("Batching the queries fixed the count timeout.", "importer.py#count"),
    ]:
        assert "the same" not in str(remember(repo, text=text, cite=cite)["caveats"])


def test_a_stored_lesson_with_a_secret_keeps_its_status_and_is_told_masked(repo):
    file = repo.path / ".stilltrue" / "lessons" / f"{attested(repo)}.json"
    file.write_text(file.read_text().replace("Batching", "With DB_PASS=marmalade, batching"))
    for command in (["export"], ["recall", "timeout"]):
        [fact] = lessons(repo, *command)
        assert fact["status"] == "verified"
        assert "With DB_PASS=[masked], batching" in fact["text"]
