#!/usr/bin/env python3
"""Runs two commits of stilltrue on pinned projects, and prints the findings that came and went.

    python benchmarks/primer.py --clones CLONES OLD [NEW] [--only OWNER/NAME...] [--replay N]

NEW is the work tree by default. Each result is kept, so a commit is run only once on a project.
Run it with this checkout's environment, whose packages serve both commits.
"""

import argparse
import collections
import json
import os
import subprocess
import sys
import tempfile
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from score import clone_of, git, on_lines

HERE = Path(__file__).resolve().parent
PINS = tomllib.loads((HERE / "primer.toml").read_text("utf-8"))
LABELS = collections.defaultdict(list)
for case in map(json.loads, (HERE / "cases" / "findings.jsonl").read_text().splitlines()):
    LABELS[case["repo"], case["commit"], case["path"]].append(case)


def unpack(commit, folder):
    """The folder that holds a copy of the commit, or with none of the work tree."""
    with tempfile.TemporaryDirectory() as scratch:
        env = os.environ | {"GIT_INDEX_FILE": f"{scratch}/index"}

        def run(*args):
            return subprocess.check_output(["git", *args], cwd=HERE.parent, env=env, text=True)

        run(*(("read-tree", commit) if commit else ("add", "--all")))
        home = folder / run("write-tree").strip()[:12]
        if not home.exists():
            run("checkout-index", "--all", f"--prefix={home}/stilltrue/")
    return home


def findings_of(home, clone, repo, commit, is_change):
    """The errors and warnings of an audit of the commit, or of the gate on it."""
    file = home / "results" / f"{repo.replace('/', '+')}-{commit[:12]}-{is_change}.json"
    if not file.exists():
        today = git(clone, "log", "-1", "--format=%cs", commit)
        base = ("--base", f"{commit}^") if is_change else ()
        options = ("--rev", commit, *base, "--today", today, "--format", "json")
        cache = home.parent / "cache" / repo.replace("/", "+")
        env = {"STILLTRUE_CACHE_DIR": str(cache), "PYTHONDONTWRITEBYTECODE": ""}
        command = (sys.executable, "-m", "stilltrue", "-C", clone, "check", *options)
        done = subprocess.run(command, cwd=home, env=os.environ | env, capture_output=True)
        if done.returncode not in (0, 1) or not done.stdout:
            sys.exit(f"{repo} at {commit}: exit {done.returncode}: {done.stderr.decode()[-300:]}")
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(done.stdout)
    result = json.loads(file.read_bytes())
    for notice in result["notices"]:
        if "did not judge it" in notice:
            print(f"! {repo} {commit[:10]}: {notice}")
    for finding in result["findings"]:
        cases = LABELS[repo, commit, finding["path"]]
        label = next((each["verdict"] for each in cases if on_lines([finding], each)), "")
        yield finding | {"place": f"{repo} {commit[:10]}:{finding['path']}", "label": label}


def run_project(home, clones, repo, replay):
    clone, pin = clone_of(clones.resolve(), repo), PINS[repo]
    recent = git(clone, "rev-list", "--first-parent", "--min-parents=1", f"-{replay}", pin)
    runs = [(pin, False), *((commit, True) for commit in recent.split())]
    return {
        (is_change, each["place"], each["line"], each["severity"]): each
        for commit, is_change in runs
        for each in findings_of(home, clone, repo, commit, is_change)
    }


def show(sign, key, finding):
    is_change, place, line, severity = key
    facts = (severity, finding["rule"], ",".join(finding["doubts"]), "gate" * is_change)
    label = f"[{finding['label']}]" if finding["label"] else ""
    print(sign, *filter(None, (*facts, f"{place}:{line}", label)), finding["message"])


def show_labels(findings):
    """What each kind of evidence has earned: docs/accuracy.md says how to read it."""
    tally = collections.defaultdict(collections.Counter)
    for each in findings:
        tally[each["severity"], each["rule"], ",".join(each["doubts"])][each["label"]] += 1
    for kind, labels in sorted(tally.items()):
        print(*kind, f"true {labels['true']}, false {labels['false']}, unlabelled {labels['']}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("old")
    parser.add_argument("new", nargs="?")
    parser.add_argument("--clones", type=Path, required=True, help="clones named OWNER+NAME")
    parser.add_argument("--only", nargs="+", choices=PINS, default=PINS, metavar="OWNER/NAME")
    parser.add_argument("--replay", type=int, default=10, help="commits to run the gate on")
    parser.add_argument("--labels", action="store_true", help="also count NEW's findings by label")
    parser.add_argument("--keep", type=Path, default=HERE.parent / "build" / "primer")
    options = parser.parse_args()
    options.keep.mkdir(parents=True, exist_ok=True)
    homes = [unpack(commit, options.keep.resolve()) for commit in (options.old, options.new)]

    def run_both(repo):
        return [run_project(home, options.clones, repo, options.replay) for home in homes]

    totals, latest = collections.Counter(), []
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for old, new in pool.map(run_both, options.only):
            for key in sorted(old.keys() ^ new.keys()):
                sign = "+" if key in new else "-"
                show(sign, key, new.get(key) or old[key])
                totals[sign] += 1
            latest += new.values()
            sys.stdout.flush()
    print(f"{totals['+']} came and {totals['-']} went, leaving {len(latest)}")
    if options.labels:
        show_labels(latest)


if __name__ == "__main__":
    main()
