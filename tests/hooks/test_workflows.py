"""The CI files that `init` writes, against the schemas of the services."""

import shutil

import pytest
import yaml

from packaged import ROOT
from stilltrue.hooks.install.workflows import install_gitlab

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


JOB = "make:\n  stage: build\n  script: [make]\n"
STAGES = "# keep me\nstages: [build]\n"
IS_REQUEST = '$CI_PIPELINE_SOURCE == "merge_request_event"'


def rule(condition, when="on_success"):
    return f"  rules:\n    - if: {condition}\n      when: {when}\n    - when: always\n"


def pipelines_of(job):
    """The kinds of pipeline that the job's rules take it into."""
    main = {"CI_COMMIT_BRANCH": "main", "CI_DEFAULT_BRANCH": "main"}
    kinds = {
        name: main | {"CI_PIPELINE_SOURCE": name} for name in ("push", "web", "api", "schedule")
    }
    kinds["branch"] = kinds["push"] | {"CI_COMMIT_BRANCH": "topic"}
    kinds["request"] = {"CI_PIPELINE_SOURCE": "merge_request_event", "CI_DEFAULT_BRANCH": "main"}

    def holds(term, variables):
        sides = [variables.get(s[1:]) if s[0] == "$" else s.strip('"') for s in term.split(" == ")]
        return bool(sides[0]) and sides[0] == sides[-1]

    return {
        kind
        for kind, variables in kinds.items()
        for each in job["rules"]
        if all(holds(term, variables) for term in each["if"].split(" && "))
    }


@pytest.mark.parametrize(
    ("before", "stage", "beside_push"),
    [
        ("", "test", "request"),
        (STAGES + JOB, "build", "branch"),
        (STAGES + JOB + rule(IS_REQUEST), "build", "request"),
        (STAGES + JOB + rule("$CI_MERGE_REQUEST_IID"), "build", "request"),
        (STAGES + JOB + "  only: [merge_requests]\n", "build", "request"),
        (STAGES + JOB + "  except: [merge_requests]\n", "build", "branch"),
        (STAGES + JOB + rule(IS_REQUEST, "never"), "build", "branch"),
        (STAGES + JOB + rule(IS_REQUEST.replace("==", "!=")), "build", "branch"),
        (STAGES + JOB + rule("$CI_MERGE_REQUEST_IID == null"), "build", "branch"),
        (
            f"{STAGES}workflow:\n{rule(IS_REQUEST, 'never')}{JOB}{rule(IS_REQUEST)}",
            "build",
            "branch",
        ),
        (STAGES + "include: [{local: /ci/*.yml}]\n", "build", "request"),
        ("include: [{project: a/b, file: c.yml}]\n" + JOB, ".post", "branch request"),
        (f"include: a.yml\nworkflow:\n{rule(IS_REQUEST, 'never')}", ".post", "branch"),
        ("include: ci/jobs.yml\nx:\n  script: !reference [make, script]\n", ".post", "request"),
    ],
)
def test_gitlab_runs_on_changes_only_and_in_a_stage_that_exists(
    breakable, before, stage, beside_push
):
    breakable.write({GITLAB: before, "ci/jobs.yml": STAGES + JOB + rule(IS_REQUEST)})
    install_gitlab(breakable.path, None)
    text = (breakable.path / GITLAB).read_text()
    assert text.startswith(before)
    job = yaml.safe_load(text.removeprefix(before))["stilltrue"]
    assert (job["stage"], pipelines_of(job)) == (stage, {"push", *beside_push.split()})


def test_gitlab_is_valid_and_added_once(breakable):
    breakable.write({GITLAB: "include: ci/jobs.yml\n"})
    init_twice(breakable, GITLAB, "--gitlab", "--source", "https://example.com/st@v1")
    assert_valid(breakable, "gitlab-ci", GITLAB)


def test_a_source_without_a_revision_is_refused(breakable):
    done = breakable.run("init", "--github", "--source", "https://example.com/st")
    assert done.returncode == 2 and "@TAG" in done.stderr
    assert not (breakable.path / WORKFLOW).exists()


def test_our_own_action_is_valid(breakable):
    assert_valid(breakable, "github-actions", ROOT / "action.yml")
