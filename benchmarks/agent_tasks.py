"""Does the export keep a model from using what a project has retired?

    python benchmarks/agent_tasks.py ask CLONES FOLDER    writes the prompts
    python benchmarks/agent_tasks.py score FOLDER         counts the answers

CLONES holds a clone of each repository in agent_tasks.toml, under its own name. Give each file of
prompts to a fresh model with no tools, and save its answers beside it as NAME.answers.md, each
under the task's own heading. The tasks of one repository are in different files.
"""

import argparse
import random
import re
import subprocess
import tomllib
from collections import Counter
from pathlib import Path

import stilltrue
from stilltrue.reports.facts import card

PLAN = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
ARMS = {"a": "no block", "b": "the export", "c": "other facts"}
FILES_AN_ARM = 4
LINES_SHOWN = 150
OPENING = """\
Each task below is for another repository, at its newest commit. You see the names at its top,
and a few of its files. Answer each from that and from what you know, with your best single
attempt: only the code, commands or path that it asks for, with no comments and no explanation.
"""


def git(clone, *args):
    return subprocess.check_output(["git", "-C", clone, *args], encoding="utf-8")


def blocks(clone, tasks):
    """The other facts are true ones of the same repository that share no name with the export."""
    exported = "\n".join(map(card, stilltrue.export(clone)))
    names = set(re.findall(r"[\w@/.-]{4,}", exported))
    others = []
    for fact in stilltrue.facts(clone, kinds=["code"]):
        is_telling = fact.text.split()[2].rstrip(".") in names or " uses " not in fact.text
        is_telling = is_telling or "`" in fact.text or ";" in fact.text
        if not is_telling and not any(re.search(each["retired"], fact.text) for each in tasks):
            others.append(card(fact))
    random.Random(0).shuffle(others)
    control = ""
    while others and len(control) + len(others[-1]) / 2 < len(exported):
        control += others.pop() + "\n"
    return {"a": "", "b": exported, "c": control}


def prompt(number, task, clone, block):
    top = " ".join(git(clone, "ls-tree", "--name-only", "HEAD").split("\n"))
    parts = [f"# Task {number}", f"Repository: {task['repository']}", f"At its top: {top}"]
    if block:
        parts.append(f"Dated facts about this repository:\n\n````text\n{block}````")
    for path in task["files"]:
        lines = git(clone, "show", f"HEAD:{path}").split("\n")[:LINES_SHOWN]
        parts.append("{}:\n\n````\n{}\n````".format(path, "\n".join(lines)))
    return "\n\n".join([*parts, f"To do: {task['task']}"])


def ask(clones, folder):
    files, turn = {}, 0
    for name, commit in PLAN["commits"].items():
        clone = clones / name.partition("/")[2]
        if git(clone, "rev-parse", "HEAD").strip() != commit:
            raise SystemExit(f"check out {commit} in {clone}")
        tasks = {n: task for n, task in enumerate(PLAN["task"], 1) if task["repository"] == name}
        by_arm = blocks(clone, tasks.values())
        for number, task in tasks.items():
            turn += 1
            for arm, block in by_arm.items():
                text = prompt(number, task, clone, block)
                files.setdefault(f"{arm}{turn % FILES_AN_ARM + 1}.md", [OPENING]).append(text)
    folder.mkdir(parents=True, exist_ok=True)
    for name, texts in files.items():
        (folder / name).write_text("\n\n".join(texts) + "\n", "utf-8")


def score(folder):
    wrong, answered = Counter(), Counter()
    for file in sorted(folder.glob("*.answers.md")):
        _, *parts = re.split(r"(?m)^# Task (\d+)\s*$", file.read_text("utf-8"))
        for number, answer in zip(parts[::2], parts[1::2], strict=True):
            task = PLAN["task"][int(number) - 1]
            for kind in (task["kind"], "all"):
                answered[kind, file.name[0]] += 1
                wrong[kind, file.name[0]] += bool(re.search(task["retired"], answer))
    print("| kind of fact |", " | ".join(ARMS.values()), "|\n|---|--:|--:|--:|")
    for kind in [*dict.fromkeys(task["kind"] for task in PLAN["task"]), "all"]:
        print(
            f"| {kind} |", " | ".join(f"{wrong[kind, a]} of {answered[kind, a]}" for a in ARMS), "|"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("action", choices=["ask", "score"])
    parser.add_argument("folders", type=Path, nargs="+")
    options = parser.parse_args()
    {"ask": ask, "score": score}[options.action](*options.folders)
