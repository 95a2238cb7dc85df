"""Confidence comes from the evidence; config, ignores and a failing rule change only their part."""

import json
import re
import sys

import pytest

from harness import Repo
from packaged import ROOT
from stilltrue.validator.catalogue import FAMILIES, catalogue
from stilltrue.validator.rule import all_rules

CODE = "def load_rows():\n    return []\n\n\n{}# Call load_rows() first.\nTOTAL = 1\n"
# An example may have a function of its own by that name.
GUIDE = "```python\nrows = load_rows()\n```\n"
GONE = [["def load_rows():\n    return []", "LIMIT = 1"]]


@pytest.fixture
def repo(tmp_path):
    repo = Repo(tmp_path / "repo")
    repo.commit("2025-01-10", {"a.py": CODE.format(""), "guide.md": GUIDE})
    repo.commit("2025-02-10", {"a.py": GONE})
    return repo


def levels(repo):
    return [(f["severity"], f["confidence"], f["doubts"]) for f in repo.check()]


def test_config_changes_severity_and_nothing_else(repo):
    assert levels(repo) == [("error", "proven", []), ("warning", "likely", ["namesake"])]
    for level in ("warning", "error"):
        repo.write({"stilltrue.toml": f'[rules]\nreferences = "{level}"\n'})
        assert levels(repo) == [(level, "proven", []), (level, "likely", ["namesake"])]


def test_config_does_not_change_what_an_agent_is_told(tmp_path):
    repo = Repo(tmp_path / "repo")
    told = "Read `src/rules.py` first.\n\nCall `load_rows()` next.\n"
    repo.commit("2025-01-10", {"a.py": CODE.format(""), "src/rules.py": "", "AGENTS.md": told})
    repo.commit("2025-02-10", {"a.py": GONE, "src/rules.py": False})
    exported = [fact["text"] for fact in repo.facts("export")]
    assert any("src/rules.py" in text for text in exported)
    for level in ("warning", "error"):
        repo.write({"stilltrue.toml": f'[rules]\nreferences = "{level}"\n'})
        assert [fact["text"] for fact in repo.facts("export")] == exported


def test_a_definition_is_the_evidence_though_a_use_outlived_it(tmp_path):
    repo = Repo(tmp_path / "repo")
    files = {
        "store/open.go": "package store\n\nfunc Open() {}\n\nfunc WithMirror() {}\n",
        "store/open_test.go": "package store\n\nfunc TestOpen() { Open(WithMirror()) }\n",
        "AGENTS.md": "Pass `store.WithMirror()` to read from a copy.\n",
    }
    repo.commit("2025-01-10", files)
    repo.commit("2025-02-10", {"store/open.go": [["\nfunc WithMirror() {}\n", ""]]})
    repo.commit("2025-03-10", {"store/open_test.go": [["WithMirror()", ""]]})
    [finding] = repo.check()
    assert finding["evidence"][0]["path"] == "store/open.go"


def test_a_rule_s_own_setting_wins_over_its_family_s(repo):
    repo.write({"stilltrue.toml": '[rules]\nreferences = "off"\n'})
    assert repo.check() == []
    repo.write({"stilltrue.toml": '[rules]\nmissing-symbol = "warning"\nreferences = "off"\n'})
    assert [f["severity"] for f in repo.check()] == ["warning", "warning"]


def test_sarif_has_the_confidence_and_the_description(repo):
    [run] = json.loads(repo.run("check", "--format", "sarif").stdout)["runs"]
    assert [each["properties"]["confidence"] for each in run["results"]] == ["proven", "likely"]
    [rule] = run["tool"]["driver"]["rules"]
    assert rule["shortDescription"]["text"] in repo.run("rules", "missing-symbol").stdout


@pytest.mark.parametrize(
    ("names", "is_silent"),
    [
        ("[missing-symbol]", True),
        ("[values, References]", True),
        ("[OPS-12]", True),
        ("[values]", False),
        ("[missing-file]", False),
    ],
)
def test_an_ignore_silences_what_it_names(tmp_path, names, is_silent):
    repo = Repo(tmp_path / "repo")
    repo.commit("2025-01-10", {"a.py": CODE.format(f"# stilltrue: ignore{names} a plugin's\n")})
    repo.commit("2025-02-10", {"a.py": GONE})
    assert (repo.check() == []) == is_silent


def test_rules_lists_a_family_and_rejects_a_typo(repo):
    listed = json.loads(repo.run("rules", "markers", "--format", "json").stdout)["rules"]
    assert {each["family"] for each in listed} == {"markers"}
    assert "if-change" in [each["name"] for each in listed]
    assert all(name in repo.run("rules").stdout for name in (*FAMILIES, "word-left", "lesson"))
    done = repo.run("rules", "missing-symbl")
    assert done.returncode == 2 and "did you mean 'missing-symbol'" in done.stderr


def test_a_rule_is_in_the_catalogue_and_chooses_no_severity():
    names = {name for rule in all_rules() for name in rule.names}
    assert names == {name for name, each in catalogue().items() if each.family in FAMILIES}
    for file in (ROOT / "validator" / "rules").rglob("*.py"):
        source = file.read_text("utf-8")
        assert not re.search(r"[sS]everity|view\.(snapshot|context)", source), file


BREAKS_A_STEP = """
import sys
from stilltrue.validator.rule import all_rules
step = sys.argv.pop(1)
for rule in all_rules():
    if "missing-symbol" in rule.names and (work := getattr(rule, step)):
        def failing(*args, work=work):
            if any(getattr(each, "in_page", False) for each in args):
                raise KeyError("odd")
            return work(*args)
        vars(rule)[step] = failing
from stilltrue.cli.main import main
sys.exit(main())
"""


@pytest.mark.parametrize("step", ["read", "check", "bind", "judge"])
def test_a_rule_that_raises_costs_one_sentence(repo, step):
    for flags in ((), (), ("--base", "HEAD~1")):
        done = repo.call(
            sys.executable, "-c", BREAKS_A_STEP, step, "check", "--format=json", *flags
        )
        result = json.loads(done.stdout)
        assert done.returncode == 1 and [f["path"] for f in result["findings"]] == ["a.py"]
        [notice] = result["notices"]
        assert "missing-symbol failed on guide.md:2" in notice and "KeyError" in notice


def test_a_command_with_dots_for_its_name_is_no_trouble(repo):
    repo.write({"README.md": "Run `tox -e ...` to test.\n", "tox.ini": "[testenv:docs]\n"})
    assert [f["path"] for f in repo.check()] == ["a.py", "guide.md"]


def test_the_remote_and_a_renamed_tag_reach_a_warm_cache(tmp_path):
    repo = Repo(tmp_path / "repo")
    link = "See https://github.com/acme/p/blob/main/src/tool.py for it.\n"
    files = {"a.py": "# TODO: remove this in v2.0\nX = 1\n", "src/tool.py": "", "README.md": link}
    repo.commit("2025-01-10", files)
    repo.git("tag", "v1.5.0")
    repo.commit("2025-02-10", {"src/tool.py": False})
    repo.git("tag", "v2.0.0")
    assert [f["path"] for f in repo.check()] == ["a.py"]
    repo.git("tag", "-d", "v2.0.0")
    repo.git("tag", "v1.6.0")
    repo.git("remote", "add", "origin", "https://github.com/acme/p.git")
    assert [f["path"] for f in repo.check()] == ["README.md"]


@pytest.mark.parametrize(
    ("comment", "outcome", "reason"),
    [
        ("Call load_rows() first.", "proven", "`load_rows` no longer exists"),
        ("For example, load_rows() does.", "likely", "not proven: the words may be an example"),
        ("This was previously load_rows().", "cannot tell", "tells of the past"),
        ("Like json.load_all().", "cannot tell", "it comes from json"),
        ("Set by keep_rows().", "holds", "it leads to b.py:"),
    ],
)
def test_why_tells_how_a_name_resolved(repo, comment, outcome, reason):
    text = f"import json\n# {comment}\ndef keep_rows():\n    pass\n"
    repo.commit("2025-03-10", {"b.py": text, "c.py": "def load_rows():\n    pass\n"})
    repo.commit("2025-04-10", {"c.py": False})
    readings = json.loads(repo.run("why", "b.py:2", "--format", "json").stdout)["readings"]
    assert any(each["outcome"] == outcome and reason in each["reason"] for each in readings)
    assert reason in repo.run("why", "b.py:2").stdout


def test_a_new_name_is_shown_where_the_old_one_stood(tmp_path):
    repo = Repo(tmp_path / "repo")
    source = (
        "def top(next_key):\n    return next_key\n\n\n"
        "def step(rows):\n    next_bytes = rows.pop()\n"
        "    # The caller keeps next_bytes.\n    return next_bytes\n"
    )
    repo.commit("2025-01-01", {"a.py": source})
    renamed = source.replace("next_bytes =", "next_key =").replace("n next_bytes", "n next_key")
    repo.commit("2025-02-01", {"a.py": renamed})
    [finding] = repo.check()
    assert finding["evidence"][-1]["line"] == 6
