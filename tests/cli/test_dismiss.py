"""A dismissal: where it counts, when it ends, and its file."""

import json

import pytest

from harness import posix_only
from samples import RENAME

REASON = "the plugin has it"


@pytest.fixture
def stale(breakable):
    breakable.commit("2025-01-02", RENAME)
    [finding] = breakable.check()
    breakable.fact = finding["fact"]
    return breakable


def dismiss(repo, id=None, reason=REASON):
    done = repo.run("dismiss", id or repo.fact, "--reason", reason)
    assert done.returncode == 0, done.stderr
    return records(repo)[-1]


def records(repo):
    return sorted(repo.path.glob(".stilltrue/dismissals/*"))


def test_it_leaves_every_output_until_it_is_taken_back(stale, tmp_path):
    assert "is stale" in stale.run("recall", "load_config", "--path", "server.py").stdout
    done = stale.run(
        "dismiss", stale.fact[:8].upper(), "--reason", REASON, STILLTRUE_CACHE_DIR=tmp_path / "cold"
    )
    assert done.returncode == 0
    assert stale.check() == []
    assert json.loads(stale.run("check", "--format", "sarif").stdout)["runs"][0]["results"] == []
    assert json.loads(stale.run("check", "--format", "json").stdout)["counts"]["contradicted"] == 0
    assert "Nothing stale" in stale.run("report").stdout
    assert "is stale" not in stale.run("recall", "load_config", "--path", "server.py").stdout
    why = stale.run("why", "server.py:3").stdout
    assert "silenced" in why and REASON in why
    stale.run("check", "--fix")
    assert stale.git("status", "--porcelain", "server.py") == ""
    assert stale.run("dismiss", "--undo", stale.fact).returncode == 0
    assert (len(stale.check()), records(stale)) == (1, [])


def test_the_file_has_the_documented_form_and_a_second_reason_replaces_the_first(stale):
    dismiss(stale, reason="a slip")
    file = dismiss(stale)
    assert records(stale) == [file] and file.name.startswith(f"{stale.fact}-")
    assert json.loads(file.read_text()) == {
        "format": 1,
        "id": stale.fact,
        "path": "server.py",
        "reason": REASON,
        "sentence": "Validated by load_config().",
    }


def test_a_record_of_format_1_opens_as_users_save_it(stale):
    record = {"format": 1, "id": "ID", "path": "server.py", "reason": "é", "added later": 1}
    text = json.dumps(record, indent=1, ensure_ascii=False).replace("ID", stale.fact)
    file = f".stilltrue/dismissals/{stale.fact}-0000.json"
    stale.write({file: text.replace("\n", " \r\n").encode("utf-8-sig")})
    assert stale.check() == []


def test_the_hook_heeds_it_once_staged_and_a_pull_request_lists_it(breakable):
    breakable.stage(RENAME)
    dismiss(breakable, breakable.check("--staged")[0]["fact"])
    assert len(breakable.check("--staged")) == 1
    breakable.stage({})
    assert breakable.check("--staged") == []
    breakable.commit("2025-01-02")
    result = json.loads(breakable.run("check", "--base", "HEAD~1", "--format", "json").stdout)
    [waiver] = result["waivers"]
    assert waiver["kind"] == "dismissal" and REASON in waiver["reason"] and not result["findings"]
    breakable.commit("2025-01-03", {"other.py": "A = 1\n"})
    assert "dismissal" not in breakable.run("check", "--base", "HEAD~1").stdout


def test_two_branches_that_dismiss_one_finding_merge(stale):
    for branch in ("one", "two"):
        stale.git("checkout", "-qb", branch, "main")
        dismiss(stale, reason=branch)
        stale.commit("2025-01-03")
    stale.git("merge", "-qm", "Merge", "one")
    assert stale.check() == []
    stale.run("dismiss", "--undo", stale.fact)
    assert records(stale) == []


@pytest.mark.parametrize("prune", [("dismiss", "--prune"), ("check", "--fix")])
@pytest.mark.parametrize("edit", [[["Validated by", "Checked by"]], False])
def test_one_whose_sentence_has_gone_is_reported_and_pruned(stale, prune, edit):
    file = dismiss(stale)
    stale.commit("2025-01-03", {"server.py": [["# Validated by ", "\n# Validated by\n# "]]})
    assert stale.run("check").stderr == "" and stale.run(*prune).returncode == 0 and file.exists()
    stale.write({"server.py": [["by\n# ", "by "]]})
    stale.write({"server.py": edit})
    assert file.name in stale.run("check").stderr
    assert file.name not in stale.run("check", "config.py").stderr
    done = stale.run(*prune)
    assert file.name in done.stdout + done.stderr and records(stale) == []


def test_one_is_kept_while_its_file_cannot_be_read(stale):
    file = dismiss(stale)
    stale.write({"server.py": "version https://git-lfs.github.com/spec/v1\n"})
    stale.run("dismiss", "--prune")
    assert file.exists()


@pytest.mark.parametrize(
    "edit",
    [
        ("{", "<<<<<<< HEAD\n{"),
        ('"reason"', '"why"'),
        ('"format": 1', '"format": 2'),
        ('"id": "', '"id": "0'),
        ('"server.py"', "3"),
    ],
)
def test_a_damaged_record_is_an_error_that_names_its_file(stale, edit):
    file = dismiss(stale)
    file.write_text(damaged := file.read_text().replace(*edit))
    for command in (["check"], ["check", "--base", "HEAD"], ["dismiss", "--prune"]):
        done = stale.run(*command)
        assert done.returncode == 2 and file.name in done.stderr
    assert file.read_text() == damaged


def test_nothing_is_written_unless_all_is_well(stale):
    for arguments, cause in [
        ((stale.fact, "0" * 16, "--reason", REASON), "no sentence"),
        (("../../x", "--reason", REASON), "not a finding's id"),
        ((stale.fact, "--reason", " "), "needs a reason"),
        ((stale.fact,), "needs a reason"),
        (("--undo", stale.fact), "no dismissal"),
        (("--prune", stale.fact), "do not go together"),
    ]:
        done = stale.run("dismiss", *arguments)
        assert done.returncode == 2 and cause in done.stderr
    stale.write({".gitignore": ".stilltrue/\n"})
    assert "git ignores" in stale.run("dismiss", stale.fact, "--reason", REASON).stderr
    assert records(stale) == []


@posix_only
def test_nothing_is_written_through_a_link(stale, tmp_path):
    (elsewhere := tmp_path / "elsewhere").mkdir()
    (stale.path / ".stilltrue").symlink_to(elsewhere)
    assert stale.run("dismiss", stale.fact, "--reason", REASON).returncode == 2
    assert list(elsewhere.iterdir()) == []


def test_a_models_finding_is_settled_once(breakable, tmp_path):
    code = "def wait(n):\n    # Backs off further after each failure.\n    return sleep(2**n)\n"
    breakable.commit("2025-01-02", {"retry.py": code})
    breakable.stage({"retry.py": [["2**n", "5"]]})

    def questions():
        return json.loads(breakable.run("review", "--staged", "--questions").stdout)["questions"]

    [question] = questions()
    answer = {"id": question["id"], "verdict": "contradicted", "quote": "return sleep(5)"}
    (file := tmp_path / "answers.json").write_text(json.dumps({"answers": [answer]}))
    done = breakable.run("review", "--staged", "--answers", file, "--format", "json")
    dismiss(breakable, json.loads(done.stdout)["findings"][0]["fact"])
    breakable.stage({})
    assert questions() == []
