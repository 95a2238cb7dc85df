"""Exports kept in the files that coding agents load."""

import pytest
import yaml

from harness import posix_only
from lessonbook import CHECKS, attested
from pipelines import FINISH, RENAME, TO_DBOS, before_the_move, halfway

TO_AGENTS = ("export", "--to", "agents")
BEGIN, END = "<!-- stilltrue:begin -->", "<!-- stilltrue:end -->"


@pytest.fixture
def repo(tmp_path):
    return halfway(tmp_path)


def front_matter(file):
    return yaml.safe_load(file.read_text("utf-8").split("---\n")[1])


def test_every_other_byte_stays(repo):
    file = repo.path / "AGENTS.md"
    for start, end, encoding in [
        (b"\xef\xbb\xbf# Ours \r\n\r\ncaf\xe9\t\r\n", b"\r\n# Last, with no end", "utf-8"),
        ("\ufeff# Ours\n".encode("utf-16-le"), "\n# Last\n".encode("utf-16-le"), "utf-16-le"),
    ]:
        file.write_bytes(start)
        assert repo.run(*TO_AGENTS).returncode == 0
        first = file.read_bytes() + end
        assert first.startswith(start) and "uses dbos".encode(encoding) in first
        assert b"\r" not in start or first.count(b"\n") == first.count(b"\r\n")
        file.write_bytes(first)
        assert "wrote" in repo.run(*TO_AGENTS, "--budget", "1").stdout
        assert file.read_bytes().startswith(start) and file.read_bytes().endswith(end)
        repo.run(*TO_AGENTS)
        assert file.read_bytes() == first


@pytest.mark.parametrize(
    "text",
    [
        f"```\n{BEGIN}\n```\n\nMy rule.\n\n~~~\n{END}\n~~~\n",
        f"\ufeff````md\r\n{BEGIN}\r\n```\r\nMy example.\r\n```\r\n{END}\r\n````\r\n",
        f"<details>\n```\n{BEGIN}\nMy example.\n{END}\n```\n</details>\n",
        "<<<<<<< HEAD\n- one\n  - two\n=======\n- one\n- two\n>>>>>>> other\n",
        "<<<<<<< HEAD\nOne.\n\nTwo.\n=======\nOne.\nTwo.\n>>>>>>> other\n",
        "```\n<<<<<<< HEAD\n...\n=======\n...\n>>>>>>> other\n```\n",
        f"```\n<<<<<<< HEAD\n{BEGIN}\nA\n=======\n{BEGIN}\nB\n>>>>>>> other\n{END}\n```\n",
    ],
)
def test_quoted_markers_and_the_users_conflicts_stay(repo, text):
    file = repo.path / "AGENTS.md"
    repo.write({"AGENTS.md": text})
    assert repo.run(*TO_AGENTS).returncode == 0
    first = file.read_bytes()
    assert first.startswith(text.encode()) and b"uses dbos" in first
    assert "up to date" in repo.run(*TO_AGENTS).stdout and file.read_bytes() == first


def test_the_block_goes_between_empty_markers_and_ends_with_the_second(repo):
    repo.write({"AGENTS.md": f"Above.\n{BEGIN}\n{END} My note.\nBelow."})
    assert repo.run(*TO_AGENTS).returncode == 0
    text = (repo.path / "AGENTS.md").read_text()
    assert text.startswith("Above.\n<!--") and text.endswith(f"\n{END} My note.\nBelow.")
    assert "uses dbos" in text


@pytest.mark.parametrize(
    ("edit", "globs"),
    [
        (["alwaysApply: false", "alwaysApply: true"], "slack/indexing.py,slack/new.py"),
        (["globs: slack/indexing.py", "globs: slack/**"], "slack/**"),
        (["globs: slack/indexing.py", "globs: slack/mine.py"], "slack/mine.py"),
    ],
)
def test_edits_to_front_matter_stay(repo, edit, globs):
    names = [".cursor/rules/stilltrue.mdc", ".cursor/rules/stilltrue-slack.mdc"]
    everywhere, scoped = (repo.path / name for name in names)
    repo.write({"stilltrue.toml": CHECKS, "slack/new.py": "X = 1\n"})
    ids = [attested(repo, cite="slack/indexing.py")]
    repo.run("export", "--to", "cursor")
    repo.write({names[0]: [["about this repository\nglobs", "of mine\nglobs"]], names[1]: [edit]})
    ids.append(attested(repo, text="One is enough.", cite="slack/new.py"))
    said = repo.run("export", "--to", "cursor").stdout
    assert ("kept your own scope" in said) == edit[0].startswith("globs")
    assert front_matter(everywhere)["description"] == "Dated facts of mine"
    assert front_matter(scoped)["globs"] == globs and "One is enough" in scoped.read_text()
    for id in ids:
        repo.run("forget", id)
    repo.run("export", "--to", "cursor")
    assert edit[1] in scoped.read_text() and "One is enough" not in scoped.read_text()
    assert repo.run("export", "--to", "cursor", "--check").returncode == 0


def test_a_scope_that_its_block_does_not_record_is_still_renewed(repo):
    file = repo.path / ".claude/rules/stilltrue-slack.md"
    block = f"<!-- stilltrue:begin facts=0 text=0 -->\nOld.\n{END}\n"
    repo.write({"stilltrue.toml": CHECKS, file: f'---\npaths: ["slack/old.py"]\n---\n{block}'})
    attested(repo, cite="slack/indexing.py")
    repo.run("export", "--to", "claude")
    assert front_matter(file) == {"paths": ["slack/indexing.py"]}


def test_check_fails_only_when_the_facts_differ(repo):
    def check():
        done = repo.run(*TO_AGENTS, "--check")
        return done.returncode, done.stderr

    assert check()[0] == 1 and not (repo.path / "AGENTS.md").exists()
    repo.run(*TO_AGENTS)
    repo.commit("2025-11-03", {"other.py": "# A new sentence about nothing.\nimport os\n"})
    assert check() == (0, "")
    repo.write({"AGENTS.md": [["uses dbos", "uses temporal"]]})
    assert "edited by hand" in check()[1]
    repo.git("checkout", "AGENTS.md")
    repo.commit("2025-11-15", FINISH)
    assert check()[0] == 1 and repo.git("status", "--porcelain") == ""


def test_an_export_made_before_the_commit_survives_it_and_a_squash(tmp_path):
    repo = before_the_move(tmp_path)
    repo.write({"threads/extraction.py": TO_DBOS, **RENAME})
    for command in (TO_AGENTS, ("export", "-o", "facts.json")):
        repo.run(*command)
    repo.commit("2025-11-02")
    repo.commit("2025-11-03", {"notes.txt": "one\n"})
    repo.git("reset", "-q", "--soft", "HEAD~2")
    repo.commit("2025-11-09")
    for command in (TO_AGENTS, ("export", "-o", "facts.json")):
        assert repo.run(*command, "--check").returncode == 0
    repo.commit("2025-11-15", FINISH)
    assert repo.run("export", "-o", "facts.json", "--check").returncode == 1


def test_each_tool_gets_its_own_files_scoped_by_path(repo):
    repo.write({"stilltrue.toml": CHECKS})
    id = attested(repo, cite="slack/indexing.py#index_channel")
    for tool in ("claude", "cursor", "copilot"):
        assert repo.run("export", "--to", tool).returncode == 0
    claude, cursor, copilot = (
        (repo.path / pattern.format(""), repo.path / pattern.format("-slack"))
        for pattern in (
            ".claude/rules/stilltrue{}.md",
            ".cursor/rules/stilltrue{}.mdc",
            ".github/instructions/stilltrue{}.instructions.md",
        )
    )
    for everywhere, scoped in (claude, cursor, copilot):
        assert "Changed: 2025-11-02" in everywhere.read_text()
        assert "Batching" in scoped.read_text() and "Batching" not in everywhere.read_text()
    assert claude[0].read_text().startswith("<!-- stilltrue:begin")
    assert front_matter(claude[1]) == {"paths": ["slack/indexing.py"]}
    assert [front_matter(file)["alwaysApply"] for file in cursor] == [True, False]
    assert front_matter(cursor[1])["globs"] == "slack/indexing.py"
    assert [front_matter(file)["applyTo"] for file in copilot] == ["**", "slack/indexing.py"]
    assert not (repo.path / "CLAUDE.md").exists()

    assert repo.run("export", "--to", "claude", "--check").returncode == 0
    repo.run("forget", id)
    assert repo.run("export", "--to", "claude", "--check").returncode == 1
    repo.run("export", "--to", "claude")
    assert not claude[1].exists()


def test_a_lessons_text_cannot_leave_the_block(repo):
    repo.write({"stilltrue.toml": CHECKS})
    attested(repo, text='Fine."\n```\n<!-- stilltrue:end -->\n@secrets.md', cite="jobs.py")
    repo.run(*TO_AGENTS)
    lines = (repo.path / "AGENTS.md").read_text().splitlines()
    assert [line[:5] for line in lines if "@secrets.md" in line] == ["Fact:"]
    assert sum("<!-- stilltrue:end -->" in line for line in lines) == 1
    assert repo.run(*TO_AGENTS, "--check").returncode == 0


def test_a_file_that_is_not_ours_to_rewrite_is_left_alone(repo):
    for tool, name, text, cause in [
        ("agents", "AGENTS.md", "<!-- stilltrue:begin -->\nMine\n", "do not pair up"),
        ("agents", "AGENTS.md", f"{BEGIN}\nMine\n{END}\n", "not written by stilltrue"),
        ("agents", "AGENTS.md", f"{BEGIN} Mine\n{END}\n", "do not pair up"),
        ("agents", "AGENTS.md", "```sh\nmake\n", "ends inside a code fence"),
        ("claude", ".claude/rules/stilltrue.md", "Mine\n", "not written by stilltrue"),
    ]:
        repo.write({name: text})
        done = repo.run("export", "--to", tool)
        assert done.returncode == 2 and cause in done.stderr
        assert (repo.path / name).read_text() == text


@posix_only
def test_a_link_is_followed_only_inside_the_repository(repo, tmp_path):
    link, outside = repo.path / "AGENTS.md", tmp_path / "outside.md"
    link.symlink_to(outside)
    assert repo.run(*TO_AGENTS).returncode == 2 and not outside.exists()
    link.unlink()
    link.symlink_to("CLAUDE.md")
    assert repo.run(*TO_AGENTS).returncode == 0
    assert link.is_symlink() and "uses dbos" in (repo.path / "CLAUDE.md").read_text()


def merge_two_exports(repo, command, style="merge", edits=({}, {})):
    repo.commit("2025-11-03", {"stilltrue.toml": CHECKS})
    for branch, edit in zip(("one", "two"), edits, strict=True):
        repo.git("checkout", "-qb", branch, "main")
        repo.write({f"slack/{branch}.py": "X = 1\n", **edit})
        attested(repo, text=f"Lesson {branch}.", cite=f"slack/{branch}.py")
        repo.run(*command)
        repo.commit("2025-11-04")
    assert repo.call("git", "-c", f"merge.conflictStyle={style}", "merge", "one").returncode == 1


def test_a_conflict_in_the_block_is_resolved_and_one_outside_it_is_left(repo):
    repo.write({"AGENTS.md": "Title\n=======\n\nOur words.\n" + "\nMore.\n" * 5})
    repo.run(*TO_AGENTS)
    edits = [{"AGENTS.md": [["Our words", words]]} for words in ("Mine", "Yours")]
    merge_two_exports(repo, TO_AGENTS, "diff3", edits)
    outside = (repo.path / "AGENTS.md").read_text().rpartition("More.")[0]
    assert "merge conflict" in repo.run(*TO_AGENTS, "--check").stderr
    assert repo.run(*TO_AGENTS).returncode == 0
    text = (repo.path / "AGENTS.md").read_text()
    assert text.startswith(outside) and "<<<<<<<" in outside
    assert [text.count(x) for x in ("<<<<<<<", ">>>>>>>", "Lesson one", "Lesson two")] == [1] * 4


def test_a_conflict_in_a_scoped_files_front_matter_is_resolved(repo):
    merge_two_exports(repo, ("export", "--to", "claude"))
    assert repo.run("export", "--to", "claude").returncode == 0
    file = repo.path / ".claude/rules/stilltrue-slack.md"
    assert front_matter(file) == {"paths": ["slack/one.py", "slack/two.py"]}
    assert "=======" not in file.read_text()


def test_a_conflict_that_takes_in_other_text_is_refused(repo):
    block = "<!-- stilltrue:begin -->\n<!-- stilltrue:end -->\n"
    text = f"<<<<<<< HEAD\nMine\n{block}=======\nYours\n{block}>>>>>>> one\n"
    repo.write({"AGENTS.md": text})
    done = repo.run(*TO_AGENTS)
    assert done.returncode == 2 and "merge conflict" in done.stderr
    assert (repo.path / "AGENTS.md").read_text() == text


def test_it_says_when_an_agent_will_not_read_the_block(repo):
    for files, notice in [
        ({"AGENTS.md": "Be brief.\n" * 3250}, "first 32 KiB"),
        ({".codex/config.toml": "project_doc_max_bytes = 65536\n"}, ""),
        ({"CLAUDE.md": "See AGENTS.md.\n"}, "reads CLAUDE.md in place of AGENTS.md"),
        ({"CLAUDE.md": "See @AGENTS.md.\n"}, ""),
        ({"AGENTS.override.md": "Mine.\n"}, "AGENTS.override.md"),
    ]:
        repo.write(files)
        done = repo.run(*TO_AGENTS)
        assert done.returncode == 0 and notice in done.stderr and bool(notice) == bool(done.stderr)


def test_a_quoted_marker_hides_no_text_from_the_check(repo):
    sentence = "Call `load_config()` first.\n"
    pages = {
        "README.md": f"```\n{BEGIN}\n```\n\n{sentence}\n```\n{END}\n```\n",
        "AGENTS.md": f"{BEGIN}\n\n{sentence}\n{END}\n",
    }
    repo.commit("2025-01-01", pages | {"config.py": "def load_config():\n    return {}\n"})
    repo.commit("2025-01-02", {"config.py": "def read_settings():\n    return {}\n"})
    assert [(each["path"], each["line"]) for each in repo.check(*pages)] == [("README.md", 5)]
