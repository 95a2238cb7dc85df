"""Prints what the export and recall say, for a model to label.

    python benchmarks/agent_facts.py export CLONES    every exported fact, under a prompt
    python benchmarks/agent_facts.py recall CLONES    each question, its answer, and recall's

CLONES holds a clone of each repository in agent_facts.toml, under its own name. The questions are
in agent_questions.jsonl, where a null answer means that the repository has none.
"""

import argparse
import json
import subprocess
import tomllib
from pathlib import Path

import stilltrue
from stilltrue.reports.facts import card

COMMITS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
PROMPT = """\
Read each fact below as its repository's maintainer would, and check it with git. Say whether it is
- true: all of it holds at HEAD, and came to hold with the cited commit on the first-parent line;
- worth its tokens in AGENTS.md: an agent that knows the older code or the usual habits might
  otherwise do the wrong thing. It is not if the agent would see it anyway, or never meet it.
"""


def export(clones):
    print(PROMPT)
    for clone in clones.values():
        print(f"## {clone}\n", *map(card, stilltrue.export(clone)), sep="\n")


def recall(clones):
    for line in Path(__file__).with_name("agent_questions.jsonl").read_text("utf-8").splitlines():
        asked = json.loads(line)
        print("{repository}: {question}\n  expected: {answer}".format(**asked))
        for fact in stilltrue.recall(clones[asked["repository"]], asked["question"]):
            print(f"  {fact.status}: {fact.text}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("action", choices=["export", "recall"])
    parser.add_argument("clones", type=Path)
    options = parser.parse_args()
    clones = {}
    for name, commit in COMMITS[options.action].items():
        clone = options.clones / name.partition("/")[2]
        head = subprocess.check_output(["git", "-C", clone, "rev-parse", "HEAD"], text=True)
        if head.strip() != commit:
            raise SystemExit(f"check out {commit} in {clone}")
        clones[clone.name] = clone
    {"export": export, "recall": recall}[options.action](clones)
