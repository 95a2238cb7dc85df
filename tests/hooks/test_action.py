"""The steps of action.yml, run on a depth-1 checkout of a local origin."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml

from harness import COMMAND, Repo, posix_only
from packaged import OFFLINE, ROOT, SITE_PACKAGES
from samples import RENAME

ACTION = yaml.safe_load((ROOT / "action.yml").read_text("utf-8"))
STEPS = {step["id"]: step for step in ACTION["runs"]["steps"] if "run" in step}
ZEROS = "0" * 40


class Runner:
    """Does for a step what GitHub's runner does."""

    def __init__(self, origin, folder):
        self.origin, self.folder = origin, folder
        self.fetch_options = []
        self.context = {
            "runner.temp": str(folder),
            "steps.python.outputs.python-path": sys.executable,
            "steps.install.outputs.command": shutil.which(COMMAND),
        } | {f"inputs.{name}": each["default"] for name, each in ACTION["inputs"].items()}

    def check_out(self, ref):
        self.clone = Repo(self.folder / "checkout")
        self.clone.git("remote", "add", "origin", self.origin.path.as_uri())
        self.clone.git("fetch", "--no-tags", "--depth=1", *self.fetch_options, "origin", ref)
        self.clone.git("checkout", "--detach", "FETCH_HEAD")

    def step(self, name, **env):
        step = STEPS[name]
        for key, value in step["env"].items():
            env[key] = re.sub(r"\$\{\{ (.+?) }}", lambda match: self.context[match[1]], value)
        output, summary = self.folder / f"{name}.out", self.folder / f"{name}.md"
        output.touch()
        summary.touch()
        env |= {"GITHUB_OUTPUT": str(output), "GITHUB_STEP_SUMMARY": str(summary)}
        env |= {"GITHUB_ACTIONS": "true", "RUNNER_TEMP": str(self.folder)}
        done = self.clone.call(shutil.which("bash"), "-eo", "pipefail", "-c", step["run"], **env)
        outputs = dict(line.split("=", 1) for line in output.read_text().splitlines())
        self.context |= {f"steps.{name}.outputs.{key}": value for key, value in outputs.items()}
        return SimpleNamespace(
            code=done.returncode,
            log=done.stdout + done.stderr,
            errors=re.findall(r"^::error file=(.+?),line=(\d+)", done.stdout, re.M),
            outputs=outputs,
            summary=summary.read_text("utf-8"),
        )

    def event(self, name, payload, **inputs):
        self.context |= {f"inputs.{key.replace('_', '-')}": text for key, text in inputs.items()}
        file = self.folder / "event.json"
        file.write_text(json.dumps(payload | {"repository": {"default_branch": "main"}}))
        return self.step("check", GITHUB_EVENT_NAME=name, GITHUB_EVENT_PATH=str(file))

    def propose(self, files, *, checkout="merge", meanwhile=None):
        """Opens a pull request, checks it out, and returns its event."""
        origin = self.origin
        base = origin.git("rev-parse", "main")
        origin.git("switch", "-c", "topic")
        head, _ = origin.commit("2025-02-01", files)
        origin.git("switch", "main")
        origin.commit("2025-02-02", meanwhile or {"notes.txt": "meanwhile\n"})
        origin.git("switch", "--detach")
        origin.git("merge", "--no-ff", "-m", "Merge", "topic")
        origin.git("update-ref", "refs/pull/1/merge", "HEAD")
        self.check_out({"merge": "refs/pull/1/merge", "head": "topic", "base": "main"}[checkout])
        sides = {"base": {"ref": "main", "sha": base}, "head": {"ref": "topic", "sha": head}}
        return {"action": "opened", "number": 1, "pull_request": sides}

    def pull_request(self, files, **inputs):
        return self.event("pull_request", self.propose(files), **inputs)

    def push(self, branch, before, **inputs):
        self.check_out(branch)
        after = self.clone.git("rev-parse", "HEAD")
        payload = {"ref": f"refs/heads/{branch}", "before": before, "after": after}
        return self.event("push", payload, **inputs)


@pytest.fixture
def runner(breakable, tmp_path):
    return Runner(breakable, tmp_path)


BOTH = [("server.py", "3"), ("config.py", "1")]


def test_no_expression_is_pasted_into_a_script():
    assert not any("${{" in step["run"] for step in STEPS.values())


def test_a_breaking_pull_request_fails_with_both_annotations_and_leaves_its_files(runner):
    job = runner.pull_request(RENAME)
    assert (job.code, job.errors) == (1, BOTH), job.log
    assert "server.py" in job.summary
    assert set(job.outputs) == set(ACTION["outputs"])
    assert (job.outputs["errors"], job.outputs["warnings"]) == ("1", "0")
    for name in ("report", "sarif", "json"):
        assert "server.py" in Path(job.outputs[name]).read_text("utf-8")
    assert Path(job.outputs["facts"]).read_text("utf-8")
    assert runner.clone.git("status", "--porcelain") == ""


@pytest.mark.parametrize("python", ["working", pytest.param("moved", marks=posix_only)])
def test_the_install_step_gives_the_check_step_its_command(runner, project, tmp_path, python):
    payload = runner.propose(RENAME)
    if python == "moved":
        runner.context["steps.python.outputs.python-path"] = str(moved_python(tmp_path / "tool"))
    venv = tmp_path / "stilltrue-venv"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)
    # The step runs pip in isolation, where only a path file can lend it our packages.
    [site] = venv.rglob("site-packages")
    (site / "lent.pth").write_text(f"import sys; sys.path.insert(0, {SITE_PACKAGES!r})\n")
    installed = runner.step("install", GITHUB_ACTION_PATH=str(project.path), **OFFLINE)
    assert installed.code == 0, installed.log
    assert Path(installed.outputs["command"]).is_relative_to(venv)
    assert runner.event("pull_request", payload, outputs="none").errors == BOTH
    assert list(Path(installed.outputs["cache"]).glob("*.sqlite"))
    if python == "moved":
        assert (tmp_path / "tool/started").exists()
        runner.context["steps.install.outputs.command"] = str(tmp_path / "tool/bin/python")
        assert "libpython" not in runner.step("check").log


def moved_python(folder):
    """Stands in for a Python that a container has mounted away from its libraries."""
    (folder / "lib").mkdir(parents=True)
    (folder / "lib/libpython3.13.so.1.0").touch()
    python = folder / "bin/python"
    python.parent.mkdir()
    python.write_text(
        f'#!/bin/sh\ncase "$LD_LIBRARY_PATH" in "{folder}/lib"*) ;;\n'
        '*) echo "libpython not found" >&2; exit 127 ;; esac\n'
        f'touch "{folder}/started"\nexec "{sys.executable}" "$@"\n'
    )
    python.chmod(0o755)
    return python


@posix_only
def test_the_containers_own_python_serves_if_the_runners_does_not(runner, tmp_path):
    runner.check_out("main")
    runner.context["steps.python.outputs.python-path"] = ""
    script = tmp_path / "action/scripts/environment.py"
    script.parent.mkdir(parents=True)
    script.write_text("print('installed')\n")
    action = {"GITHUB_ACTION_PATH": str(tmp_path / "action")}
    found = runner.step("install", PATH=os.path.dirname(sys.executable), **action)
    assert (found.code, found.outputs["command"]) == (0, "installed"), found.log
    missing = runner.step("install", PATH=str(tmp_path), **action)
    assert missing.code == 2 and "Python 3.11 or newer" in missing.log


@posix_only
def test_a_checkout_that_another_user_owns_is_judged(runner, tmp_path):
    payload = runner.propose(RENAME)
    # The fetch works only if the user's own settings still count.
    settings = tmp_path / "gitconfig"
    own = f"[safe]\ndirectory = {runner.origin.path}\ndirectory = {runner.origin.path}/.git\n"
    settings.write_text(f'{own}[url "{runner.origin.path.as_uri()}"]\ninsteadOf = forge:\n')
    runner.clone.git("remote", "set-url", "origin", "forge:")
    runner.clone.env["GIT_CONFIG_GLOBAL"] = str(settings)
    if os.geteuid() == 0:
        subprocess.run(["chown", "-R", "1001", runner.clone.path], check=True)
    else:
        runner.clone.env["GIT_TEST_ASSUME_DIFFERENT_OWNER"] = "1"
    job = runner.event("pull_request", payload, outputs="none")
    assert (job.code, job.errors) == (1, BOTH), job.log
    assert "dubious ownership" in runner.clone.call("git", "status").stderr


def test_the_cache_is_saved_after_a_failure():
    steps = ACTION["runs"]["steps"]
    [restore] = [step for step in steps if "cache/restore" in step.get("uses", "")]
    save = steps[-1]
    assert "cache/save" in save["uses"] and "!cancelled()" in save["if"]
    assert save["with"]["path"] == restore["with"]["path"] == "${{ steps.install.outputs.cache }}"


def sarif_path(job):
    [result] = json.loads(Path(job.outputs["sarif"]).read_text())["runs"][0]["results"]
    return result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]


@pytest.mark.parametrize("audit", ["never", "always"])
def test_the_alert_of_a_pull_request_is_in_its_diff(runner, audit):
    assert sarif_path(runner.pull_request(RENAME, outputs="sarif", audit=audit)) == "config.py"


@pytest.mark.parametrize("checkout", ["merge", "head"])
def test_what_the_base_broke_does_not_fail_a_pull_request(runner, checkout):
    payload = runner.propose({"new.py": "x = 1\n"}, checkout=checkout, meanwhile=RENAME)
    job = runner.event("pull_request", payload)
    assert (job.code, job.errors) == (0, []), job.log


def test_a_long_branch_is_deepened_only_as_far_as_its_base(runner):
    origin = runner.origin
    for _ in range(40):
        origin.git("commit", "--allow-empty", "-m", "Earlier")
    job = runner.event("pull_request", runner.propose(RENAME, checkout="head"))
    assert (job.code, job.errors) == (1, BOTH), job.log
    assert runner.clone.git("rev-parse", "--is-shallow-repository") == "true"


@pytest.mark.parametrize("kept", ["blob:none", "tree:0"])
def test_a_partial_checkout_gets_the_files_of_its_base(runner, kept):
    runner.origin.git("config", "uploadpack.allowFilter", "true")
    runner.fetch_options = [f"--filter={kept}"]
    job = runner.pull_request(RENAME)
    assert (job.code, job.errors) == (1, BOTH), job.log


def test_a_missing_base_is_exit_two_with_the_remedy(runner):
    payload = runner.propose(RENAME)
    runner.clone.git("remote", "set-url", "origin", (runner.folder / "absent").as_uri())
    job = runner.event("pull_request", payload)
    assert job.code == 2 and "fetch-depth: 0" in job.log


def test_a_checkout_of_the_base_does_not_pass_in_silence(runner):
    job = runner.event("pull_request_target", runner.propose(RENAME, checkout="base"))
    assert job.code == 2 and "not the pull request" in job.log


def test_policy_comes_from_the_base(runner):
    job = runner.pull_request(RENAME | {"stilltrue.toml": 'exclude = ["server.py"]\n'})
    assert (job.code, job.errors) == (1, BOTH)


def test_an_added_ignore_is_listed_for_the_reviewer(runner):
    ignore = {"server.py": [["# Validated", "# stilltrue: ignore kept on purpose\n# Validated"]]}
    job = runner.pull_request(RENAME | ignore)
    assert job.code == 0 and "kept on purpose" in job.log and "kept on purpose" in job.summary


@pytest.mark.parametrize(
    ("inputs", "code", "errors"),
    [
        ({"fail_on": "never"}, 0, BOTH),
        ({"paths": "docs\nconfig.py\n"}, 0, []),
        ({"paths": " docs \r\nserver.py"}, 1, BOTH),
        ({"base": "topic"}, 0, []),
        ({"base": "origin/main"}, 1, BOTH),
        ({"base": "none"}, 1, BOTH),
        ({"base": "no-such-branch"}, 2, []),
        ({"outputs": "reprot"}, 2, []),
        ({"fail_on": "eror"}, 2, []),
    ],
)
def test_inputs(runner, inputs, code, errors):
    job = runner.pull_request(RENAME, **{"outputs": "none"} | inputs)
    assert (job.code, job.errors[:1]) == (code, errors[:1]), job.log


def test_a_mistyped_path_does_not_pass_in_silence(runner):
    job = runner.pull_request(RENAME, paths="sever.py", outputs="none")
    assert job.code == 0 and "sever.py matches no file" in job.summary


def test_merge_queue(runner):
    base = runner.origin.git("rev-parse", "main")
    runner.origin.git("switch", "-c", "gh-readonly-queue/main/pr-1")
    head, _ = runner.origin.commit("2025-02-01", RENAME)
    runner.check_out(head)
    group = {"base_sha": base, "base_ref": "refs/heads/main", "head_sha": head}
    job = runner.event("merge_group", {"action": "checks_requested", "merge_group": group})
    assert (job.code, job.errors) == (1, BOTH), job.log


def test_a_push_answers_for_all_its_commits(runner):
    before = runner.origin.git("rev-parse", "main")
    runner.origin.commit("2025-02-01", RENAME)
    runner.origin.commit("2025-02-02", {"notes.txt": "x\n"})
    job = runner.push("main", before)
    assert (job.code, job.errors) == (1, BOTH), job.log
    assert sarif_path(job) == "server.py"


def test_a_push_to_the_default_branch_passes_old_findings_but_publishes_them(runner):
    before, _ = runner.origin.commit("2025-02-01", RENAME)
    runner.origin.commit("2025-02-02", {"notes.txt": "x\n"})
    job = runner.push("main", before)
    assert (job.code, job.errors) == (0, []), job.log
    [finding] = json.loads(Path(job.outputs["json"]).read_text())["findings"]
    assert finding["broken_by"]["commit"] == before


def test_the_first_push_of_a_branch_is_compared_with_the_default_branch(runner):
    runner.origin.git("switch", "-c", "topic")
    runner.origin.commit("2025-02-01", RENAME)
    assert runner.push("topic", ZEROS).code == 1


@pytest.mark.parametrize("before", [ZEROS, "ab" * 20], ids=["first", "forced"])
def test_a_push_with_nothing_before_it_reports_and_passes(runner, before):
    runner.origin.commit("2025-02-01", RENAME)
    job = runner.push("main", before)
    assert (job.code, job.errors[:1]) == (0, BOTH[:1]), job.log
    assert "nothing to be compared with" in job.log


def test_a_rebased_branch_is_not_blamed_for_the_default_branch(runner):
    origin = runner.origin
    origin.git("switch", "-c", "topic")
    before, _ = origin.commit("2025-02-01", {"new.py": "x = 1\n"})
    origin.git("switch", "main")
    origin.commit("2025-02-02", RENAME)
    origin.git("rebase", "main", "topic")
    job = runner.push("topic", before)
    assert (job.code, job.errors) == (0, []), job.log


def test_gitlab_merge_request(runner, tmp_path):
    payload = runner.propose(RENAME, checkout="head")
    base = payload["pull_request"]["base"]["sha"]
    variables = {"GITLAB_CI": "true", "CI_MERGE_REQUEST_DIFF_BASE_SHA": base}
    done = runner.clone.run("ci", "--output-dir", os.fspath(tmp_path / "out"), **variables)
    assert done.returncode == 1 and "server.py:3" in done.stdout
    [issue] = json.loads((tmp_path / "out/code-quality.json").read_text())
    assert issue["location"]["path"] == "server.py"
