#!/usr/bin/env python3
"""Scores the installed `stilltrue` on real repositories. docs/accuracy.md has the method."""

import argparse
import collections
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

COMMAND = os.environ.get("STILLTRUE", "stilltrue")
WIDEST_SPAN = 10


def git(clone, *args):
    done = subprocess.run(["git", "-C", clone, *args], capture_output=True, check=True)
    return done.stdout.decode(errors="replace").strip()


def clone_of(clones, repo):
    folder = clones / repo.replace("/", "+")
    if not folder.is_dir():
        sys.exit(f"no clone of {repo} at {folder}")
    return folder / "repo" if (folder / "repo").is_dir() else folder


def check(clone, rev, *args):
    """Errors and warnings at one commit, judged on that commit's own day."""
    today = git(clone, "log", "-1", "--format=%cs", rev)
    command = [
        COMMAND,
        "-C",
        clone,
        "check",
        "--rev",
        rev,
        "--today",
        today,
        "--format",
        "json",
        *args,
    ]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    if done.returncode not in (0, 1) or not done.stdout:
        sys.exit(
            f"{clone.resolve()} at {rev}: exit {done.returncode}: {done.stderr.strip()[-300:]}"
        )
    return [f for f in json.loads(done.stdout)["findings"] if f["severity"] != "note"]


def on_lines(findings, case):
    first, last = case["lines"]
    return [f for f in findings if f["line"] <= last and f["end_line"] >= first]


def catching_rule(clone, case):
    """The rule that flags the labelled lines, narrowly, and no longer once they are repaired."""
    before = check(clone, case["commit"], case["path"])
    narrow = [f for f in on_lines(before, case) if f["end_line"] - f["line"] < WIDEST_SPAN]
    if not narrow or (
        "fix" in case and len(check(clone, case["fix"], case["path"])) >= len(before)
    ):
        return None
    return narrow[0]["rule"]


def outcomes(clone, kind, case, by_rule):
    """Each measure that this case counts toward, and whether the product got it right."""
    if kind == "pending":
        return {kind: not on_lines(check(clone, case["commit"], case["path"]), case)}
    if kind in ("broke", "harmless"):
        findings = on_lines(
            check(clone, case["commit"], "--base", f"{case['commit']}^", case["path"]), case
        )
        by_rule.update({(f["rule"], kind) for f in findings})
        blocks = any(f["severity"] == "error" for f in findings)
        if kind == "broke":
            return {"broke-flagged": bool(findings), "broke-blocked": blocks}
        return {"harmless-passed": not blocks, "harmless-silent": not findings}
    if kind in ("true", "false"):
        findings = on_lines(check(clone, case["commit"], case["path"]), case)
        if kind == "true":
            return {"true-flagged": bool(findings)}
        blocks = any(f["severity"] == "error" for f in findings)
        return {"false-passed": not blocks, "false-silent": not findings}
    rule = catching_rule(clone, case)
    by_rule.update([(rule, kind)] if rule else [])
    caught = bool(rule)
    return {kind: caught} if kind == "met" else {kind: caught, "all": caught}


def score_cases(options):
    right, total, by_rule = (collections.Counter() for _ in range(3))
    for case in map(json.loads, options.file.read_text().splitlines()):
        kind = case.get("kind") or case["verdict"]
        if options.only and options.only not in (kind, case["repo"]):
            continue
        results = outcomes(clone_of(options.clones, case["repo"]), kind, case, by_rule)
        total.update(results.keys())
        right.update(measure for measure, is_right in results.items() if is_right)
        if missed := [measure for measure, is_right in results.items() if not is_right]:
            place = f"{case['repo']} {case['commit'][:10]}:{case['path']}:{case['lines'][0]}"
            print(f"not {missed[0]}: {place} {case['why']}", flush=True)
    print(", ".join(f"{rule} {kind} {count}" for (rule, kind), count in sorted(by_rule.items())))
    print(", ".join(f"{kind} {right[kind]}/{total[kind]}" for kind in sorted(total)))
    return all(right[kind] >= float(share) * total[kind] > 0 for kind, share in options.need)


def describe(repo, rev, finding):
    place = f"{repo} {rev[:10]}:{finding['path']}:{finding['line']}"
    return f"{finding['severity']} {finding['rule']} {place} {finding['message']}"


def sample_findings(options):
    for repo in options.repos:
        clone = clone_of(options.clones, repo)
        head, started = git(clone, "rev-parse", "HEAD"), time.monotonic()
        findings = check(clone, head)
        for severity in ("error", "warning"):
            pool = [f for f in findings if f["severity"] == severity]
            for finding in random.Random(options.seed).sample(pool, min(options.count, len(pool))):
                print(describe(repo, head, finding))
        counts = collections.Counter(f["severity"] for f in findings)
        seconds = time.monotonic() - started
        print(f"{repo}: {counts['error']} errors, {counts['warning']} warnings, {seconds:.1f} s")
    return True


def replay_history(options):
    """Also holds the gate against the audit: each must show what the other does."""
    agree = True
    for repo in options.repos:
        clone = clone_of(options.clones, repo)
        commits = git(
            clone, "rev-list", "--first-parent", "--min-parents=1", f"-{options.count}", "HEAD"
        ).split()
        blocked, flagged, alone = 0, set(), []
        for commit in reversed(commits):
            found = check(clone, commit, "--base", f"{commit}^")
            blocked += any(f["severity"] == "error" for f in found)
            flagged.update(f["fact"] for f in found)
            for finding in found:
                if options.warnings or finding["severity"] == "error":
                    print(describe(repo, commit, finding), flush=True)
            if found and options.agree:
                audit = {f["fact"] for f in check(clone, commit, *{f["path"] for f in found})}
                alone += [("gate", commit, f) for f in found if f["fact"] not in audit]
        if options.agree:
            replayed = set(git(clone, "rev-list", f"{commits[-1]}^..HEAD").split())
            broken = [f for f in check(clone, commits[0]) if f["broken_by"]]
            recent = [f for f in broken if f["broken_by"]["commit"] in replayed]
            alone += [("audit", commits[0], f) for f in recent if f["fact"] not in flagged]
        for side, commit, finding in alone:
            print(f"only the {side}: {describe(repo, commit, finding)}")
        agree &= not alone
        print(f"{repo}: {blocked} of {len(commits)} commits blocked, {len(flagged)} findings")
    return agree


def try_fixes(options):
    """Prints each finding with the step that clears it, and each step's patch, to be read."""
    for repo in options.repos:
        with tempfile.TemporaryDirectory() as copy:
            git(copy, "clone", "--shared", clone_of(options.clones, repo).resolve(), ".")
            head, today = git(copy, "log", "-1", "--format=%H %cs").split()
            left = []
            for flags in ([], ["--fix"], ["--fix", "--unsafe-fixes"]):
                command = [COMMAND, "-C", copy, "check", "--today", today, "--format", "json"]
                done = subprocess.run([*command, *flags], capture_output=True)
                left.append(json.loads(done.stdout)["findings"])
                print(
                    f"{repo} {' '.join(flags)}: {len(left[-1])} left", git(copy, "diff"), sep="\n"
                )
                git(copy, "add", "--all")
            for finding in left[0]:
                stays = [any(f["fact"] == finding["fact"] for f in each) for each in left[1:]]
                step = "stays" if stays[1] else "unsafe" if stays[0] else "safe"
                print(step, describe(repo, head, finding), flush=True)
    return True


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--clones", type=Path, required=True, help="folder of clones named OWNER+NAME"
    )
    commands = parser.add_subparsers(required=True)
    cases = commands.add_parser("cases", help="share of labelled cases judged rightly")
    cases.add_argument("file", type=Path)
    cases.add_argument("--only", help="one kind or one OWNER/NAME")
    cases.add_argument(
        "--need", nargs="*", default=[], type=lambda text: text.split("="), metavar="MEASURE=SHARE"
    )
    cases.set_defaults(run=score_cases)
    sample = commands.add_parser("sample", help="random findings at HEAD, to read for precision")
    sample.add_argument("--count", type=int, default=10)
    sample.add_argument("--seed", type=int, default=0)
    sample.set_defaults(run=sample_findings)
    replay = commands.add_parser(
        "replay", help="every block that the gate would have made on recent commits"
    )
    replay.add_argument("--count", type=int, default=200)
    replay.add_argument("--warnings", action="store_true", help="print those too")
    replay.add_argument("--agree", action="store_true", help="fail where the audit differs")
    replay.set_defaults(run=replay_history)
    fixes = commands.add_parser("fixes", help="what --fix and --unsafe-fixes do at HEAD")
    fixes.set_defaults(run=try_fixes)
    for command in (sample, replay, fixes):
        command.add_argument("repos", nargs="+", metavar="OWNER/NAME")
    options = parser.parse_args()
    sys.exit(not options.run(options))


if __name__ == "__main__":
    main()
