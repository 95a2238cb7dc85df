"""The CI files that `init` writes, against the schemas of the services."""

import shutil

import pytest
import yaml

from packaged import ROOT

WORKFLOW = ".github/workflows/stilltrue.yml"
GITLAB = ".gitlab-ci.yml"


def assert_valid(repo, schema, file):
    done = repo.call("check-jsonschema", "--builtin-schema", f"vendor.{schema}", str(file))
    assert done.returncode == 0, done.stdout


def init_twice(repo, file, *args):
    assert repo.run("init", *args).returncode == 0
    text = (repo.path / file).read_text()
    assert "already" in repo.run("init", *args).stdout
    assert (repo.path / file).read_text() == text
    return text


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("git@github.com:acme/stilltrue.git@v1", "uses: acme/stilltrue@v1"),
        ("https://me:secret@example.com/st@v1", "SOURCE: git+https://example.com/st@v1"),
    ],
)
def test_github(breakable, source, expected):
    breakable.git("branch", "-m", "trunk")
    text = init_twice(breakable, WORKFLOW, "--github", "--source", source)
    assert expected in text and 'branches: ["trunk"]' in text
    assert_valid(breakable, "github-workflows", WORKFLOW)
    if shutil.which("actionlint"):
        assert breakable.call("actionlint").stdout == ""


@pytest.mark.parametrize(
    ("before", "stage", "has_rules"),
    [
        ("", "test", True),
        ("# keep me\nstages: [build]\nmake:\n  stage: build\n  script: [make]\n", "build", False),
    ],
)
def test_gitlab(breakable, before, stage, has_rules):
    breakable.write({GITLAB: before})
    text = init_twice(breakable, GITLAB, "--gitlab", "--source", "https://example.com/st@v1")
    job = yaml.safe_load(text)["stilltrue"]
    assert text.startswith(before) and (job["stage"], "rules" in job) == (stage, has_rules)
    assert_valid(breakable, "gitlab-ci", GITLAB)


def test_a_source_without_a_revision_is_refused(breakable):
    done = breakable.run("init", "--github", "--source", "https://example.com/st")
    assert done.returncode == 2 and "@TAG" in done.stderr
    assert not (breakable.path / WORKFLOW).exists()


def test_our_own_action_is_valid(breakable):
    assert_valid(breakable, "github-actions", ROOT / "action.yml")
