"""Asks about real changes of tool, variable or folder. The answers come from git alone.

    python benchmarks/recall_changes.py CLONES

CLONES holds a clone of each repository in recall_changes.toml, under its own name.
"""

import re
import subprocess
import sys
import tomllib
from collections import Counter
from pathlib import Path

import stilltrue


def git(clone, *args):
    done = subprocess.run(["git", "-C", clone, *args], capture_output=True, encoding="utf-8")
    if done.returncode > 1:
        raise SystemExit(done.stderr)
    return done.stdout.split()


def commit_of(clone, change):
    """The last first-parent commit before which the old thing was there, and after which not."""
    files = change.get("files", [change["old"]])

    def is_there(commit):
        if "text" in change:
            return git(clone, "grep", "-lF", "-e", change["text"], commit, "--", *files)
        return git(clone, "ls-tree", "--name-only", commit, "--", *files)

    asked = ["log", "--first-parent", "--no-patch", "--format=%H"]
    asked += [f"-S{change['text']}"] if "text" in change else []
    for commit in git(clone, *asked, "HEAD", "--", *files):
        if is_there(f"{commit}^") and not is_there(commit):
            return commit
    raise SystemExit(f"{change['old']} never left {clone}")


def tells(fact, change, commit):
    """Whether it names both sides, as holding now, and with the right commit."""
    names = (rf"(?<![\w/-]){re.escape(change[side])}(?![\w-])" for side in ("old", "new"))
    is_dated = fact.valid_from and fact.valid_from.commit == commit
    is_named = all(re.search(name, fact.text) for name in names)
    return bool(is_dated and is_named and fact.status == "verified")


def main(clones):
    plan = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    right, asked = Counter(), Counter()
    for name, changes in plan["changes"].items():
        clone = str(clones / name.partition("/")[2])
        if git(clone, "rev-parse", "HEAD") != [plan["commits"][name]]:
            raise SystemExit(f"check out {plan['commits'][name]} in {clone}")
        exported = stilltrue.export(clone)
        for change in changes:
            commit = commit_of(clone, change)
            answers = {"the export": exported}
            for side, way in (("old", "old name"), ("new", "new name"), ("role", "role")):
                if side in change:
                    words = f"which {change[side]}" if side == "role" else change[side]
                    answers[f"first recalled by {way}"] = stilltrue.recall(clone, words)[:1]
            for way, facts in answers.items():
                is_right = any(tells(fact, change, commit) for fact in facts)
                asked[way] += 1
                right[way] += is_right
                if not is_right and way.startswith("first"):
                    said = [(f.text, f.valid_from and f.valid_from.commit) for f in facts]
                    print(name, change["old"], commit[:7], way, said, file=sys.stderr)
    print("| where | has the change, with its commit |\n|---|---|")
    for way in sorted(asked):
        print(f"| {way} | {right[way]} of {asked[way]} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
